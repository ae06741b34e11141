// Where things are in the picture of the board. What a move does is the server's to say.

import { svg } from "./dom.js";

/** The width of a cell, in the units of a thought's radius. */
export const CELL = 20;

/** @typedef {{x: number, y: number}} Point */

/** @type {ByMove<Point>} */
const OFFSETS = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

/**
 * @param {Timeline} game
 * @param {number} cell
 * @returns {Point}
 */
export function centre({ width, height }, cell) {
  return { x: ((cell % width) + 0.5) * CELL, y: (height - Math.floor(cell / width) - 0.5) * CELL };
}

/**
 * The middle of the cell beside `from`, or null past a wall.
 * @param {Timeline} game
 * @param {Point} from
 * @param {Direction} move
 */
export function beside(game, from, move) {
  const [width, height] = [game.width * CELL, game.height * CELL];
  const { x, y } = towards(from, move, CELL);
  if (game.wrapped) return { x: (x + width) % width, y: (y + height) % height };
  return x > 0 && y > 0 && x < width && y < height ? { x, y } : null;
}

/**
 * @param {Point} from
 * @param {Direction} move
 * @param {number} distance
 */
export function towards({ x, y }, move, distance) {
  return { x: x + OFFSETS[move].x * distance, y: y + OFFSETS[move].y * distance };
}

/**
 * The transform that puts a shape which points right at a place, pointing the way of `move`.
 * @param {Point} at
 * @param {Direction} move
 */
export function facing({ x, y }, move = "right") {
  return `translate(${x} ${y}) rotate(${{ right: 0, down: 90, left: 180, up: 270 }[move]})`;
}

/**
 * A path through `points` which leaves by one edge and comes back by the other where they wrap.
 * @param {Point[]} points
 */
export function trail(points) {
  const steps = points.slice(1).map(({ x, y }, at) => {
    const from = points[at];
    if (Math.abs(x - from.x) + Math.abs(y - from.y) <= CELL + 1) return `L${x} ${y}`;
    const [dx, dy] = [Math.sign(from.x - x) * CELL, Math.sign(from.y - y) * CELL];
    return `l${dx} ${dy}M${x - dx} ${y - dy}L${x} ${y}`;
  });
  return `M${points[0].x} ${points[0].y}h0${steps.join("")}`;
}

/**
 * @param {Point} at
 * @param {Record<string, string | number>} attributes
 */
export function square({ x, y }, attributes) {
  return svg("rect", { x: x - 9.4, y: y - 9.4, width: 18.8, height: 18.8, rx: 2.6, ...attributes });
}
