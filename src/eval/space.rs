//! The shape of each snake's space: how wide it is, how long it lasts, and what it may inherit.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u64x4};

use super::measure::{Measurer, float};
use crate::board::{Board, CellSet, Snake};
use crate::terrain::{Lanes, inherited};

/// A snake's cells outlast the bodies around them for sure if they do so by this many moves.
const AMPLE_SLACK: usize = 10;
/// With this many cells, a snake has time to find a way out.
const AMPLE_CELLS: usize = 36;

/// Counts of cells or moves, a lane for each snake.
pub(super) struct Space<S: Simd, const WORDS: usize> {
    pub dead_ends: f32x4<S>,
    pub cuts: f32x4<S>,
    pub links: f32x4<S>,
    pub border: f32x4<S>,
    pub walk: f32x4<S>,
    pub inherited: f32x4<S>,
    /// -1 to 1.
    pub exit: f32x4<S>,
    /// In a constrictor crowd, the body of the snake with the shortest walk.
    pub doomed: CellSet<WORDS>,
}

impl<const WORDS: usize> Measurer<WORDS> {
    /// `cells` are those that each of `snakes` gets to first, and `empty` those with no body.
    #[inline(always)]
    pub(super) fn space<S: Simd>(
        &self,
        simd: S,
        board: &Board<WORDS>,
        snakes: &[&Snake<WORDS>],
        (cells, empty): (Lanes<S, WORDS>, Lanes<S, WORDS>),
    ) -> Space<S, WORDS> {
        let mut open = self.spread.passable - board.occupied();
        for snake in snakes {
            open.insert(snake.head());
        }
        let open = Lanes::splat(simd, &open);
        // Each has the cells with an open neighbour on that side.
        let [south, north, east, west] = self.spread.steps(open);
        let through = (south & north) | (east & west) | ((south | north) & (east | west));
        let [_, _, south_east, south_west] = self.spread.steps(south);
        let [_, _, north_east, north_west] = self.spread.steps(north);
        // Going round a cell, a run of open cells starts at each of these. Two runs make a cut.
        let (a, b) = (north - (west & north_west), east - (north & north_east));
        let (c, d) = (south - (east & south_east), west - (south & south_west));
        let cuts = (a & b) | (c & d) | ((a | b) & (c | d));
        let [up, down, left, right] = self.spread.steps(empty);
        let others = empty.of_partner::<1>() | empty.of_partner::<2>() | empty.of_partner::<3>();
        let border = (((up | down) | (left | right)) & others).len();
        let (mut walk, mut gained, mut exit) = (cells.len(), u64x4::splat(simd, 0), [1.0; 4]);
        let mut first_to_go = CellSet::EMPTY;
        if let Some(chambers) = &self.chambers {
            let (mut walks, mut doomed) = ([0; 4], 0);
            for (lane, snake) in snakes.iter().enumerate() {
                let (head, to_itself) = (snake.head(), border[lane] == 0);
                walks[lane] = chambers.longest_walk(head, empty.lane(lane), to_itself) as u64;
                doomed = if walks[lane] < walks[doomed] { lane } else { doomed };
            }
            walk = walks.simd_into(simd);
            if snakes.len() > 2 {
                first_to_go = *snakes[doomed].trunk();
                let freed = (open - others - empty).lane(doomed) | first_to_go;
                gained = inherited(&self.spread, cells, &freed, walk.simd_gt(walks[doomed]));
            }
        } else {
            let around = self.spread.around(cells);
            for (lane, exit) in exit.iter_mut().enumerate().take(snakes.len()) {
                if walk[lane] < AMPLE_CELLS as u64 {
                    *exit = self.slack(snakes, &around.lane(lane), walk[lane] as usize);
                }
            }
        }
        Space {
            dead_ends: float((empty - through).len()),
            cuts: float((empty & cuts).len()),
            links: float((empty & up).len() + (empty & left).len()),
            border: float(border),
            walk: float(walk),
            inherited: float(gained),
            exit: exit.simd_into(simd),
            doomed: first_to_go,
        }
    }

    /// How far so many `cells` outlast the first segment `around` them that the fill did not clear.
    #[inline(never)]
    fn slack(&self, snakes: &[&Snake<WORDS>], around: &CellSet<WORDS>, cells: usize) -> f32 {
        let longest = snakes.iter().map(|snake| snake.length()).max().unwrap_or(0);
        let mut first = longest.min(cells + AMPLE_SLACK);
        for snake in snakes {
            let is_around =
                |&turn: &usize| around.contains(snake.segment(snake.length() - 1 - turn));
            let turns = (self.horizon as usize).max(snake.stacked())..first.min(snake.length());
            first = turns.into_iter().find(is_around).unwrap_or(first);
        }
        ((cells as f32 - first as f32) / AMPLE_SLACK as f32).clamp(-1.0, 1.0)
    }
}
