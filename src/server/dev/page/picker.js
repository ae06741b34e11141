// Choosing a game: from the server's recordings, from a file dialogue, or by dropping a file.

import { recordedGames } from "./api.js";
import { byId, control, html } from "./dom.js";

/** @param {string} chosen The name of the recording on show, if any. */
export async function listGames(chosen) {
  const games = await recordedGames();
  const options = games.map(({ name, modified, outcome }) => {
    const when = new Date(modified * 1000).toLocaleString([], {
      dateStyle: "short",
      timeStyle: "short",
    });
    const label = [outcome, when, name.replace(/^kingsnake-/, "")].filter(Boolean).join(" · ");
    return html("option", { value: name, selected: name === chosen }, label);
  });
  const prompt = games.length ? `Recorded games (${games.length})` : "No recorded games";
  byId("games").replaceChildren(html("option", { value: "" }, prompt), ...options);
}

/** @param {{onRecording: (name: string) => void, onFile: (file: File) => void}} listener */
export function watchPicker({ onRecording, onFile }) {
  const take = (/** @type {FileList | null | undefined} */ files) => {
    if (!files?.length) return;
    control("games").value = "";
    onFile(files[0]);
  };
  byId("games").onchange = () => control("games").value && onRecording(control("games").value);
  byId("file").onchange = () => {
    take(control("file").files);
    // Or choosing the same file again, after it has changed, would do nothing.
    control("file").value = "";
  };
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") take(event.dataTransfer?.files);
    });
  }
}
