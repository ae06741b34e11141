//! From a position to each snake's [`Terms`]. Our snake is in seat 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::terms::{TERMS, Terms};
use crate::board::{Board, Cell, CellSet};
use crate::rules;
use crate::terrain::{Claim, Spread, claims};

/// The parts of a measurement that are the same throughout a search.
pub(super) struct Surveyor<const WORDS: usize> {
    spread: Spread<WORDS>,
    horizon: u32,
    /// The cells of one colour of a chessboard.
    black: CellSet<WORDS>,
    /// The hazard-free cells that the next shrink of a royale may take.
    rim: CellSet<WORDS>,
    /// By cell.
    places: Vec<Place>,
    /// One cell, as a share of the board.
    cell_share: f32,
}

#[derive(Clone, Copy)]
struct Place {
    /// The health that it takes to get from here to a cell with no hazard.
    escape: f32,
    off_centre: f32,
}

impl<const WORDS: usize> Surveyor<WORDS> {
    pub fn new(board: &Board<WORDS>, horizon: u32) -> Self {
        let (grid, spread) = (&board.grid, Spread::new(board));
        let safe = spread.passable - harmful(board);
        let [up, down, left, right] = spread.steps(safe);
        let (mut x_sum, mut y_sum) = (0, 0);
        for (x, y) in safe.iter().map(|cell| grid.xy(cell)) {
            (x_sum, y_sum) = (x_sum + x, y_sum + y);
        }
        let middle = [x_sum, y_sum].map(|sum| sum as f32 / safe.len().max(1) as f32);
        let corner = if grid.is_wrapped() {
            f32::INFINITY
        } else {
            (grid.width() + grid.height()) as f32 / 2.0
        };
        let place = |(cell, escape): (Cell, i32)| {
            let (x, y) = grid.xy(cell);
            let off_centre = ((x as f32 - middle[0]).abs() + (y as f32 - middle[1]).abs()) / corner;
            Place { escape: escape as f32, off_centre }
        };
        Self {
            horizon,
            black: grid
                .cells()
                .filter(|&cell| matches!(grid.xy(cell), (x, y) if (x + y) % 2 == 0))
                .collect(),
            rim: (safe - (up & down & left & right)).only_if(board.mode.royale),
            places: grid.cells().zip(escape_costs(board, safe)).map(place).collect(),
            cell_share: 1.0 / grid.area() as f32,
            spread,
        }
    }

    /// Measures us and up to three rivals, the longest first. Returns how many snakes that is.
    #[inline(always)]
    pub fn measure(&self, board: &Board<WORDS>, measures: &mut [[f32; TERMS]; 4]) -> usize {
        let (mut seats, mut count) = ([0; 4], 0);
        for (seat, _) in board.living().take(4) {
            seats[count & 3] = seat;
            count += 1;
        }
        let [a, b, c, d] = seats;
        match count {
            // Alone, we race ourselves, and only our own half of the result is used.
            ..=2 => self.measure_seats(board, [a, b], measures),
            3 => self.measure_seats(board, [a, b, c], measures),
            _ => self.measure_seats(board, [a, b, c, d], measures),
        }
        count
    }

