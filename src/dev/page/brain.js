// The brain that is asked: a preset, its budget, and changes to the server's weights.

import { report } from "./banner.js";
import { byId, control, html } from "./dom.js";
import { note } from "./storage.js";
import { drawWeights, validWeights } from "./weights.js";

/** @type {Brain} It stays the same from game to game. */
export const brain = { snake: "", weights: "", nodes: "" };

const chosen = note("sessionStorage", "brain");
/** @type {Settings} */
let settings;
let onChange = () => {};

/**
 * @param {Settings} fromServer
 * @param {() => void} listener
 */
export function watchBrain(fromServer, listener) {
  [settings, onChange] = [fromServer, listener];
  Object.assign(brain, { snake: settings.snakes[0], nodes: String(settings.nodes) });
  chooseBrain(chosen.read() ?? {});
  byId("preset").onchange = () => change({ snake: control("preset").value });
  byId("nodes").onchange = () => change({ nodes: control("nodes").value });
  for (const id of ["reset", "undo-weights"]) {
    byId(id).onclick = () => {
      change({ weights: "" });
      drawForm();
    };
  }
}

/** @param {Partial<Brain>} part */
function change(part) {
  Object.assign(brain, part);
  chosen.write(brain);
  if (part.snake) drawForm();
  drawAlterations();

  onChange();
}

/**
 * Takes the brain that an address names, if it names one.
 * @param {import("./address.js").Place} place
 */
export function chooseBrain({ snake, weights = "", nodes = "" }) {
  if (snake && settings.snakes.includes(snake)) {
    Object.assign(brain, { snake, weights: validWeights(settings.tunables, weights) });
    if (brain.weights !== weights)
      report("Weights that cannot be were held to their range, or left out.");
  }
  if (/^\d+$/.test(nodes)) brain.nodes = String(Number(nodes));
  const budgets = new Set([0.1, 1, 10].map((times) => times * settings.nodes)).add(+brain.nodes);
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  byId("nodes").replaceChildren(
    ...[...budgets]
      .sort((a, b) => a - b)
      .map((value) => html("option", { value }, `${compact.format(value)} nodes`)),
  );
  byId("preset").replaceChildren(...settings.snakes.map((name) => html("option", {}, name)));
  [control("preset").value, control("nodes").value] = [brain.snake, brain.nodes];
  chosen.write(brain);
  drawForm();
  drawAlterations();
}

/** What makes a preset, and so a level, play otherwise than it was shipped. Empty if nothing does. */
export function alterations() {
  const own = settings.has_own_weights ? ["the server's --weights"] : [];
  return [...own, ...brain.weights.split("\n").filter(Boolean)].join(", ");
}

function drawAlterations() {
  for (const part of document.querySelectorAll(".altered")) {
    part.replaceChildren(
      alterations() && `The snakes play with changed weights: ${alterations()}.`,
    );
  }
  byId("undo-weights").hidden = !brain.weights;
}

function drawForm() {
  drawWeights(settings, brain, (weights) => change({ weights }));
}
