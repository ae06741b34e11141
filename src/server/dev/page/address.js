// The address holds the place in the review, so that a reload comes back to it.

/** Safari refuses more than 100 changes of address in ten seconds. */
const SETTLE_MS = 120;

/** @type {number | undefined} */
let pending;

export function readAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * Empty values are left out.
 * @param {Record<string, string>} place
 */
export function writeAddress(place) {
  const hash = new URLSearchParams(Object.entries(place).filter(([, value]) => value));
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", `#${hash}`), SETTLE_MS);
}

/** The server has put the token in a cookie by now, and it should not be in a shared link. */
export function dropToken() {
  history.replaceState(null, "", location.pathname + location.hash);
}
