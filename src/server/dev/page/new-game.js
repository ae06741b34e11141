// The dialogue that starts a game.

import { linkTo } from "./address.js";
import { byId, control, html } from "./dom.js";

/** What stands for the person among the presets in an address. */
export const PERSON = "you";

/** @param {Settings} settings */
export function offerNewGame({ ladders, snakes }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("new-game"));
  const most = Math.max(...ladders.map(({ seats }) => seats));
  const seats = Array.from({ length: most }, (_, seat) =>
    html(
      "select",
      { id: `player-${seat}` },
      seat === 0 && html("option", { value: PERSON }, "You"),
      ...snakes.map((name) => html("option", {}, name)),
    ),
  );
  const labels = seats.map((select, seat) =>
    html("label", {}, `Snake ${String.fromCharCode(65 + seat)}`, select),
  );
  const count = () => ladders.find(({ name }) => name === control("ladder").value)?.seats ?? 0;
  const showSeats = () => labels.forEach((label, seat) => (label.hidden = seat >= count()));
  byId("ladder").replaceChildren(...ladders.map(({ name }) => html("option", {}, name)));
  byId("players").replaceChildren(...labels);
  byId("ladder").onchange = showSeats;
  showSeats();
  for (const button of document.querySelectorAll(".new-game")) {
    button.addEventListener("click", () => dialog.showModal());
  }
  byId("cancel").onclick = () => dialog.close();
  dialog.onsubmit = () => {
    location.hash = linkTo({
      play: control("ladder").value,
      seats: String(seats.slice(0, count()).map(({ value }) => value)),
      strength: control("strength").value,
      seed: String(Math.floor(Math.random() * 1e9)),
    });
  };
}
