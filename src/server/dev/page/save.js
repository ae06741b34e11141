// "Save as test": the position as a text board, with the moves that the user accepts.

import { DIRECTIONS, byId, control, html } from "./dom.js";

/**
 * @param {Analysis | undefined} analysis
 * @param {string} name For the file, before it is made safe.
 */
export function offerTest(analysis, name) {
  byId("saving").hidden = !analysis;
  if (!analysis) return;
  const boxes = DIRECTIONS.map((value) =>
    html("input", { type: "checkbox", value, checked: value === analysis.move }),
  );
  const accepted = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const text = () => `accept: ${accepted().join(" ")}\n${analysis.board}`;
  const preview = () => {
    byId("test").replaceChildren(text());
    control("save").disabled = accepted().length === 0;
  };
  byId("accept").replaceChildren(
    html("legend", {}, "Accept"),
    ...boxes.map((box) => html("label", {}, box, ` ${box.value}`)),
  );
  byId("accept").onchange = preview;
  byId("save").onclick = () => {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text())}`;
    html("a", { href, download: `${name.replace(/[^\w-]+/g, "")}.txt` }).click();
  };
  preview();
}
