// Games that are played on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as t from "./support.js";

const moved = (cell, dx, dy) => String(cell.split(",").map((at, axis) => +at + [dx, dy][axis]));

test("a person steers by key and tap at the chosen strength, and ends up in the review", async () => {
  await t.visit();
  await t.page.getByRole("button", { name: "Start a new game" }).click();
  await t.page.selectOption("#strength", "level8");
  await t.page.click("#start");
  await t.shows("#prompt", "You are A");
  const start = await t.headOf(0);
  const asked = t.page.waitForRequest(/dev\/play\?/);
  await t.page.keyboard.press("ArrowUp");
  assert.deepEqual((await asked).postDataJSON().seats, [null, "level8"]);
  await t.onTurn(1);
  assert.equal(await t.headOf(0), moved(start, 0, 1));

  // Back into the neck is ignored.
  await t.page.keyboard.press("s");
  const head = await t.page.locator('.head[data-player="0"]').boundingBox();
  await t.page.mouse.click(head.x + 1.5 * head.width, head.y + head.height / 2);
  await t.onTurn(2);
  assert.equal(await t.headOf(0), moved(start, 1, 1));

  await t.page.getByLabel("Down", { exact: true }).click();
  await t.onTurn(3);
  await t.page.getByRole("button", { name: "Stop and review" }).click();
  await t.shows("#turn", "Turn 3 of 3");
  assert.equal(await t.headOf(0), moved(start, 1, 0));
});

test("a person's death is reviewed with its true cause, also after a reload", async () => {
  await t.visit("play=duels&seats=you,classic&seed=3");
  assert.equal(await t.headOf(0), "9,1");
  const reviewed = t.page.waitForURL(/file=/);
  await t.page.keyboard.press("ArrowDown");
  await t.onTurn(1);
  await t.page.keyboard.press("ArrowDown");
  await reviewed;
  assert.match(t.page.url(), /nodes=2000/);
  await t.shows("#sentence", "You hit the wall.");
  await t.page.reload();
  await t.shows("#loss", "wall");
  assert.doesNotMatch(await t.page.textContent("#loss"), /probably/);
  assert.deepEqual(await t.texts("#result span"), ["You", "lost"]);
});

test("presets can be watched on every ladder", async () => {
  await t.visit();
  for (const [ladder, seats] of Object.entries({
    duels: 2,
    standard: 4,
    royale: 4,
    constrictor: 4,
  })) {
    await t.page.click("header .new-game");
    await t.page.selectOption("#ladder", ladder);
    await t.page.selectOption("#player-0", "classic");
    await t.page.selectOption("#strength", "level5");
    await t.page.click("#start");
    await t.shows("#prompt", "Watching");
    await t.shows("#turn", /^Turn [1-9]\d*$/);
    assert.equal(await t.page.textContent("#rules"), ladder);
    assert.equal(await t.count(".seat"), seats);
    await t.page.keyboard.press("Space");
    await t.shows("#pause", "Go on");
    await t.page.getByRole("button", { name: "Stop and review" }).click();
    await t.shows("#turn", " of ");
    assert.equal(await t.page.textContent("#rules"), ladder);
  }
});

test("a press shows at once that the others think, and a second one meanwhile plays nothing", async () => {
  await t.visit("play=duels&seats=you,classic&seed=3");
  const held = [];
  await t.page.route(/dev\/play\?/, (route) => held.push(route));
  await t.page.keyboard.press("ArrowUp");
  await t.shows("#prompt", "You go up. The others are thinking");
  await t.page.keyboard.press("ArrowLeft");
  while (held.length === 0) await t.page.waitForTimeout(10);
  await held[0].continue();
  await t.shows("#prompt", "You are A");
  assert.deepEqual([held.length, await t.headOf(0)], [1, "9,2"]);
});

test("a reload keeps a game in progress, and a played game is in the list", async () => {
  await t.visit("play=duels&seats=you,level2&seed=3");
  await t.page.keyboard.press("ArrowUp");
  await t.onTurn(1);
  await t.page.reload();
  await t.onTurn(1);
  assert.equal(await t.headOf(0), "9,2");
  await t.page.getByRole("button", { name: "Stop and review" }).click();
  await t.shows("#turn", "Turn 1 of 1");
  await t.page.getByRole("link", { name: "Games" }).click();
  await t.shows("#games", "You against level2");
});

test("a game in progress is listed and goes on after another has begun, also once you have died", async () => {
  await t.visit("play=standard&seats=you,level5,level5,level5&seed=3");
  for (let turn = 1; !(await t.count(".seat.dead")); turn++) {
    await t.page.keyboard.press("ArrowDown");
    await t.shows("#turn", new RegExp(`^Turn (?!${turn - 1}$)`));
  }
  await t.page.click("header .new-game");
  await t.page.click("#start");
  await t.shows("#prompt", "You are A");
  await t.page.keyboard.press("ArrowUp");
  await t.onTurn(1);
  await t.page.getByRole("link", { name: "Games" }).click();
  await t.page.locator("#games tr", { hasText: /^playingYou against level5/ }).click();
  await t.shows("#prompt", "You hit the wall. The others play on.");
});

test("opening many files deletes no played game", async () => {
  await t.visit("play=duels&seats=you,level1&seed=3");
  await t.page.getByRole("button", { name: "Stop and review" }).click();
  await t.page.waitForURL(/file=/);
  for (let turn = 1; turn <= 21; turn++) {
    await t.drop(`turn: ${turn}\n. . .\n> A .`);
    await t.onTurn(turn);
  }
  await t.page.getByRole("link", { name: "Games" }).click();
  await t.page.locator("#games tr", { hasText: "You against level1" }).click();
  await t.analysed(0);
});
