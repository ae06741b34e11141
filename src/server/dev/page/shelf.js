// Keeps the last dropped file in the browser, since an address cannot hold one.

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
 * A browser that refuses storage still shows the game; only a reload loses it.
 * @param {File} file
 */
export async function keep(file) {
  try {
    await result((await files()).put(file, "last"));
  } catch (error) {
    console.warn("the file will not outlast a reload", error);
  }
}

/**
 * @param {string} name
 * @returns {Promise<File>}
 */
export async function kept(name) {
  const file = await result((await files()).get("last"));
  if (file?.name !== name) throw new Error(`Open ${name} again: this browser does not have it.`);
  return file;
}
