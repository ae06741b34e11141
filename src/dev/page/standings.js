// The standings of the matches in the server's folders.

import { html, show } from "./dom.js";

/** @param {number} elo */
const signed = (elo) => `${elo < 0 ? "−" : "+"}${Math.abs(Math.round(elo))}`;

/** @type {[string, (side: Standing) => string | number][]} */
const COLUMNS = [
  ["Games", ({ games }) => games],
  ["Wins", ({ wins }) => wins],
  ["Draws", ({ draws }) => draws],
  ["Outlasted", ({ outlasted }) => (outlasted === null ? "" : `${Math.round(outlasted * 100)}%`)],
  [
    "Rating (95%)",
    ({ rating, rating_interval: range }) =>
      rating === null || !range ? "none" : `${signed(rating)} (${range.map(signed).join(" to ")})`,
  ],
  ["Late", ({ late }) => late],
  ["Forfeits", ({ forfeits }) => forfeits],
];

/**
 * @param {string[]} heads
 * @param {Standing[]} sides
 * @param {(side: Standing) => (string | number)[]} cells
 */
function table(heads, sides, cells) {
  const rows = sides.map((side, at) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, `${at + 1}. ${side.name}`),
      ...cells(side).map((cell) => html("td", {}, String(cell))),
    ),
  );
  const head = html("tr", {}, ...heads.map((text) => html("th", {}, text)));
  return html(
    "div",
    { class: "scrolls", tabindex: 0 },
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)),
  );
}

/** @param {Standing["head_to_head"][0]} record */
function score({ ahead, level, behind }) {
  return ahead + level + behind ? `${ahead}–${level}–${behind}` : "";
}

/** @param {MatchReport[]} matches */
export function drawStandings(matches) {
  const sections = matches.map(({ name, report: { ladder, games, standings } }) =>
    html(
      "section",
      {},
      html("h2", {}, name, html("span", { class: "quiet" }, ` ${ladder ?? ""} ${games} games`)),
      table(["Snake", ...COLUMNS.map(([head]) => head)], standings, (side) =>
        COLUMNS.map(([, cell]) => cell(side)),
      ),
      standings.length > 2 &&
        table(
          ["Ahead–level–behind", ...standings.map((_, at) => String(at + 1))],
          standings,
          (side) => side.head_to_head.map(score),
        ),
    ),
  );
  show("standings", ...sections);
}
