// The table of scores with a switch for each priority's thoughts, the notes and the expected line.

import { ARROWS, DIRECTIONS, byId, html, refill, svg } from "./dom.js";
import { mark } from "./marks.js";

/**
 * @param {Scores} scores
 * @param {Direction} chosen
 */
function cells(scores, chosen) {
  return DIRECTIONS.map((direction) => {
    const score = scores[direction];
    const isProof = typeof score === "string";
    const tone = isProof ? (score.startsWith("win") ? "good" : "bad") : score === 0 ? "nil" : "";
    const signed = { signDisplay: /** @type {const} */ ("exceptZero"), maximumFractionDigits: 3 };
    const text = isProof ? score : score.toLocaleString("en", signed);
    return html("td", { class: `${tone} ${direction === chosen ? "chosen" : ""}` }, text);
  });
}

/**
 * @param {Analysis} analysis
 * @param {Set<string>} hidden
 * @param {() => void} onSwitch
 */
function table(analysis, hidden, onSwitch) {
  const heads = DIRECTIONS.map((direction) =>
    html(
      "th",
      { scope: "col", class: direction === analysis.move ? "chosen" : "" },
      `${ARROWS[direction]} ${direction}`,
    ),
  );
  const rows = Object.entries(analysis.scores).map(([priority, scores]) => {
    const title = `Show the thoughts of ${priority}`;
    const toggle = html("input", {
      id: `show-${priority}`,
      type: "checkbox",
      checked: !hidden.has(priority),
      title,
    });
    toggle.onchange = () => {
      if (!hidden.delete(priority)) hidden.add(priority);
      onSwitch();
    };
    const thought = analysis.thoughts.find((thought) => thought.priority === priority);
    const key = thought ? [mark(analysis, thought, { x: 0, y: 0, size: 1 })] : [];
    const label = html(
      "label",
      {},
      toggle,
      priority,
      svg("svg", { viewBox: "-1.5 -1.5 3 3" }, ...key),
    );
    return html(
      "tr",
      { "data-priority": priority },
      html("th", { scope: "row" }, label),
      ...cells(scores, analysis.move),
    );
  });
  const total = html(
    "tr",
    { class: "total" },
    html("th", { scope: "row" }, "total"),
    ...cells(analysis.totals, analysis.move),
  );
  return [html("tr", {}, html("td"), ...heads), ...rows, total];
}

/**
 * @param {Timeline} game
 * @param {Moment} moment
 * @param {Analysis} analysis
 */
function expectedLine(game, moment, { search }) {
  return moment.snakes.flatMap(({ player }, seat) => {
    const moves = search?.line.flatMap((turn) => turn[seat] ?? []) ?? [];
    const label = html("span", { class: "quiet" }, `expected of ${game.players[player].letter}: `);
    return moves.length ? [html("p", {}, label, moves.map((move) => ARROWS[move]).join(" "))] : [];
  });
}

/**
 * @param {{game: Timeline, moment: Moment, you: Stance, analysis: Analysis}} view
 * @param {Set<string>} hidden The priorities whose thoughts are switched off.
 * @param {() => void} onSwitch
 */
export function drawScores({ game, moment, you, analysis }, hidden, onSwitch) {
  const answer = you.player === game.you ? moment.answer : null;
  const then = answer ? ` Recorded: ${answer.move}, depth ${answer.depth}, ${answer.ms} ms.` : "";
  byId("choice").replaceChildren(
    you.played ? `▷ Played ${you.played}. ` : "",
    html("strong", {}, `▶ Now plays ${analysis.move}.`),
    html("span", { class: "quiet" }, then),
  );
  refill(byId("scores"), table(analysis, hidden, onSwitch));
  const notes = Object.entries(analysis.notes).map(([priority, note]) =>
    html("li", {}, `${priority}: ${note}`),
  );
  byId("notes").replaceChildren(...notes);
  byId("line").replaceChildren(...expectedLine(game, moment, analysis));
}

/** @param {string} reason */
export function clearScores(reason) {
  byId("choice").replaceChildren(reason);
  for (const id of ["scores", "notes", "line"]) byId(id).replaceChildren();
}
