// The JSON of the dev routes, for tsc. A cell is y * width + x.

type Direction = "up" | "down" | "left" | "right";
type Scores = Record<Direction, number | string>;
type Weight = number | boolean | string[];
interface WeightTable {
  [key: string]: Weight | WeightTable;
}

interface Settings {
  snakes: string[];
  weights: WeightTable;
}

interface GameFile {
  name: string;
  modified: number;
  outcome: string | null;
}

interface Timeline {
  game: { id: string; map: string; ruleset: { name: string } };
  width: number;
  height: number;
  you: number | null;
  players: Player[];
  warnings: string[];
  turns: Moment[];
}

interface Player {
  name: string;
  letter: string;
  color: string;
  death: { turn: number; cause: string | null } | null;
}

interface Moment {
  turn: number;
  food: number[];
  hazards: [cell: number, stack: number][];
  snakes: Stance[];
  answer: { move: Direction; depth: number; ms: number } | null;
}

interface Stance {
  player: number;
  health: number;
  length: number;
  cells: number[];
  played: Direction | null;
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
  chance: number | null;
  board: string;
  thoughts: Thought[];
  scores: Record<string, Scores>;
  totals: Scores;
  notes: Record<string, string>;
  search?: { line: (Direction | null)[][] };
}

interface Loss {
  summary: string;
  rescue: { turn: number } | null;
}

interface Review {
  turns: Analysis[];
  loss: Loss | null;
}
