// Lines, what-ifs, and saving a position as a test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as t from "./support.js";

const THREE = `A: length 3\nB: length 3\nC: length 3
. . . . . . .
. . . . . C .
. . . . . . .
. . . . . . .
. . . . . . .
. A . . . . .
. . . . . . B`;

async function saved() {
  const [download] = await Promise.all([t.page.waitForEvent("download"), t.page.click("#save")]);
  return readFileSync(await download.path(), "utf8");
}

const ticked = () =>
  t.page.locator("#accept :checked").evaluateAll((boxes) => boxes.map((box) => box.value));

test("pointing at a lost move draws its line, and stepping through it ends in the collision", async () => {
  await t.openSample(72);
  assert.equal(await t.count("#paths .ours .cross"), 0);
  const left = t.page.locator(".move[data-move=left]");
  await left.hover();
  await t.page.locator("#paths .ours .cross").waitFor();
  assert.match(await left.textContent(), /loss in 4.*played/);

  await left.click();
  await t.page.keyboard.press("ArrowRight");
  await t.analysed(73);
  assert.equal(await t.headOf(0), "4,1");
  await t.page.keyboard.press("Space");
  await t.page.locator("#collisions .burst").waitFor();
  await t.shows("#turn", "Turn 76 a line, from 72");
  assert.equal(await t.count('.head[data-player="0"]'), 0);

  await t.page.click('#line [data-depth="2"]');
  await t.analysed(74);
  await t.page.keyboard.press("Escape");
  await t.shows("#turn", "Turn 72 of 76");
});

test("the game's own fatal move is drawn, and the winner's seat says that it won", async () => {
  await t.visit("sample=1&you=A&turn=76");
  await t.shows("#sentence", "classic probably ran into B.");
  assert.equal(await t.page.textContent("#collisions title"), "A probably ran into B");
  assert.equal(await t.page.textContent(".ghost-letter"), "A");
  await t.seat(1).click();
  await t.shows("#sentence", "kingsnake won.");
  assert.deepEqual(await t.texts("#result .result, .seat .result"), ["won", "won"]);
});

test("any snake makes another move by key or tap, the others answer, and one click returns", async () => {
  await t.openSample(72);
  await t.page.keyboard.press("d");
  await t.analysed(73);
  await t.page.keyboard.press("Shift+ArrowUp");
  await t.analysed(74);
  await t.shows("#turn", "what if, from 72");
  assert.equal(await t.headOf(0), "6,2");
  assert.notEqual(await t.headOf(1), "3,5");
  assert.match(await t.page.textContent("#test"), /turn: 74/);

  await t.page.click("#return");
  await t.analysed(72);
  assert.deepEqual([await t.headOf(0), await t.headOf(1)], ["5,1", "3,5"]);
  await t.page.click('#targets [data-player="1"][data-move=left]');
  await t.analysed(73);
  // A keeps the move that it played, though the brain would go right.
  assert.deepEqual([await t.headOf(0), await t.headOf(1)], ["4,1", "2,5"]);
});

test("a what-if is saved with the letters of the game, and opens as it was saved", async () => {
  await t.openFile(THREE);
  await t.page.click('#targets [data-player="1"][data-move=up]');
  await t.analysed(1);
  await t.page.keyboard.press("2");
  await t.page.getByLabel("Try right").click();
  await t.shows("#sentence", "B hit the wall.");
  await t.seat(2).click();
  await t.analysed(2);
  await t.page.click("#saving summary");
  const text = await saved();
  assert.match(text, /^accept: \w+\nturn: 2\nyou: C\nA: .*\nC: /);

  await t.drop(text, "saved.txt");
  await t.shows("#turn", "Turn 2 of 2");
  await t.analysed(2);
  assert.deepEqual(await t.texts(".head text"), ["A", "C"]);
  assert.equal(await saved(), text);
});

test("ticks are kept on stepping away and back, and a test opens with its own", async () => {
  await t.openSample(72);
  await t.page.click("#saving summary");
  await t.page.check("#accept [value=left]");
  await t.page.keyboard.press("ArrowRight");
  await t.analysed(73);
  assert.equal((await ticked()).length, 1);
  await t.page.keyboard.press("ArrowLeft");
  await t.analysed(72);
  assert.deepEqual(await ticked(), ["left", "right"]);

  await t.drop(`accept: up left\n${THREE}`, "test.txt");
  await t.analysed(0);
  assert.match(await saved(), /^accept: up left\n/);
});

test("a change of weights draws an open line again, at the same step", async () => {
  await t.openSample(72);
  await t.page.click(".move[data-move=left]");
  await t.page.keyboard.press("ArrowRight");
  await t.analysed(73);
  await t.page.click("#tuning summary");
  const again = t.page.waitForRequest(
    (sent) => sent.url().includes("appetite") && sent.postDataJSON()?.turn === 72,
  );
  await t.page.fill("[name='style.appetite']", "-1");
  await t.page.keyboard.press("Enter");
  await again;
  await t.shows("#turn", "Turn 73 a line, from 72");
});

test("a turn that the story names is a link", async () => {
  await t.openSample(10);
  await t.page.locator("#loss").getByRole("link", { name: "72", exact: true }).click();
  await t.onTurn(72);
});
