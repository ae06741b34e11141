// The JSON of the dev routes, for tsc. A cell is y * width + x, and a player is a place in `players`.

type Direction = "up" | "down" | "left" | "right";
type ByMove<T> = Record<Direction, T>;
/** Points, or words such as "loss in 4". */
type Scores = ByMove<number | string>;
type Outcome = "won" | "drawn" | "lost" | "ended" | "unfinished";
type Why = "late" | "blunder" | "trapped" | "outgrown" | "guess" | "starved" | "hazard" | "forfeit";

interface Tunable {
  path: string[];
  value: number | boolean;
  is_whole: boolean;
  least: number;
  most: number;
}

interface Settings {
  snakes: string[];
  /** Those of them that are levels, the weakest first. */
  levels: string[];
  ladders: { name: string; seats: number }[];
  nodes: number;
  tunables: Tunable[];
  /** The server was started with weights that are not the defaults. */
  has_own_weights: boolean;
  /** By preset, the weights and tables that hardly move it. */
  idle: Record<string, string[]>;
}

/** Which brain to ask. It is a query as it stands. */
type Brain = { snake: string; weights: string; nodes: string };

interface GameFile {
  name: string;
  modified: number;
  outcome: Outcome | null;
  playing: boolean;
  /** Null where the file does not open, or is too large to read for a list. */
  summary: Partial<Summary> | null;
  /** In a match's folder, the game from the seat of each snake. */
  seats?: Summary[];
  /** Why it does not open. */
  error?: string | null;
  /** What opens it, where the server does not list it. */
  place?: Record<string, string | undefined>;
  /** Of a game in progress on the page. */
  script?: Script;
  /** It was played on the page with changed weights. */
  isAltered?: boolean;
}

interface Summary {
  /** Its id, where its file has other games too. */
  game: string | null;
  outcome: Outcome;
  you: string;
  letter: string;
  /** The file does not say whose game it is. */
  seat_is_guess: boolean;
  rivals: string[];
  /** Those of them that finished ahead. */
  ahead: string[];
  outlasted: number | null;
  /** The rival that it ran into. */
  by: string | null;
  ladder: string;
  date: string | null;
  version: string | null;
  place: number | null;
  why: Why | null;
  cause: string | null;
  inferred: boolean;
  /** Replies that were late, or failed, shortly before its death. */
  late: number;
  failed: number;
  turns: number;
  warnings: string[];
}

interface Pattern {
  summary: string;
  file: string;
  game: string;
  turn: number | null;
}

interface MatchReport {
  /** That of its folder. */
  name: string;
  running: boolean;
  report: { ladder: string | null; games: number; standings: Standing[] };
}

interface Standing {
  name: string;
  games: number;
  wins: number;
  draws: number;
  forfeits: number;
  errors: number;
  late: number;
  outlasted: number | null;
  rating: number | null;
  rating_interval: [number, number] | null;
  head_to_head: { ahead: number; level: number; behind: number }[];
}

interface Puzzle {
  theme: string;
  advice: string;
  point: string;
  /** In the text notation. */
  board: string;
  accept: Direction[];
  /** Null for a basic one. */
  level: number | null;
  food_comes: boolean;
}

interface Timeline {
  game: { id: string; ruleset: { settings: { hazardDamagePerTurn: number } } };
  width: number;
  height: number;
  wrapped: boolean;
  ladder: string;
  you: number | null;
  players: Player[];
  results: {
    outcome: Outcome;
    place: number | null;
    late_turns: number[];
    failed_turns: number[];
    version: string | null;
  }[];
  /** The moves that a test accepts, if the file is one. */
  accept: Direction[];
  warnings: string[];
  turns: Moment[];
}

interface Player {
  id: string;
  name: string;
  letter: string;
  color: string;
  death: (Omit<Death, "player" | "cells"> & { turn: number }) | null;
}

/** A position, in the game or off it. */
interface Moment {
  turn: number;
  food: number[];
  hazards: [cell: number, stack: number][];
  snakes: Snake[];
  answer?: { move: Direction; depth: number; ms: number; beliefs?: object } | null;
  /** Those who died on the way here. */
  deaths?: Death[];
  over?: boolean;
  /** The file lacks this turn, and tells only of its deaths. */
  isMissing?: boolean;
}

/** A position that the server reached by playing a turn. */
interface Step extends Moment {
  /** That led here, by player. */
  moves: (Direction | null)[];
  deaths: Death[];
  over: boolean;
}

interface Snake {
  player: number;
  health: number;
  length: number;
  cells: number[];
  played?: Direction | null;
}

interface Death {
  player: number;
  cause: string | null;
  by: number | null;
  move: Direction | null;
  /** The file lacks that move, so it is the likeliest. */
  inferred?: boolean;
  /** Its body before that move. */
  cells: number[];
}

interface Thought {
  x: number;
  y: number;
  color: string;
  r: number;
  priority: string;
}

interface Analysis {
  move: Direction;
  board: string;
  thoughts: Thought[];
  scores: Record<string, Scores>;
  totals: Scores;
  notes: Record<string, string>;
  search?: { depth: number };
  sentence: string;
  /** Of all the game's rivals, as everywhere on the page. */
  shares: ByMove<number | null>;
  reasons: ByMove<Record<string, number> | null>;
  territory: { x: number; y: number }[][];
  /** Each move's expected line, played out. */
  steps: ByMove<Step[]>;
}

interface Loss {
  summary: string;
  rescue: { turn: number } | null;
}

interface TurningPoint {
  turn: number;
  played: Direction;
  /** The better one, if there was one. */
  move: Direction | null;
  before: number;
  after: number;
  kind: "mistake" | "guess" | "horizon" | "food" | "late";
}

interface Review {
  turns: { turn: number; share: number | null }[];
  /** The brain on show is the one that judges. */
  is_judge: boolean;
  same_brain: boolean | null;
  loss: Loss | null;
  turning_points: TurningPoint[];
}

/** A game that is played on the page. The server keeps nothing: the seed and moves say it all. */
interface Script {
  ladder: string;
  seed: number;
  /** A preset for each seat, or null for the person. */
  seats: (string | null)[];
  moves: (Direction | null)[][];
}

/** What fills the page: the list of games, a review, a game in play or a puzzle. */
interface View {
  /** By `data-action`. Each is given the data of the element that was clicked. */
  actions: Record<string, ((data: DOMStringMap, event: MouseEvent) => void) | undefined>;
  /** By `KeyboardEvent.key`, in lower case and after "shift+" where that is held. */
  keys: Record<string, (() => void) | undefined>;
  /** The server answers again, or the brain was changed. */
  refresh(): void;
  close(): void;
}
