// The list of games, opening files, and the browser's history.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as t from "./support.js";

const HOSTILE_NAME = "<img src=x onerror=alert(1)>";

test("an empty page offers a sample game", async () => {
  await t.visit();
  await t.page.getByRole("link", { name: "Open a sample game" }).click();
  await t.analysed(72);
});

test("a game in progress is playing, is followed, and then has its result", async () => {
  const turns = t.lostTurns();
  await t.sendTurns("live", turns.slice(0, 70));
  await t.visit();
  await t.page.locator("#games tr", { hasText: /^playing.*69 turns/ }).click();
  await t.shows("#turn", "Turn 69 playing");
  assert.equal(await t.page.textContent("#result .result"), "playing");
  assert.equal(await t.page.textContent("#warnings"), "");
  await t.sendTurns("live", turns.slice(70));
  await t.shows("#turn", "Turn 76 of 76");
  await t.shows("#result", "lost");
});

test("the list has names, ladder, place and cause, also for a match's folder, and is filtered", async () => {
  const folder = join(t.otherGames, "match");
  const flags = ["--games=2", "--nodes=50", "-W7", "-H7", "-o", folder];
  execFileSync(t.KINGSNAKE, ["match", "tour/zigzag", "classic", ...flags], { stdio: "pipe" });
  writeFileSync(join(t.otherGames, "saved.jsonl"), t.lostGame.replaceAll("kingsnake", "Otter"));
  await t.visit();
  await t.shows("#games", "Otter");
  assert.doesNotMatch(await t.page.innerHTML("#games"), /results\.jsonl/);

  await t.page.fill("#search", "otter");
  const cells = [
    "lost",
    "classic against Otter",
    "duels",
    "2nd of 2 behind Otter",
    "probably trapped; killed by Otter",
  ];
  assert.deepEqual((await t.texts("#games td")).slice(0, -2), [...cells, "76 turns"]);
  await t.page.fill("#search", "");
  await t.page.selectOption("#filter-ladder", "standard 7×7");
  assert.deepEqual(new Set(await t.texts("#games a")), new Set(["tour/zigzag"]));
  await t.page.click("#games a");
  await t.shows("#result", "tour/zigzaglost");
});

test("a late reply is the cause where it cost the game, and else a remark; a reload keeps the filters", async () => {
  for (const [rival, turn] of Object.entries({ Heron: 73, Heronry: 69 })) {
    const turns = t.lostTurns();
    turns[turn].board.snakes[0].latency = "500";
    const log = turns.map((turn) => JSON.stringify(turn)).join("\n");
    writeFileSync(join(t.otherGames, `${rival}.jsonl`), log.replaceAll("kingsnake", rival));
  }
  await t.visit();
  await t.page.selectOption("#filter-cause", "late or failed replies");
  await t.page.fill("#search", "heron");
  assert.deepEqual(await t.texts("#games .names"), ["classic against Heron"]);
  await t.page.selectOption("#filter-cause", "trapped");
  await t.page.reload();
  await t.shows("#games .cause", "probably trapped; killed by Heronry; 1 late");
  assert.deepEqual(await t.texts("#games .names"), ["classic against Heronry"]);
});

test("after choosing a recording the keys step, and Back goes to the previous game", async () => {
  writeFileSync(join(t.recordings, "first.jsonl"), t.lostGame);
  await t.visit();
  await t.page.click('#games a[title="first.jsonl"]');
  await t.analysed(0);
  await t.page.keyboard.press("ArrowRight");
  await t.page.waitForURL(/turn=1&/);
  await t.drop("turn: 9\n. . .\n> A .");
  await t.analysed(9);
  await t.page.goBack();
  await t.shows("#turn", "Turn 1 of 76");
  await t.page.goBack();
  await t.page.locator("#list").waitFor();
});

test("a file that is overwritten on disk goes on being reviewed", async () => {
  const path = join(t.scratch, "game.jsonl");
  writeFileSync(path, t.lostGame);
  await t.visit();
  await t.page.setInputFiles("#file", path);
  await t.analysed(0);
  rmSync(path);
  writeFileSync(path, "something else");
  await t.seat(0).click();
  await t.shows("#loss", "turn 76");
  assert.equal(await t.page.isVisible("#error"), false);
});

test("two tabs each keep their own file of one name", async () => {
  await t.openFile("turn: 11\n. . .\n> A .", 11);
  const other = await t.context.newPage();
  await t.visit("", other);
  await t.drop("turn: 22\n. . .\n> A .", "game.jsonl", other);
  await t.onTurn(22, other);
  await t.page.reload();
  await t.analysed(11);
});

