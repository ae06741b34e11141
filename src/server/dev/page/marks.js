// Each priority's thoughts have a shape of their own, so that colour is not the only clue.

import { svg } from "./dom.js";

/** Paths around the origin, with a radius of about 1. */
const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M-.9-.9h1.8v1.8h-1.8z",
  "M0-1.25L1.25 0 0 1.25-1.25 0z",
  "M0-1.2L1.2 1h-2.4z",
  "M-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
  "M0 1.2L1.2-1h-2.4z",
  "M0-1.4L.4-.4 1.4 0 .4.4 0 1.4-.4.4-1.4 0-.4-.4z",
  "M-1.3-.5h2.6v1h-2.6z",
  "M-.5-1.3h1v2.6h-1z",
];

/**
 * Shapes go by row from the bottom of the table, so look-ahead's many marks are plain dots.
 * @param {Analysis} analysis
 * @param {Thought} thought
 * @param {{x: number, y: number, size: number}} place
 */
export function mark(analysis, { priority, color }, { x, y, size }) {
  const row = Object.keys(analysis.scores).reverse().indexOf(priority);
  const transform = `translate(${x} ${y}) scale(${size})`;
  const d = SHAPES[row % SHAPES.length];
  return svg("path", {
    class: "thought",
    d,
    fill: color,
    transform,
    "vector-effect": "non-scaling-stroke",
  });
}
