// The list of games, and its filters.

import { linkTo } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { byId, control, html, show } from "./dom.js";
import { causeInWords, ordinal, outcomeInWords } from "./words.js";

const REFRESH_MS = 5000;

/**
 * A game's cells in the table, by column.
 * @param {GameFile} file
 */
function describe({ name, modified, outcome, playing, summary }) {
  const { you, rivals = [], ladder = "", place, cause, late, turns } = summary ?? {};
  return {
    name,
    result: outcomeInWords(outcome, playing),
    you: you ?? name,
    rivals: rivals.length ? `against ${rivals.join(", ")}` : "",
    ladder,
    place: place && rivals.length ? `${ordinal(place)} of ${rivals.length + 1}` : "",
    cause: late ? "late replies" : cause ? causeInWords(cause) : "",
    turns: turns === undefined ? "" : `${turns} turns`,
    when: new Date(modified * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    // Searched, and not shown.
    engineCause: cause ?? "",
  };
}

/** @param {ReturnType<typeof describe>} game */
function row(game) {
  const link = html("a", { href: linkTo({ game: game.name }), title: game.name }, game.you);
  const detail = (/** @type {keyof typeof game} */ key) => html("td", { class: key }, game[key]);
  return html(
    "tr",
    {},
    html("td", {}, html("span", { class: "result", "data-result": game.result }, game.result)),
    html("td", { class: "names" }, link, html("span", { class: "quiet" }, ` ${game.rivals}`)),
    .../** @type {const} */ (["ladder", "place", "cause", "turns", "when"]).map(detail),
  );
}

/** @implements {View} */
export class Home {
  /** @type {View["actions"]} */
  actions = {};
  /** @type {View["keys"]} */
  keys = {};
  /** @type {ReturnType<typeof describe>[]} */
  #games = [];
  #closing = new AbortController();
  /** @type {number | undefined} */
  #timer;

  constructor() {
    document.title = "Kingsnake";
    byId("filters").oninput = () => this.#draw();
    this.refresh();
  }

  async refresh() {
    try {
      this.#games = (await api.games(this.#closing.signal)).map(describe);
      this.#draw();
      // Games are played meanwhile.
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.refresh(), REFRESH_MS);
    } catch (error) {
      report(error);
    }
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#timer);
  }

  #draw() {
    const columns = /** @type {const} */ (["result", "ladder", "cause"]);
    for (const column of columns) {
      const chosen = control(`filter-${column}`).value;
      const values = new Set([...this.#games.map((game) => game[column]), chosen].filter(Boolean));
      const options = [...values].sort().map((value) => html("option", { value }, value));
      show(`filter-${column}`, html("option", { value: "" }, `Any ${column}`), ...options);
      control(`filter-${column}`).value = chosen;
    }
    const words = control("search").value.toLowerCase().split(/\s+/);
    const shown = this.#games.filter((game) => {
      const text = Object.values(game).join(" ").toLowerCase();
      return (
        words.every((word) => text.includes(word)) &&
        columns.every((column) => ["", game[column]].includes(control(`filter-${column}`).value))
      );
    });
    const all = this.#games.length;
    show("count", shown.length < all ? `${shown.length} of ${all}` : String(all));
    show("games", ...shown.map(row));
    byId("list").hidden = all === 0;
    byId("welcome").hidden = all > 0;
  }
}
