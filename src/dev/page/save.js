// "Save as test": the position as a text board, with the moves that the user accepts.

import { byId, control, download, html, show } from "./dom.js";
import { DIRECTIONS } from "./words.js";

/** @type {WeakMap<Moment, Direction[][]>} What the user has ticked, by position and player. */
const ticked = new WeakMap();

/**
 * @param {import("./overlay.js").Scene} scene
 * @param {boolean} isOffGame
 */
export function offerTest(scene, isOffGame) {
  const { game, moment, player, analysis } = scene;
  const isFilesOwn = moment === game.turns[0] && player === game.you && game.accept.length > 0;
  const usual = isFilesOwn ? game.accept : analysis ? [analysis.move] : [];
  const accepted = ticked.get(moment)?.[player] ?? usual;
  const text = analysis ? `accept: ${accepted.join(" ")}\n${analysis.board}` : "";
  const box = (/** @type {Direction} */ value) =>
    html("input", { type: "checkbox", value, checked: accepted.includes(value) });
  show("accept", ...DIRECTIONS.map((move) => html("label", {}, box(move), ` ${move}`)));
  show("test", text);
  control("save").disabled = !analysis || accepted.length === 0;
  byId("accept").onchange = () => {
    const byPlayer = ticked.get(moment) ?? [];
    byPlayer[player] = DIRECTIONS.filter((it) =>
      byId("accept").querySelector(`[value=${it}]:checked`),
    );
    ticked.set(moment, byPlayer);
    offerTest(scene, isOffGame);
  };
  byId("save").onclick = () => {
    const id = game.game.id.replace(/[^\w-]+/g, "").slice(0, 8) || "position";
    download(new Blob([text]), `${id}-turn-${moment.turn}${isOffGame ? "-what-if" : ""}.txt`);
  };
}
