// The address says what is on show, so that a reload, a link and Back all come to the same place.

/** Safari refuses more than 100 changes of address in ten seconds. */
const MOST_A_SECOND = 8;

/** @typedef {Record<string, string | undefined>} Place */

/** @type {number | undefined} */
let pending;
/** When the address was last changed, the oldest first. */
const changes = Array(MOST_A_SECOND).fill(-Infinity);

/** @returns {Place} */
export function readAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * Empty values are left out.
 * @param {Place} place
 */
export function linkTo(place) {
  const entries = Object.entries(place).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${new URLSearchParams(entries)}`;
}

/**
 * Notes a move within a game, which Back does not stop at.
 * @param {Place} place
 */
export function writeAddress(place) {
  const [from, wait] = [location.href, changes[0] + 1000 - performance.now()];
  clearTimeout(pending);
  if (wait > 0) pending = setTimeout(() => location.href === from && writeAddress(place), wait);
  else if (location.hash !== linkTo(place)) {
    history.replaceState(null, "", linkTo(place));
    changes.shift();
    changes.push(performance.now());
  }
}

/** The server has put the token in a cookie by now, and it should not be in a shared link. */
export function dropToken() {
  history.replaceState(null, "", location.pathname + location.hash);
}
