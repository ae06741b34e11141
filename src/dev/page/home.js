// The list of games, and its filters.

import { linkTo } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { byId, control, html, show } from "./dom.js";
import { drawStandings } from "./standings.js";
import { note, playedGames } from "./storage.js";
import { WHYS, ordinal, outcomeInWords } from "./words.js";

const REFRESH_MS = 5000;
const FILTERS = /** @type {const} */ (["result", "ladder", "cause", "day", "version"]);

/** @typedef {{games: Summary[], total: number, source: import("./address.js").Place}} FilesGames */

/**
 * A game's cells in the table, by column, and what it is filtered by.
 * @param {GameFile} file
 */
function describe({ name, modified, outcome, playing, summary, error, place: source }) {
  const {
    you,
    rivals = [],
    ladder = "",
    place,
    why,
    inferred,
    late,
    failed,
    turns,
  } = summary ?? {};
  const date = new Date(summary?.date ?? modified * 1000);
  const result = error ? "broken" : outcomeInWords(outcome ?? summary?.outcome ?? null, playing);
  const cause = why ? WHYS[why] : "";
  const remarks = [
    error,
    cause && `${inferred ? "probably " : ""}${cause}`,
    why !== "late" && late && `${late} late`,
    why !== "late" && failed && `${failed} failed`,
    result !== "cut off" &&
      !playing &&
      summary?.warnings.some((it) => it.includes("cut off")) &&
      "cut off",
  ];
  return {
    name,
    link: linkTo({ ...(source ?? { game: name }), pick: summary?.game ?? undefined }),
    result,
    you: you ?? name,
    rivals: rivals.length ? `against ${rivals.join(", ")}` : "",
    ladder,
    place: place && rivals.length ? `${ordinal(place)} of ${rivals.length + 1}` : "",
    cause,
    remarks: remarks.filter(Boolean).join("; "),
    turns: turns === undefined ? "" : `${turns} turns`,
    version: summary?.version ?? "",
    // As `replay` has it.
    day: modified || summary?.date ? date.toISOString().slice(0, 10) : "",
    when:
      modified || summary?.date ? `${date.toISOString().slice(0, 16).replace("T", " ")} UTC` : "",
    // Searched, and not shown.
    engineCause: summary?.cause ?? "",
  };
}

/** @param {ReturnType<typeof describe>} game */
function row(game) {
  const link = html("a", { href: game.link, title: game.name }, game.you);
  const detail = (/** @type {keyof typeof game} */ key) => html("td", { class: key }, game[key]);
  return html(
    "tr",
    {},
    html("td", {}, html("span", { class: "result", "data-result": game.result }, game.result)),
    html("td", { class: "names" }, link, html("span", { class: "quiet" }, ` ${game.rivals}`)),
    detail("ladder"),
    detail("place"),
    html("td", { class: "cause" }, game.remarks),
    .../** @type {const} */ (["turns", "version", "when"]).map(detail),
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

  #filters = note("sessionStorage", "filters");
  /** @type {Record<string, string>} */
  #chosen;
  #leftOut = 0;

  /** @param {FilesGames} [file] One file's games, in place of the server's. */
  constructor(file) {
    this.file = file;
    this.#chosen = (!file && this.#filters.read()) || {};
    document.title = "Kingsnake";
    control("search").value = this.#chosen.search ?? "";
    byId("filters").oninput = () => {
      this.#chosen = Object.fromEntries(FILTERS.map((it) => [it, control(`filter-${it}`).value]));
      this.#chosen.search = control("search").value;
      if (!file) this.#filters.write(this.#chosen);
      this.#draw();
    };
    this.refresh();
  }

  /** @returns {Promise<{games: GameFile[], total: number}>} */
  async #list() {
    if (!this.file) {
      const [{ games, total }, played] = [
        await api.games(this.#closing.signal),
        await playedGames(),
      ];
      return { games: [...played, ...games], total: total + played.length };
    }
    const {
      games,
      total,
      source: { game, file, key },
    } = this.file;
    const common = {
      name: game ?? file ?? "",
      modified: 0,
      playing: false,
      place: { game, file, key },
    };
    return {
      games: games.map((summary) => ({ ...common, outcome: summary.outcome, summary })),
      total,
    };
  }

  async refresh() {
    try {
      const { games, total } = await this.#list();
      const matches = this.file ? [] : await api.matches(this.#closing.signal);
      this.#closing.signal.throwIfAborted();
      drawStandings(matches);
      this.#games = games.map(describe).sort((a, b) => b.when.localeCompare(a.when));
      this.#leftOut = total - games.length;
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
    for (const column of FILTERS) {
      const chosen = this.#chosen[column] ?? "";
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
        FILTERS.every((column) => ["", game[column]].includes(control(`filter-${column}`).value))
      );
    });
    const all = this.#games.length;
    show("count", shown.length < all ? `${shown.length} of ${all}` : String(all));
    show("cut", `The list is cut at 500 games, and leaves out ${this.#leftOut} more.`);
    byId("cut").hidden = this.#leftOut === 0;
    show("games", ...shown.map(row));
    byId("list").hidden = all === 0;
    byId("welcome").hidden = all > 0;
  }
}