test("a hostile name stays text, and a file that is no game names its line", async () => {
  writeFileSync(join(t.recordings, "odd.jsonl"), t.lostGame.replaceAll("classic", HOSTILE_NAME));
  await t.visit();
  await t.page.locator("#games tr", { hasText: HOSTILE_NAME }).click();
  await t.page.getByTitle(HOSTILE_NAME).locator("xpath=ancestor::button").click();
  await t.shows("#result", HOSTILE_NAME);
  assert.equal(await t.count("#game img, #list img"), 0);

  await t.drop(t.lostGame.replace('"width":11', '"width":99'));
  await t.shows("#error", "line 2: board.width");
  assert.equal(await t.page.isVisible("#game"), false);
});

test("the list has .json games, dates and versions, and marks broken and cut files", async () => {
  const [header, ...rest] = t.lostGame.replaceAll("kingsnake", "Stoat").split("\n");
  const notes = {
    you: t.lostTurns()[0].board.snakes[0].id,
    version: "v7",
    date: "2026-11-03T10:00:00Z",
  };
  writeFileSync(
    join(t.otherGames, "v7.jsonl"),
    [JSON.stringify({ ...JSON.parse(header), kingsnake: notes }), ...rest].join("\n"),
  );
  writeFileSync(join(t.otherGames, "array.json"), JSON.stringify(t.lostTurns()));
  writeFileSync(join(t.otherGames, "broken.jsonl"), "{]");
  writeFileSync(join(t.otherGames, "cut.jsonl"), t.lostGame.slice(0, 9000));
  await t.visit();
  const row = (name) => `#games tr:has(a[title$="${name}"])`;
  await t.shows(row("array.json"), "76 turns");
  await t.shows(row("broken.jsonl"), /^broken/);
  await t.shows(row("cut.jsonl"), "cut off");
  for (const [filter, value] of Object.entries({ day: "2026-11-03", version: "v7" })) {
    await t.page.selectOption(`#filter-${filter}`, value);
    assert.deepEqual(await t.texts("#games .names"), ["classic against Stoat"]);
    await t.page.selectOption(`#filter-${filter}`, "");
  }
});

test("a file of several games lists them all, 500 at a time", async () => {
  const [first] = t.lostTurns();
  const games = Array.from({ length: 502 }, (_, id) =>
    JSON.stringify({ ...first, game: { ...first.game, id: `g${id}` } }),
  );
  await t.visit();
  await t.drop(games.join("\n"), "server.log");
  await t.shows("#count", "502");
  assert.equal(await t.count("#games tr"), 500);
  await t.page.click("#more");
  assert.equal(await t.count("#games tr"), 502);
  await t.page.click("#games a");
  await t.analysed(0);
});

test("a recording that skips from our death to the end shows the death, and says what is missing", async () => {
  const turns = t.lostTurns();
  const other = { ...turns[0].board.snakes[1], id: "lynx", name: "Lynx" };
  const at = (turn) => [{ x: turn % 2, y: 10 }];
  const joined = turns.slice(70).map((it) => ({
    ...it,
    turn: it.turn === 76 ? 200 : it.turn,
    board: {
      ...it.board,
      snakes: [...it.board.snakes, { ...other, body: at(it.turn), length: 1 }],
    },
  }));
  await t.sendTurns("skips", joined);
  await t.visit();
  await t.page.locator("#games tr", { hasText: /^lost.*Lynx/ }).click();
  await t.shows("#warnings", "missing");
  await t.page.keyboard.press("End");
  await t.page.keyboard.press("ArrowLeft");
  await t.onTurn(76);
  assert.equal(await t.count(".seat.dead[data-player='0']"), 1);
});

test("filters cover games beyond the newest 500, and a search matches only what a row shows", async () => {
  const folder = join(t.otherGames, "many");
  const request = (id) => JSON.stringify({ ...first, game: { ...first.game, id } });
  const [first] = t.lostTurns();
  mkdirSync(folder);
  writeFileSync(join(folder, "hidden.jsonl"), t.lostGame.replaceAll("kingsnake", "Marten"));
  utimesSync(join(folder, "hidden.jsonl"), 1000, 1000);
  for (let id = 0; id < 510; id++) writeFileSync(join(folder, `${id}.jsonl`), request(`m${id}`));
  await t.visit();
  await t.page.selectOption("#filter-rival", "Marten");
  assert.deepEqual(await t.texts("#games .names"), ["classic against Marten"]);
  for (const hidden of ["hidden", "snake-collision"]) {
    await t.page.fill("#search", hidden);
    assert.equal(await t.count("#games tr"), 0);
  }
});
