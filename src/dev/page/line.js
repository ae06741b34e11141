// A line as a row of moves to click through, and how it ends.

import { html, show } from "./dom.js";
import { badge } from "./seats.js";
import { ARROWS, deathInWords } from "./words.js";

/**
 * @param {Timeline} game
 * @param {number} player
 * @param {{steps: Step[], depth: number, caption: string}} line `depth` of the steps are played.
 */
export function drawLine(game, player, { steps, depth, caption }) {
  const buttons = steps.map(({ moves, turn, deaths }, at) => {
    const everyones = moves.flatMap((move, who) =>
      move ? `${game.players[who].letter} ${move}` : [],
    );
    const move = moves[player];
    return html(
      "button",
      {
        class: deaths.some((death) => death.player === player) && "bad",
        title: `Turn ${turn - 1}: ${everyones.join(", ")}`,
        "aria-current": at + 1 === depth && "step",
        "data-action": "depth",
        "data-depth": at + 1,
      },
      move ? ARROWS[move] : "·",
    );
  });
  const deaths = steps.flatMap(({ turn, deaths }) =>
    deaths.map((death) =>
      html(
        "p",
        {},
        badge(game.players[death.player]),
        ` dies on turn ${turn}: ${deathInWords(game, death.player, death)}`,
      ),
    ),
  );
  show(
    "line",
    steps.length > 0 && html("span", { class: "label" }, caption),
    steps.length > 0 && html("div", {}, html("div", { class: "steps" }, ...buttons), ...deaths),
  );
}
