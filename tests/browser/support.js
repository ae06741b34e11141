// A real server and headless Chromium for each file of tests. CHROMIUM names the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, beforeEach } from "node:test";
import { gunzipSync } from "node:zlib";

import { chromium } from "playwright-core";

export const KINGSNAKE = "target/debug/kingsnake";
export const TOKEN = "browser-test";
/** Enough to prove the sample's loss, and quick in a debug build. */
const NODES = 2000;

/** The page's sample: a duel in which `classic` (A) takes the food on turn 72, and dies on 76. */
export const lostGame = gunzipSync(readFileSync("src/dev/page/sample.jsonl.gz")).toString();
export const scratch = mkdtempSync(join(tmpdir(), "kingsnake-"));
export const recordings = join(scratch, "recordings");
export const otherGames = join(scratch, "others");

export let url, page, context;
let server, browser, mishaps;

export async function startServer(port = 0, more = []) {
  const flags = [`--port=${port}`, "--path-prefix=secret", "--dev", `--dev-token=${TOKEN}`];
  const folders = ["--record", recordings, "--games", otherGames];
  server = spawn(KINGSNAKE, ["serve", ...flags, ...folders, ...more, "--log-level=error"], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, KINGSNAKE_CACHE: join(scratch, "cache") },
  });
  const [greeting] = await once(createInterface(server.stdout), "line");
  url = greeting.split(" ").at(-1).replace("YOUR-SECRET", "secret");
}

export async function stopServer() {
  server.kill("SIGKILL");
  await once(server, "exit");
}

before(async () => {
  mkdirSync(otherGames);
  await startServer();
  browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  context = await browser.newContext({ viewport: { width: 1280, height: 860 } });
  context.setDefaultTimeout(60_000);
  context.on("weberror", (failure) => mishaps.push(failure.error().message));
  context.on("dialog", (dialog) => mishaps.push(`dialog: ${dialog.message()}`));
  context.on(
    "request",
    (sent) => sent.url().includes(new URL(url).host) || mishaps.push(sent.url()),
  );
});

after(async () => {
  await browser?.close();
  await stopServer();
  rmSync(scratch, { recursive: true });
});

beforeEach(async () => {
  mishaps = [];
  page = await context.newPage();
});

afterEach(async () => {
  await Promise.all(context.pages().map((tab) => tab.close()));
  assert.deepEqual(mishaps, []);
});

/** Starts the server again on its port, with `more` flags. */
export async function restartServer(...more) {
  await stopServer();
  await startServer(new URL(url).port, more);
}

/** Whether all of the first such element is on the screen. */
export async function isInView(selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  const screen = page.viewportSize();
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
}

/** Loads the page at `place`, which is the part of an address after the #. */
export async function visit(place = "", tab = page) {
  await tab.goto(`${url}/dev?token=${TOKEN}#nodes=${NODES}&${place}`);
  await tab.locator("body[data-view]:not([data-view=loading])").waitFor();
}

export async function openSample(turn, more = "") {
  await visit(`sample=1&you=A&turn=${turn}&${more}`);
  await analysed(turn);
}

export function drop(text, name = "game.jsonl", tab = page) {
  return tab.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Opens `text` as a file on a fresh page. */
export async function openFile(text, turn = 0) {
  await visit();
  await drop(text);
  await analysed(turn);
}

/** Waits until the element's text matches. */
export function shows(selector, text, tab = page) {
  return tab.locator(selector, { hasText: text }).first().waitFor();
}

export function onTurn(turn, tab = page) {
  return shows("#turn", new RegExp(`^Turn ${turn}\\b`), tab);
}

/** Waits for `turn` and its thoughts. */
export async function analysed(turn) {
  await onTurn(turn);
  await page.locator("#game:has(#verdict[aria-busy=false]) [data-priority=total]").waitFor();
}

export const count = (selector) => page.locator(selector).count();
export const texts = (selector) => page.locator(selector).allTextContents();
export const seat = (player) => page.locator(`.seat[data-player="${player}"]`);

/** The cell of a snake's head, as "x,y" from the bottom left of a board of `height`. */
export async function headOf(player, height = 11) {
  const transform = await page.getAttribute(`.head[data-player="${player}"]`, "transform");
  const [x, y] = transform.match(/\d+/g).map((units) => (units - 10) / 20);
  return `${x},${height - 1 - y}`;
}

/** The requests of the lost game's turns. */
export function lostTurns() {
  const lines = lostGame.trim().split("\n");
  return lines.slice(1, -1).map((line) => JSON.parse(line));
}

/** Plays the engine's part in the game `id`: sends `classic` these turns, and its end if it died. */
export async function sendTurns(id, turns) {
  const [you] = lostTurns()[0].board.snakes;
  for (const turn of turns) {
    const living = turn.board.snakes.find(({ name }) => name === "classic");
    const body = JSON.stringify({ ...turn, game: { ...turn.game, id }, you: living ?? you });
    const reply = await fetch(`${url}/classic/${living ? "move" : "end"}`, {
      method: "POST",
      body,
    });
    await reply.json();
  }
}