    #[inline(always)]
    fn measure_seats<const SNAKES: usize>(
        &self,
        board: &Board<WORDS>,
        mut seats: [usize; SNAKES],
        measures: &mut [[f32; TERMS]; 4],
    ) {
        let length = |seat: usize| board.snakes[seat].length();
        for sorted in 1..SNAKES {
            for at in (0..sorted).rev() {
                let (a, b) = (seats[at], seats[at + 1]);
                (seats[at], seats[at + 1]) = if length(b) > length(a) { (b, a) } else { (a, b) };
            }
        }
        let claims = claims(board, &self.spread, seats, self.horizon);
        let occupied = board.occupied();
        let dead_ends = self.dead_ends(board, occupied);
        let hazards = harmful(board);
        let shrink = shrink_nearness(board);
        let us = &board.snakes[0];
        let mut rivals = 0;
        for rank in 0..SNAKES {
            let (snake, Claim { cells, near, food_moves }) =
                (&board.snakes[seats[rank]], claims[rank]);
            let mut others = CellSet::EMPTY;
            for (other, claim) in claims.iter().enumerate() {
                others |= claim.cells.only_if(other != rank);
            }
            let count = |cells: CellSet<WORDS>| cells.len() as i32 as f32;
            let (all, empty) = (count(cells), cells - occupied);
            let (size, health) = (snake.length() as i32 as f32, snake.health() as f32);
            let lead = size - length(seats[usize::from(rank == 0)]) as i32 as f32;
            let place = self.places[snake.head().index()];
            // Food that is not in sight is priced as a long walk, since more will appear.
            let to_food = if food_moves == 0 { 15.0 } else { food_moves as f32 };
            let is_us = seats[rank] == 0;
            let distance =
                board.grid.distance(us.head(), if is_us { us.tail() } else { snake.head() });
            let close = 3.0 / (2.0 + distance as i32 as f32);
            let terms = Terms {
                territory: count(empty) * 2.0 * self.cell_share,
                tails: (all - count(empty)) * 4.0 * self.cell_share,
                room: (all * self.cell_share).sqrt(),
                mobility: near as f32 / 20.0,
                cramped: positive(1.0 - all / size),
                wasted: (2.0 * count(empty & self.black) - count(empty)).abs() / 8.0,
                dead_ends: count(empty & dead_ends) / 4.0,
                food: (cells & board.food).len().min(6) as i32 as f32 / 4.0,
                food_near: f32::from(food_moves > 0) * 4.0 / (3.0 + to_food),
                health: health / 100.0,
                hunger: 5.0 / (5.0 + positive(health - to_food - place.escape)),
                length: size * 4.0 * self.cell_share,
                lead: lead / (1.5 + lead.abs()),
                hazards: (count(cells & hazards) + count(cells & self.rim) * shrink / 4.0)
                    * 2.0
                    * self.cell_share,
                escape: place.escape / 50.0,
                off_centre: place.off_centre,
                close,
                threat: if is_us {
                    shrink
                } else {
                    close * (snake.length() as i32 - us.length() as i32).signum() as f32
                },
                even: f32::from((if is_us { us.length() } else { distance }) % 2 == 0),
                apart: f32::from((self.spread.around(empty) & (others - occupied)).is_empty()),
            };
            rivals += usize::from(!is_us);
            measures[if is_us { 0 } else { rivals & 3 }] = terms.to_array();
        }
    }

    /// The cells with at most one neighbour that is empty or a head.
    #[inline(always)]
    fn dead_ends(&self, board: &Board<WORDS>, occupied: CellSet<WORDS>) -> CellSet<WORDS> {
        let mut open = self.spread.passable - occupied;
        for (_, snake) in board.living() {
            open.insert(snake.head());
        }
        let [up, down, left, right] = self.spread.steps(open);
        open - ((up & down) | (left & right) | ((up | down) & (left | right)))
    }
}

#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
fn harmful<const WORDS: usize>(board: &Board<WORDS>) -> CellSet<WORDS> {
    board.hazards.cells().only_if(board.mode.hazard_damage > 0)
}

/// 0 just after a royale has shrunk, rising to 1 as it is about to again.
#[inline(always)]
fn shrink_nearness<const WORDS: usize>(board: &Board<WORDS>) -> f32 {
    let every = board.mode.shrink_every;
    if board.mode.royale && every > 0 { (board.turn % every) as f32 / every as f32 } else { 0.0 }
}

/// For each cell, the health that hazards take on the cheapest way to a `safe` one, up to 100.
fn escape_costs<const WORDS: usize>(board: &Board<WORDS>, safe: CellSet<WORDS>) -> Vec<i32> {
    let mut costs: Vec<i32> =
        board.grid.cells().map(|cell| if safe.contains(cell) { 0 } else { 100 }).collect();
    let mut queue = BinaryHeap::new();
    if safe.len() < board.grid.area() {
        queue.extend(safe.iter().map(|cell| Reverse((0, cell))));
    }
    while let Some(Reverse((cost, cell))) = queue.pop() {
        let onward = cost + rules::step_cost(board, cell).max(1);
        for (_, from) in board.grid.neighbours(cell) {
            if onward < costs[from.index()] {
                costs[from.index()] = onward;
                queue.push(Reverse((onward, from)));
            }
        }
    }
    costs
}
