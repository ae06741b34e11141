//! The board of turn 0, laid out as the official engine does.

use std::fmt;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Spawner;
use super::spawn::scatter_food;
use crate::board::{Board, Cell, FULL_HEALTH, Grid, MAX_SIDE, MAX_SNAKES, Mode, Snake, TextBoard};

const START_LENGTH: usize = 3;

/// What kind of game to start.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub grid: Grid,
    pub mode: Mode,
    pub ruleset: String,
    pub map: String,
    /// A saved board to carry on from, with living snakes only.
    pub position: Option<Box<Board>>,
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, mode, ruleset, map, position } = self;
        let Mode { food_chance, minimum_food, hazard_damage, shrink_every, .. } = mode;
        write!(f, "{grid:?} {ruleset} on the map {map}, food {food_chance}% and {minimum_food}")?;
        write!(f, ", damage {hazard_damage}, shrink {shrink_every}")?;
        if mode.tournament {
            f.write_str(Self::AS_TOURNAMENT)?;
        }
        position.iter().try_for_each(|board| {
            let text = TextBoard::new(Board::clone(board), 0).to_string();
            write!(
                f,
                ", from turn {} of position {:08x}",
                board.turn,
                crc32fast::hash(text.as_bytes())
            )
        })
    }
}

/// Why a game cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// No board has that width and height.
    #[error("a board has 1 to {MAX_SIDE} cells a side, not {0}x{1}")]
    Size(usize, usize),
    /// No ruleset has that name.
    #[error("unknown ruleset {0:?}; the rulesets are {known}", known = Mode::RULESETS.join(", "))]
    Ruleset(String),
    /// We cannot generate that map.
    #[error("cannot generate the map {0:?}; the maps are {known}", known = Mode::MAPS.join(", "))]
    Map(String),
    /// That many snakes do not fit.
    #[error("no room for {0} snakes on this board (the most on any is {MAX_SNAKES})")]
    Crowded(usize),
    /// A saved position has another number of snakes.
    #[error("{seats} players for a position with {snakes} snakes")]
    Seats {
        /// Those that were asked for.
        seats: usize,
        /// Those of the position.
        snakes: usize,
    },
}

impl Setup {
    /// How its text, which stored results hold, says that only first place counts.
    pub const AS_TOURNAMENT: &str = ", as a tournament";

    pub fn new(width: usize, height: usize, ruleset: &str, map: &str) -> Result<Self, SetupError> {
        if !Mode::RULESETS.contains(&&*ruleset.replace('-', "_")) {
            return Err(SetupError::Ruleset(ruleset.into()));
        }
        if !Mode::MAPS.contains(&map) {
            return Err(SetupError::Map(map.into()));
        }
        let (mode, wrapped) = Mode::named(ruleset, map);
        let grid = Grid::new(width, height, wrapped).ok_or(SetupError::Size(width, height))?;
        Ok(Self { grid, mode, ruleset: ruleset.into(), map: map.into(), position: None })
    }

    /// A game that carries on from `board`. Of a map that we lack, the hazards stay as they are.
    pub fn from_position(board: Board, ruleset: &str, map: &str) -> Self {
        let (grid, mode, position) = (board.grid.clone(), board.mode, Some(Box::new(board)));
        Self { grid, mode, ruleset: ruleset.into(), map: map.into(), position }
    }

    /// Whether the seed still matters once the game has started.
    pub fn has_chance(&self) -> bool {
        self.mode.royale || (self.map != "empty" && self.mode.spawns_food())
    }

    /// The first board of a game of `snakes`, and what brings its food and hazards from then on.
    pub fn start(&self, snakes: usize, rng: &mut impl Rng) -> Result<(Board, Spawner), SetupError> {
        let board = match &self.position {
            Some(board) if board.snakes.len() == snakes => Board::clone(board),
            Some(board) => {
                return Err(SetupError::Seats { seats: snakes, snakes: board.snakes.len() });
            }
            None => self.first_board(snakes, rng)?,
        };
        let spawner = Spawner::new(&board, self.map == "empty");
        Ok((board, spawner))
    }

