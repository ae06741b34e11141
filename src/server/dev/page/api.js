// The dev routes. Paths are relative to the page, which is /dev under any prefix.

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function call(path, options) {
  const reply = await fetch(`dev/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Reload once it runs again.");
  });
  if (reply.ok) return reply;
  const refusal = await reply.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered ${reply.status}.`);
}

/** @returns {Promise<Settings>} */
export async function settings() {
  return (await call("settings")).json();
}

/** @returns {Promise<GameFile[]>} */
export async function recordedGames() {
  return (await (await call("games")).json()).games;
}

/** @param {string} name */
export async function recordedGame(name) {
  return (await call(`games/${encodeURIComponent(name)}`)).blob();
}

/**
 * @param {Blob} file
 * @returns {Promise<Timeline>}
 */
export async function timeline(file) {
  return (await call("timeline", { method: "POST", body: file })).json();
}

/**
 * @param {Blob | string} game
 * @param {Record<string, string>} query
 * @returns {Promise<Review>}
 */
export async function review(game, query) {
  return (
    await call(`replay?${new URLSearchParams(query)}`, { method: "POST", body: game })
  ).json();
}

/**
 * One turn as a `/move` request, so that asking about it does not send the whole game.
 * @param {Timeline} game
 * @param {Moment} moment
 * @param {number} player
 */
export function moveRequest({ game, width, height }, moment, player) {
  const point = (/** @type {number} */ cell) => ({ x: cell % width, y: Math.floor(cell / width) });
  const snakes = moment.snakes.map(({ player, health, length, cells }) => ({
    id: String(player),
    health,
    body: Array.from({ length }, (_, at) => point(cells[Math.min(at, cells.length - 1)])),
  }));
  const hazards = moment.hazards.flatMap(([cell, stack]) => Array(stack).fill(point(cell)));
  const board = { width, height, food: moment.food.map(point), hazards, snakes };
  const you = snakes.find(({ id }) => id === String(player));
  return JSON.stringify({ game, turn: moment.turn, board, you });
}
