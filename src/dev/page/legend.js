// The legend, which names every mark on the board and switches thoughts on and off.

import { snakeOf } from "./api.js";
import { html, show, svg } from "./dom.js";
import { square } from "./geometry.js";
import { apple, arrow, burst, cross, hazard, hazardKind, thoughtMark } from "./marks.js";

/** @type {Record<string, string | undefined>} What the built-in priorities mark. */
const MEANINGS = {
  wall: "deadly",
  body: "blocked",
  tunnel: "sure room",
  food: "the way there",
  scary: "a longer head may come",
  equal: "an equal head may come",
  yummy: "a shorter head may come",
  chase: "the way to its tail",
};
/** Where there is look-ahead, these hardly count, so they start switched off. */
const OUTDONE = ["wall", "body", "tunnel", "food", "chase"];

/** @type {Map<string, boolean>} The user's switches, by priority, "#territory" or "#line". */
const switches = new Map();

/**
 * @param {string} layer
 * @param {Analysis} [analysis]
 */
export function isShown(layer, analysis) {
  return switches.get(layer) ?? !(analysis?.search && OUTDONE.includes(layer));
}

/**
 * @param {string} layer
 * @param {Analysis} [analysis]
 */
export function toggle(layer, analysis) {
  switches.set(layer, !isShown(layer, analysis));
}

/**
 * Look-ahead's dots are its territory and line, which are drawn in their own ways.
 * @param {Analysis} [analysis]
 */
export function marksOf(analysis) {
  return analysis?.thoughts.filter(({ priority }) => priority !== "lookahead") ?? [];
}

/** @param {import("./overlay.js").Scene} scene */
export function drawLegend({ game, moment, player, analysis, line }) {
  const { color } = game.players[player];
  const picture = (/** @type {Element} */ mark) => svg("svg", { viewBox: "-10 -10 20 20" }, mark);
  const entry = (/** @type {Element} */ mark, /** @type {string} */ name) =>
    html("li", {}, picture(mark), name);
  /** @type {(mark: Element, name: string, layer: string) => Element} */
  const layer = (mark, name, layer) => {
    const data = { "data-action": "layer", "data-layer": layer };
    const box = html("input", { type: "checkbox", checked: isShown(layer, analysis), ...data });
    return html("li", {}, html("label", {}, box, picture(mark), name));
  };
  const tint = square({ x: 0, y: 0 }, { class: "tint", color });
  const path = svg("path", { class: "sample", d: "M-8 5h7v-10h9m-3-3l3 3-3 3", stroke: color });
  const priorities = new Map(marksOf(analysis).map((thought) => [thought.priority, thought]));
  show(
    "legend",
    Boolean(analysis?.territory.length) && layer(tint, "gets there first", "#territory"),
    line.length > 0 && layer(path, "expected line", "#line"),
    ...[...priorities].map(([priority, thought]) => {
      const name = [priority, MEANINGS[priority]].filter(Boolean).join(": ");
      return analysis && layer(thoughtMark(analysis, thought, "scale(5)"), name, priority);
    }),
    analysis && entry(arrow("chosen", "scale(1.6)"), "its choice"),
    snakeOf(moment, player)?.played && entry(arrow("played", "scale(1.6)"), "played"),
    line.some((step) => step.deaths.length) && entry(cross("scale(1.4)"), "would die here"),
    Boolean(moment.deaths?.length) && entry(burst("scale(.75)"), "died here"),
    moment.food.length > 0 && entry(apple("scale(1.2)"), "food"),
    moment.hazards.length > 0 && entry(hazard(game, 1), hazardKind(game).name),
    moment.hazards.some(([, stack]) => stack > 1) && entry(hazard(game, 3), "that many times"),
  );
}
