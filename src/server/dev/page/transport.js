// Play, step and scrub, by button and by keyboard.

import { byId, control } from "./dom.js";

const TURN_MS = 160;

/**
 * @param {{index: () => number, last: () => number, go: (index: number) => void}} reel
 * @returns {() => void} Pauses.
 */
export function watchTransport({ index, last, go }) {
  /** @type {number | undefined} */
  let timer;
  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    byId("play").ariaPressed = "false";
  };
  const play = () => {
    if (index() === last()) go(0);
    timer = setInterval(() => (index() < last() ? go(index() + 1) : pause()), TURN_MS);
    byId("play").ariaPressed = "true";
  };
  const jump = (/** @type {() => number} */ to) => () => {
    pause();
    go(to());
  };
  byId("first").onclick = jump(() => 0);
  byId("back").onclick = jump(() => index() - 1);
  byId("play").onclick = () => (timer === undefined ? play() : pause());
  byId("forward").onclick = jump(() => index() + 1);
  byId("last").onclick = jump(last);
  byId("scrubber").oninput = jump(() => control("scrubber").valueAsNumber);

  /** @type {Record<string, string | undefined>} */
  const buttons = {
    Home: "first",
    ArrowLeft: "back",
    " ": "play",
    ArrowRight: "forward",
    End: "last",
    b: "blunder",
  };
  document.addEventListener("keydown", (event) => {
    const button = buttons[event.key];
    // A control that has the keyboard keeps the keys that mean something to it.
    const keepers =
      event.key === " "
        ? "input:not([type=range]), select, button, summary"
        : "[type=number], [type=radio]:focus-visible, select";
    const isKept = event.target instanceof Element && event.target.matches(keepers);
    if (!button || isKept || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId(button).click();
  });
  return pause;
}
