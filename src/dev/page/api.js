// The dev routes. Paths are relative to the page, which is /dev under any prefix.

import { distinctColors } from "./colors.js";

/** The server could not be reached, as opposed to its refusing. */
export class Unreachable extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function call(path, options) {
  try {
    const reply = await fetch(`dev/${path}`, options);
    const body = await reply.blob();
    if (reply.ok) return { body, headers: reply.headers };
    const isRefusal = body.type.includes("json");
    const refusal = isRefusal ? JSON.parse(await body.text()).error : "";
    // A proxy answers for a server that is away.
    const Kind = !isRefusal && reply.status >= 502 ? Unreachable : Error;
    throw new Kind(refusal || `The server answered ${reply.status}.`);
  } catch (error) {
    throw error instanceof TypeError ? new Unreachable("The server does not answer.") : error;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function json(path, options) {
  const answer = JSON.parse(await (await call(path, options)).body.text());
  options.signal?.throwIfAborted();
  return answer;
}

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
function post(path, query, body, signal) {
  return json(`${path}?${new URLSearchParams(query)}`, { method: "POST", body, signal });
}

/** @returns {Promise<Settings>} */
export function settings() {
  return json("settings", {});
}

/**
 * While `total` is more than were listed, the server has files yet to read.
 * @param {number} read The most that it should read now.
 * @param {AbortSignal} signal
 * @returns {Promise<{games: GameFile[], total: number}>}
 */
export function games(read, signal) {
  return json(`games?read=${read}`, { signal });
}

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<Summary>}
 */
export async function summary(file, signal) {
  return (await post("timeline", { list: "true" }, file, signal)).games[0];
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<MatchReport[]>}
 */
export async function matches(signal) {
  return (await json("matches", { signal })).matches;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle[]>}
 */
export async function puzzles(signal) {
  return (await json("puzzles", { signal })).puzzles;
}

/**
 * @param {string} you A snake's name, or nothing for the server's own.
 * @param {AbortSignal} signal
 * @returns {Promise<{prefix: string, patterns: Pattern[]}[]>}
 */
export async function patterns(you, signal) {
  return (await json(`patterns?${new URLSearchParams(you ? { you } : {})}`, { signal })).folders;
}

/**
 * The server's own weights with these changes, as a file for `--weights`.
 * @param {string} weights
 */
export async function weightsFile(weights) {
  return (await call(`weights?${new URLSearchParams({ weights })}`, {})).body;
}

/** A file holds several games, and none was picked. */
export class Several extends Error {
  /** @param {{games: Summary[], total: number}} list */
  constructor(list) {
    super(`The file holds ${list.total} games.`);
    this.list = list;
  }
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function listedGame(name, signal) {
  const { body, headers } = await call(`games/${encodeURIComponent(name)}`, { signal });
  return { file: body, isPlaying: headers.get("kingsnake-playing") === "true" };
}

/** @param {AbortSignal} signal */
export async function sampleGame(signal) {
  return (await call("page/sample.jsonl.gz", { signal })).body;
}

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @param {string} [pick] The id of one of its games.
 */
export async function timeline(file, signal, pick) {
  const answer = await post("timeline", pick ? { game: pick } : {}, file, signal);
  if (answer.games) throw new Several(answer);
  /** @type {Timeline} */
  const game = answer;
  if (game.players.length === 0) throw new Error("The game has no living snake.");
  const colors = distinctColors(game.players.map(({ color }) => color));
  game.players.forEach((snake, player) => {
    snake.color = colors[player];
    const last = game.turns.findLastIndex((moment) => snakeOf(moment, player));
    if (snake.death && game.turns[last + 1]?.turn !== snake.death.turn)
      addDeath(game, last, snake.death.turn);
    const [body, after] = [snakeOf(game.turns[last], player), game.turns[last + 1]];
    if (snake.death && body && after?.turn === snake.death.turn) {
      (after.deaths ??= []).push({ ...snake.death, player, cells: body.cells });
    }
  });
  const end = game.turns[game.turns.length - 1];
  end.over = end.snakes.every(({ player }) => game.results[player].outcome !== "unfinished");
  // A single position is there to be thought about.
  end.over &&= game.turns.length > 1;
  return game;
}

/**
 * Adds the turn of a death that the file skips, with the others where they were last seen.
 * @param {Timeline} game
 * @param {number} last The index of the turn before it.
 * @param {number} turn
 */
function addDeath(game, last, turn) {
  const [before, next] = [game.turns[last], game.turns[last + 1]];
  const living = before.snakes.filter(({ player }) => game.players[player].death?.turn !== turn);
  const snakes = living.map((snake) => ({ ...snake, played: null }));
  game.turns.splice(last + 1, 0, {
    ...before,
    turn,
    snakes,
    deaths: [],
    answer: null,
    isMissing: true,
  });
  if (!next) return;
  const missing =
    next.turn - turn > 1 ? `Turns ${turn} to ${next.turn - 1} are` : `Turn ${turn} is`;
  game.warnings.push(`${missing} missing: a snake gets no requests once it is dead.`);
}

/**
 * @param {Moment | undefined} moment
 * @param {number} player
 */
export function snakeOf(moment, player) {
  return moment?.snakes.find((snake) => snake.player === player);
}

/**
 * The chance on each turn, the turning points and the loss, without each turn's thoughts.
 * @param {Blob} file
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export function review(file, query, signal) {
  return post("replay", { ...query, brief: "true" }, file, signal);
}

/** @typedef {{game: Timeline, moment: Moment, player: number}} Position */

/**
 * @param {Position} position
 * @param {Partial<Brain>} brain
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export async function think(position, brain, signal) {
  const played = snakeOf(position.moment, position.player)?.played;
  const beliefs = position.player === position.game.you && position.moment.answer?.beliefs;
  /** @type {Analysis} */
  const analysis = await post(
    "think",
    {
      ...brain,
      seats: String(position.game.players.length),
      ...(played && { played }),
      ...(beliefs && { beliefs: JSON.stringify(beliefs) }),
    },
    moveRequest(position),
    signal,
  );
  // The tour's points only insist on its move.
  const { scores, totals, move, search } = analysis;
  if (Number(scores.alone?.[move]) >= 1) {
    scores.alone[move] = "the tour";
    if (!search) totals[move] = "the tour";
  }
  return analysis;
}

/**
 * Plays a turn in which the player makes `move`, and `brain` chooses for the others.
 * @param {Position} position
 * @param {{move: Direction, other?: string, keeps?: Direction}} moves `other` `keeps` a given move.
 * @param {Brain} brain
 * @param {AbortSignal} signal
 * @returns {Promise<Step>}
 */
export function step(position, moves, brain, signal) {
  return post("step", { ...brain, ...moves }, moveRequest(position), signal);
}

/**
 * Plays the turn after the script's last.
 * @param {Script} script
 * @param {{nodes: string, weights: string, move?: Direction}} query
 * @param {AbortSignal} signal
 * @returns {Promise<Step>}
 */
export function play(script, query, signal) {
  return post("play", query, JSON.stringify(script), signal);
}

/**
 * @param {Script} script
 * @param {AbortSignal} signal
 */
export async function log(script, signal) {
  return (await call("play/log", { method: "POST", body: JSON.stringify(script), signal })).body;
}

/**
 * A position as a `/move` request, in which a snake's id is its place among the players.
 * @param {Position} position
 */
function moveRequest({ game: { game, width, height, players }, moment, player }) {
  const point = (/** @type {number} */ cell) => ({ x: cell % width, y: Math.floor(cell / width) });
  const snakes = moment.snakes.map(({ player, health, length, cells }) => ({
    id: String(player),
    name: players[player].name,
    health,
    body: Array.from({ length }, (_, at) => point(cells[Math.min(at, cells.length - 1)])),
  }));
  const hazards = moment.hazards.flatMap(([cell, stack]) => Array(stack).fill(point(cell)));
  const board = { width, height, food: moment.food.map(point), hazards, snakes };
  const you = snakes.find(({ id }) => id === String(player));
  return JSON.stringify({ game, turn: moment.turn, board, you });
}
