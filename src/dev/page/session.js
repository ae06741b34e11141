// One game under review: the place, seat and brain on show, and what the user can do with them.

import { linkTo, writeAddress } from "./address.js";
import { Analyst } from "./analyst.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { Cursor } from "./cursor.js";
import { byId, control, download } from "./dom.js";
import { drawGraph, turnUnder } from "./graph.js";
import { moveKeys } from "./input.js";
import { toggle } from "./legend.js";
import { drawGame, drawPlace } from "./panels.js";
import { drawStory } from "./story.js";

const TURN_MS = 220;
/** How often a game that is being played is read again. */
const FOLLOW_MS = 1500;

/**
 * @typedef {object} Opened
 * @property {import("./address.js").Place} source What names it in an address.
 * @property {Blob} file
 * @property {Timeline} game
 * @property {boolean} isPlaying The server is still recording it.
 */

/** @implements {View} */
export class Session {
  /** @type {Direction | undefined} The move that the pointer is on. */
  pointedAt;
  /** @type {number | undefined} */
  #playback;
  /** @type {AbortController | undefined} A what-if that is on its way. */
  #trying;
  /** @type {{move: Direction, depth: number} | undefined} A line that waits for new thoughts. */
  #reopening;
  #following = new AbortController();

  /**
   * @param {Opened} opened
   * @param {import("./address.js").Place} place
   * @param {Brain} brain Shared with the controls that change it.
   */
  constructor(opened, place, brain) {
    const { game } = (this.opened = opened);
    this.brain = brain;
    const [byLetter, byName] = /** @type {const} */ (["letter", "name"]).map((key) =>
      game.players.findIndex((player) => player[key] === place.you),
    );
    this.player = [byLetter, byName].find((player) => player >= 0) ?? game.you ?? 0;
    this.cursor = new Cursor(game.turns);
    this.cursor.goToTurn(Number(place.turn ?? (opened.isPlaying ? Infinity : 0)));
    this.analyst = this.#newAnalyst();
    byId("scrubber").oninput = () => this.#go(control("scrubber").valueAsNumber);
    byId("moves").onpointerover = ({ target }) => this.#pointAt(target);
    byId("moves").onpointerleave = () => this.#pointAt(null);
    drawGame(opened);
    this.#start();
  }

