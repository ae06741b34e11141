// A colour for each snake that no other has, and that shows on a light and a dark board.

const SPARE = [
  ...["#2f7de1", "#e0762b", "#1f9e78", "#b357c2", "#c9a400", "#d1495b"],
  ...["#3fc1d6", "#8a6240", "#8bc34a", "#f48fb1", "#5b45d6", "#7b8794"],
];
const BACKGROUNDS = ["#f4f4f9", "#1c1c28"];
/** In RGB, from 0 to 441. */
const ALIKE = 70;

/** @param {string} color As `#rrggbb`. */
function channels(color) {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

/**
 * @param {string} color
 * @param {string[]} others
 */
function distance(color, others) {
  const ours = channels(color);
  const to = (/** @type {string} */ other) =>
    Math.hypot(...channels(other).map((value, at) => value - ours[at]));
  return Math.min(...others.map(to));
}

/**
 * Each snake keeps its own colour unless an earlier one has much the same.
 * @param {string[]} wanted
 */
export function distinctColors(wanted) {
  const taken = [...BACKGROUNDS];
  const kept = wanted.map((color) => distance(color, taken) >= ALIKE && taken.push(color) && color);
  return kept.map((color, at) => {
    if (color) return color;
    const spare = SPARE.find((spare) => distance(spare, taken) >= ALIKE);
    taken.push(spare ?? SPARE[at % SPARE.length]);
    return taken[taken.length - 1];
  });
}

/**
 * Black or white, whichever reads better on `color`.
 * @param {string} color
 */
export function inkOn(color) {
  const [r, g, b] = channels(color);
  return 0.3 * r + 0.59 * g + 0.11 * b > 150 ? "#1c1c28" : "#ffffff";
}
