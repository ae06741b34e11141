// The form of weights. Changes travel as TOML with dotted keys, a line each.

import { weightsFile } from "./api.js";
import { report } from "./banner.js";
import { byId, download, html } from "./dom.js";

/** @param {string[]} path A user's priority may have any name. */
function dotted(path) {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join(".");
}

/** @param {string} toml */
function parsed(toml) {
  const lines = toml.split("\n").map((line) => line.split(/=(?=[^=]*$)/).map((it) => it.trim()));
  return new Map(lines.filter((line) => line.length === 2).map(([name, value]) => [name, value]));
}

/** @param {Map<string, string>} changes */
function written(changes) {
  return [...changes].map((change) => change.join("=")).join("\n");
}

/**
 * The nearest to `text` that the weight can be, or its usual value.
 * @param {Tunable} tunable
 * @param {string} text
 */
function held({ value, is_whole: isWhole, least, most }, text) {
  if (typeof value === "boolean") return ["true", "false"].includes(text) ? text : String(value);
  // The server's numbers have seven digits; the rest is noise from widening them.
  const number =
    text && Number.isFinite(Number(text)) ? Number(text) : Number(value.toPrecision(7));
  return String(Math.min(most, Math.max(least, isWhole ? Math.round(number) : number)));
}

/**
 * Those of the changes in `toml` that the server would take.
 * @param {Tunable[]} tunables
 * @param {string} toml
 */
export function validWeights(tunables, toml) {
  const valid = new Map();
  for (const [name, value] of parsed(toml)) {
    const tunable = tunables.find(({ path }) => dotted(path) === name);
    if (tunable) valid.set(name, held(tunable, value));
  }
  return written(valid);
}

/**
 * @param {Settings} settings
 * @param {Brain} brain
 * @param {(toml: string) => void} onChange
 */
export function drawWeights(settings, brain, onChange) {
  const changes = parsed(brain.weights);
  const count = () =>
    byId("changed").replaceChildren(changes.size ? `${changes.size} changed` : "");

  const field = (/** @type {Tunable} */ tunable) => {
    const { path, value, is_whole: isWhole, least: min, most: max } = tunable;
    const [name, usual] = [dotted(path), held(tunable, "")];
    const now = changes.get(name) ?? usual;
    const isNumber = typeof value === "number";
    const input = isNumber
      ? html("input", { name, type: "number", step: isWhole ? 1 : "any", min, max, value: now })
      : html("input", { name, type: "checkbox", checked: now === "true" });
    const isIdle = settings.idle[brain.snake].includes(path[0]);
    const hints = [isNumber && `${min} to ${max}`, isIdle && `hardly counts for ${brain.snake}`];
    const hint = html("small", { class: "quiet" }, hints.filter(Boolean).join("; "));
    const text = html("span", {}, path.at(-1), hint);
    const label = html("label", { class: changes.has(name) && "changed" }, text, input);
    // What is typed counts at once, so leaving the field redraws nothing under the next click.
    if (isNumber) input.onchange = () => (input.value = changes.get(name) ?? usual);
    input.oninput = () => {
      const chosen = held(tunable, isNumber ? input.value : String(input.checked));

      if (label.classList.toggle("changed", chosen !== usual)) changes.set(name, chosen);
      else changes.delete(name);
      count();
      onChange(written(changes));
    };
    return label;
  };

  const tableOf = (/** @type {Tunable} */ { path }) => dotted(path.slice(0, -1));
  // Style is what a newcomer wants to change.
  const tables = new Set(["style", "", ...settings.tunables.map(tableOf)]);
  const fieldsets = [...tables].map((table) => {
    const own = settings.tunables.filter((tunable) => tableOf(tunable) === table);
    return html("fieldset", {}, html("legend", {}, table || "general"), ...own.map(field));
  });
  byId("weights").replaceChildren(...fieldsets);
  byId("save-weights").onclick = () =>
    weightsFile(brain.weights).then((file) => download(file, "weights.toml"), report);
  count();
}