  /** @type {View["actions"]} */
  actions = {
    first: () => this.#go(0),
    last: () => this.#go(this.cursor.last),
    back: () => this.#move(() => this.cursor.back()),
    forward: () => this.#move(() => this.#forward()),
    play: () => (this.#playback === undefined ? this.#play() : this.#move(() => {})),
    return: () => this.#go(this.cursor.index),
    turn: ({ turn }) => this.#move(() => this.cursor.goToTurn(Number(turn))),
    graph: (_, event) => this.#move(() => this.cursor.goToTurn(turnUnder(this.opened.game, event))),
    seat: ({ player }) => this.#sit(Number(player)),
    line: ({ move }) => this.#move(() => this.#follow(/** @type {Direction} */ (move))),
    depth: ({ depth }) =>
      this.#move(() => {
        if (!this.cursor.isInVariation) this.#follow(this.analysis?.move);
        this.cursor.depth = Math.min(Number(depth), this.cursor.variation.length);
      }),
    try: ({ player, move }) =>
      this.#try(/** @type {Direction} */ (move), Number(player ?? this.player)),
    layer: ({ layer = "" }) => {
      toggle(layer, this.analysis);
      this.#draw();
    },
    download: () => {
      const { source, file } = this.opened;
      download(file, source.file ?? source.game?.split("/").pop() ?? "sample.jsonl.gz");
    },
  };

  /** @type {View["keys"]} */
  keys = {
    ...moveKeys("shift+", (move) => this.#try(move, this.player)),
    ...Object.fromEntries(
      [..."123456789"].map((digit, player) => [digit, () => this.#sit(player)]),
    ),
    home: () => byId("first").click(),
    end: () => byId("last").click(),
    arrowleft: () => byId("back").click(),
    arrowright: () => byId("forward").click(),
    " ": () => byId("play").click(),
    escape: () => byId("return").click(),
    b: () => {
      const turn = this.analyst.findings.loss?.rescue?.turn;
      if (turn !== undefined) this.#move(() => this.cursor.goToTurn(turn));
    },
  };

  /** Of the position on show, and never of another. */
  get analysis() {
    return this.analyst.thoughts.get(this.cursor.moment);
  }

  get isRunning() {
    return this.#playback !== undefined;
  }

  get isTrying() {
    return this.#trying !== undefined;
  }

  /** An open line was another brain's, so it is drawn again from where it starts. */
  refresh() {
    const { cursor } = this;
    if (cursor.line) {
      this.#reopening = { move: cursor.line.move, depth: cursor.depth };
      cursor.depth = cursor.line.from;
      cursor.continueWith([]);
    }
    this.#askAgain();
  }

  #onThoughts() {
    const [line, { cursor }] = [this.#reopening, this];
    this.#reopening = undefined;
    if (!line) return this.#draw();
    this.#follow(line.move);
    cursor.depth = Math.min(line.depth, cursor.variation.length);
    this.#show();
  }

  #askAgain() {
    this.analyst.dismiss();
    this.analyst = this.#newAnalyst();
    this.#start();
  }

  close() {
    clearInterval(this.#playback);
    this.analyst.dismiss();
    this.#trying?.abort();
    this.#following.abort();
  }

  #newAnalyst() {
    const question = { ...this.opened, player: this.player, brain: { ...this.brain } };
    const listener = {
      onThoughts: () => this.#onThoughts(),
      onFindings: () => this.#drawFindings(),
    };
    return new Analyst(question, listener);
  }

  #start() {
    const { game, isPlaying } = this.opened;
    this.#show();
    this.#drawFindings();
    if (game.turns.length > 1) this.analyst.study(isPlaying);
    this.#following.abort();
    this.#following = new AbortController();
    if (isPlaying) this.#awaitMoreTurns(this.#following.signal).catch(report);
  }

  /** @param {AbortSignal} signal */
  async #awaitMoreTurns(signal) {
    const { source, file, game: before } = this.opened;
    let latest;
    do {
      await new Promise((resolve) => setTimeout(resolve, FOLLOW_MS));
      latest = await api.listedGame(source.game ?? "", signal);
    } while (latest.isPlaying && latest.file.size === file.size);
    const game = await api.timeline(latest.file, signal, source.pick);
    // Thoughts and ticks belong to these objects. The last has since learned its moves.
    before.turns.slice(0, -1).forEach((moment, index) => {
      if (game.turns[index]?.turn === moment.turn) game.turns[index] = moment;
    });
    const { cursor } = this;
    const keepsUp = cursor.isAtEnd && !cursor.isInVariation;
    cursor.turns = game.turns;
    if (keepsUp || cursor.index > cursor.last) cursor.go(cursor.last);
    this.opened = { source, game, ...latest };
    drawGame(this.opened);
    const { thoughts, findings } = this.analyst;
    this.analyst.dismiss();
    this.analyst = Object.assign(this.#newAnalyst(), { thoughts, findings });
    this.#start();
  }

  /** @param {number} player */
  #sit(player) {
    if (player === this.player || !this.opened.game.players[player]) return;
    this.player = player;
    this.cursor.line = undefined;
    this.#askAgain();
  }

  /** @param {number} index */
  #go(index) {
    this.#move(() => this.cursor.go(index));
  }

  /**
   * A move of the cursor by the user, which ends playback and a what-if on its way.
   * @param {() => void} change
   */
  #move(change) {
    this.#pause();
    this.#trying?.abort();
    this.#trying = this.#reopening = undefined;
    change();
    this.#show();
  }

  /** Past the end of a variation, it goes on as the snake expects. */
  #forward() {
    if (this.cursor.isInVariation && this.cursor.isAtEnd) this.#follow(this.analysis?.move);
    this.cursor.forward();
  }

  /** @param {Direction | undefined} move */
  #follow(move) {
    if (move && this.analysis) this.cursor.continueWith(this.analysis.steps[move], move);
  }

  #play() {
    const { cursor } = this;
    this.#move(() => {
      if (cursor.isAtEnd && cursor.isInVariation) cursor.depth = 0;
      else if (cursor.isAtEnd) cursor.go(0);
      const pace = cursor.isInVariation ? 2 * TURN_MS : TURN_MS;
      this.#playback = setInterval(() => {
        cursor.forward();
        if (cursor.isAtEnd) this.#pause();
        this.#show();
      }, pace);
    });
  }

  #pause() {
    clearInterval(this.#playback);
    this.#playback = undefined;
  }

  /**
   * @param {Direction} move
   * @param {number} player
   */
  async #try(move, player) {
    const { moment } = this.cursor;
    if (this.isTrying || moment.over || moment.isMissing || !api.snakeOf(moment, player)) return;
    const { signal } = (this.#trying = new AbortController());
    this.#pause();
    this.#draw();
    try {
      const position = { game: this.opened.game, moment, player };
      // A rival's what-if asks how the seat's own move would have fared.
      const own = this.cursor.ahead[0]?.moves[this.player];
      const keeps = player !== this.player && (own ?? api.snakeOf(moment, this.player)?.played);
      const moves = { move, ...(keeps && { other: String(this.player), keeps }) };
      this.cursor.continueWith([await api.step(position, moves, this.brain, signal)]);
      this.cursor.isWhatIf = true;
      this.cursor.forward();
    } catch (error) {
      report(error);
    }
    if (signal.aborted) return;
    this.#trying = undefined;
    this.#show();
  }

  /** @param {EventTarget | null} target */
  #pointAt(target) {
    const move = target instanceof Element && target.closest("button")?.dataset.move;
    this.pointedAt = move ? /** @type {Direction} */ (move) : undefined;
    this.#draw();
  }

  /** @param {number} turn */
  #placeAt(turn) {
    const you = this.opened.game.players[this.player].letter;
    return { ...this.opened.source, turn: String(turn), you, ...this.brain };
  }

  #show() {
    const { cursor } = this;
    this.pointedAt = undefined;
    this.analyst.think(cursor.moment);
    this.#draw();
    writeAddress(this.#placeAt(cursor.turns[cursor.index].turn));
  }

  #draw() {
    drawPlace(this);
  }

  #drawFindings() {
    /** @type {import("./story.js").Link} */
    const link = (turn) => ({
      href: linkTo(this.#placeAt(turn)),
      "data-action": "turn",
      "data-turn": turn,
    });
    const seat = { ...this.opened, player: this.player };
    drawGraph(seat, this.analyst.findings, link);
    drawStory(seat, this.analyst.findings, link);
  }
}
