// A club night: its standings, and each author's own games.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import * as t from "./support.js";

const SEATS = ["ana=level1", "<b>bo=level3", "cyril_of_the_long_name=classic", "di=level4"];
const run = (...args) =>
  JSON.parse(execFileSync(t.KINGSNAKE, [...args, "--json"], { stdio: "pipe" }));
const night = join(t.scratch, "night");
const play = (games) => run("match", ...SEATS, "--ladder=all", `--games=${games}`, "-o", night);

test("the standings follow a match, and four tables leave the games in view", async () => {
  play(4);
  await t.restartServer("--games", night);
  await t.page.setViewportSize({ width: 1280, height: 800 });
  await t.visit();
  await t.shows("#standings h2", "4 games");
  play(12);
  await t.shows("#count", "48");
  assert.equal(await t.count("#standings section"), 4);
  assert.ok(await t.isInView("#games tr:nth-child(3)"));
  const heights = await t.page
    .locator("#games tr")
    .evaluateAll((rows) => rows.map((row) => row.offsetHeight));
  assert.ok(Math.max(...heights) < 3 * 21, String(heights));
});

test("a name leads to that snake's own games, with their totals, and they open in its seat", async () => {
  await t.visit();
  const table = t.page.locator("#standings section", { hasText: "standard" });
  await table.getByRole("link", { name: "ana" }).click();
  await t.shows("#count", "12 of 48");
  const own = run("replay", night, "--you=ana", "--ladder=standard", "--nodes=0");
  const { won = 0, drawn = 0, lost } = own.outcomes;
  assert.deepEqual(new Set(await t.texts("#games a")), new Set(["ana"]));
  assert.equal(
    await t.page.textContent("#totals"),
    `${won} won, ${drawn} drawn, ${lost} lost; outlasted ${Math.round(100 * own.outlasted)}% of its rivals`,
  );
  const deaths = own.games.filter(({ loss }) => loss).map(({ loss }) => `${loss.turn} turns`);
  assert.deepEqual(
    (await t.texts("#games tr:has([data-result=lost]) .turns")).sort(),
    deaths.sort(),
  );
  await t.page.locator("#games tr", { hasText: "behind" }).first().click();
  await t.shows("#result", /^analost/);
});

test("a search for a name takes that snake's seat", async () => {
  await t.visit();
  await t.page.fill("#search", "<b>bo");
  await t.shows("#count", "42 of 48");
  assert.deepEqual(new Set(await t.texts("#games a")), new Set(["<b>bo"]));
});

test("a phone keeps the figures of the standings in view", async () => {
  await t.page.setViewportSize({ width: 360, height: 740 });
  await t.visit();
  await t.shows("#standings h2", "12 games");
  for (const head of ["Games", "Outlasted", "Rating"])
    assert.ok(await t.isInView(`#standings td[data-head^=${head}]`), head);
  assert.equal(await t.page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("the standings show errors, absent snakes, and that the match is running", async () => {
  let moves = 0;
  // It errs, and after a few games it keeps the match waiting.
  const faulty = createServer((request, reply) => {
    if (request.url.startsWith("/down")) return request.destroy();
    if (!request.url.endsWith("/move")) return reply.end("{}");
    if (moves++ < 60) reply.writeHead(500).end();
  });
  await once(faulty.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${faulty.address().port}`;
  const seats = [`ed=${url}`, `flo=${url}/down`, "level2", "level3"];
  const match = spawn(t.KINGSNAKE, ["match", ...seats, "-t600000", "-o", t.otherGames], {
    stdio: "ignore",
  });
  try {
    await t.visit();
    const row = (name) => `#standings section:has-text("others") tr:has(a:text-is("${name}"))`;
    await t.shows("#standings h2", /^others.*running$/);
    await t.shows(`${row("ed")} [data-head=Errors]`, /^[1-9]/);
    await t.shows(row("flo"), "absent");
  } finally {
    match.kill("SIGKILL");
    faulty.closeAllConnections();
    faulty.close();
  }
  await t.shows("#standings h2", /^others.*games $/);
});

test("a folder's patterns stand above the list, and each opens a game", async () => {
  const folder = join(t.scratch, "patterns");
  mkdirSync(folder);
  run(
    "match",
    "tour/zigzag",
    "classic",
    "--ladder=constrictor",
    "--one-seat",
    "--games=60",
    "--keep-all",
    "-o",
    folder,
  );
  const [pattern] = run("replay", folder, "--you=tour/zigzag", "--nodes=3000").patterns;
  await t.restartServer("--games", folder);
  await t.visit("of=tour/zigzag");
  await t.page.getByRole("link", { name: pattern.summary }).click();
  await t.onTurn(pattern.turn ?? 0);
  await t.shows("#result", "tour/zigzag");
});
