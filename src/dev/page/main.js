// Starts the page, and shows the view that the address names.

import { dropToken, linkTo, readAddress } from "./address.js";
import * as api from "./api.js";
import { clearBanner, report, server } from "./banner.js";
import { brain, chooseBrain, watchBrain } from "./brain.js";
import { byId } from "./dom.js";
import { Home } from "./home.js";
import { watchFiles, watchInput } from "./input.js";
import { offerNewGame } from "./new-game.js";
import { Play } from "./play.js";
import { Solving } from "./puzzle.js";
import { Session } from "./session.js";
import { keep, kept } from "./storage.js";

/** @type {View | undefined} */
let view;
let opening = new AbortController();

/**
 * @param {import("./address.js").Place} place
 * @param {AbortSignal} signal
 */
async function fetchGame({ game, file, key, sample, pick }, signal) {
  if (game) return { source: { game, pick }, ...(await api.listedGame(game, signal)) };
  if (file)
    return { source: { file, key, pick }, file: await kept(key ?? "", file), isPlaying: false };
  return { source: { sample }, file: await api.sampleGame(signal), isPlaying: false };
}

/** @param {"home" | "review" | "play" | "puzzle" | "loading"} name */
function reveal(name) {
  document.body.dataset.view = name;
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.includes(name));
  }
}

async function followAddress() {
  const place = readAddress();
  opening.abort();
  const { signal } = (opening = new AbortController());
  view?.close();
  view = undefined;
  clearBanner();
  chooseBrain(place);
  // Hiding the puzzles' menu would take the keyboard from it.
  if (!(place.puzzle && document.body.dataset.view === "puzzle")) reveal("loading");
  try {
    if (place.play) {
      view = await Play.start(place, signal);
      return reveal("play");
    }
    if (place.puzzle) {
      view = await Solving.start(place.puzzle, signal);
      return reveal("puzzle");
    }
    if (place.game || place.file || place.sample) {
      const opened = await fetchGame(place, signal);
      const game = await api.timeline(opened.file, signal, place.pick);
      reveal("review");
      view = new Session({ ...opened, game }, place, brain);
      return;
    }
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof api.Several) {
      reveal("home");
      view = new Home(place, error.list.games);
      return;
    }
    report(error);
    if (error instanceof api.Unreachable) return;
  }
  reveal("home");
  view = new Home(place);
}

async function start() {
  dropToken();
  const settings = await api.settings();
  watchBrain(settings, () => {
    clearBanner();
    view?.refresh();
  });
  offerNewGame(settings);
  watchInput(() => view);
  watchFiles(async (file) => {
    try {
      location.hash = linkTo({ file: file.name, key: await keep(file) });
    } catch (error) {
      report(error);
    }
  });
  byId("open").onclick = () => byId("file").click();
  server.addEventListener("back", () => (view ? view.refresh() : followAddress()));
  window.addEventListener("hashchange", followAddress);
  await followAddress();
}

start().catch((error) => {
  report(error);
  server.addEventListener("back", () => location.reload());
});
