// The banner of errors. One about the server being away goes by itself when it is back.

import { Unreachable, settings } from "./api.js";
import { byId, show } from "./dom.js";

const RETRY_MS = 1000;

/** Has the event "back". */
export const server = new EventTarget();
let isWaiting = false;

/** @param {unknown} error Work that was called off is not reported. */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  show("error", error instanceof Error ? error.message : String(error));
  byId("error").hidden = false;
  if (error instanceof Unreachable && !isWaiting) awaitServer();
}

export function clearBanner() {
  byId("error").hidden = true;
}

async function awaitServer() {
  isWaiting = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while ((await settings().catch((error) => error)) instanceof Unreachable);
  isWaiting = false;
  clearBanner();
  server.dispatchEvent(new Event("back"));
}
