//! Who gets to each cell first, with bodies clearing over time. This is most of a leaf's cost.

mod deadlines;
mod lanes;
mod race;
mod spread;

use fearless_simd::prelude::*;
use fearless_simd::{mask64x4, u64x4};

pub(crate) use deadlines::Deadlines;
pub(crate) use lanes::Lanes;
use lanes::bits_where;
use race::Race;
pub(crate) use spread::Spread;

use crate::board::{Board, CellSet};

/// Bodies clear for at most this many moves.
const MAX_HORIZON: usize = 32;
const NEAR: u64 = 3;
const MIDDLE: u64 = 7;
/// A cell that clears within so many moves does so soon.
const SOON: usize = 4;

/// What each of the first four living snakes gets to first, a lane each.
pub(crate) struct Claims<S: Simd, const WORDS: usize> {
    /// Its head included.
    pub cells: Lanes<S, WORDS>,
    /// How many of them are within three moves.
    pub near: u64x4<S>,
    /// Moves to the first food among them, if there is any.
    pub food_moves: u64x4<S>,
    /// How many of them are within seven moves.
    pub middle: u64x4<S>,
    /// Moves to its own tail's cell, if that is among them.
    pub tail_moves: u64x4<S>,
    /// The cells under bodies that clear within four moves, and the others that do within the horizon.
    pub clearing: [CellSet<WORDS>; 2],
}

/// Races from all heads at once (a Voronoi partition).
///
/// Bodies clear for `horizon` moves. A snake can wait for that one move for each cell that it holds.
/// A seat that `gives_way` loses a tie to an equal snake that does not.
#[inline(always)]
pub(crate) fn claims<S: Simd, const WORDS: usize>(
    simd: S,
    board: &Board<WORDS>,
    spread: &Spread<WORDS>,
    horizon: u32,
    gives_way: [bool; 4],
) -> Claims<S, WORDS> {
    let horizon = if board.mode.constrictor { 0 } else { MAX_HORIZON.min(horizon as usize) };
    let mut clearing = [CellSet::<WORDS>::EMPTY; MAX_HORIZON];
    let zero = u64x4::splat(simd, 0);
    let (mut heads, mut tails, mut ranks, mut snakes) = (!zero, !zero, zero, 0);
    for (seat, snake) in board.living() {
        let rank = 2 * snake.length() + usize::from(gives_way.get(seat) != Some(&true));
        let lane = u64x4::simd_from(simd, [0, 1, 2, 3]).simd_eq(snakes);
        heads = lane.select(u64x4::splat(simd, snake.head().index() as u64), heads);
        tails = lane.select(u64x4::splat(simd, snake.tail().index() as u64), tails);
        ranks = lane.select(u64x4::splat(simd, rank as u64), ranks);
        snakes += 1;
        for (turn, cleared) in
            clearing[..horizon.min(snake.length())].iter_mut().enumerate().skip(snake.stacked())
        {
            cleared.insert_in_memory(snake.segment(snake.length() - 1 - turn));
        }
    }
    let (food, tails) = (Lanes::splat(simd, &board.food), Lanes::singles(tails));
    let mut race = Race::new(simd, spread, &(spread.passable - board.occupied()), ranks, snakes);
    let mut claims = Claims {
        cells: Lanes::singles(heads),
        near: zero,
        food_moves: zero,
        middle: zero,
        tail_moves: zero,
        clearing: [CellSet::EMPTY; 2],
    };
    for (turn, &cleared) in clearing[..horizon].iter().enumerate() {
        match turn {
            ..SOON => claims.clearing[0] |= cleared,
            _ => claims.clearing[1] |= cleared,
        }
    }
    let (mut awake, mut counted_for) = (zero, 0);
    for moves in 1.. {
        if let Some(cleared) = clearing[..horizon].get(moves as usize - 1) {
            race.open(cleared);
        }
        // Counting is slow on most processors, and a count holds until the smallest is used up.
        if moves > counted_for || moves == NEAR + 1 {
            let held = claims.cells.len();
            awake = bits_where(held.cast_signed().simd_ge(moves as i64));
            let [a, b, c, d] = (held | !awake).to_array();
            counted_for = a.min(b).min(c.min(d));
            if moves == NEAR + 1 {
                claims.near = held;
            }
        }
        let won = race.advance(&claims.cells, awake);
        // A true mask is all bits, which is -1.
        claims.food_moves -= bits_where(claims.cells.misses(&food));
        claims.tail_moves -= bits_where(claims.cells.misses(&tails));
        claims.cells.extend(&won);
        if moves == MIDDLE {
            claims.middle = claims.cells.len();
        }
        if moves >= MIDDLE && moves >= horizon as u64 && won.is_empty().all_true() {
            break;
        }
    }
    claims
}

/// How many of the `freed` cells each of the `heirs` gets to first, racing on from its `cells`.
#[inline(always)]
pub(crate) fn inherited<S: Simd, const WORDS: usize>(
    spread: &Spread<WORDS>,
    mut cells: Lanes<S, WORDS>,
    freed: &CellSet<WORDS>,
    heirs: mask64x4<S>,
) -> u64x4<S> {
    let (heirs, before) = (bits_where(heirs), cells.len());
    let mut race = Race::new(heirs.simd, spread, freed, u64x4::splat(heirs.simd, 0), 4);
    loop {
        let won = race.advance(&cells, heirs);
        if won.is_empty().all_true() {
            return cells.len() - before;
        }
        cells.extend(&won);
    }
}

/// The living seats: ours, then the rivals from the nearest.
pub(crate) fn nearest_first(board: &Board, you: usize) -> Vec<usize> {
    let head = board.snakes[you].head();
    let mut seats: Vec<usize> = board.living().map(|(seat, _)| seat).collect();
    seats.sort_by_key(|&seat| (seat != you, board.grid.distance(head, board.snakes[seat].head())));
    seats
}
