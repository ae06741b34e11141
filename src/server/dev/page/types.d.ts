// The JSON of the dev routes, for tsc. A cell is y * width + x, and a player is a place in `players`.

type Direction = "up" | "down" | "left" | "right";
type ByMove<T> = Record<Direction, T>;
/** Points, or words such as "loss in 4". */
type Scores = ByMove<number | string>;
type Outcome = "won" | "drawn" | "lost" | "ended" | "unfinished";
type Weight = number | boolean | string | unknown[];
interface WeightTable {
  [key: string]: Weight | WeightTable;
}

interface Settings {
  snakes: string[];
  ladders: { name: string; seats: number }[];
  nodes: number;
  weights: WeightTable;
}

/** Which brain to ask. It is a query as it stands. */
type Brain = { snake: string; weights: string; nodes: string };

interface GameFile {
  name: string;
  modified: number;
  outcome: Outcome | null;
  playing: boolean;
  /** Null where the file does not open, or is too large to read for a list. */
  summary: {
    you: string;
    rivals: string[];
    ladder: string;
    place: number | null;
    cause: string | null;
    /** Late replies shortly before its death. */
    late: number;
    turns: number;
  } | null;
}

interface Timeline {
  game: { id: string; ruleset: { settings: { hazardDamagePerTurn: number } } };
  width: number;
  height: number;
  wrapped: boolean;
  ladder: string;
  you: number | null;
  players: Player[];
  results: { outcome: Outcome; place: number | null; late_turns: number[] }[];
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
  death: { turn: number; cause: string | null; by: number | null; move: Direction | null } | null;
}

/** A position, in the game or off it. */
interface Moment {
  turn: number;
  food: number[];
  hazards: [cell: number, stack: number][];
  snakes: Snake[];
  answer?: { move: Direction; depth: number; ms: number } | null;
  /** Those who died on the way here. */
  deaths?: Death[];
  over?: boolean;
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
  chances: ByMove<number | null>;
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
  kind: "mistake" | "guess" | "food" | "late";
}

interface Review {
  turns: { turn: number; chance: number | null }[];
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

/** What fills the page: the list of games, a review or a game in play. */
interface View {
  /** By `data-action`. Each is given the data of the element that was clicked. */
  actions: Record<string, ((data: DOMStringMap, event: MouseEvent) => void) | undefined>;
  /** By `KeyboardEvent.key`, in lower case and after "shift+" where that is held. */
  keys: Record<string, (() => void) | undefined>;
  /** The server answers again, or the brain was changed. */
  refresh(): void;
  close(): void;
}
