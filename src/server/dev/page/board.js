// Draws one turn: cells, hazards, food, snakes, thoughts, and the moves played and chosen.

import { byId, inkOn, svg } from "./dom.js";
import { mark } from "./marks.js";

/** The width of a cell, in the units of a thought's radius. */
const CELL = 20;
const MARGIN = 10;
/** @type {Record<Direction, number>} */
const DEGREES = { right: 0, down: 90, left: 180, up: 270 };

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Timeline} game
 * @param {number} cell
 * @returns {Point}
 */
function centre({ width, height }, cell) {
  return { x: ((cell % width) + 0.5) * CELL, y: (height - Math.floor(cell / width) - 0.5) * CELL };
}

/**
 * @param {Point} at
 * @param {Record<string, string | number>} attributes
 */
function square({ x, y }, attributes) {
  return svg("rect", { x: x - 9, y: y - 9, width: 18, height: 18, rx: 3, ...attributes });
}

/**
 * Draws what stays the same all game.
 * @param {Timeline} game
 */
export function drawGrid(game) {
  const [width, height] = [game.width * CELL + MARGIN + 2, game.height * CELL + MARGIN + 2];
  const upTo = (/** @type {number} */ count) => [...Array(count).keys()];
  const label = (/** @type {number} */ number, /** @type {Point} */ at) =>
    svg("text", { class: "axis", ...at }, String(number));
  const hatching = {
    width: 4,
    height: 4,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  byId("board").setAttribute("viewBox", `${-MARGIN} -2 ${width} ${height}`);
  byId("board").replaceChildren(
    svg(
      "pattern",
      { id: "hazard", ...hatching },
      svg("rect", { width: 4, height: 4, fill: "#3c3452", opacity: 0.22 }),
      svg("rect", { width: 1, height: 4, fill: "#3c3452", opacity: 0.3 }),
    ),
    svg(
      "clipPath",
      { id: "edges" },
      svg("rect", { width: game.width * CELL, height: game.height * CELL }),
    ),
    svg("rect", { class: "felt", x: -MARGIN, y: -2, width, height, rx: 4 }),
    ...upTo(game.width * game.height).map((cell) => square(centre(game, cell), { class: "cell" })),
    ...upTo(game.width).map((x) => label(x, { x: centre(game, x).x, y: game.height * CELL + 4.5 })),
    ...upTo(game.height).map((y) => label(y, { x: -4.5, y: centre(game, y * game.width).y })),
    svg("g", { id: "pieces", "clip-path": "url(#edges)" }),
    svg("g", { id: "overlay" }),
  );
}

/**
 * A path through `points` which leaves by one edge and comes back by the other where they wrap.
 * @param {Point[]} points
 */
function trail(points) {
  const steps = points.slice(1).map(({ x, y }, at) => {
    const from = points[at];
    if (Math.abs(x - from.x) + Math.abs(y - from.y) <= CELL) return `L${x} ${y}`;
    const [dx, dy] = [Math.sign(from.x - x) * CELL, Math.sign(from.y - y) * CELL];
    return `l${dx} ${dy}M${x - dx} ${y - dy}L${x} ${y}`;
  });
  return `M${points[0].x} ${points[0].y}h0${steps.join("")}`;
}

/**
 * @param {Timeline} game
 * @param {Stance} stance
 */
function snake(game, { player, cells }) {
  const { color, letter } = game.players[player];
  const points = cells.map((cell) => centre(game, cell));
  const stroke = (/** @type {Point[]} */ part, /** @type {number} */ width, paint = color) =>
    svg("path", { class: "body", d: trail(part), stroke: paint, "stroke-width": width });
  const [head, neck = { x: head.x, y: head.y + CELL }] = points;
  const wraps = Math.hypot(head.x - neck.x, head.y - neck.y) > CELL;
  const heading =
    (Math.atan2(head.y - neck.y, head.x - neck.x) * 180) / Math.PI + (wraps ? 180 : 0);
  const eye = (/** @type {number} */ cy) => [
    svg("circle", { cx: 3.6, cy, r: 2.3, fill: "#fff" }),
    svg("circle", { cx: 4.3, cy, r: 1.2, fill: "#1c1c28" }),
  ];
  const trunk = points.length > 2 ? points.slice(0, -1) : points;
  return svg(
    "g",
    {},
    // The outline keeps a pale snake visible.
    stroke(points, 10.5, "#0003"),
    stroke(trunk, 15, "#0003"),
    stroke(points, 9.5),
    stroke(trunk, 14),
    svg("circle", {
      cx: head.x,
      cy: head.y,
      r: 9,
      fill: color,
      stroke: "#0004",
      "stroke-width": 0.6,
    }),
    svg(
      "g",
      { transform: `translate(${head.x} ${head.y}) rotate(${heading})` },
      ...eye(-5.6),
      ...eye(5.6),
    ),
    svg("text", { class: "letter", ...head, fill: inkOn(color) }, letter),
  );
}

/** @param {Point} at */
function apple({ x, y }) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("circle", { cy: 0.8, r: 5.6, fill: "#f0476b" }),
    svg("path", { d: "M0-4.2q0-3.8 4-3.6q0 3.6-4 3.6", fill: "#2f9e5b" }),
  );
}

/**
 * @param {Timeline} game
 * @param {Moment} moment
 */
export function drawPieces(game, moment) {
  const hazards = moment.hazards.flatMap(([cell, stack]) => {
    const at = centre(game, cell);
    const count = svg(
      "text",
      { class: "stack", x: at.x + 5, y: at.y + 5.5 },
      stack > 1 ? String(stack) : "",
    );
    return [square(at, { fill: "url(#hazard)" }), count];
  });
  byId("board").setAttribute("aria-label", `The board at turn ${moment.turn}`);
  byId("pieces").replaceChildren(
    ...hazards,
    ...moment.food.map((cell) => apple(centre(game, cell))),
    ...moment.snakes.map((stance) => snake(game, stance)),
  );
}

/**
 * @param {Timeline} game
 * @param {Stance | undefined} you
 * @param {Analysis | undefined} analysis
 * @param {Set<string>} hidden The priorities whose thoughts are switched off.
 */
export function drawThoughts(game, you, analysis, hidden) {
  const shown = analysis?.thoughts.filter(({ priority }) => !hidden.has(priority)) ?? [];
  // Large marks go under small ones, so that both show on one cell.
  const marks = shown
    .sort((a, b) => b.r - a.r)
    .flatMap((thought) => {
      const at = centre(game, thought.y * game.width + thought.x);
      return analysis ? [mark(analysis, thought, { ...at, size: thought.r })] : [];
    });
  const arrow = (
    /** @type {Direction | null | undefined} */ direction,
    /** @type {string} */ kind,
  ) => {
    if (!you || !direction) return [];
    const { x, y } = centre(game, you.cells[0]);
    const transform = `translate(${x} ${y}) rotate(${DEGREES[direction]})`;
    return [svg("path", { class: `arrow ${kind}`, d: "M9.5-4L15.5 0 9.5 4z", transform })];
  };
  byId("overlay").replaceChildren(
    ...marks,
    ...arrow(you?.played, "played"),
    ...arrow(analysis?.move, "today"),
  );
}
