// Draws a position: cells, hazards, food, snakes, and those who have just died.

import { inkOn } from "./colors.js";
import { byId, show, svg } from "./dom.js";
import { CELL, beside, centre, facing, square, towards, trail } from "./geometry.js";
import { apple, burst, hazard } from "./marks.js";
import { deathInWords } from "./words.js";

/** @typedef {import("./geometry.js").Point} Point */

/**
 * Draws what stays the same all game.
 * @param {Timeline} game
 */
export function drawGrid(game) {
  const [width, height] = [game.width * CELL, game.height * CELL];
  // The numbers keep their size on the screen as the board grows.
  const size = 2.4 + Math.max(game.width, game.height) / 4.5;
  const margin = size * 1.7;
  const upTo = (/** @type {number} */ count) => [...Array(count).keys()];
  const label = (/** @type {number} */ number, /** @type {Point} */ at) =>
    svg("text", { class: "axis", "font-size": size, ...at }, String(number));
  const box = [-margin, -2, width + margin + 2, height + margin + 2];
  byId("board").setAttribute("viewBox", box.join(" "));
  show("edges", svg("rect", { width, height }));
  show(
    "grid",
    ...upTo(game.width * game.height).map((cell) => square(centre(game, cell), { class: "cell" })),
    ...upTo(game.width).map((x) => label(x, { x: centre(game, x).x, y: height + margin / 2 })),
    ...upTo(game.height).map((y) => label(y, { ...centre(game, y * game.width), x: -margin / 2 })),
  );
  show("rules", game.ladder);
}

/**
 * @param {Point[]} points Head first.
 * @param {string} color
 */
function body(points, color) {
  const [tip, root = tip] = points.toReversed();
  const tapers = points.length > 2 && Math.hypot(tip.x - root.x, tip.y - root.y) === CELL;
  const turn = (Math.atan2(tip.y - root.y, tip.x - root.x) * 180) / Math.PI;
  const tail = { d: "M0-6.5L21-3a3 3 0 0 1 0 6L0 6.5z", fill: color, stroke: "none" };
  return svg(
    "g",
    { class: "body", stroke: color },
    svg("path", { d: trail(tapers ? points.slice(0, -1) : points), "stroke-width": 13 }),
    tapers && svg("path", { ...tail, transform: `${facing(root)} rotate(${turn})` }),
  );
}

/**
 * @param {Timeline} game
 * @param {Snake} snake
 */
function head(game, { player, cells }) {
  const { color, letter } = game.players[player];
  const [at, neck = towards(at, "down", CELL)] = cells.slice(0, 2).map((it) => centre(game, it));
  const wraps = Math.hypot(at.x - neck.x, at.y - neck.y) > CELL;
  const heading = (Math.atan2(at.y - neck.y, at.x - neck.x) * 180) / Math.PI + (wraps ? 180 : 0);
  const eye = (/** @type {number} */ cy) => [
    svg("circle", { cx: 4.9, cy, r: 1.8, fill: "#fff" }),
    svg("circle", { cx: 5.3, cy, r: 0.95, fill: "#1c1c28" }),
  ];
  return svg(
    "g",
    { class: "head", "data-action": "seat", "data-player": player, transform: facing(at) },
    svg("circle", { r: 8.9, fill: color }),
    svg("g", { transform: `rotate(${heading})` }, ...eye(-4.7), ...eye(4.7)),
    svg("text", { fill: inkOn(color) }, letter),
  );
}

/**
 * Where a fatal move ends: on the next cell, or at the wall.
 * @param {Timeline} game
 * @param {Death} death
 */
export function placeOfDeath(game, { cells, move }) {
  const from = centre(game, cells[0]);
  return move ? (beside(game, from, move) ?? towards(from, move, CELL / 2)) : from;
}

/**
 * The body as it last was, and the move that killed it.
 * @param {Timeline} game
 * @param {Death} death
 */
function ghost(game, death) {
  const { color, letter } = game.players[death.player];
  const points = death.cells.map((cell) => centre(game, cell));
  return svg(
    "g",
    {},
    svg("g", { class: "ghost" }, body([placeOfDeath(game, death), ...points], color)),
    svg("text", { class: "ghost-letter", ...points[0] }, letter),
  );
}

/**
 * @param {Timeline} game
 * @param {Moment} moment
 */
export function drawPieces(game, { turn, hazards, food, snakes, deaths = [] }) {
  const at = (/** @type {number} */ cell) => centre(game, cell);
  const collision = (/** @type {Death} */ death) =>
    svg(
      "g",
      {},
      svg(
        "title",
        {},
        `${game.players[death.player].letter} ${deathInWords(game, death.player, death)}`,
      ),
      burst(facing(placeOfDeath(game, death))),
    );
  byId("board").setAttribute("aria-label", `The board at turn ${turn}`);
  show("hazards", ...hazards.map(([cell, stack]) => hazard(game, stack, facing(at(cell)))));
  show("food", ...food.map((cell) => apple(facing(at(cell)))));
  show("ghosts", ...deaths.map((death) => ghost(game, death)));
  show(
    "bodies",
    ...snakes.map(({ player, cells }) => body(cells.map(at), game.players[player].color)),
  );
  show("collisions", ...deaths.map(collision));
  show("heads", ...snakes.map((snake) => head(game, snake)));
}
