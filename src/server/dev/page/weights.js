// The form of weights. Changes travel as TOML with dotted keys, a line each.

import { byId, html } from "./dom.js";

/** @param {string} key A user's priority may have any name. */
function quoted(key) {
  return /^[\w-]+$/.test(key) ? key : JSON.stringify(key);
}

/**
 * The numbers and switches in `table`, by the dotted name of the table that holds them.
 * @param {WeightTable} table
 * @returns {[string, [string, number | boolean][]][]}
 */
function groups(table, path = "") {
  /** @type {[string, number | boolean][]} */
  const own = [];
  const deeper = [];
  for (const [key, value] of Object.entries(table)) {
    if (typeof value === "number" || typeof value === "boolean") own.push([key, value]);
    else if (typeof value === "object" && !Array.isArray(value)) {
      deeper.push(...groups(value, `${path}${quoted(key)}.`));
    }
  }
  return own.length ? [[path, own], ...deeper] : deeper;
}

/**
 * @param {WeightTable} defaults
 * @param {string} toml The changes so far.
 * @param {(toml: string) => void} onChange
 */
export function drawWeights(defaults, toml, onChange) {
  const lines = toml.split("\n").filter(Boolean);
  const split = (/** @type {string} */ line) => line.split(/=(?=[^=]*$)/);
  const changes = new Map(lines.map((line) => /** @type {[string, string]} */ (split(line))));
  const count = () =>
    byId("changed").replaceChildren(changes.size ? `${changes.size} changed` : "");

  const field = (
    /** @type {string} */ name,
    /** @type {string} */ key,
    /** @type {number | boolean} */ value,
  ) => {
    // The server's numbers have seven digits; the rest is noise from widening them.
    const usual = String(typeof value === "number" ? Number(value.toPrecision(7)) : value);
    const now = changes.get(name) ?? usual;
    const input =
      typeof value === "number"
        ? html("input", { name, type: "number", step: "any", value: now })
        : html("input", { name, type: "checkbox", checked: now === "true" });
    const label = html("label", { class: changes.has(name) && "changed" }, key, input);
    input.onchange = () => {
      if (input.type === "number" && input.value === "") input.value = usual;
      const chosen = String(input.type === "number" ? input.valueAsNumber : input.checked);
      if (label.classList.toggle("changed", chosen !== usual)) changes.set(name, chosen);
      else changes.delete(name);
      count();
      onChange([...changes].map((change) => change.join("=")).join("\n"));
    };
    return label;
  };

  // Style is what a newcomer wants to change.
  const isStyle = (/** @type {[string, unknown]} */ [path]) => Number(path === "style.");
  const ordered = groups(defaults).sort((a, b) => isStyle(b) - isStyle(a));
  const fieldsets = ordered.map(([path, weights]) =>
    html(
      "fieldset",
      {},
      html("legend", {}, path.slice(0, -1) || "general"),
      ...weights.map(([key, value]) => field(path + quoted(key), key, value)),
    ),
  );
  byId("weights").replaceChildren(...fieldsets);
  byId("reset").onclick = () => {
    drawWeights(defaults, "", onChange);
    onChange("");
  };
  count();
}
