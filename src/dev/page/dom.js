// Building elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child What is not there is left out. */

/** @param {Child[]} children */
function nodes(children) {
  return children.flatMap((child) =>
    !child ? [] : typeof child === "string" ? new Text(child) : child,
  );
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  // The content security policy allows a style only by this way.
  if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) setAttribute(element, name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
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
 * Makes the children of the element `id` look like `children`. Elements are changed in place, so
 * that a redraw takes neither the focus nor a click that is half done.
 * @param {string} id
 * @param {Child[]} children
 */
export function show(id, ...children) {
  patch(byId(id), nodes(children));
}

/**
 * @param {Node} parent
 * @param {Node[]} wanted
 */
function patch(parent, wanted) {
  const present = [...parent.childNodes];
  present.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, at) => {
    const old = present[at];
    if (!old) parent.appendChild(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) update(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function update(old, wanted) {
  for (const name of old.getAttributeNames()) {
    // It is the user who opens a `<details>`.
    if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  if (old instanceof HTMLInputElement) old.checked = wanted.hasAttribute("checked");
  patch(old, [...wanted.childNodes]);
}

/**
 * Hands the user a file.
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
