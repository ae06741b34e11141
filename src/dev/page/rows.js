// A game as a row of the list, from the seat of one snake.

import { linkTo } from "./address.js";
import { html } from "./dom.js";
import { WHYS, ordinal, outcomeInWords, percent } from "./words.js";

/**
 * The seat to describe a game from, or `undefined` if `snake` has none. A club night's games are
 * nobody's own, so each is told from the seat that the search names, or else from the winner's.
 * @param {GameFile} file
 * @param {string} snake
 * @param {string[]} words In lower case.
 */
export function seatIn({ summary, seats = [] }, snake, words) {
  if (snake) return [summary, ...seats].find((seat) => seat?.you === snake) ?? undefined;
  if (!summary?.seat_is_guess) return summary ?? {};
  return (
    seats.find(({ you }) => words.includes(you.toLowerCase())) ??
    seats.find(({ you }) => words.some((word) => you.toLowerCase().includes(word))) ??
    seats.find(({ place }) => place === 1) ??
    summary
  );
}

/**
 * What a game is filtered by, and the `cells` that its row shows.
 * @param {GameFile} file
 * @param {Partial<Summary>} seat
 */
export function describe(file, seat) {
  const { name, modified, playing, error } = file;
  const { you, rivals = [], ahead = [], ladder = "", place, why, by, late, failed, turns } = seat;
  const isOwn = seat === file.summary || !file.summary;
  const outcome = (isOwn && file.outcome) || seat.outcome;
  const result = error ? "broken" : outcomeInWords(outcome ?? null, playing);
  const isCut = seat.warnings?.some((it) => it.includes("cut off"));
  const cause = why ? WHYS[why] : "";
  const remarks = [
    error,
    cause && `${seat.inferred ? "probably " : ""}${cause}`,
    by && `killed by ${by}`,
    why !== "late" && late && `${late} late`,
    why !== "late" && failed && `${failed} failed`,
    result !== "cut off" && !playing && isCut && "cut off",
    file.isAltered && "changed weights",
  ];
  const date = modified || seat.date ? new Date(seat.date ?? modified * 1000).toISOString() : "";
  const letter = file.seats?.length ? { you: seat.letter } : {};
  return {
    name,
    link: linkTo({ ...(file.place ?? { game: name }), pick: seat.game ?? undefined, ...letter }),
    date,
    outlasted: seat.outlasted ?? null,
    filters: {
      rival: rivals,
      result: [result],
      ladder: [ladder],
      cause: [cause],
      // As `replay` has it.
      day: [date.slice(0, 10)],
      version: [seat.version ?? ""],
    },
    cells: {
      result,
      you: you ?? name,
      rivals: rivals.length ? `against ${rivals.join(", ")}` : "",
      ladder,
      place: place && rivals.length ? `${ordinal(place)} of ${rivals.length + 1}` : "",
      ahead: ahead.length ? `behind ${ahead.join(", ")}` : "",
      cause: remarks.filter(Boolean).join("; "),
      turns: turns === undefined ? "" : `${turns} turns`,
      version: seat.version ?? "",
      when: date && `${date.slice(0, 16).replace("T", " ")} UTC`,
    },
  };
}

/** @typedef {ReturnType<typeof describe>} Listed */

/** @param {Listed} game */
export function row({ name, link, cells }) {
  const cell = (/** @type {string} */ kind, /** @type {import("./dom.js").Child[]} */ ...parts) =>
    html("td", { class: kind }, html("div", {}, ...parts));
  const quiet = (/** @type {string} */ text) =>
    text && html("span", { class: "quiet" }, ` ${text}`);
  return html(
    "tr",
    {},
    cell("outcome", html("span", { class: "result", "data-result": cells.result }, cells.result)),
    cell("names", html("a", { href: link, title: name }, cells.you), quiet(cells.rivals)),
    cell("ladder", cells.ladder),
    cell("place", cells.place, quiet(cells.ahead)),
    .../** @type {const} */ (["cause", "turns", "version", "when"]).map((it) =>
      cell(it, cells[it]),
    ),
  );
}

/** @param {Listed[]} games */
export function totals(games) {
  const counts = ["won", "drawn", "lost"].map(
    (result) => `${games.filter(({ cells }) => cells.result === result).length} ${result}`,
  );
  const shares = games.flatMap(({ outlasted }) => outlasted ?? []);
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  return counts.join(", ") + (shares.length ? `; outlasted ${percent(mean)} of its rivals` : "");
}
