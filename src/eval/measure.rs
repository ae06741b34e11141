//! From a position to each snake's [`Terms`]. Our snake is in seat 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u64x4};

use super::terms::{TERMS, Terms};
use crate::board::{Board, Cell, CellSet};
use crate::rules;
use crate::terrain::{Lanes, Spread, claims};

/// The parts of a measurement that are the same throughout a search.
pub(super) struct Measurer<const WORDS: usize> {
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

impl<const WORDS: usize> Measurer<WORDS> {
    pub fn new(board: &Board<WORDS>, horizon: u32) -> Self {
        let (grid, spread) = (&board.grid, Spread::new(board));
        let safe = spread.passable - harmful(board);
        let on_rim = |&cell: &Cell| {
            grid.neighbours(cell).filter(|&(_, next)| safe.contains(next)).count() < 4
        };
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
            rim: safe.only_if(board.mode.royale).iter().filter(on_rim).collect(),
            places: grid.cells().zip(escape_costs(board, safe)).map(place).collect(),
            cell_share: 1.0 / grid.area() as f32,
            spread,
        }
    }

    /// Measures us and up to three rivals.
    #[inline(always)]
    pub fn measure<S: Simd>(&self, simd: S, board: &Board<WORDS>) -> Measures<S, WORDS> {
        let us = &board.snakes[0];
        let Facts {
            count,
            length,
            health,
            escape,
            off_centre,
            distance,
            even,
            longest_other,
            order,
        } = self.facts(board);
        let [length, health, escape, off_centre, distance, even, longest_other] = [
            length.simd_into(simd),
            health.simd_into(simd),
            escape.simd_into(simd),
            off_centre.simd_into(simd),
            distance.simd_into(simd),
            even.simd_into(simd),
            f32x4::simd_from(simd, longest_other),
        ];
        let claims = claims(simd, board, &self.spread, self.horizon);
        let (cells, occupied) = (claims.cells, board.occupied());
        let empty = cells - Lanes::splat(simd, &occupied);
        let others = empty.of_partner::<1>() | empty.of_partner::<2>() | empty.of_partner::<3>();
        let (all, territory) = (float(cells.len()), float(empty.len()));
        let (zero, one) = (f32x4::splat(simd, 0.0), f32x4::splat(simd, 1.0));
        let food = count_among(cells, simd, &board.food);
        // Food that is not in sight is priced as a long walk, since more will appear.
        let to_food = food.simd_gt(0.0).select(float(claims.food_moves), one * 15.0);
        let (lead, close) = (length - longest_other, one * 3.0 / (distance + 2.0));
        let shrink = shrink_nearness(board);
        let hazards = count_among(cells, simd, &harmful(board))
            + count_among(cells, simd, &self.rim) * (shrink / 4.0);
        let threat = close * (length - us.length() as i32 as f32).max(-1.0).min(1.0);
        let terms = Terms {
            territory: territory * (2.0 * self.cell_share),
            tails: (all - territory) * (4.0 * self.cell_share),
            room: (all * self.cell_share).sqrt(),
            mobility: float(claims.near) * 0.05,
            cramped: (one - all / length).max(zero),
            wasted: (count_among(empty, simd, &self.black) * 2.0 - territory).abs() * 0.125,
            dead_ends: float((empty & self.dead_ends(simd, board, occupied)).len()) * 0.25,
            food: food.min(6.0) * 0.25,
            food_near: food.min(one) * 4.0 / (to_food + 3.0),
            health: health * 0.01,
            hunger: one * 5.0 / ((health - to_food - escape).max(zero) + 5.0),
            length: length * (4.0 * self.cell_share),
            lead: lead / (lead.abs() + 1.5),
            hazards: hazards * (2.0 * self.cell_share),
            escape: escape * 0.02,
            off_centre,
            close,
            threat: threat + f32x4::simd_from(simd, [1.0, 0.0, 0.0, 0.0]) * shrink,
            even,
            apart: (one - float((self.spread.around(empty) & others).len())).max(zero),
        };
        Measures { cells, terms: terms.into_array(), snakes: count, order }
    }

