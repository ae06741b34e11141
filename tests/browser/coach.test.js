// Puzzles, standings, and taking weights out of the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import * as t from "./support.js";

test("a puzzle is solved by key or tap, and a wrong move is told why", async () => {
  await t.visit();
  await t.page.getByRole("link", { name: "Puzzles" }).click();
  const { puzzles } = await (await fetch(`${t.url}/dev/puzzles?token=${t.TOKEN}`)).json();
  const answer = (at) => ["up", "down", "left", "right"].find((move) => !puzzles[at].wrong[move]);
  const capital = (word) => word[0].toUpperCase() + word.slice(1);
  await t.shows("#turn", "Puzzle 1 of");
  await t.page.keyboard.press(`Arrow${capital(Object.keys(puzzles[0].wrong)[0])}`);
  await t.shows("#prompt", /^No\. Going \w+ dies at once/);
  await t.page.keyboard.press("Space");
  await t.shows("#turn", "Puzzle 2 of");
  await t.page.getByLabel(capital(answer(1)), { exact: true }).click();
  await t.shows("#prompt", `Yes, ${answer(1)}.`);
  await t.shows("#solved", "1 solved");
  await t.page.selectOption("#theme", "pockets");
  await t.shows("#turn", `Puzzle ${puzzles.findIndex(({ theme }) => theme === "pockets") + 1} of`);
  await t.page.getByRole("button", { name: "Analyse" }).click();
  await t.page.locator("[data-priority=total]").waitFor();
});

test("the standings of a match follow it as it is played, and fit a phone", async () => {
  const seats = ["ana=level3", "<b>bo=level2", "cy=level1"];
  const play = (games) =>
    execFileSync(t.KINGSNAKE, ["match", ...seats, `--games=${games}`, "-o", t.otherGames], {
      stdio: "pipe",
    });
  play(3);
  await t.page.setViewportSize({ width: 360, height: 740 });
  await t.visit();
  await t.shows("#standings h2", "3 games");
  play(9);
  await t.shows("#standings h2", "9 games");
  assert.equal(
    (await t.texts("#standings tbody th")).filter((it) => it.endsWith("<b>bo")).length,
    2,
  );
  assert.equal(await t.count("#games tr"), 9);
  assert.equal(await t.page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("changed weights download as a file that --weights takes", async () => {
  await t.openSample(72, `snake=classic&weights=${encodeURIComponent("food = -9")}`);
  await t.page.click("#tuning summary");
  const [download] = await Promise.all([
    t.page.waitForEvent("download"),
    t.page.click("#save-weights"),
  ]);
  const file = join(t.scratch, download.suggestedFilename());
  await download.saveAs(file);
  const flags = ["--snake=classic", "--you=A", "--turn=72", "--json", "--weights", file];
  const { scores } = JSON.parse(
    execFileSync(t.KINGSNAKE, ["explain", "src/dev/page/sample.jsonl.gz", ...flags]),
  );
  assert.ok(Object.values(scores.food).includes(-9));
});
