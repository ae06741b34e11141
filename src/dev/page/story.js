// How the game went for the seat: its result, its loss, and the turns that are worth a look.

import { byId, html, show } from "./dom.js";
import { ordinal, outcomeInWords, percent } from "./words.js";

/** Late replies that get a link in the text. The graph has them all. */
const LATE_LISTED = 12;
const KINDS = {
  mistake: "a mistake",
  guess: "a lost guess",
  horizon: "seen a turn too late",
  food: "new food",
  late: "a missed reply",
};

/** @typedef {{turn: number, kind: "turning" | "rescue" | "late", text: string, chance?: number}} Landmark */
/** @typedef {(turn: number) => Record<string, string | number>} Link Attributes of an `<a>`. */

/**
 * @param {import("./analyst.js").Findings} findings
 * @param {{late_turns: number[], failed_turns: number[]}} missed
 * @returns {Landmark[]}
 */
export function landmarks({ turningPoints, loss }, missed) {
  /** @type {Landmark[]} */
  const found = turningPoints.map(({ turn, played, move, before: chance, after: next, kind }) => {
    const better = move && move !== played ? `; ${move} was better than ${played}` : "";
    const text = `${percent(chance)} to ${percent(next)}, ${KINDS[kind]}${better}`;
    return { turn, kind: "turning", text, chance };
  });
  if (loss?.rescue) found.push({ turn: loss.rescue.turn, kind: "rescue", text: "last chance" });
  for (const turn of missed.late_turns) found.push({ turn, kind: "late", text: "late reply" });
  for (const turn of missed.failed_turns) found.push({ turn, kind: "late", text: "failed reply" });
  return found.sort((a, b) => a.turn - b.turn);
}

/**
 * The text, in which each turn that it names is a link.
 * @param {string} text
 * @param {Link} link
 */
function withLinks(text, link) {
  const turns = /(?<=\bturn |\bturns (?:\d+(?:,| and| to) )*)(\d+)/i;
  return text.split(turns).map((part, at) => (at % 2 ? html("a", link(+part), part) : part));
}

/**
 * @param {{game: Timeline, player: number, isPlaying: boolean}} seat
 * @param {import("./analyst.js").Findings} findings
 * @param {Link} link
 */
export function drawStory({ game, player, isPlaying }, findings, link) {
  const { outcome, place, late_turns: late, failed_turns: failed, version } = game.results[player];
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
  const otherBrain =
    findings.isOtherBrain && ` It was played by another version than the one asked: ${version}.`;
  const otherJudge =
    findings.isOtherJudge &&
    " The story and the graph are by kingsnake with its default weights, not by the snake on show.";
  const hasDied = Boolean(game.players[player].death);
  const loss = findings.loss?.summary ?? (hasDied ? findings.progress : "");
  show("loss", ...withLinks(loss, link), otherBrain, otherJudge);
  byId("loss").classList.toggle("expected", hasDied);
  show("progress", findings.progress);
  const item = (/** @type {Landmark} */ { turn, kind, text }) =>
    html("li", { class: kind }, html("a", link(turn), `Turn ${turn}`), ` ${text}`);
  const missed = (/** @type {number[]} */ turns, /** @type {string} */ word) => {
    const links = turns
      .slice(-LATE_LISTED)
      .flatMap((turn) => [" ", html("a", link(turn), `${turn}`)]);
    const lead = turns.length > LATE_LISTED ? `${word} ${turns.length} times, the last` : word;
    const noun = turns.length > 1 ? "turns" : "turn";
    return turns.length > 0 && html("li", { class: "late" }, `${lead} on ${noun}`, ...links);
  };
  const none = { late_turns: [], failed_turns: [] };
  show(
    "landmarks",
    ...landmarks(findings, none).map(item),
    missed(late, "Late"),
    missed(failed, "Failed"),
  );
}
