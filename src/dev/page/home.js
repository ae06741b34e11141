// The list of games with its filters, under the standings and the patterns.

import { writeAddress } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { byId, control, html, show } from "./dom.js";
import { Patterns } from "./patterns.js";
import { describe, row, seatIn, totals } from "./rows.js";
import { drawStandings } from "./standings.js";
import { note, playedGames } from "./storage.js";

const REFRESH_MS = 5000;
const FIRST_READ = 20;
/** So many rows are drawn at first, and as many more at each click. The filters see every game. */
const ROWS = 500;
const FILTERS = /** @type {const} */ (["rival", "result", "ladder", "cause", "day", "version"]);
const lastFilters = note("sessionStorage", "filters");

/** @implements {View} */
export class Home {
  /** @type {View["actions"]} */
  actions = {
    more: () => {
      this.#rows += ROWS;
      this.#draw();
    },
  };
  /** @type {View["keys"]} */
  keys = {};
  /** @type {GameFile[]} */
  #files = [];
  /** @type {Record<string, string | undefined>} */
  #chosen;
  #rows = ROWS;
  /** Files that the server has yet to read. */
  #unread = 0;
  #closing = new AbortController();
  #patterns = new Patterns();
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {import("./address.js").Place} place
   * @param {Summary[]} [inFile] The games of the file that `place` names, in place of the server's.
   */
  constructor({ of: snake, ladder, game, file, key }, inFile) {
    const common = { name: game ?? file ?? "", modified: 0, outcome: null, playing: false };
    this.inFile = inFile?.map((summary) => ({ ...common, summary, place: { game, file, key } }));
    this.#chosen = snake ? { snake, ladder } : (!inFile && lastFilters.read()) || {};
    document.title = "Kingsnake";
    control("search").value = this.#chosen.search ?? "";
    byId("filters").oninput = () => {
      const values = ["snake", ...FILTERS].map((it) => [it, control(`filter-${it}`).value]);
      this.#chosen = { ...Object.fromEntries(values), search: control("search").value };
      if (!inFile) {
        lastFilters.write(this.#chosen);
        writeAddress({});
      }
      this.#draw();
    };
    this.refresh().then(() => snake && byId("filters").scrollIntoView({ block: "nearest" }));
  }

  async refresh() {
    const { signal } = this.#closing;
    const start = performance.now();
    try {
      if (this.inFile) {
        this.#files = this.inFile;
        drawStandings([]);
        return this.#draw();
      }
      // A few games show at once, and the rest come in ever larger parts.
      const read = Math.max(FIRST_READ, this.#files.length);
      const asked = await Promise.all([
        api.games(read, signal),
        api.matches(signal),
        playedGames(),
      ]);
      const [{ games, total }, matches, played] = asked;
      signal.throwIfAborted();
      [this.#files, this.#unread] = [[...played, ...games], total - games.length];
      drawStandings(matches);
      this.#draw();
      // Games are played meanwhile. A large folder is asked for less often.
      const wait = this.#unread ? 0 : Math.max(REFRESH_MS, 10 * (performance.now() - start));
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.refresh(), wait);
    } catch (error) {
      report(error);
    }
  }

  close() {
    this.#closing.abort();
    this.#patterns.close();
    clearTimeout(this.#timer);
  }

  /**
   * @param {string} filter
   * @param {(string | undefined)[]} values
   */
  #offer(filter, values) {
    const chosen = this.#chosen[filter] ?? "";
    const sorted = [...new Set([...values, chosen])].flatMap((value) => value || []).sort();
    const options = sorted.map((value) => html("option", { value }, value));
    show(`filter-${filter}`, html("option", { value: "" }, `Any ${filter}`), ...options);
    control(`filter-${filter}`).value = chosen;
  }

  #draw() {
    const { snake = "", search = "" } = this.#chosen;
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const games = this.#files.flatMap((file) => {
      const seat = seatIn(file, snake, words);
      return seat ? describe(file, seat) : [];
    });
    const seats = this.#files.flatMap(({ summary, seats = [] }) => [summary, ...seats]);
    this.#offer(
      "snake",
      seats.map((seat) => seat?.you),
    );
    for (const filter of FILTERS)
      this.#offer(
        filter,
        games.flatMap((game) => game.filters[filter]),
      );
    const shown = games.filter(({ cells, filters }) => {
      const text = Object.values(cells).join(" ").toLowerCase();
      return (
        words.every((word) => text.includes(word)) &&
        FILTERS.every((it) => !this.#chosen[it] || filters[it].includes(this.#chosen[it]))
      );
    });
    shown.sort((a, b) => Number(a.date < b.date) - Number(a.date > b.date));
    const all = this.#files.length;
    // The results of several snakes add up to nothing.
    const isOneSnakes = new Set(shown.map(({ cells }) => cells.you)).size === 1;
    const isNight = this.#files.some((file) => file.seats?.length && file.summary?.seat_is_guess);
    show("count", shown.length < all ? `${shown.length} of ${all}` : String(all));
    show(
      "totals",
      isOneSnakes || !isNight ? totals(shown) : "Choose a snake to see the games from its seat",
      this.#unread > 0 && `. Reading ${this.#unread} more files…`,
    );
    show("games", ...shown.slice(0, this.#rows).map(row));
    byId("more").hidden = shown.length <= this.#rows;
    byId("list").hidden = all === 0;
    byId("welcome").hidden = all > 0;
    if (!this.inFile && !this.#unread) this.#patterns.find(snake, all);
  }
}