    #[inline(always)]
    fn facts(&self, board: &Board<WORDS>) -> Facts {
        let us = &board.snakes[0];
        let mut facts = Facts { length: [1.0; 4], ..Facts::default() };
        let mut lengths = [0; 4];
        for (lane, (_, snake)) in board.living().take(4).enumerate() {
            let place = self.places[snake.head().index()];
            let distance =
                board.grid.distance(us.head(), if lane == 0 { us.tail() } else { snake.head() });
            lengths[lane] = snake.length() as i32;
            facts.length[lane] = lengths[lane] as f32;
            facts.health[lane] = snake.health() as f32;
            (facts.escape[lane], facts.off_centre[lane]) = (place.escape, place.off_centre);
            facts.distance[lane] = distance as i32 as f32;
            facts.even[lane] = f32::from((if lane == 0 { us.length() } else { distance }) % 2 == 0);
            facts.count += 1;
        }
        let [a, b, c, d] = lengths;
        facts.longest_other = [b.max(c).max(d), a.max(c).max(d), a.max(b).max(d), a.max(b).max(c)]
            .map(|it| it as f32);
        let ranks = [
            u8::from(c > b) + u8::from(d > b),
            u8::from(b >= c) + u8::from(d > c),
            u8::from(b >= d) + u8::from(c >= d),
        ];
        for (rival, rank) in ranks.into_iter().enumerate() {
            facts.order[usize::from(rank + 1) & 3] = rival + 1;
        }
        facts
    }

    /// The cells with at most one neighbour that is empty or a head.
    #[inline(always)]
    fn dead_ends<S: Simd>(
        &self,
        simd: S,
        board: &Board<WORDS>,
        occupied: CellSet<WORDS>,
    ) -> Lanes<S, WORDS> {
        let mut open = self.spread.passable - occupied;
        for (_, snake) in board.living() {
            open.insert(snake.head());
        }
        let open = Lanes::splat(simd, &open);
        let [up, down, left, right] = self.spread.steps(open);
        open - ((up & down) | (left & right) | ((up | down) & (left | right)))
    }
}

/// The terms of up to four snakes, a lane each, ours first.
pub(super) struct Measures<S: Simd, const WORDS: usize> {
    pub cells: Lanes<S, WORDS>,
    pub terms: [f32x4<S>; TERMS],
    pub snakes: usize,
    /// The lanes in the order of a network's inputs: ours, then the rivals' from the longest.
    order: [usize; 4],
}

impl<S: Simd, const WORDS: usize> Measures<S, WORDS> {
    /// One input of a network.
    #[inline(always)]
    pub fn get(&self, snake: usize, term: usize) -> f32 {
        self.terms[term][self.order[snake & 3] & 3]
    }

    /// All the inputs of one snake.
    #[inline(always)]
    pub fn of(&self, snake: usize) -> [f32; TERMS] {
        std::array::from_fn(|term| self.get(snake, term))
    }
}

/// What is read straight off each snake, by lane.
#[derive(Default)]
struct Facts {
    count: usize,
    length: [f32; 4],
    longest_other: [f32; 4],
    health: [f32; 4],
    escape: [f32; 4],
    off_centre: [f32; 4],
    /// From our head to a rival's, or to our own tail.
    distance: [f32; 4],
    even: [f32; 4],
    order: [usize; 4],
}

#[inline(always)]
fn float<S: Simd>(counts: u64x4<S>) -> f32x4<S> {
    let (low, high) = counts.split();
    low.narrow(high).cast_signed().to_float()
}

#[inline(always)]
fn count_among<S: Simd, const WORDS: usize>(
    cells: Lanes<S, WORDS>,
    simd: S,
    among: &CellSet<WORDS>,
) -> f32x4<S> {
    float((cells & Lanes::splat(simd, among)).len())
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
