// The puzzles, one at a time. A move is right or wrong at once, and the judge says why it is wrong.

import { linkTo, writeAddress } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { drawGrid, drawPieces } from "./board.js";
import { byId, control, html, show } from "./dom.js";
import { moveKeys, tappedMove } from "./input.js";
import { drawLegend } from "./legend.js";
import { drawOverlay } from "./overlay.js";
import { drawSeats } from "./seats.js";
import { keep, note } from "./storage.js";

/** Lists of numbers: solved at the first try, missed or analysed before that, and solved after it. */
const [solved, missed, mended] = ["solved", "missed", "mended"].map((key) => {
  const list = note("localStorage", key);
  /** @returns {Set<number>} */
  const all = () => new Set(list.read() ?? []);
  return { all, add: (/** @type {number} */ number) => list.write([...all().add(number)]) };
});
const lastPlace = note("localStorage", "puzzle");

/** @param {Puzzle} puzzle */
const groupOf = ({ level, theme }) => (level ? `level ${level}` : theme);

/** @implements {View} */
export class Solving {
  /** @type {Direction | undefined} */
  #tried;
  /** @type {Analysis | undefined} Of the wrong move on show. */
  #judged;
  #judging = new AbortController();

  /**
   * @param {string} asked A number from 1, or "last" for the one that was open last.
   * @param {AbortSignal} signal
   */
  static async start(asked, signal) {
    const puzzles = await api.puzzles(signal);
    const number = Number(asked === "last" ? (lastPlace.read() ?? 1) : asked);
    const puzzle = puzzles[number - 1];
    if (!puzzle)
      throw new Error(`There is no puzzle ${asked}: they run from 1 to ${puzzles.length}.`);
    return new Solving(puzzles, number, await api.timeline(new Blob([puzzle.board]), signal));
  }

  /**
   * @param {Puzzle[]} puzzles
   * @param {number} number
   * @param {Timeline} game
   */
  constructor(puzzles, number, game) {
    this.puzzles = puzzles;
    this.number = number;
    this.puzzle = puzzles[number - 1];
    this.game = game;
    lastPlace.write(number);
    writeAddress({ puzzle: String(number) });
    document.title = `Puzzle ${number} – Kingsnake`;
    byId("stage").classList.remove("off-game");
    const [groups, menu] = [puzzles.map(groupOf), control("theme")];
    show("theme", ...[...new Set(groups)].map((value) => html("option", { value }, value)));
    menu.value = groupOf(this.puzzle);
    // After a click the arrow keys answer. One who chooses by key goes on choosing.
    menu.onpointerdown = menu.onkeydown = (/** @type {Event} */ { type }) =>
      void (menu.dataset.by = type);
    menu.onchange = () => {
      if (menu.dataset.by !== "keydown") menu.blur();
      this.#go(groups.indexOf(menu.value) + 1);
    };
    drawGrid(game);
    this.refresh();
  }

  /** @type {View["actions"]} */
  actions = {
    steer: ({ move }) => this.#try(/** @type {Direction} */ (move)),
    board: (_, event) => this.#try(tappedMove(0, event)),
    next: () => this.#go((this.number % this.puzzles.length) + 1),
    analyse: () => this.#analyse().catch(report),
  };

  /** @type {View["keys"]} */
  keys = { ...moveKeys("", (move) => this.#try(move)), " ": () => byId("next").click() };

  get #position() {
    const [{ snakes, ...rest }] = this.game.turns;
    const tried = snakes.map((it) => (it.player === 0 ? { ...it, played: this.#tried } : it));
    return { game: this.game, moment: { ...rest, snakes: tried }, player: 0 };
  }

  refresh() {
    const { game, puzzle, number, puzzles } = this;
    const [move, judged, { moment }] = [this.#tried, this.#judged, this.#position];
    const isRight = move && puzzle.accept.includes(move);
    const answer = isRight ? `Yes, ${move}. ${puzzle.point}` : `No. ${judged?.sentence ?? ""}`;
    const goal = "You are A. Find the best move, with the arrow keys or a tap on the board.";
    const done = new Set([...solved.all(), ...mended.all()]);
    const food = puzzle.food_comes ? "" : " No new food comes.";
    show("turn", `Puzzle ${number} of ${puzzles.length}`, done.has(number) && " ✓");
    show("rules", `A has health ${api.snakeOf(moment, 0)?.health}.${food}`);
    show("prompt", move ? answer : goal);
    show("advice", move && puzzle.advice);
    show("solved", `${solved.all().size} solved at the first try`);
    const mark = (/** @type {number} */ at) => {
      const link = {
        href: linkTo({ puzzle: String(at) }),
        "aria-current": at === number && "page",
      };
      return html("a", { ...link, class: done.has(at) && "good" }, `${at}`, done.has(at) && "✓");
    };
    show("group", ...puzzles.map((it, at) => groupOf(it) === groupOf(puzzle) && mark(at + 1)));
    byId("playing").ariaBusy = String(Boolean(move && !isRight && !judged));
    byId("pad").hidden = false;
    const scene = { ...this.#position, line: (move && judged?.steps[move]) || [] };
    drawPieces(game, moment);
    drawOverlay(scene);
    show("targets");
    drawLegend(scene);
    drawSeats(game, moment, { you: 0, deaths: [], winner: -1 });
  }

  close() {
    this.#judging.abort();
  }

  /** @param {Direction | undefined} move */
  #try(move) {
    if (!move) return;
    this.#judging.abort();
    [this.#tried, this.#judged] = [move, undefined];
    if (!this.puzzle.accept.includes(move)) this.#judge().catch(report);
    else (missed.all().has(this.number) ? mended : solved).add(this.number);
    this.refresh();
  }

  async #judge() {
    missed.add(this.number);
    const { signal } = (this.#judging = new AbortController());
    this.#judged = await api.think(this.#position, { snake: "kingsnake" }, signal);
    this.refresh();
  }

  /** @param {number} number */
  #go(number) {
    location.hash = linkTo({ puzzle: String(number) });
  }

  async #analyse() {
    missed.add(this.number);
    const key = await keep(new Blob([this.puzzle.board]));
    location.hash = linkTo({ file: `puzzle-${this.number}.txt`, key });
  }
}
