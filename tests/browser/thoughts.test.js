// The verdict, the marks on the board, the graph and the weights.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as t from "./support.js";

const attributes = (selector, name) =>
  t.page.locator(selector).evaluateAll((all, name) => all.map((it) => it.getAttribute(name)), name);

test("the sentence, chances and reasons are the server's, and come before the priorities", async () => {
  const asked = t.page.waitForRequest(/dev\/think/);
  await t.openSample(30);
  const reply = await t.context.request.fetch(await asked);
  const { sentence, shares, reasons, move } = await reply.json();
  assert.equal(await t.page.textContent("#sentence"), sentence);
  assert.equal(await t.page.textContent(".best .figure"), `${Math.round(100 * shares[move])}%`);
  const [name, points] = Object.entries(reasons[move]).sort((a, b) => b[1] ** 2 - a[1] ** 2)[0];
  const column = ["up", "down", "left", "right"].indexOf(move) + 2;
  const bar = t.page.locator(`[data-reason="${name}"] > :nth-child(${column})`);
  assert.ok(Math.abs((await bar.textContent()).replace("−", "-") - points) < 0.051);
  assert.equal(await bar.getAttribute("class"), points < 0 ? "bar against" : "bar for");

  const boxes = ["#board", "#sentence", "#scores"].map((id) => t.page.locator(id).boundingBox());
  const [board, verdict, table] = await Promise.all(boxes);
  assert.ok(verdict.x > board.x + board.width && verdict.y < table.y);
});

test("in a crowd the graph, a turning point and the tiles show one figure", async () => {
  const path = join(t.scratch, "crowd.jsonl");
  const seats = ["level1", "level1", "level3", "level8"];
  execFileSync(t.KINGSNAKE, ["play", "--ladder=constrictor", "-r2", ...seats, "-o", path]);
  await t.openFile(readFileSync(path).toString());
  await t.seat(2).click();
  await t.shows("#result", "level3");
  await t.shows("#loss", /on turn \d/i);
  const flags = await t.page.locator("#flags .turning").all();
  assert.ok(flags.length > 0);
  for (const flag of flags) {
    const [, turn, chance] = (await flag.getAttribute("title")).match(/^Turn (\d+): (\S+) to/);
    await flag.press("Enter");
    await t.analysed(turn);
    assert.ok((await t.page.textContent(".move.best")).includes(chance), `${turn}: ${chance}`);
  }
  assert.doesNotMatch(await t.page.textContent("#game"), /chance to win|not by the snake on show/);
  await t.page.selectOption("#preset", "classic");
  await t.shows("#loss", "not by the snake on show");
});

test("snakes of one colour are told apart, and each tints its own territory", async () => {
  await t.openFile(t.lostGame.replaceAll('"color":""', '"color":"#c2272d"'));
  const colors = await attributes(".head > circle", "fill");
  assert.ok(colors[0] === "#c2272d" && colors[1] !== colors[0]);
  assert.deepEqual(new Set(await attributes("#territory rect", "color")), new Set(colors));
  assert.equal(await t.count("#paths .path"), 2);

  await t.page.getByLabel("gets there first").uncheck();
  await t.page.getByLabel("expected line").uncheck();
  assert.equal(await t.count("#territory rect, #paths .path"), 0);
});

test("the legend names each priority's marks, and no mark covers a head's letter", async () => {
  await t.openFile(". . . . *\n> A . B <\n. . . . ^\n. . . . .");
  await t.page.selectOption("#preset", "classic");
  await t.shows("#moves", "points");
  const marked = await attributes("#marks .thought", "data-priority");
  assert.ok(marked.includes("scary") && marked.includes("food"));
  for (const priority of marked) await t.shows("#legend label", `${priority}: `);

  const onTop = await t.page.locator(".head text").evaluateAll((letters) =>
    letters.map((letter) => {
      const { x, y, width, height } = letter.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).textContent;
    }),
  );
  assert.deepEqual(onTop, ["A", "B"]);
});

test("healing cells do not look like harmful ones", async () => {
  const look = () =>
    t.page.locator("#hazards rect").evaluate((cell) => getComputedStyle(cell).fill);
  await t.openFile("damage: 14\n. ~ .\n> A .");
  await t.shows("#legend", "hazard, costs 14 a turn");
  const harmful = await look();
  await t.drop("damage: -10\n. ~ .\n> A .");
  await t.shows("#legend", "heals 10 a turn");
  assert.notEqual(await look(), harmful);
});

test("the graph links to the turning points, the last chance and late replies", async () => {
  const turns = t.lostTurns();
  turns[41].board.snakes[0].latency = "500";
  await t.openFile(turns.map((turn) => JSON.stringify(turn)).join("\n"));
  await t.seat(0).click();
  await t.shows("#loss", "turn 76");
  const points = await t.page.locator("#flags .turning").all();
  assert.ok(points.length > 0);
  const [, turn] = (await points[0].getAttribute("title")).match(/^Turn (\d+): \d+% to \d+%/);
  await points[0].press("Enter");
  await t.onTurn(turn);
  await t.page.click("#flags .late");
  await t.onTurn(40);
  await t.page.click("#landmarks .rescue a");
  await t.onTurn(72);
  await t.page.click("#graph", { position: { x: 2, y: 40 } });
  await t.onTurn(0);
  await t.page.keyboard.press("b");
  await t.onTurn(72);
});

test("a weight and the preset change the scores, and a reload comes back to them", async () => {
  await t.openSample(1, "snake=classic");
  assert.doesNotMatch(await t.page.textContent("#scores"), /\+77/);
  await t.page.click("#tuning summary");
  await t.page.fill("[name=food]", "77");
  await t.page.keyboard.press("Enter");
  await t.shows("#scores [data-priority=food]", "+77");

  await t.page.waitForURL(/turn=1&.*77/);
  assert.doesNotMatch(t.page.url(), new RegExp(t.TOKEN));
  await t.page.reload();
  await t.analysed(1);
  await t.shows("#scores [data-priority=food]", "+77");
});

test("a weight shows its range, keeps to it, and says where it hardly counts", async () => {
  await t.openSample(30);
  await t.page.click("#tuning summary");
  await t.shows("label:has([name=food]) small", "hardly counts for kingsnake");
  const contempt = t.page.locator("[name='lookahead.contempt']");
  const most = await contempt.getAttribute("max");
  await t.shows("label:has([name='lookahead.contempt']) small", `to ${most}`);
  await contempt.fill("1e9");
  await t.page.keyboard.press("Enter");
  await t.analysed(30);
  assert.deepEqual([await contempt.inputValue(), await t.page.isVisible("#error")], [most, false]);
});

test("a bad weight in an address blocks no new game", async () => {
  await t.visit(
    `play=duels&seats=you,level6&snake=kingsnake&weights=${encodeURIComponent("food=many\nx=1")}`,
  );
  await t.page.keyboard.press("ArrowUp");
  await t.onTurn(1);
});
