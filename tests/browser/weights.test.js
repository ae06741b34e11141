// Changing weights on the page, and taking them out of it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as t from "./support.js";

async function type(name, text) {
  await t.page.click("#tuning summary");
  await t.page.locator(`input[name="${name}"]`).selectText();
  await t.page.keyboard.type(text);
}

test("a weight that is typed and not entered outlasts Back, and shows where it alters a level", async () => {
  await t.visit();
  await t.page.getByRole("link", { name: "Open a sample game" }).click();
  await t.analysed(72);
  await type("food", "-9");
  await t.page.goBack();
  await t.page.goForward();
  await t.shows("#priorities .altered", "food=-9");
  await t.page.click("header .new-game");
  await t.shows("dialog .altered", "food=-9");
  await t.page.click("#start");
  await t.shows("#playing .altered", "food=-9");
  await t.page.keyboard.press("ArrowUp");
  await t.onTurn(1);
  await t.page.getByRole("link", { name: "Games" }).click();
  await t.shows("#games .cause", "changed weights");
  await t.page.click("header .new-game");
  await t.page.click("#undo-weights");
  assert.equal(await t.page.textContent("dialog .altered"), "");
});

test("the first click downloads the snake on show, with the server's own weights", async () => {
  const tuned = join(t.scratch, "tuned.toml");
  writeFileSync(tuned, "[style]\nappetite = 0.5");
  await t.restartServer("--weights", tuned);
  await t.openSample(72);
  await t.shows("#priorities .altered", "the server's --weights");
  await type("food", "-9");
  const [download] = await Promise.all([
    t.page.waitForEvent("download"),
    t.page.click("#save-weights"),
  ]);
  await download.saveAs(tuned);
  assert.equal(readFileSync(tuned, "utf8"), "food = -9.0\n\n[style]\nappetite = 0.5\n");
});
