// Asks the server about one seat with one brain. The position on show never waits for the review.

import * as api from "./api.js";
import { report } from "./banner.js";

/** Nodes a turn for the graph's first shape. */
const GLANCE = 1000;

/**
 * @typedef {object} Findings What is known so far of the whole game.
 * @property {Map<number, number>} chances By turn.
 * @property {boolean} isRough The chances are from a glance.
 * @property {TurningPoint[]} turningPoints
 * @property {Loss | null} loss
 * @property {boolean} isOtherBrain Another played the game than is asked.
 * @property {boolean} isOtherJudge Another judges the game than is asked.
 * @property {string} progress What is still being looked for, if anything.
 */

export class Analyst {
  /** @type {Findings} */
  findings = {
    chances: new Map(),
    isRough: false,
    turningPoints: [],
    loss: null,
    isOtherBrain: false,
    isOtherJudge: false,
    progress: "",
  };
  /** @type {WeakMap<Moment, Analysis>} */
  thoughts = new WeakMap();
  /** @type {{moment: Moment, request: AbortController, answered: Promise<void>} | undefined} */
  #asking;
  #study = new AbortController();
  /** The review is done, and by the brain on show. */
  #isJudge = false;

  /**
   * @param {{file: Blob, source: import("./address.js").Place, game: Timeline, player: number, brain: Brain}} question
   * @param {{onThoughts: () => void, onFindings: () => void}} listener
   */
  constructor(question, listener) {
    this.question = question;
    this.listener = listener;
  }

  get isThinking() {
    return this.#asking !== undefined;
  }

  /**
   * Asks about `moment`, and calls off the question before it.
   * @param {Moment} moment
   */
  think(moment) {
    if (moment === this.#asking?.moment) return;
    this.#asking?.request.abort();
    this.#asking = undefined;
    const { game, player, brain } = this.question;
    if (
      this.thoughts.has(moment) ||
      moment.over ||
      moment.isMissing ||
      !api.snakeOf(moment, player)
    )
      return;
    const request = new AbortController();
    const answered = api
      .think({ game, moment, player }, brain, request.signal)
      .then((analysis) => void this.thoughts.set(moment, analysis), report)
      .then(() => {
        if (request.signal.aborted) return;
        this.#asking = undefined;
        this.listener.onThoughts();
        if (this.#isJudge) this.#found({ chances: this.#withThoughts(this.findings.chances) });
      });
    this.#asking = { moment, request, answered };
  }

  /**
   * Reviews the game: a glance for the graph's shape, and then its judgement.
   * @param {boolean} isPlaying The file still grows, so a glance is all that it gets.
   */
  async study(isPlaying) {
    const { file, source, game, player, brain } = this.question;
    const { id, letter } = game.players[player];
    const you = game.players.filter((other) => other.id === id).length === 1 ? id : letter;
    const ask = (/** @type {Record<string, string>} */ query, /** @type {string} */ progress) => {
      this.#found({ progress });
      return api.review(
        file,
        { ...brain, you, ...(source.pick && { game: source.pick }), ...query },
        this.#study.signal,
      );
    };
    try {
      await this.#asking?.answered;
      this.#study.signal.throwIfAborted();
      if (isPlaying || Number(brain.nodes) > 2 * GLANCE) {
        const glance = await ask({ nodes: String(GLANCE) }, "Reviewing the game…");
        this.#found({ chances: chancesIn(glance), isRough: true });
        if (isPlaying) return this.#found({ progress: "" });
      }
      const review = await ask({}, "Looking for the turning points…");
      const { loss, turning_points: turningPoints } = review;
      this.#isJudge = review.is_judge;
      this.#found({
        chances: review.is_judge ? this.#withThoughts(chancesIn(review)) : chancesIn(review),
        isOtherJudge: !review.is_judge,
        isRough: false,
        isOtherBrain: review.same_brain === false,
        loss,
        turningPoints,
        progress: "",
      });
    } catch (error) {
      report(error);
      this.#found({ progress: "" });
    }
  }

  dismiss() {
    this.#asking?.request.abort();
    this.#study.abort();
  }

  /**
   * A turn that was opened has had the full budget, where the review may only have scanned it.
   * @param {Map<number, number>} chances
   */
  #withThoughts(chances) {
    for (const moment of this.question.game.turns) {
      const analysis = this.thoughts.get(moment);
      const share = analysis?.shares[analysis.move];
      if (typeof share === "number") chances.set(moment.turn, share);
    }
    return chances;
  }

  /** @param {Partial<Findings>} news */
  #found(news) {
    if (this.#study.signal.aborted) return;
    Object.assign(this.findings, news);
    this.listener.onFindings();
  }
}

/** @param {Review} review */
function chancesIn({ turns }) {
  const chances = new Map();
  for (const { turn, share } of turns) if (share !== null) chances.set(turn, share);
  return chances;
}
