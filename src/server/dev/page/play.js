// A game on the page. It waits for the person's move, and runs by itself where there is none.

import { linkTo } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { drawGrid, drawPieces } from "./board.js";
import { brain } from "./brain.js";
import { byId, show } from "./dom.js";
import { beside, centre } from "./geometry.js";
import { moveKeys } from "./input.js";
import { drawLegend } from "./legend.js";
import { PERSON } from "./new-game.js";
import { clearOverlay } from "./overlay.js";
import { drawSeats } from "./seats.js";
import { keep } from "./storage.js";
import { deathInWords } from "./words.js";

/** The least time for a turn that nobody steers. */
const TURN_MS = 110;
/** Keys that may be pressed ahead of the board. With more, a held key would run into the wall. */
const TYPE_AHEAD = 2;

/** @implements {View} */
export class Play {
  /** @type {Direction[]} */
  #pressed = [];
  /** @type {Death[]} */
  #deaths = [];
  #isBusy = false;
  #isPaused = false;
  #requests = new AbortController();

  /**
   * @param {import("./address.js").Place} place
   * @param {AbortSignal} signal
   */
  static async start({ play = "", seed, seats = "", strength = "0" }, signal) {
    const presets = seats.split(",").map((name) => (name === PERSON ? null : name));
    const script = { ladder: play, seed: Number(seed ?? 0), seats: presets, moves: [] };
    return new Play(script, strength, await api.timeline(await api.log(script, signal), signal));
  }

  /**
   * @param {Script} script
   * @param {string} nodes
   * @param {Timeline} game Its first turn.
   */
  constructor(script, nodes, game) {
    this.script = script;
    this.nodes = nodes;
    this.game = game;
    this.moment = game.turns[0];
    this.person = script.seats.indexOf(null);
    document.title = "Playing – Kingsnake";
    byId("stage").classList.remove("off-game");
    drawGrid(game);
    clearOverlay();
    this.refresh();
  }

  /** @type {View["actions"]} */
  actions = {
    steer: ({ move }) => this.#steer(/** @type {Direction} */ (move)),
    board: (_, { clientX, clientY }) => {
      const head = byId("heads").querySelector(`[data-player="${this.person}"]`);
      if (!head) return;
      const { x, y, width, height } = head.getBoundingClientRect();
      const [dx, dy] = [clientX - x - width / 2, clientY - y - height / 2];
      if (Math.abs(dx) > Math.abs(dy)) this.#steer(dx > 0 ? "right" : "left");
      else this.#steer(dy > 0 ? "down" : "up");
    },
    pause: () => {
      this.#isPaused = !this.#isPaused && !this.#you;
      this.refresh();
    },
    review: () => this.#review().catch(report),
  };

  /** @type {View["keys"]} */
  keys = { ...moveKeys("", (move) => this.#steer(move)), " ": () => byId("pause").click() };

  get #you() {
    return api.snakeOf(this.moment, this.person);
  }

  refresh() {
    this.#draw();
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#run().catch(report);
  }

  close() {
    this.#requests.abort();
  }

  /** @param {Direction} move */
  #steer(move) {
    if (!this.#you || this.#pressed.length >= TYPE_AHEAD) return;
    this.#pressed.push(move);
    this.refresh();
  }

  /**
   * Turning back into the neck is a slip of the finger, never a plan.
   * @param {Snake} you
   * @param {Direction} move
   */
  #isBackwards({ cells }, move) {
    const [head, neck] = cells.slice(0, 2).map((cell) => centre(this.game, cell));
    const to = beside(this.game, head, move);
    return neck && to?.x === neck.x && to.y === neck.y;
  }

  async #run() {
    const { signal } = this.#requests;
    try {
      while (!this.moment.over && (this.#you ? this.#pressed.length : !this.#isPaused)) {
        const [you, move] = [this.#you, this.#pressed.shift()];
        if (you && move && this.#isBackwards(you, move)) continue;
        const query = { nodes: this.nodes, weights: brain.weights, ...(you && { move }) };
        const pace = new Promise((resolve) => setTimeout(resolve, you ? 0 : TURN_MS));
        const [step] = await Promise.all([api.play(this.script, query, signal), pace]);
        signal.throwIfAborted();
        this.script.moves.push(step.moves);
        this.#deaths.push(...step.deaths);
        this.moment = step;
        this.#draw();
      }
    } finally {
      this.#isBusy = false;
    }
    if (this.moment.over) await this.#review();
  }

  /** Opens the game so far, in place of this view in the browser's history. */
  async #review() {
    this.#requests.abort();
    const { signal } = (this.#requests = new AbortController());
    const { ladder, seed, moves } = this.script;
    const [file, turn] = [`${ladder}-${seed}.jsonl`, String(moves.length)];
    const key = await keep(await api.log(this.script, signal));
    const you = this.game.players[this.person]?.letter;
    if (!signal.aborted) location.replace(linkTo({ file, key, turn, you, ...brain }));
  }

  #draw() {
    const { game, moment, person } = this;
    const death = this.#deaths.find(({ player }) => player === person);
    const steering = `You are ${game.players[person]?.letter}. Steer with the arrow keys, or tap the board. The game waits for you.`;
    const watching = death ? `You ${deathInWords(game, death)}. The others play on.` : "Watching.";
    show("turn", `Turn ${moment.turn}`);
    show("prompt", this.#you ? steering : watching);
    show("pause", this.#isPaused ? "Go on" : "Pause");
    byId("pad").hidden = !this.#you;
    byId("pause").hidden = Boolean(this.#you);
    drawPieces(game, moment);
    drawLegend({ game, moment, player: 0, line: [] });
    drawSeats(game, moment, { you: person, deaths: this.#deaths, winner: -1 });
  }
}
