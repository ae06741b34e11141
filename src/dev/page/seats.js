// The list of snakes, which is also the choice of seat.

import { snakeOf } from "./api.js";
import { inkOn } from "./colors.js";
import { html, show } from "./dom.js";
import { deathInWords } from "./words.js";

/** @param {Player} player */
export function badge({ color, letter }) {
  const style = `background: ${color}; color: ${inkOn(color)}`;
  return html("span", { class: "badge", style }, letter);
}

/**
 * @param {Timeline} game
 * @param {Moment} moment
 * @param {{you: number, deaths: Death[], winner: number}} view `deaths` are those off the game's
 *   own course, and `winner` is -1 where there is none.
 */
export function drawSeats(game, moment, { you, deaths, winner }) {
  const seats = game.players.map((identity, player) => {
    const { name, color } = identity;
    const snake = snakeOf(moment, player);
    const death = deaths.find((death) => death.player === player) ?? identity.death;
    const fate = death ? deathInWords(game, player, death) : "not on the board";
    const facts = snake ? `length ${snake.length} · health ${snake.health}` : fate;
    const filled = `linear-gradient(90deg, ${color} ${snake?.health ?? 0}%, var(--rule) 0)`;
    return html(
      "button",
      {
        class: snake ? "seat" : "seat dead",
        title: facts,
        "aria-pressed": String(player === you),
        "data-action": "seat",
        "data-player": player,
      },
      badge(identity),
      html(
        "span",
        { class: "name" },
        html("span", { title: name }, name),
        player === winner && html("span", { class: "result", "data-result": "won" }, "won"),
      ),
      html("span", { class: "health", style: `background: ${filled}` }),
      html("span", { class: "quiet" }, facts),
    );
  });
  show("seats", ...seats);
}
