// Draws a review. The board and every figure come from one position, in one go.

import { snakeOf } from "./api.js";
import { drawGrid, drawPieces } from "./board.js";
import { byId, control, html, show } from "./dom.js";
import { drawCursor } from "./graph.js";
import { drawLegend } from "./legend.js";
import { drawLine } from "./line.js";
import { drawOverlay } from "./overlay.js";
import { offerTest } from "./save.js";
import { drawScores } from "./scores.js";
import { drawSeats } from "./seats.js";
import { drawVerdict } from "./verdict.js";
import { deathInWords } from "./words.js";

/**
 * Draws what is the same on every turn.
 * @param {import("./session.js").Opened} opened
 */
export function drawGame({ game, isPlaying }) {
  document.title = `${game.players.map(({ name }) => name).join(" · ")} – Kingsnake`;
  // A recording that still grows has no result yet, and that is no fault.
  const warnings = game.warnings.filter((text) => !(isPlaying && text.includes("cut off")));
  show("warnings", ...warnings.map((text) => html("li", {}, `Warning: ${text}`)));
  control("scrubber").max = String(game.turns.length - 1);
  for (const id of ["course", "story"]) byId(id).hidden = game.turns.length === 1;
  drawGrid(game);
}

/**
 * What to say where there are no thoughts.
 * @param {import("./overlay.js").Scene} scene
 * @param {Death[]} deaths Those of the variation so far.
 * @param {boolean} isThinking
 */
function status({ game, moment, player }, deaths, isThinking) {
  const { name, death: inGame } = game.players[player];
  if (!snakeOf(moment, player)) {
    const death = deaths.find((death) => death.player === player) ?? inGame;
    return `${name} ${death ? deathInWords(game, player, death) : "left the board"}.`;
  }
  if (moment.isMissing) return "The file lacks this turn.";
  if (moment.over) {
    const hasWon = moment.snakes.length === 1 && game.players.length > 1;
    return hasWon ? `${name} won.` : "The game is over.";
  }
  return isThinking ? "Thinking…" : "The snake could not be asked about this turn.";
}

/** @param {import("./session.js").Session} session */
function drawHeading({ cursor, isRunning, opened: { game, isPlaying } }) {
  const from = game.turns[cursor.index].turn;
  const whole = isPlaying ? "playing" : `of ${game.turns[cursor.last].turn}`;
  const variation = `${cursor.isWhatIf ? "what if" : "a line"}, from ${from}`;
  const where = html("span", { class: "quiet" }, cursor.isInVariation ? variation : whole);
  show("turn", `Turn ${cursor.moment.turn} `, where);
  byId("return").hidden = !cursor.isInVariation;
  byId("stage").classList.toggle("off-game", cursor.isInVariation);
  byId("play").ariaPressed = String(isRunning);
  control("scrubber").value = String(cursor.index);
  drawCursor(game, from);
}

/** @param {import("./session.js").Session} session */
export function drawPlace(session) {
  const { cursor, player, analysis, analyst, pointedAt } = session;
  const { moment, ahead, variation, depth } = cursor;
  const { game } = session.opened;
  const expected = analysis?.steps[pointedAt ?? analysis.move] ?? [];
  const line = ahead.length && !(pointedAt && analysis) ? ahead : expected;
  const scene = { game, moment, player, analysis, line };
  const deaths = variation.slice(0, depth).flatMap((step) => step.deaths);
  const winner = depth ? -1 : game.results.findIndex(({ outcome }) => outcome === "won");

  // While figures come and go, the parts keep their height, so that nothing moves under a click.
  const holds = analyst.isThinking || session.isTrying || session.isRunning || cursor.isInVariation;
  const parts = ["sentence", "reasons", "line", "priorities", "legend"].map(byId);
  const heights = parts.map((part) => (holds ? `${part.getBoundingClientRect().height}px` : ""));
  parts.forEach((part, at) => (part.style.minHeight = heights[at]));
  byId("verdict").ariaBusy = String(analyst.isThinking || session.isTrying);
  drawHeading(session);
  drawPieces(game, moment);
  drawOverlay(scene);
  drawLegend(scene);
  drawSeats(game, moment, { you: player, deaths, winner });
  const chosen = ahead[0]?.moves[player];
  const thinking = session.isTrying ? "Thinking…" : undefined;
  drawVerdict(scene, { status: status(scene, deaths, analyst.isThinking), thinking, chosen });
  const isPreview = !cursor.isInVariation || (pointedAt && analysis && pointedAt !== chosen);
  const steps = isPreview ? [...variation.slice(0, depth), ...expected] : variation;
  drawLine(game, player, { steps, depth, caption: cursor.isWhatIf ? "moves" : "line" });
  drawScores(analysis, player === game.you ? moment.answer : null);
  offerTest(scene, depth > 0);
}
