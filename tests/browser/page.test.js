// The dev page in headless Chromium, against the real binary.
// CHROMIUM names the browser, and SCREENSHOTS a folder for pictures of the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { gunzipSync } from "node:zlib";

import { chromium } from "playwright-core";

const KINGSNAKE = "target/debug/kingsnake";
const TOKEN = "browser-test";
const HOSTILE_NAME = "<img src=x onerror=alert(1)>";
const lostGame = gunzipSync(readFileSync("docs/lost-game.jsonl.gz")).toString();
const scratch = mkdtempSync(join(tmpdir(), "kingsnake-"));

let server, url, browser, page, mishaps;

/** Plays the engine's part: sends the loser each of its turns, and the end. */
async function recordLostGame() {
  const turns = lostGame
    .trim()
    .split("\n")
    .slice(1, -1)
    .map((line) => JSON.parse(line));
  let you;
  for (const turn of turns) {
    const living = turn.board.snakes.find(({ name }) => name === "classic");
    you = living ?? you;
    const body = JSON.stringify({ ...turn, you });
    await (
      await fetch(`${url}/classic/${living ? "move" : "end"}`, { method: "POST", body })
    ).json();
  }
}

before(async () => {
  const flags = [
    "--port=0",
    "--path-prefix=secret",
    "--dev",
    `--dev-token=${TOKEN}`,
    "--log-level=warn",
  ];
  server = spawn(KINGSNAKE, ["serve", ...flags, "--record", join(scratch, "games")], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [greeting] = await once(createInterface(server.stdout), "line");
  url = greeting.split(" ").at(-1);
  await recordLostGame();
  browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(scratch, { recursive: true });
});

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  mishaps = [];
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("dialog", (dialog) => mishaps.push(`dialog: ${dialog.message()}`));
  page.on("request", (request) => request.url().startsWith(url) || mishaps.push(request.url()));
  await page.goto(`${url}/dev/?token=${TOKEN}`);
  await page.locator("#games option").nth(1).waitFor({ state: "attached" });
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(mishaps, []);
});

const analysed = () => page.locator("#thinking[aria-busy=false] #scores .total").waitFor();
const turnOnShow = async () => Number((await page.textContent("#turn")).match(/\d+/)[0]);
const drop = (name, text) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function photograph(name) {
  if (!process.env.SCREENSHOTS) return;
  await page.waitForTimeout(6000);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

test("from a recorded loss to a position that the runner accepts", async () => {
  assert.match(await page.locator("#games option").nth(1).textContent(), /^lost/);
  await page.selectOption("#games", { index: 1 });
  await page.click("#blunder");
  await analysed();
  const marked = await turnOnShow();
  assert.match(await page.textContent("#loss"), new RegExp(`Last chance on turn ${marked}:`));
  assert.equal(await page.locator("#graph text.blunder").count(), 1);
  assert.match(await page.textContent("#line"), /expected of A/);
  await photograph("desktop");

  const dots = () => page.locator("#board .thought").count();
  const allDots = await dots();
  await page.uncheck("#show-lookahead");
  assert.ok((await dots()) < allDots);

  await page.click("#saving summary");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const positions = join(scratch, "positions");
  await download.saveAs(join(positions, download.suggestedFilename()));
  assert.match(
    readFileSync(await download.path(), "utf8"),
    new RegExp(`^accept: \\w+\nturn: ${marked}\n`),
  );
  execFileSync("cargo", ["test", "--quiet", "--test", "positions"], {
    env: { ...process.env, KINGSNAKE_POSITIONS: positions },
  });
});

test("a weight and the preset change the scores, and a reload comes back to the same place", async () => {
  await page.selectOption("#games", { index: 1 });
  await analysed();
  await page.click("#turn");
  await page.keyboard.press("ArrowRight");
  await page.selectOption("#preset", "classic");
  await analysed();
  const food = () => page.textContent("[data-priority=food]");
  assert.doesNotMatch(await food(), /\+77/);
  await page.click("#tuning summary");
  await page.fill("[name=food]", "77");
  await page.keyboard.press("Enter");
  await analysed();
  assert.match(await food(), /\+77/);
  await photograph("weights");

  await page.waitForURL(/turn=1&.*77/);
  assert.doesNotMatch(page.url(), new RegExp(TOKEN));
  await page.reload();
  await analysed();
  assert.equal(await turnOnShow(), 1);
  assert.match(await food(), /\+77/);
});

test("a dropped file shows a hostile name as text, fits a phone and outlasts a reload", async () => {
  await page.setViewportSize({ width: 375, height: 700 });
  await drop("game.jsonl", lostGame.replaceAll("classic", HOSTILE_NAME));
  await page.getByText(HOSTILE_NAME, { exact: true }).click();
  await page.click("#blunder");
  await analysed();
  assert.equal(await page.locator("main img").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await photograph("phone");

  const marked = await turnOnShow();
  await page.waitForURL(new RegExp(`turn=${marked}&`));
  await page.reload();
  await analysed();
  assert.equal(await turnOnShow(), marked);
  await page.keyboard.press("Space");
  await page.getByText("is not on the board").waitFor();
});

test("a file that is no game names its line", async () => {
  await drop("broken.jsonl", lostGame.replace('"width":11', '"width":99'));
  await page.getByRole("alert").getByText("line 2: board.width").waitFor();
  assert.equal(await page.isVisible("#review"), false);
});
