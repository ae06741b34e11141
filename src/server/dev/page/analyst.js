// Asks the server about one seat, a request at a time: the turn on show, the loss, then the graph.

import * as api from "./api.js";

/** A graph has no room for more, so a longer game is sampled. */
const GRAPH_POINTS = 300;

export class Analyst {
  /** @type {Map<number, Analysis>} By index in the timeline. */
  turns = new Map();
  /** @type {Loss | null | undefined} Undefined until it is known. */
  loss;
  #onShow = 0;
  #busy = false;
  #dismissed = false;

  /**
   * @param {{file: Blob, game: Timeline, player: number, query: Record<string, string>}} question
   * @param {{onAnswer: () => void, onError: (error: unknown) => void}} listener
   */
  constructor(question, listener) {
    this.question = question;
    this.listener = listener;
    const { game, player } = question;
    this.life = [...game.turns.keys()].filter((index) =>
      game.turns[index].snakes.some((snake) => snake.player === player),
    );
    const stride = Math.ceil(this.life.length / GRAPH_POINTS);
    const fromTheEnd = this.life.toReversed().filter((_, at) => at % stride === 0);
    // Coarse first, so that the graph has its shape early. A turn that comes again is skipped.
    this.samples = [16, 4, 1].flatMap((step) => fromTheEnd.filter((_, at) => at % step === 0));
    if (!game.players[player].death) this.loss = null;
  }

  /** @param {number} index */
  async show(index) {
    this.#onShow = index;
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (!this.#dismissed && (await this.#askNext())) {
        if (!this.#dismissed) this.listener.onAnswer();
      }
    } catch (error) {
      if (!this.#dismissed) this.listener.onError(error);
    }
    this.#busy = false;
  }

  dismiss() {
    this.#dismissed = true;
  }

  /** Returns whether there was anything left to ask. */
  async #askNext() {
    const { file, game, player, query } = this.question;
    const isOpen = (/** @type {number} */ index) => !this.turns.has(index);
    const isUrgent = isOpen(this.#onShow) && this.life.includes(this.#onShow);
    if (!isUrgent && this.loss === undefined) {
      const turn = String(game.turns[this.samples[0]].turn);
      this.loss = (await api.review(file, { you: game.players[player].letter, turn })).loss;
      return true;
    }
    const index = isUrgent ? this.#onShow : this.samples.find(isOpen);
    if (index === undefined) return false;
    const review = await api.review(api.moveRequest(game, game.turns[index], player), query);
    this.turns.set(index, review.turns[0]);
    return true;
  }
}
