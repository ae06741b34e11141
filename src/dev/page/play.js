// A game on the page. It waits for the person's move, and runs by itself where there is none.

import { linkTo } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { drawGrid, drawPieces } from "./board.js";
import { alterations, brain } from "./brain.js";
import { byId, show } from "./dom.js";
import { beside, centre } from "./geometry.js";
import { moveKeys, tappedMove } from "./input.js";
import { drawLegend } from "./legend.js";
import { PERSON } from "./new-game.js";
import { clearOverlay } from "./overlay.js";
import { drawSeats } from "./seats.js";
import { addPlayed, inProgress, keep } from "./storage.js";
import { deathInWords } from "./words.js";

/** The least time for a turn that nobody steers. */
const TURN_MS = 110;

/** @implements {View} */
export class Play {
  /** @type {Direction | undefined} The move that the others are thinking about. */
  #pressed;
  /** @type {Death[]} */
  #deaths;
  #isBusy = false;
  #isPaused = false;
  #requests = new AbortController();

  /**
   * @param {import("./address.js").Place} place
   * @param {AbortSignal} signal
   */
  static async start({ play = "", seed, seats = "", strength = brain.nodes }, signal) {
    const presets = seats.split(",").map((name) => (name === PERSON ? null : name));
    const fresh = { ladder: play, seed: Number(seed ?? 0), seats: presets, moves: [] };
    const script = inProgress(fresh) ?? fresh;
    return new Play(script, strength, await api.timeline(await api.log(script, signal), signal));
  }

  /**
   * @param {Script} script
   * @param {string} nodes
   * @param {Timeline} game Its turns so far.
   */
  constructor(script, nodes, game) {
    this.script = script;
    this.nodes = nodes;
    this.game = game;
    this.moment = game.turns[game.turns.length - 1];
    this.#deaths = game.turns.flatMap(({ deaths = [] }) => deaths);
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
    board: (_, event) => this.#steer(tappedMove(this.person, event)),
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

  /** @param {Direction | undefined} move */
  #steer(move) {
    if (!move || !this.#you || this.#pressed || this.#isBackwards(this.#you, move)) return;
    this.#pressed = move;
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
      while (!this.moment.over && (this.#you ? this.#pressed : !this.#isPaused)) {
        const [you, move] = [this.#you, this.#pressed];
        const query = { nodes: this.nodes, weights: brain.weights, ...(you && { move }) };
        const pace = new Promise((resolve) => setTimeout(resolve, you ? 0 : TURN_MS));
        const [step] = await Promise.all([api.play(this.script, query, signal), pace]);
        signal.throwIfAborted();
        this.script.moves.push(step.moves);
        this.#deaths.push(...step.deaths);
        [this.moment, this.#pressed] = [step, undefined];
        this.#save();
        this.#draw();
      }
    } finally {
      [this.#isBusy, this.#pressed] = [false, undefined];
      if (!signal.aborted) this.#draw();
    }
    if (this.moment.over) await this.#review();
  }

  /** What the list of games knows of it, in progress or not. */
  get #row() {
    const { ladder, seed } = this.script;
    const isAltered = Boolean(alterations());
    return { name: `${ladder}-${seed}.jsonl`, modified: Date.now() / 1000, isAltered };
  }

  #save() {
    const { script, game, nodes } = this;
    const rivals = game.players.map(({ name }) => name);
    const [you] = rivals.splice(Math.max(0, this.person), 1);
    const seats = String(script.seats.map((name) => name ?? PERSON));
    const place = { play: script.ladder, seats, seed: String(script.seed), strength: nodes };
    const summary = { you, rivals, ladder: game.ladder, turns: script.moves.length };
    addPlayed({ ...this.#row, outcome: null, playing: true, summary, place, script }, script);
  }

  /** Opens the game so far, in place of this view in the browser's history. */
  async #review() {
    this.#requests.abort();
    const { signal } = (this.#requests = new AbortController());
    const [file, turn] = [this.#row.name, String(this.script.moves.length)];
    const log = await api.log(this.script, signal);
    const [summary, key] = [await api.summary(log, signal), await keep(log)];
    const you = this.game.players[this.person]?.letter;
    const place = { file, key, you };
    addPlayed({ ...this.#row, outcome: null, playing: false, summary, place }, this.script);
    if (!signal.aborted) location.replace(linkTo({ file, key, turn, you, ...brain }));
  }

  #draw() {
    const { game, moment, person } = this;
    const death = this.#deaths.find(({ player }) => player === person);
    const steering = `You are ${game.players[person]?.letter}. Steer with the arrow keys, or tap the board. The game waits for you.`;
    const watching = death
      ? `You ${deathInWords(game, person, death)}. The others play on.`
      : "Watching.";
    show("turn", `Turn ${moment.turn}`);
    show(
      "prompt",
      this.#pressed
        ? `You go ${this.#pressed}. The others are thinking…`
        : this.#you
          ? steering
          : watching,
    );
    byId("playing").ariaBusy = String(Boolean(this.#pressed));
    show("pause", this.#isPaused ? "Go on" : "Pause");
    byId("pad").hidden = !this.#you;
    byId("pause").hidden = Boolean(this.#you);
    drawPieces(game, moment);
    drawLegend({ game, moment, player: 0, line: [] });
    drawSeats(game, moment, { you: person, deaths: this.#deaths, winner: -1 });
  }
}
