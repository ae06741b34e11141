// Keeps opened files and played games in the browser, since an address cannot hold one.

/** So many opened files are kept. A played game exists nowhere else, so all of those are. */
const KEPT = 20;

/** @type {Map<string, Blob>} For a browser that refuses storage: only a reload loses these. */
const inMemory = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function files() {
  const opening = indexedDB.open("kingsnake");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await result(opening)).transaction("files", "readwrite").objectStore("files");
}

/**
 * Returns a key that no other file has, whatever its name and whichever tab opened it.
 * @param {Blob} file
 */
export async function keep(file) {
  // A `File` only points at the disk, and cannot be read once that has changed.
  const copy = new Blob([await file.arrayBuffer()]);
  const key = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  try {
    const store = await files();
    await result(store.put(copy, key));
    // Keys sort by age.
    const spared = new Set([key, ...allPlayed().map((game) => game.place?.key)]);
    const older = (await result(store.getAllKeys())).filter((other) => !spared.has(String(other)));
    older.slice(0, 1 - KEPT).forEach((oldest) => store.delete(oldest));
  } catch (error) {
    console.warn("the file will not outlast a reload", error);
    inMemory.set(key, copy);
  }
  return key;
}

/**
 * @param {string} key
 * @param {string} name
 * @returns {Promise<Blob>}
 */
export async function kept(key, name) {
  const file = inMemory.get(key) ?? (await result((await files()).get(key)));
  if (!file) throw new Error(`Open ${name} again: this browser does not have it.`);
  // Another tab may push it out of storage while it is on show.
  return new Blob([await file.arrayBuffer()]);
}

/** The keys that `kept` has a file for. */
async function keptKeys() {
  const stored = await files()
    .then((store) => result(store.getAllKeys()))
    .catch(() => []);
  return new Set([...stored, ...inMemory.keys()]);
}

/**
 * A small value that outlasts a reload. A browser that refuses storage forgets it.
 * @param {"sessionStorage" | "localStorage"} where
 * @param {string} key
 */
export function note(where, key) {
  // Servers under other prefixes of one host share its storage.
  const name = `${location.pathname} ${key}`;
  return {
    read() {
      try {
        return JSON.parse(window[where].getItem(name) ?? "null");
      } catch {
        return null;
      }
    },
    write(/** @type {unknown} */ value) {
      try {
        window[where].setItem(name, JSON.stringify(value));
      } catch (error) {
        console.warn(`${key} will not outlast a reload`, error);
      }
    },
  };
}

const played = note("localStorage", "played");

/** @returns {GameFile[]} */
function allPlayed() {
  return played.read() ?? [];
}

/** The games of this browser: those that have a file, and those in progress. */
export async function playedGames() {
  const keys = await keptKeys();
  return allPlayed().filter((game) => game.script || keys.has(game.place?.key ?? ""));
}

/**
 * The game in progress that began as `script` does.
 * @param {Script} script
 */
export function inProgress(script) {
  return allPlayed().find((game) => isSameGame(game, script))?.script;
}

/**
 * @param {GameFile} game
 * @param {Script} script Its row, from when it was in progress, gives way.
 */
export function addPlayed(game, script) {
  played.write([game, ...allPlayed().filter((other) => !isSameGame(other, script))]);
}

/**
 * @param {GameFile} game
 * @param {Script} script
 */
function isSameGame(game, script) {
  const [first, second] = [game.script, script].map((it) => JSON.stringify({ ...it, moves: [] }));
  return first === second;
}
