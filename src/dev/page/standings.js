// The standings of the matches in the server's folders.

import { linkTo } from "./address.js";
import { html, show } from "./dom.js";
import { percent, signed } from "./words.js";

/** @typedef {[head: string, cell: (side: Standing) => string | number]} Column */

/** @type {Column[]} */
const COLUMNS = [
  ["Games", ({ games }) => games || "absent"],
  ["Wins", ({ wins }) => wins],
  ["Draws", ({ draws }) => draws],
  ["Outlasted", ({ outlasted }) => (outlasted === null ? "" : percent(outlasted))],
  [
    "Rating (95%)",
    ({ rating, rating_interval: range }) =>
      rating === null || !range
        ? "none"
        : `${signed(rating, 0)} (${range.map((it) => signed(it, 0)).join(" to ")})`,
  ],
];
/** @type {Column[]} Each is shown where some snake has one. */
const FAULTS = [
  ["Late", ({ late }) => late],
  ["Errors", ({ errors }) => errors],
  ["Forfeits", ({ forfeits }) => forfeits],
];

/**
 * @param {string} corner
 * @param {Column[]} columns
 * @param {MatchReport["report"]} report
 */
function table(corner, columns, { standings, ladder }) {
  const rows = standings.map((side, at) => {
    const href = linkTo({ of: side.name, ladder: ladder ?? "" });
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, `${at + 1}. `, html("a", { href }, side.name)),
      ...columns.map(([head, cell]) => html("td", { "data-head": head }, String(cell(side)))),
    );
  });
  const heads = [corner, ...columns.map(([head]) => head)].map((text) => html("th", {}, text));
  return html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
}

/** @param {Standing["head_to_head"][0]} record */
function score({ ahead, level, behind }) {
  return ahead + level + behind ? `${ahead}–${level}–${behind}` : "";
}

/** @param {MatchReport} match */
function section({ name, running, report }) {
  const { ladder, games, standings } = report;
  const faults = FAULTS.filter(([, cell]) => standings.some(cell));
  /** @type {Column[]} */
  const rivals = standings.map((_, at) => [`${at + 1}`, (side) => score(side.head_to_head[at])]);
  return html(
    "section",
    {},
    html(
      "h2",
      {},
      name,
      html("span", { class: "quiet" }, ` ${ladder ?? ""} ${games} games `),
      running && html("span", { class: "result", "data-result": "playing" }, "running"),
    ),
    html(
      "div",
      { class: "scrolls", tabindex: 0 },
      table("Snake", [...COLUMNS, ...faults], report),
      standings.length > 2 &&
        html(
          "details",
          {},
          html("summary", { class: "quiet" }, "Head to head"),
          table("Ahead–level–behind", rivals, report),
        ),
    ),
  );
}

/** @param {MatchReport[]} matches */
export function drawStandings(matches) {
  show("standings", ...matches.map(section));
}
