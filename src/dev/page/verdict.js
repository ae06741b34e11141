// The answer: one sentence, each move's chance, and the reasons for it as bars.

import { snakeOf } from "./api.js";
import { html, show } from "./dom.js";
import { ARROWS, CHANCE, DIRECTIONS, percent, signed, tone } from "./words.js";

/**
 * @param {import("./overlay.js").Scene} scene
 * @param {Direction} move
 * @param {boolean} isChosen Its line is the one to step through.
 */
function tile({ moment, player, analysis }, move, isChosen) {
  const [total, chance] = [analysis?.totals[move] ?? "", analysis?.shares[move] ?? null];
  const inWords = typeof total === "string";
  const figure = inWords ? total : chance === null ? signed(total, 2) : percent(chance);
  const isBest = move === analysis?.move;
  // A proven loss still has a share where the rivals have to guess, or some have died.
  const isGamble = inWords && total.startsWith("loss") && chance !== null && chance > 0;
  const tags = [
    isGamble && percent(chance),
    isBest && "choice",
    move === snakeOf(moment, player)?.played && "played",
  ];
  return html(
    "button",
    {
      class: `move ${isBest ? "best" : ""}`,
      title: `Show the line after ${move}`,
      "aria-pressed": String(isChosen),
      "data-action": "line",
      "data-move": move,
    },
    html("span", { class: "name" }, `${ARROWS[move]} ${move}`),
    html("span", { class: `figure ${inWords ? `words ${tone(total)}` : ""}` }, figure),
    html("span", { class: "meter", style: `--share: ${100 * (chance ?? 0)}%` }),
    html("span", { class: "tags" }, ...tags.map((tag) => tag && html("span", {}, tag))),
  );
}

/**
 * Each reason with its points for each move. With no look-ahead, the priorities are the reasons.
 * @param {Analysis} analysis
 * @returns {[string, (number | undefined)[]][]}
 */
function reasonRows({ reasons, scores, totals, search }) {
  const valued = DIRECTIONS.map((move) => reasons[move]);
  const names = new Set(valued.flatMap((points) => Object.keys(points ?? {})));
  if (search) return [...names].map((name) => [name, valued.map((points) => points?.[name])]);
  return Object.entries(scores).map(([name, row]) => [
    name,
    DIRECTIONS.map((move) => (typeof totals[move] === "number" ? Number(row[move]) : undefined)),
  ]);
}

/** @param {Analysis} analysis */
function reasonBars(analysis) {
  const size = (/** @type {(number | undefined)[]} */ row) =>
    Math.max(...row.map((points) => Math.abs(points ?? 0)));
  const rows = reasonRows(analysis).filter(([, row]) => size(row) >= 0.05);
  const widest = Math.max(1, ...rows.map(([, row]) => size(row)));
  const bar = (/** @type {number | undefined} */ points) =>
    points === undefined
      ? html("span")
      : html(
          "span",
          {
            class: `bar ${points < 0 ? "against" : "for"}`,
            style: `--share: ${(50 * Math.abs(points)) / widest}%`,
          },
          signed(points, 1),
        );
  return rows.map(([name, row]) =>
    html("div", { "data-reason": name }, html("span", { class: "label" }, name), ...row.map(bar)),
  );
}

/**
 * With no analysis there are no figures, and `status` says why. `thinking` stands in for
 * the sentence while a what-if is on its way.
 * @param {import("./overlay.js").Scene} scene
 * @param {{status: string, thinking?: string, chosen?: Direction | null}} state
 */
export function drawVerdict(scene, { status, thinking, chosen }) {
  const { moment, player, analysis } = scene;
  const canMove = Boolean(snakeOf(moment, player)) && !moment.over && !moment.isMissing;
  const tryButton = (/** @type {Direction} */ move) =>
    html("button", { "data-action": "try", "data-move": move, "aria-label": `Try ${move}` }, "Try");
  const row = (/** @type {string} */ label, /** @type {Element[]} */ cells) =>
    canMove
      ? [
          html("span", { class: "label", title: label === CHANCE.name && CHANCE.meaning }, label),
          ...cells,
        ]
      : [];
  const tiles = DIRECTIONS.map((move) => tile(scene, move, move === chosen));
  show("sentence", thinking ?? analysis?.sentence ?? status);
  show("moves", ...row(!analysis ? "" : analysis.search ? CHANCE.name : "points", tiles));
  show("tries", ...row("what if", DIRECTIONS.map(tryButton)));
  show("reasons", ...(analysis ? reasonBars(analysis) : []));
}
