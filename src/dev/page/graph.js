// The chance over the game, with a link at each turning point and late reply.

import { byId, html, show, svg } from "./dom.js";
import { landmarks } from "./story.js";
import { CHANCE } from "./words.js";

/** A graph has no room for more, so a longer game is sampled. */
const POINTS = 400;

/**
 * How far along the game a turn is, from 0 to 100.
 * @param {Timeline} game
 * @param {number} turn
 */
function along({ turns }, turn) {
  return (100 * (turn - turns[0].turn)) / Math.max(1, turns[turns.length - 1].turn - turns[0].turn);
}

/**
 * @param {{game: Timeline, player: number}} seat
 * @param {import("./analyst.js").Findings} findings
 * @param {import("./story.js").Link} link
 */
export function drawGraph({ game, player }, findings, link) {
  const { chances, isRough, progress } = findings;
  const height = (/** @type {number} */ turn, otherwise = 0.5) =>
    100 - 100 * (chances.get(turn) ?? otherwise);
  const stride = Math.ceil(chances.size / POINTS);
  const turns = [...chances.keys()].filter((_, at) => (chances.size - 1 - at) % stride === 0);
  const points = turns.map((turn) => `${along(game, turn)},${height(turn)}`);
  const floor = [turns.at(-1), turns[0]].map((turn) => `${along(game, turn ?? 0)},100`);
  show(
    "curve",
    svg("line", { x1: 0, x2: 100, y1: 50, y2: 50 }),
    svg("polygon", { points: [...points, ...floor].join(" ") }),
    svg("polyline", { class: isRough && "rough", points: points.join(" ") }),
  );
  const caption =
    chances.size || progress
      ? `${CHANCE.name}: the share of rivals it should outlast`
      : "no look-ahead, so no chances";
  show("caption", caption, isRough && ", at a first glance");
  const marks = landmarks(findings, game.results[player]).map(({ turn, kind, text, chance }) => {
    const title = `Turn ${turn}: ${text}`;
    const top = { turning: height(turn, chance), rescue: 0, late: 100 }[kind];
    const style = `left: ${along(game, turn)}%; top: ${top}%`;
    return html("a", { class: kind, style, title, "aria-label": title, ...link(turn) });
  });
  show("flags", ...marks);
}

/**
 * @param {Timeline} game
 * @param {number} turn
 */
export function drawCursor(game, turn) {
  byId("cursor").style.left = `${along(game, turn)}%`;
}

/**
 * The turn that a click on the graph points at. The game may lack it.
 * @param {Timeline} game
 * @param {MouseEvent} event
 */
export function turnUnder({ turns }, { clientX }) {
  const { left, width } = byId("curve").getBoundingClientRect();
  const [first, last] = [turns[0].turn, turns[turns.length - 1].turn];
  return Math.round(first + ((clientX - left) / width) * (last - first));
}
