// The list of snakes, which is also the choice of seat.

import { byId, html, inkOn, refill } from "./dom.js";

/**
 * @param {Timeline} game
 * @param {Moment} moment
 * @param {number} you
 * @param {(player: number) => void} onChoose
 */
export function drawSnakes(game, moment, you, onChoose) {
  const rows = game.players.map(({ name, letter, color, death }, player) => {
    const stance = moment.snakes.find((snake) => snake.player === player);
    const radio = html("input", {
      id: `seat-${letter}`,
      class: "unseen",
      type: "radio",
      name: "seat",
      checked: player === you,
    });
    radio.onchange = () => onChoose(player);
    const badge = html("span", { class: "badge" }, letter);
    Object.assign(badge.style, { background: color, color: inkOn(color) });
    const health = html("span", { class: "health" });
    health.style.background = `linear-gradient(90deg, ${color} ${stance?.health ?? 0}%, var(--rule) 0)`;
    const fate = death ? `${death.cause ?? "gone"}, turn ${death.turn}` : "not on the board";
    const facts = stance ? `length ${stance.length} · health ${stance.health}` : fate;
    return html(
      "label",
      { class: stance ? "snake" : "snake dead" },
      radio,
      badge,
      html("span", { class: "name", title: name }, name),
      health,
      html("span", { class: "quiet" }, facts),
    );
  });
  refill(byId("snakes"), rows);
}
