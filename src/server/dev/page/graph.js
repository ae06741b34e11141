// The chance of winning over the game, with the turn on show and the blunder.

import { byId, svg } from "./dom.js";

const [WIDTH, HEIGHT, PAD] = [600, 96, 8];

/**
 * @param {{count: number, turns: Map<number, Analysis>, index: number, blunder: number}} view
 *   `blunder` is -1 where there is none.
 */
export function drawGraph({ count, turns, index, blunder }) {
  const x = (/** @type {number} */ at) => PAD + (at / Math.max(1, count - 1)) * (WIDTH - 2 * PAD);
  const y = (/** @type {number} */ chance) => HEIGHT - PAD - chance * (HEIGHT - 2 * PAD);
  const known = [...turns].filter(([, { chance }]) => chance !== null).sort(([a], [b]) => a - b);
  const points = known.map(([at, { chance }]) => `${x(at)},${y(chance ?? 0)}`);
  const floor = known.length
    ? [known[known.length - 1], known[0]].map(([at]) => `${x(at)},${HEIGHT}`)
    : [];
  const upright = (/** @type {number} */ at, /** @type {string} */ kind) =>
    svg("line", { class: kind, x1: x(at), x2: x(at), y1: 0, y2: HEIGHT });
  const chance = turns.get(index)?.chance;
  const now = typeof chance === "number" ? ` ${Math.round(chance * 100)}%` : "";
  const caption = chance === null ? "no look-ahead, so no evaluation" : `chance of winning${now}`;
  const isEarly = x(blunder) < WIDTH / 2;
  const flag = [
    upright(blunder, "blunder"),
    svg("path", { class: "blunder", d: `M${x(blunder) - 6} 0h12l-6 10z` }),
    svg(
      "text",
      { class: `blunder ${isEarly ? "early" : ""}`, x: x(blunder) + (isEarly ? 9 : -9), y: 12 },
      "blunder",
    ),
  ];
  byId("graph").replaceChildren(
    svg("line", { class: "even", x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    svg("polygon", { class: "area", points: [...points, ...floor].join(" ") }),
    svg("polyline", { class: "curve", points: points.join(" ") }),
    svg("text", { x: PAD + 4, y: HEIGHT - 12 }, caption),
    upright(index, "cursor"),
    ...(blunder < 0 ? [] : flag),
  );
}

/** @param {(share: number) => void} onPick Is told how far along the game a click was, 0 to 1. */
export function watchGraph(onPick) {
  byId("graph").addEventListener("click", ({ clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    onPick((((clientX - left) / width) * WIDTH - PAD) / (WIDTH - 2 * PAD));
  });
}
