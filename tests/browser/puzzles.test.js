// The puzzles, as a person solves them.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import * as t from "./support.js";

const MOVES = ["Up", "Down", "Left", "Right"];
let puzzles;
const isRight = (number) => (move) => puzzles[number - 1].accept.includes(move.toLowerCase());
const right = (number) => MOVES.find(isRight(number));
const wrong = (number) => MOVES.find((move) => !isRight(number)(move));

beforeEach(async () => {
  ({ puzzles } = await (await fetch(`${t.url}/dev/puzzles?token=${t.TOKEN}`)).json());
  await t.visit();
  await t.page.evaluate("localStorage.clear()");
});

test("a puzzle is solved by key or tap, and the page keeps its place and marks it", async () => {
  await t.page.getByRole("link", { name: "Puzzles" }).click();
  await t.shows("#turn", "Puzzle 1 of");
  await t.page.keyboard.press(`Arrow${wrong(1)}`);
  await t.shows("#prompt", `No. ${wrong(1)}, which was played,`);
  await t.page.keyboard.press("Space");
  await t.shows("#turn", "Puzzle 2 of");
  await t.page.getByLabel(right(2), { exact: true }).click();
  await t.shows("#prompt", `Yes, ${right(2)}.`);
  await t.page.getByRole("link", { name: "Games" }).click();
  await t.page.getByRole("link", { name: "Puzzles" }).click();
  await t.shows("#turn", /^Puzzle 2 of \d+ ✓$/);
  assert.deepEqual((await t.texts("#group a")).slice(0, 3), ["1", "2✓", "3"]);
  await t.shows("#solved", "1 solved");
});

test("a wrong move is told what is true of it, and its line is drawn", async () => {
  await t.visit("puzzle=91");
  await t.page.keyboard.press("ArrowUp");
  await t.shows("#prompt", "No. Up, which was played, runs into a body.");
  assert.equal(await t.count("#paths .ours"), 1);
});

test("a puzzle that was missed or analysed is not solved at the first try", async () => {
  await t.visit("puzzle=3");
  await t.page.keyboard.press(`Arrow${wrong(3)}`);
  await t.page.reload();
  await t.shows("#prompt", "You are A");
  await t.page.keyboard.press(`Arrow${right(3)}`);
  await t.page.click("#next");
  await t.shows("#turn", "Puzzle 4 of");
  await t.page.getByRole("button", { name: "Analyse" }).click();
  await t.page.locator("[data-priority=total]").waitFor();
  await t.page.goBack();
  await t.shows("#turn", "Puzzle 4 of");
  await t.page.keyboard.press(`Arrow${right(4)}`);
  assert.deepEqual(await t.texts("#group .good"), ["3✓", "4✓"]);
  assert.equal(await t.page.textContent("#solved"), "0 solved at the first try");
});

test("arrow keys in the menu choose a theme, and answer after a click in it", async () => {
  await t.visit("puzzle=1");
  await t.page.focus("#theme");
  for (const first of [19, 37]) {
    await t.page.keyboard.press("ArrowDown");
    await t.shows("#turn", `Puzzle ${first} of`);
  }
  await t.shows("#prompt", "You are A");
  await t.page.dispatchEvent("#theme", "pointerdown");
  await t.page.selectOption("#theme", "level 6");
  await t.shows("#turn", "Puzzle 163 of");
  await t.page.keyboard.press(`Arrow${right(163)}`);
  await t.shows("#solved", "1 solved");
});

test("a phone shows the goal, the health and Next without scrolling", async () => {
  await t.page.setViewportSize({ width: 360, height: 640 });
  await t.visit("puzzle=73");
  await t.shows("#rules", /^A has health \d+/);
  await t.page.keyboard.press(`Arrow${wrong(73)}`);
  await t.shows("#prompt", "which was played");
  for (const part of ["#board", "#rules", "#prompt", "#next"])
    assert.ok(await t.isInView(part), part);
});
