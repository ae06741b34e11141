// Keys and clicks, and a phone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as t from "./support.js";

const turnOnShow = async () => Number((await t.page.textContent("#turn")).match(/\d+/)[0]);
const pageWidth = () => t.page.evaluate(() => document.documentElement.scrollWidth);

test("after choosing a seat or a preset, → steps and Space plays", async () => {
  await t.openSample(10);
  const choices = [
    () => t.seat(1).click(),
    async () => {
      await t.page.focus("#preset");
      await t.page.keyboard.press("ArrowDown");
    },
  ];
  for (const choose of choices) {
    await choose();
    const turn = await turnOnShow();
    await t.page.keyboard.press("ArrowRight");
    assert.equal(await turnOnShow(), turn + 1);
    await t.page.keyboard.press("Space");
    await t.page.locator("#play[aria-pressed=true]").waitFor();
    await t.page.keyboard.press("Space");
    await t.page.locator("#play[aria-pressed=false]").waitFor();
  }
  assert.equal(await t.seat(1).getAttribute("aria-pressed"), "true");
  assert.equal(await t.page.inputValue("#preset"), "classic");
});

test("a click on a seat lands although turns pass between press and release", async () => {
  await t.page.clock.install();
  await t.openSample(0);
  await t.page.clock.pauseAt(Date.now() + 3_600_000);
  await t.page.keyboard.press("Space");
  for (const player of [1, 0, 1, 0]) {
    const { x, y } = await t.seat(player).boundingBox();
    await t.page.mouse.move(x + 60, y + 15);
    await t.page.mouse.down();
    const pressedOn = await turnOnShow();
    await t.page.clock.runFor(500);
    assert.ok((await turnOnShow()) > pressedOn);
    await t.page.mouse.up();
    assert.equal(await t.seat(player).getAttribute("aria-pressed"), "true");
  }
});

test("a phone has the board and the verdict on one screen, and never scrolls sideways", async () => {
  const longName = t.lostGame.replaceAll("classic", "Long".repeat(20));
  writeFileSync(join(t.recordings, "long.jsonl"), longName);
  await t.visit("game=long.jsonl&you=A&turn=72");
  await t.analysed(72);
  await t.page.locator("details").evaluateAll((all) => all.forEach((it) => (it.open = true)));
  for (const [width, height] of [
    [390, 664],
    [320, 568],
  ]) {
    await t.page.setViewportSize({ width, height });
    const board = await t.page.locator("#board").boundingBox();
    const moves = await t.page.locator("#moves").boundingBox();
    assert.ok(board.y > 0 && board.height > 0.7 * width, JSON.stringify(board));
    assert.ok(moves.y > board.y && moves.y + moves.height <= height, JSON.stringify(moves));
    assert.equal(await pageWidth(), width);
  }
  await t.page.getByRole("link", { name: "Games" }).click();
  await t.shows("#games", "Long");
  assert.equal(await pageWidth(), 320);
});

test("the story is beside the board and above the fold, and Space presses a focused button", async () => {
  await t.page.setViewportSize({ width: 1280, height: 800 });
  await t.openSample(72);
  await t.shows("#loss", "Last chance");
  const [story, board] = await Promise.all(
    ["#loss", "#board"].map((it) => t.page.locator(it).boundingBox()),
  );
  assert.ok(story.x > board.x + board.width && story.y + story.height < 800);
  await t.page.focus("#back");
  await t.page.keyboard.press("Space");
  await t.onTurn(71);
  assert.equal(await t.page.getAttribute("#play", "aria-pressed"), "false");
});

test("at 360 px a what-if stays on the screen, and each of eight seats can be read", async () => {
  await t.page.setViewportSize({ width: 360, height: 740 });
  const rows = [..."ABCDEFGH"].map((letter) => `> > ${letter} . . . . .`);
  await t.openFile(rows.join("\n"));
  await t.page.keyboard.press("d");
  await t.analysed(1);
  assert.equal(await t.page.evaluate("document.documentElement.scrollWidth"), 360);
  const facts = t.page.locator(".seat .quiet");
  const isWhole = await facts.evaluateAll((all) =>
    all.map((it) => it.clientWidth > 0 && it.scrollWidth <= it.clientWidth),
  );
  assert.deepEqual(isWhole, Array(8).fill(true));
});
