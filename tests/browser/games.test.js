// The list of games, opening files, and the browser's history.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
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
  const cells = ["lost", "classic against Otter", "duels", "2nd of 2", "ran into a rival"];
  assert.deepEqual((await t.texts("#games td")).slice(0, -1), [...cells, "76 turns"]);
  await t.page.fill("#search", "");
  await t.page.selectOption("#filter-ladder", "standard 7×7");
  assert.deepEqual(new Set(await t.texts("#games a")), new Set(["tour/zigzag"]));
  await t.page.click("#games a");
  await t.shows("#result", "tour/zigzaglost");
});

test("a death that follows late replies is listed under them", async () => {
  const turns = t.lostTurns();
  turns[73].board.snakes[0].latency = "500";
  const log = turns.map((turn) => JSON.stringify(turn)).join("\n");
  writeFileSync(join(t.otherGames, "slow.jsonl"), log.replaceAll("kingsnake", "Heron"));
  await t.visit();
  await t.page.selectOption("#filter-cause", "late replies");
  await t.page.fill("#search", "heron");
  assert.deepEqual(await t.texts("#games .names"), ["classic against Heron"]);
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
