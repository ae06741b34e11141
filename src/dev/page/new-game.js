// The dialogue that starts a game.

import { linkTo } from "./address.js";
import { byId, control, html } from "./dom.js";

/** What stands for the person among the presets in an address. */
export const PERSON = "you";

/** It looks for food and minds its room, but does not look ahead. */
const FIRST_LEVEL = 4;

/** @param {Settings} settings */
export function offerNewGame({ ladders, snakes, levels }) {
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
  byId("strength").replaceChildren(
    ...levels.map((value, at) => html("option", { value }, `Level ${at + 1}`)),
  );
  const seatLevel = () =>
    seats.slice(1).forEach((seat) => (seat.value = control("strength").value));
  control("strength").value = levels[FIRST_LEVEL - 1];
  byId("strength").onchange = seatLevel;
  seatLevel();
  byId("ladder").onchange = showSeats;
  showSeats();
  for (const button of document.querySelectorAll(".new-game")) {
    button.addEventListener("click", () => dialog.showModal());
  }
  byId("cancel").onclick = () => dialog.close();
  dialog.onsubmit = () => {
    // Closing hands the focus back to the button, where Space would open it again.
    dialog.close();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    location.hash = linkTo({
      play: control("ladder").value,
      seats: String(seats.slice(0, count()).map(({ value }) => value)),
      seed: String(Math.floor(Math.random() * 1e9)),
    });
  };
}
