// The puzzles, one at a time. A move is right or wrong at once, with the reason.

import { linkTo } from "./address.js";
import * as api from "./api.js";
import { report } from "./banner.js";
import { drawGrid, drawPieces } from "./board.js";
import { byId, control, html, show } from "./dom.js";
import { moveKeys, tappedMove } from "./input.js";
import { drawLegend } from "./legend.js";
import { clearOverlay } from "./overlay.js";
import { drawSeats } from "./seats.js";
import { keep, note } from "./storage.js";

/** The numbers of those that were solved at the first try. */
const solved = note("localStorage", "solved");

/** @implements {View} */
export class Solving {
  /** @type {Direction[]} */
  #tried = [];

  /**
   * @param {string} number From 1.
   * @param {AbortSignal} signal
   */
  static async start(number, signal) {
    const puzzles = await api.puzzles(signal);
    const puzzle = puzzles[Number(number) - 1];
    if (!puzzle)
      throw new Error(`There is no puzzle ${number}: they run from 1 to ${puzzles.length}.`);
    return new Solving(
      puzzles,
      Number(number),
      await api.timeline(new Blob([puzzle.board]), signal),
    );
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
    document.title = `Puzzle ${number} – Kingsnake`;
    byId("stage").classList.remove("off-game");
    const themes = puzzles.map(({ theme }) => theme);
    show("theme", ...[...new Set(themes)].map((value) => html("option", { value }, value)));
    control("theme").value = this.puzzle.theme;
    control("theme").onchange = () => {
      control("theme").blur();
      this.#go(themes.indexOf(control("theme").value) + 1);
    };
    drawGrid(game);
    clearOverlay();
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

  refresh() {
    const { game, puzzle, number, puzzles } = this;
    const [moment, move] = [game.turns[0], this.#tried.at(-1)];
    const answer =
      move && (puzzle.wrong[move] ? `No. ${puzzle.wrong[move]}` : `Yes, ${move}. ${puzzle.point}`);
    show("turn", `Puzzle ${number} of ${puzzles.length}`);
    show("rules", "No new food comes.");
    show(
      "prompt",
      answer ?? "You are A. Find the move, with the arrow keys or a tap on the board.",
    );
    show("advice", move && puzzle.advice);
    show("solved", `${(solved.read() ?? []).length} solved at the first try`);
    byId("playing").ariaBusy = "false";
    byId("pad").hidden = false;
    drawPieces(game, moment);
    drawLegend({ game, moment, player: 0, line: [] });
    drawSeats(game, moment, { you: 0, deaths: [], winner: -1 });
  }

  close() {
    show("rules");
  }

  /** @param {Direction | undefined} move */
  #try(move) {
    if (!move) return;
    if (this.#tried.push(move) === 1 && !this.puzzle.wrong[move]) {
      solved.write([...new Set([...(solved.read() ?? []), this.number])]);
    }
    this.refresh();
  }

  /** @param {number} number */
  #go(number) {
    location.hash = linkTo({ puzzle: String(number) });
  }

  async #analyse() {
    const key = await keep(new Blob([this.puzzle.board]));
    location.hash = linkTo({ file: `puzzle-${this.number}.txt`, key });
  }
}