    fn first_board(&self, snakes: usize, rng: &mut impl Rng) -> Result<Board, SetupError> {
        let grid = &self.grid;
        let side = if grid.width() == grid.height() { grid.width() as i64 } else { 0 };
        let mut starts = match snakes {
            ..=8 if side >= 7 => corners_and_edges(side, rng),
            9..=16 if side >= 11 => quadrants(side, rng),
            _ => even_cells(grid, rng),
        };
        if starts.len() < snakes || snakes > MAX_SNAKES {
            return Err(SetupError::Crowded(snakes));
        }
        starts.truncate(snakes);
        let mut board = Board::empty(grid.clone(), self.mode);
        for cell in starts.into_iter().filter_map(|(x, y)| grid.cell(x, y)) {
            board.snakes.push(Snake::new(grid, &[cell], START_LENGTH, FULL_HEALTH));
        }
        if self.map != "empty" && !self.mode.constrictor {
            if side >= 7 {
                place_first_food(&mut board, rng);
            } else {
                scatter_food(&mut board, snakes, rng);
            }
        }
        Ok(board)
    }
}

fn corners_and_edges(side: i64, rng: &mut impl Rng) -> Vec<(i64, i64)> {
    let (near, middle, far) = (1, (side - 1) / 2, side - 2);
    let mut groups = [
        [(near, near), (near, far), (far, near), (far, far)],
        [(near, middle), (middle, near), (middle, far), (far, middle)],
    ];
    groups.iter_mut().for_each(|group| group.shuffle(rng));
    groups.shuffle(rng);
    groups.concat()
}

/// Four cells in each quarter of the board, dealt one quarter after another.
fn quadrants(side: i64, rng: &mut impl Rng) -> Vec<(i64, i64)> {
    let (outer, inner) = (1, side / 2 - 2);
    let flip = |at: i64, flipped: bool| if flipped { side - 1 - at } else { at };
    let mut quarters =
        [(false, false), (true, false), (false, true), (true, true)].map(|(fx, fy)| {
            let mut cells = [(outer, outer), (inner, outer), (outer, inner), (inner, inner)];
            cells.shuffle(rng);
            cells.map(|(x, y)| (flip(x, fx), flip(y, fy)))
        });
    quarters.rotate_left(rng.random_range(0..4));
    (0..16).map(|number| quarters[number % 4][number / 4]).collect()
}

/// Cells of one colour, so that any two heads can meet. The centre is kept for food.
fn even_cells(grid: &Grid, rng: &mut impl Rng) -> Vec<(i64, i64)> {
    let usable = |&(x, y): &(i64, i64)| (x + y) % 2 == 0 && (x, y) != centre(grid);
    let mut cells: Vec<_> = grid.cells().map(|cell| grid.xy(cell)).filter(usable).collect();
    cells.shuffle(rng);
    cells
}

fn centre(grid: &Grid) -> (i64, i64) {
    ((grid.width() as i64 - 1) / 2, (grid.height() as i64 - 1) / 2)
}

/// One food in the centre, and one diagonal to each head, further out and not in a corner.
fn place_first_food(board: &mut Board, rng: &mut impl Rng) {
    let grid = board.grid.clone();
    let (cx, cy) = centre(&grid);
    let last = grid.width() as i64 - 1;
    let outward = |food: i64, head: i64, centre: i64| (food - head) * (head - centre) > 0;
    if board.snakes.len() <= 4 || grid.width() >= 11 {
        for seat in 0..board.snakes.len() {
            let (hx, hy) = grid.xy(board.snakes[seat].head());
            let taken = board.food | board.occupied();
            let places: Vec<Cell> = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
                .into_iter()
                .map(|(dx, dy)| (hx + dx, hy + dy))
                .filter(|&(x, y)| outward(x, hx, cx) || outward(y, hy, cy))
                .filter(|&(x, y)| x % last != 0 || y % last != 0)
                .filter_map(|(x, y)| grid.cell(x, y).filter(|&cell| !taken.contains(cell)))
                .collect();
            places.choose(rng).into_iter().for_each(|&cell| board.food.insert(cell));
        }
    }
    grid.cell(cx, cy).into_iter().for_each(|cell| board.food.insert(cell));
}
