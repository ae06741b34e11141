// The small shapes of the board, each around the origin, so that the legend draws the same ones.

import { svg } from "./dom.js";
import { square } from "./geometry.js";

/** With a radius of about 1. Each priority has its own, so that colour is not the only clue. */
const SHAPES = [
  "M-.9-.9h1.8v1.8h-1.8z",
  "M-1.3-.5h2.6v1h-2.6z",
  "M0-1.25L1.25 0 0 1.25-1.25 0z",
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M0-1.2L1.2 1h-2.4z",
  "M-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
  "M0-1.4L.4-.4 1.4 0 .4.4 0 1.4-.4.4-1.4 0-.4-.4z",
  "M0 1.2L1.2-1h-2.4z",
  "M-.5-1.3h1v2.6h-1z",
];

/**
 * @param {Analysis} analysis
 * @param {Thought} thought
 * @param {string} transform
 */
export function thoughtMark(analysis, { priority, color }, transform) {
  const d = SHAPES[Object.keys(analysis.scores).indexOf(priority) % SHAPES.length];
  return svg("path", { class: "thought", "data-priority": priority, d, fill: color, transform });
}

export function apple(transform = "") {
  return svg(
    "g",
    { class: "food", transform },
    svg("circle", { cy: 0.8, r: 5.4, fill: "#f0476b" }),
    svg("path", { d: "M0-4.2q0-3.8 4-3.6q0 3.6-4 3.6", fill: "#2f9e5b" }),
  );
}

/** @param {"played" | "chosen"} kind */
export function arrow(kind, transform = "") {
  return svg("path", { class: `arrow ${kind}`, d: "M-3-4.2L3.4 0-3 4.2z", transform });
}

/** Wide enough to show from under a head. */
export function burst(transform = "") {
  const points = Array.from({ length: 20 }, (_, at) => {
    const [radius, angle] = [at % 2 ? 6.5 : 12, (at * Math.PI) / 10];
    return `${radius * Math.sin(angle)},${radius * Math.cos(angle)}`;
  });
  return svg("polygon", { class: "burst", points: points.join(" "), transform });
}

/** Where an expected line ends in a death. */
export function cross(transform = "") {
  const d = "M-3.6-3.6l7.2 7.2m0-7.2l-7.2 7.2";
  return svg("g", { class: "cross", transform }, svg("path", { d }), svg("path", { d }));
}

/**
 * What this game's hazards do.
 * @param {Timeline} game
 */
export function hazardKind(game) {
  const damage = game.game.ruleset.settings.hazardDamagePerTurn;
  if (damage < 0) return { kind: "healing", name: `heals ${-damage} a turn` };
  if (damage >= 99) return { kind: "deadly", name: "deadly hazard" };
  return { kind: "harmful", name: `hazard, costs ${damage} a turn` };
}

/**
 * @param {Timeline} game
 * @param {number} stack
 */
export function hazard(game, stack, transform = "") {
  const { kind } = hazardKind(game);
  return svg(
    "g",
    { class: `hazard ${kind}`, transform },
    square({ x: 0, y: 0 }, {}),
    kind === "healing" && svg("path", { d: "M-4 0h8M0-4v8" }),
    stack > 1 && svg("text", { x: 5, y: 5.5 }, String(stack)),
  );
}
