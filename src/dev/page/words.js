// Moves, places, chances and deaths in plain words.

/** @type {ByMove<string>} */
export const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
export const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(ARROWS));

/** The name of the seat that a person steers. */
export const PERSONS_NAME = "You";

/** @type {Record<Why, string>} */
export const WHYS = {
  late: "late or failed replies",
  blunder: "a blunder",
  trapped: "trapped",
  outgrown: "outgrown",
  guess: "a lost guess",
  starved: "starved",
  hazard: "hazards",
  forfeit: "a forfeit",
};

/** @type {Record<string, ((rival: string, itself: string) => string) | undefined>} By the engine's name. */
const CAUSES = {
  hazard: () => "died in a hazard",
  "out-of-health": () => "starved",
  "wall-collision": () => "hit the wall",
  "snake-self-collision": (_, itself) => `ran into ${itself}`,
  "snake-collision": (rival) => `ran into ${rival}`,
  "head-collision": (rival) => `met the head of ${rival}`,
};

/**
 * @param {Timeline} game
 * @param {number} player
 * @param {{cause: string | null, by: number | null, inferred?: boolean}} death
 */
export function deathInWords({ players }, player, { cause, by, inferred }) {
  const itself = players[player].name === PERSONS_NAME ? "yourself" : "itself";
  const words = CAUSES[cause ?? ""]?.(by === null ? "a rival" : players[by].letter, itself);
  return words ? `${inferred ? "probably " : ""}${words}` : "died";
}

/** @param {number} place */
export function ordinal(place) {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return place + ({ one: "st", two: "nd", few: "rd" }[String(kind)] ?? "th");
}

/**
 * @param {Outcome | null} outcome
 * @param {boolean} isPlaying
 */
export function outcomeInWords(outcome, isPlaying) {
  if (isPlaying && (outcome === "unfinished" || !outcome)) return "playing";
  return outcome === "unfinished" ? "cut off" : (outcome ?? "");
}

/** What every chance on the page is. The arena rates by place, so the snake plays for that. */
export const CHANCE = {
  name: "expected result",
  meaning:
    "The share of the game's rivals that it should outlast, or in a tournament its share of first " +
    "place. It counts a tie as a half, less its contempt.",
};

/** @param {number} chance From 0 to 1. */
export function percent(chance) {
  // Only a sure thing is 0% or 100%.
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/**
 * @param {number} points
 * @param {number} digits
 */
export function signed(points, digits) {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const text = points.toLocaleString("en", { signDisplay: "exceptZero", ...format });
  return Number(points.toFixed(digits)) === 0 ? "0" : text.replace("-", "−");
}

/**
 * The class that colours a verdict.
 * @param {number | string} score
 */
export function tone(score) {
  if (typeof score === "number") return score === 0 ? "nil" : "";
  return score.startsWith("win") ? "good" : score.startsWith("loss") ? "bad" : "nil";
}
