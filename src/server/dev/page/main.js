// Starts the page, and connects its controls to the open game.

import { dropToken, readAddress } from "./address.js";
import * as api from "./api.js";
import { byId, control, html } from "./dom.js";
import { watchGraph } from "./graph.js";
import { listGames, watchPicker } from "./picker.js";
import { Session } from "./session.js";
import { keep, kept } from "./shelf.js";
import { watchTransport } from "./transport.js";
import { drawWeights } from "./weights.js";

/** @type {Session | undefined} */
let session;
let openings = 0;
const brain = { snake: "", weights: "" };

const pause = watchTransport({
  index: () => session?.index ?? 0,
  last: () => session?.last ?? 0,
  go: (index) => session?.go(index),
});

/** @param {unknown} error Nothing, to clear the last one. */
function report(error) {
  byId("error").replaceChildren(error instanceof Error ? error.message : String(error ?? ""));
  byId("error").hidden = !error;
}

/**
 * @param {Promise<Blob> | Blob} source
 * @param {Record<string, string>} place
 */
async function open(source, place) {
  const opening = ++openings;
  const file = await source;
  const game = await api.timeline(file);
  // Another game was chosen while this one loaded.
  if (opening !== openings) return;
  if (game.players.length === 0) throw new Error("The game has no living snake.");
  pause();
  report(null);
  session?.analyst.dismiss();
  session = new Session({ file, game, place }, brain, report);
  byId("welcome").hidden = true;
  byId("review").hidden = false;
}

/** @param {Partial<typeof brain>} change */
function rethink(change) {
  Object.assign(brain, change);
  report(null);
  session?.askAgain();
}

/** @param {number} index */
function jump(index) {
  pause();
  session?.go(index);
}

async function start() {
  dropToken();
  const place = readAddress();
  const { snakes, weights } = await api.settings();
  brain.snake = snakes.includes(place.snake) ? place.snake : snakes[0];
  brain.weights = place.weights ?? "";
  byId("preset").replaceChildren(
    ...snakes.map((name) => html("option", { selected: name === brain.snake }, name)),
  );
  byId("preset").onchange = () => rethink({ snake: control("preset").value });
  drawWeights(weights, brain.weights, (weights) => rethink({ weights }));
  byId("blunder").onclick = () => session && session.blunder >= 0 && jump(session.blunder);
  watchGraph((share) => jump(Math.round(share * (session?.last ?? 0))));
  watchPicker({
    onRecording: (game) => open(api.recordedGame(game), { game }).catch(report),
    onFile: (file) => open(file, { file: file.name }).then(() => keep(file), report),
  });
  // Games are played in another window, so there may be new ones on coming back.
  window.addEventListener("focus", () => listGames(control("games").value).catch(report));
  window.addEventListener("hashchange", () => location.reload());
  await listGames(place.game);
  if (place.game) await open(api.recordedGame(place.game), place);
  else if (place.file) await open(kept(place.file), place);
}

start().catch(report);
