// Building elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @type {Record<Direction, string>} */
export const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
export const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(ARROWS));

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * An input, a select or a button, for its value.
 * @param {string} id
 */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Replaces the children of `parent`, and keeps the keyboard on the control of the same name.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren(...children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Black or white, whichever reads better on a `#rrggbb` colour.
 * @param {string} color
 */
export function inkOn(color) {
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * r + 0.59 * g + 0.11 * b > 150 ? "#1c1c28" : "#ffffff";
}
