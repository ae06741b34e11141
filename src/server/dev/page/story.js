// How the game went for the seat: its result, its loss, and the turns that are worth a look.

import { html, show } from "./dom.js";
import { ordinal, outcomeInWords, percent } from "./words.js";

/** Late replies that get a link in the text. The graph has them all. */
const LATE_LISTED = 12;
const KINDS = {
  mistake: "a mistake",
  guess: "a lost guess",
  food: "new food",
  late: "a lost reply",
};

/** @typedef {{turn: number, kind: "turning" | "rescue" | "late", text: string, chance?: number}} Landmark */
/** @typedef {(turn: number) => Record<string, string | number>} Link Attributes of an `<a>`. */

/**
 * @param {import("./analyst.js").Findings} findings
 * @param {number[]} lateTurns
 * @returns {Landmark[]}
 */
export function landmarks({ turningPoints, loss }, lateTurns) {
  /** @type {Landmark[]} */
  const found = turningPoints.map(({ turn, played, move, before, after, kind }) => {
    const better = move && move !== played ? `; ${move} was better than ${played}` : "";
    const text = `${percent(before)} to ${percent(after)}, ${KINDS[kind]}${better}`;
    return { turn, kind: "turning", text, chance: before };
  });
  if (loss?.rescue) found.push({ turn: loss.rescue.turn, kind: "rescue", text: "last chance" });
  for (const turn of lateTurns) found.push({ turn, kind: "late", text: "late reply" });
  return found.sort((a, b) => a.turn - b.turn);
}

/**
 * @param {{game: Timeline, player: number, isPlaying: boolean}} seat
 * @param {import("./analyst.js").Findings} findings
 * @param {Link} link
 */
export function drawStory({ game, player, isPlaying }, findings, link) {
  const { outcome, place, late_turns: late } = game.results[player];
  const result = outcomeInWords(outcome, isPlaying);
  const count = game.players.length;
  show(
    "result",
    html("span", { class: "name" }, game.players[player].name),
    html("span", { class: "result", "data-result": result }, result),
    place !== null &&
      count > 2 &&
      html("span", { class: "quiet" }, `${ordinal(place)} of ${count}`),
  );
  show("loss", findings.loss?.summary);
  show("progress", findings.progress);
  const item = (/** @type {Landmark} */ { turn, kind, text }) =>
    html("li", { class: kind }, html("a", link(turn), `Turn ${turn}`), ` ${text}`);
  const lateLinks = late
    .slice(-LATE_LISTED)
    .flatMap((turn) => [" ", html("a", link(turn), `${turn}`)]);
  const lead = late.length > LATE_LISTED ? `${late.length} late replies, the last` : "Late";
  show(
    "landmarks",
    ...landmarks(findings, []).map(item),
    late.length > 0 &&
      html(
        "li",
        { class: "late" },
        `${lead} on ${late.length > 1 ? "turns" : "turn"}`,
        ...lateLinks,
      ),
  );
}
