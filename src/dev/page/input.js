// Hands clicks and keys to the view on show, and takes files that are chosen or dropped.

import { byId, control } from "./dom.js";

/** @param {() => View | undefined} view */
export function watchInput(view) {
  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element && event.target.closest("[data-action]");
    if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
    if (target instanceof HTMLAnchorElement) {
      // A link still opens in another tab.
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
    }
    // After a click the keys go on stepping. A button that was reached by key keeps the focus.
    if (event.detail > 0) target.blur();
    view()?.actions[target.dataset.action ?? ""]?.(target.dataset, event);
  });
  document.addEventListener("keydown", (event) => {
    const act = view()?.keys[(event.shiftKey ? "shift+" : "") + event.key.toLowerCase()];
    if (!act || event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return;
    event.preventDefault();
    act();
  });
}

/**
 * Whether the control that has the keyboard needs this key. A review's selects do without → and
 * Space, so that they still step and play after a choice.
 * @param {KeyboardEvent} event
 */
function isTyping({ key, target }) {
  const fields = "dialog *, #theme, [type=number], [type=search]";
  const keepers = key === " " ? `${fields}, [type=checkbox], summary, button` : fields;
  return target instanceof Element && target.matches(keepers);
}

/** @param {(file: File) => Promise<void>} onFile */
export function watchFiles(onFile) {
  byId("file").onchange = async () => {
    const file = control("file").files?.[0];
    if (file) await onFile(file);
    // Or choosing the same file again, after it has changed, would do nothing.
    control("file").value = "";
  };
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      const file = event.dataTransfer?.files[0];
      if (kind === "drop" && file) onFile(file);
    });
  }
}

/**
 * Keys for the four moves: W, A, S and D, and the arrows after `modifier`.
 * @param {string} modifier
 * @param {(move: Direction) => void} onMove
 */
export function moveKeys(modifier, onMove) {
  /** @type {[string, Direction][]} */
  const letters = [
    ["w", "up"],
    ["a", "left"],
    ["s", "down"],
    ["d", "right"],
  ];
  const keys = letters.flatMap(([letter, move]) =>
    [letter, `${modifier}arrow${move}`].map((key) => [key, () => onMove(move)]),
  );
  return Object.fromEntries(keys);
}

/**
 * The way from a player's head to where the board was tapped.
 * @param {number} player
 * @param {MouseEvent} tap
 * @returns {Direction | undefined}
 */
export function tappedMove(player, { clientX, clientY }) {
  const head = byId("heads").querySelector(`[data-player="${player}"]`);
  if (!head) return undefined;
  const { x, y, width, height } = head.getBoundingClientRect();
  const [dx, dy] = [clientX - x - width / 2, clientY - y - height / 2];
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "right" : "left";
  return dy > 0 ? "down" : "up";
}
