// The page while the server is slow, away or locked.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as t from "./support.js";

const FIGURES =
  "#scores tr, .bar, .figure:not(:empty), #board .arrow.chosen, #territory rect, .path";

/** Leaves requests to the dev route `name` unanswered. */
const hold = (name) => t.page.route(new RegExp(`dev/${name}\\?`), () => {});
const aborted = (name) =>
  t.page.waitForEvent("requestfailed", (request) => request.url().includes(`dev/${name}?`));

test("the turn on show is answered during a review, which the next file calls off", async () => {
  await hold("replay");
  const review = t.page.waitForRequest(/dev\/replay/);
  await t.openSample(0);
  await review;
  for (let turn = 1; turn <= 5; turn++) await t.page.keyboard.press("ArrowRight");
  await t.analysed(5);
  assert.match(await t.page.textContent("#test"), /turn: 5\n/);

  await Promise.all([aborted("replay"), t.drop("turn: 9\n. . .\n> A .")]);
  await t.analysed(9);
});

test("no figure stands under another turn, and the question about a turn that was left is aborted", async () => {
  await t.openSample(30);
  assert.ok((await t.count(FIGURES)) > 0);
  await hold("think");
  await Promise.all([t.page.waitForRequest(/dev\/think/), t.page.keyboard.press("ArrowRight")]);
  await t.onTurn(31);
  assert.equal(await t.count(FIGURES), 0);
  assert.equal(await t.page.textContent("#sentence"), "Thinking…");
  assert.equal(await t.page.textContent("#test"), "");

  await Promise.all([aborted("think"), t.page.keyboard.press("Space")]);
  await t.shows("#turn", /^Turn (3[3-9]|[4-7]\d)/);
  assert.equal(await t.count(FIGURES), 0);
});

test("the banner about the server goes when it is back, and the thoughts come", async () => {
  await t.openSample(30);
  await t.stopServer();
  await t.page.keyboard.press("ArrowRight");
  await t.shows("#error", "The server does not answer");
  assert.equal(await t.count(FIGURES), 0);
  await t.startServer(new URL(t.url).port);
  await t.analysed(31);
  assert.equal(await t.page.isVisible("#error"), false);
});

test("with no token the page says so in words, with its own path, and takes the token", async () => {
  await t.context.clearCookies();
  await t.page.goto(`${t.url}/dev#sample=1&you=A&turn=5&nodes=200`);
  await t.shows("h1", "This page needs its token");
  await t.shows("code", "/secret/dev?token=TOKEN");
  await t.page.getByLabel("Token").fill("guess");
  await t.page.keyboard.press("Enter");
  await t.shows("h1", /wrong|not the/);
  await t.page.getByLabel("Token").fill(t.TOKEN);
  await t.page.keyboard.press("Enter");
  await t.onTurn(5);
  const [cookie] = await t.context.cookies();
  assert.equal(cookie.name, `kingsnake-dev-${new URL(t.url).port}`);
});
