// Draws thoughts on the board: territory, lines, priorities' marks, moves, and cells to tap.

import { snakeOf } from "./api.js";
import { placeOfDeath } from "./board.js";
import { show, svg } from "./dom.js";
import { beside, centre, facing, square, towards, trail } from "./geometry.js";
import { isShown, marksOf } from "./legend.js";
import { arrow, cross, thoughtMark } from "./marks.js";
import { DIRECTIONS } from "./words.js";

/** Turns of a line that are drawn, unless it is heading for a death. More would be a tangle. */
const PATH_TURNS = 7;

/**
 * @typedef {object} Scene
 * @property {Timeline} game
 * @property {Moment} moment
 * @property {number} player Whose thoughts they are.
 * @property {Analysis} [analysis]
 * @property {Step[]} line
 */

/** @param {Scene} scene */
function territory({ game, analysis }) {
  return (analysis?.territory ?? []).flatMap((cells, player) =>
    cells.map(({ x, y }) =>
      square(centre(game, y * game.width + x), {
        class: "tint",
        color: game.players[player].color,
      }),
    ),
  );
}

/**
 * Where a snake's head goes along the line.
 * @param {Scene} scene
 * @param {Snake} snake
 */
function path({ game, line, player: you }, { player, cells }) {
  const isFatal = line.some((step) => step.over || step.deaths.some((it) => it.player === you));
  const steps = isFatal ? line : line.slice(0, PATH_TURNS);
  const heads = steps.flatMap((step) => snakeOf(step, player)?.cells[0] ?? []);
  const death = steps.flatMap((step) => step.deaths).find((it) => it.player === player);
  const points = [cells[0], ...heads].map((cell) => centre(game, cell));
  if (death) points.push(placeOfDeath(game, death));
  const [end, move] = [points[points.length - 1], steps[heads.length - 1]?.moves[player]];
  // Rivals keep to one side, so that two paths through one cell both show.
  const aside = player === you ? 0 : player % 2 ? 3 : -3;
  const stroke = (/** @type {string} */ kind) =>
    svg(
      "g",
      { class: kind },
      svg("path", { d: trail(points), "clip-path": "url(#edges)" }),
      !death && move && svg("path", { d: "M-3-3L0 0-3 3", transform: facing(end, move) }),
    );
  return svg(
    "g",
    {
      class: player === you ? "path ours" : "path",
      "data-player": player,
      stroke: game.players[player].color,
      transform: facing({ x: aside, y: aside }),
    },
    stroke("halo"),
    stroke("ink"),
    death && cross(facing(end)),
  );
}

/**
 * The snakes in the order to draw them in, so that the seat's marks are on top.
 * @param {Scene} scene
 */
function seatLast({ moment, player: you }) {
  return moment.snakes.toSorted((a, b) => +(a.player === you) - +(b.player === you));
}

/**
 * The cells beside each head, which a tap moves it to.
 * @param {Scene} scene
 */
function targets(scene) {
  const { game } = scene;
  return seatLast(scene).flatMap(({ player, cells }) =>
    DIRECTIONS.flatMap((move) => {
      const at = beside(game, centre(game, cells[0]), move);
      const data = { "data-action": "try", "data-player": player, "data-move": move };
      return at ? square(at, { stroke: game.players[player].color, ...data }) : [];
    }),
  );
}

/** @param {Scene} scene */
export function drawOverlay(scene) {
  const { game, moment, player, analysis, line } = scene;
  const you = snakeOf(moment, player);
  const marks = marksOf(analysis)
    .filter(({ priority }) => isShown(priority, analysis))
    // Large marks go under small ones, so that both show on one cell.
    .sort((a, b) => b.r - a.r)
    .map((thought) => {
      const at = facing(centre(game, thought.y * game.width + thought.x));
      return analysis && thoughtMark(analysis, thought, `${at} scale(${Math.min(thought.r, 7)})`);
    });
  /** @type {["played" | "chosen", Direction | null | undefined][]} */
  const moves = [
    ["played", you?.played],
    ["chosen", analysis?.move],
  ];
  const arrows = moves.map(([kind, move]) => {
    if (!you || !move) return null;
    const isBehind = kind === "played" && move === analysis?.move;
    return arrow(kind, facing(towards(centre(game, you.cells[0]), move, isBehind ? 17 : 13), move));
  });
  const hasPaths = line.length > 0 && isShown("#line");
  show("territory", ...(isShown("#territory") ? territory(scene) : []));
  show("marks", ...marks);
  show("paths", ...(hasPaths ? seatLast(scene).map((snake) => path(scene, snake)) : []));
  show("arrows", ...arrows);
  show("targets", ...(moment.over ? [] : targets(scene)));
}

export function clearOverlay() {
  for (const layer of ["territory", "marks", "paths", "arrows", "targets"]) show(layer);
}
