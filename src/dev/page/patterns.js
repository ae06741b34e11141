// What keeps going wrong in the server's folders, each as a link to a game that shows it.

import { linkTo } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { html, show } from "./dom.js";

export class Patterns {
  /** @type {{snake: string, games: number} | undefined} */
  #asked;
  #isWaiting = false;
  #request = new AbortController();

  constructor() {
    show("patterns");
  }

  /**
   * Asks again where the snake is another, or where games have come since the last answer.
   * @param {string} snake
   * @param {number} games
   */
  async find(snake, games) {
    if (snake !== this.#asked?.snake) show("patterns");
    else if (this.#isWaiting || games === this.#asked.games) return;
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    [this.#asked, this.#isWaiting] = [{ snake, games }, true];
    const folders = await api.patterns(snake, signal).catch(report);
    if (signal.aborted) return;
    this.#isWaiting = false;
    const items = (folders ?? []).flatMap(({ prefix, patterns }) =>
      patterns.map(({ summary, file, game: pick, turn }) => {
        const place = { game: prefix + file, pick, turn: turn?.toString(), you: snake };
        return html("li", {}, html("a", { href: linkTo(place) }, summary));
      }),
    );
    show("patterns", ...items);
  }

  close() {
    this.#request.abort();
  }
}
