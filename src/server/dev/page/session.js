// One open game: the turn, seat and brain on show, and redrawing when they change.

import { writeAddress } from "./address.js";
import { Analyst } from "./analyst.js";
import { drawGrid, drawPieces, drawThoughts } from "./board.js";
import { byId, control, html } from "./dom.js";
import { drawGraph } from "./graph.js";
import { offerTest } from "./save.js";
import { clearScores, drawScores } from "./scores.js";
import { drawSnakes } from "./snakes.js";

/** @type {Set<string>} The priorities whose thoughts are switched off. */
const hidden = new Set();

export class Session {
  index = 0;
  /** @type {Analysis | undefined} What the panels show, so that they are not redrawn under a click. */
  #drawn;

  /**
   * @param {{file: Blob, game: Timeline, place: Record<string, string>}} opened
   * @param {{snake: string, weights: string}} brain Shared with the controls that change it.
   * @param {(error: unknown) => void} onError
   */
  constructor({ file, game, place }, brain, onError) {
    this.file = file;
    this.game = game;
    this.source = { game: place.game, file: place.file };
    this.brain = brain;
    this.onError = onError;
    const asked = game.players.findIndex(({ letter }) => letter === place.you);
    this.player = asked < 0 ? (game.you ?? 0) : asked;
    this.analyst = this.#newAnalyst();

    const { ruleset, map } = game.game;
    const rules = new Set([
      ruleset.name,
      map === "standard" ? ruleset.name : map,
      `${game.width}×${game.height}`,
    ]);
    byId("rules").replaceChildren([...rules].join(" · "));
    byId("warnings").replaceChildren(
      ...game.warnings.map((text) => html("li", {}, `Warning: ${text}`)),
    );
    byId("warnings").hidden = game.warnings.length === 0;
    control("scrubber").max = String(this.last);
    drawGrid(game);
    clearScores("");
    this.go(this.#indexOf(Number(place.turn)));
  }

  get last() {
    return this.game.turns.length - 1;
  }

  /** -1 where there is none. */
  get blunder() {
    return this.#indexOf(this.analyst.loss?.rescue?.turn);
  }

  /** @param {number} index */
  go(index) {
    const { game } = this;
    this.index = Math.max(0, Math.min(this.last, index));
    const moment = game.turns[this.index];
    byId("turn").replaceChildren(
      `Turn ${moment.turn} `,
      html("span", { class: "quiet" }, `of ${game.turns[this.last].turn}`),
    );
    control("scrubber").value = String(this.index);
    drawPieces(game, moment);
    drawSnakes(game, moment, this.player, (player) => this.askAgain(player));
    this.#drawAnswers();
    writeAddress({
      ...this.source,
      turn: String(moment.turn),
      you: game.players[this.player].letter,
      ...this.brain,
    });
    this.analyst.show(this.index);
  }

  /** After a change of seat, preset or weights. */
  askAgain(player = this.player) {
    const before = this.analyst;
    const isSameSeat = player === this.player;
    before.dismiss();
    this.player = player;
    this.analyst = this.#newAnalyst();
    // The loss is judged by the strongest snake, whatever brain is on show.
    if (isSameSeat) this.analyst.loss = before.loss;
    this.go(this.index);
  }

  /** @param {number | undefined} turn */
  #indexOf(turn) {
    return this.game.turns.findIndex((moment) => moment.turn === turn);
  }

  #newAnalyst() {
    const question = {
      file: this.file,
      game: this.game,
      player: this.player,
      query: { ...this.brain },
    };
    return new Analyst(question, { onAnswer: () => this.#drawAnswers(), onError: this.onError });
  }

  #drawAnswers() {
    const { game, index, blunder } = this;
    const { turns, loss } = this.analyst;
    drawGraph({ count: game.turns.length, turns, index, blunder });
    const summary = loss === undefined ? "Looking for the blunder…" : (loss?.summary ?? "");
    if (byId("loss").textContent !== summary) byId("loss").replaceChildren(summary);
    byId("blunder").hidden = blunder < 0;
    byId("blunder").textContent = `Go to turn ${loss?.rescue?.turn}`;

    const moment = game.turns[index];
    const you = moment.snakes.find(({ player }) => player === this.player);
    const analysis = turns.get(index);
    if (analysis && analysis === this.#drawn) return;
    this.#drawn = analysis;
    const paint = () => drawThoughts(game, you, analysis, hidden);
    paint();
    byId("thinking").ariaBusy = String(Boolean(you && !analysis));
    if (!you) clearScores(`${game.players[this.player].name} is not on the board.`);
    else if (analysis) drawScores({ game, moment, you, analysis }, hidden, paint);
    offerTest(analysis, `${game.game.id.slice(0, 8) || "position"}-turn-${moment.turn}`);
  }
}
