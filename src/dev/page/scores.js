// The table of priorities, and their notes.

import { html, show } from "./dom.js";
import { ARROWS, DIRECTIONS, signed, tone } from "./words.js";

/**
 * @param {string} name
 * @param {Scores} scores
 * @param {Direction} chosen
 */
function row(name, scores, chosen) {
  const cells = DIRECTIONS.map((move) => {
    const score = scores[move];
    const text = typeof score === "string" ? score : signed(score, Math.abs(score) < 0.1 ? 3 : 2);
    return html("td", { class: `${tone(score)} ${move === chosen ? "chosen" : ""}` }, text);
  });
  return html("tr", { "data-priority": name }, html("th", { scope: "row" }, name), ...cells);
}

/**
 * @param {Analysis | undefined} analysis
 * @param {Moment["answer"]} answer What a recording says that this seat answered.
 */
export function drawScores(analysis, answer) {
  if (!analysis) return ["scores", "notes"].forEach((id) => show(id));
  const { move: chosen, scores, totals } = analysis;
  const heads = DIRECTIONS.map((move) =>
    html("th", { scope: "col", class: move === chosen && "chosen" }, `${ARROWS[move]} ${move}`),
  );
  const isSilent = (/** @type {string} */ name) => DIRECTIONS.every((it) => scores[name][it] === 0);
  const silent = Object.keys(scores).filter(isSilent);
  const speaking = Object.keys(scores).filter((name) => !isSilent(name));
  show(
    "scores",
    html("tr", {}, html("td"), ...heads),
    ...speaking.map((name) => row(name, scores[name], chosen)),
    row("total", totals, chosen),
  );
  const notes = [
    ...Object.entries(analysis.notes).map(([priority, note]) => `${priority}: ${note}`),
    silent.length > 0 && `Nothing to say here: ${silent.join(", ")}`,
    answer && `Recorded: ${answer.move}, depth ${answer.depth}, ${answer.ms} ms`,
  ];
  show("notes", ...notes.map((note) => note && html("li", {}, note)));
}
