//! How many moves a snake has left among cells that never clear, as in constrictor.
//!
//! A cut cell splits a region into chambers (biconnected components). A walk that passes one cannot
//! come back, so it fills one chain of chambers at best.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::board::{Cell, CellSet, Grid, mix_hash};

/// A walled-in snake with no more cells than this is solved exactly.
const MOST_SOLVED: usize = 20;
const CACHED: usize = 1 << 12;

/// Measures walks on one grid, and remembers them: a search meets the same regions again and again.
pub(crate) struct Chambers<const WORDS: usize> {
    grid: Grid,
    /// The cells of one colour of a chessboard. `None` where an odd wrapped side spoils the pattern.
    black: Option<CellSet<WORDS>>,
    /// The high bits of a hash, above the moves.
    cache: Vec<std::cell::Cell<u64>>,
}

/// What a depth-first search found below a cell.
#[derive(Clone, Copy)]
struct Branch {
    /// The earliest cell that it touches (Tarjan's lowpoint).
    earliest: u16,
    /// The cells of the chamber that is not yet closed: white, then black.
    cells: [u16; 2],
    /// The longest walk through the chambers that hang from it.
    beyond: u16,
}

impl<const WORDS: usize> Chambers<WORDS> {
    pub fn new(grid: &Grid, black: CellSet<WORDS>) -> Self {
        let alternates = !grid.is_wrapped() || (grid.width() | grid.height()).is_multiple_of(2);
        let cache = vec![std::cell::Cell::new(0); CACHED];
        Self { grid: grid.clone(), black: alternates.then_some(black), cache }
    }

    /// The longest walk from `head` within `region`. It is exact for a small region that the snake
    /// has `to_itself`, and otherwise an upper bound.
    #[inline(never)]
    pub fn longest_walk(&self, head: Cell, region: CellSet<WORDS>, to_itself: bool) -> usize {
        let exact = to_itself && region.len() <= MOST_SOLVED;
        let start = mix_hash(1, (head.index() << 1 | usize::from(exact)) as u64 | 1 << 32);
        let hash = region.words().iter().copied().fold(start, mix_hash);
        let slot = &self.cache[hash as usize % CACHED];
        if slot.get() >> 16 != hash >> 16 {
            let moves = if exact { self.solve(head, region) } else { self.bound(head, region) };
            slot.set(hash >> 16 << 16 | moves as u64);
        }
        slot.get() as u16 as usize
    }

    /// The cells of a long walk from `head` within a `region` that the snake has to itself. Each step
    /// keeps the most moves in prospect, so it is the longest where the region is small.
    pub fn walk(&self, mut head: Cell, mut region: CellSet<WORDS>) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let inside =
                |cell| self.grid.neighbours(cell).filter(|&(_, next)| region.contains(next));
            let prospect = |cell| self.longest_walk(cell, region - CellSet::single(cell), true);
            let steps = inside(head).map(|(_, cell)| cell);
            head = steps.max_by_key(|&cell| (prospect(cell), Reverse(inside(cell).count())))?;
            region.remove(head);
            Some(head)
        })
    }

    /// Branch and bound. It tries the cells with the fewest ways on first (Warnsdorff's rule).
    fn solve(&self, head: Cell, region: CellSet<WORDS>) -> usize {
        let inside = |cell: Cell| {
            self.grid.neighbours(cell).map(|(_, next)| next).filter(|&next| region.contains(next))
        };
        let mut steps: ArrayVec<Cell, 4> = inside(head).collect();
        steps.sort_by_key(|&cell| inside(cell).count());
        let (bound, mut best) = (self.longest_walk(head, region, false), 0);
        for cell in steps {
            let rest = region - CellSet::single(cell);
            if best < bound && self.longest_walk(cell, rest, false) >= best {
                best = best.max(1 + self.longest_walk(cell, rest, true));
            }
        }
        best
    }

    fn bound(&self, head: Cell, mut region: CellSet<WORDS>) -> usize {
        region.insert(head);
        self.visit(head, 1, &region, &mut [[0; 64]; WORDS]).beyond.into()
    }

    /// `depths` has 0 for a cell that is not yet visited.
    fn visit(
        &self,
        cell: Cell,
        depth: u16,
        region: &CellSet<WORDS>,
        depths: &mut [[u16; 64]; WORDS],
    ) -> Branch {
        depths.as_flattened_mut()[cell.index()] = depth;
        let colour = usize::from(self.black.is_some_and(|black| black.contains(cell)));
        let mut branch = Branch { earliest: depth, cells: [0; 2], beyond: 0 };
        branch.cells[colour] = 1;
        for (_, next) in self.grid.neighbours(cell).filter(|&(_, next)| region.contains(next)) {
            let seen = depths.as_flattened()[next.index()];
            if seen > 0 {
                branch.earliest = branch.earliest.min(seen);
                continue;
            }
            let Branch { earliest, cells, mut beyond } =
                self.visit(next, depth + 1, region, depths);
            if earliest < depth {
                branch.earliest = branch.earliest.min(earliest);
                branch.cells = [branch.cells[0] + cells[0], branch.cells[1] + cells[1]];
            } else if self.black.is_some() {
                // A walk alternates colours, and starts on the one that `cell` is not.
                beyond += (2 * cells[1 - colour]).min(2 * cells[colour] + 1);
            } else {
                beyond += cells[0];
            }
            branch.beyond = branch.beyond.max(beyond);
        }
        branch
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::testing::rng;

    fn chambers(grid: &Grid) -> Chambers<2> {
        Chambers::new(grid, grid.black_cells())
    }

    fn exhaustive(grid: &Grid, head: Cell, region: CellSet<2>) -> usize {
        let steps = grid.neighbours(head).filter(|&(_, cell)| region.contains(cell));
        let walk = |(_, cell)| 1 + exhaustive(grid, cell, region - CellSet::single(cell));
        steps.map(walk).max().unwrap_or(0)
    }

    #[test]
    fn a_snake_between_two_chambers_fills_only_the_larger() {
        let grid = Grid::new(6, 2, false).unwrap();
        let region = grid.cells().filter(|&cell| grid.xy(cell).0 != 2).collect();
        assert_eq!(chambers(&grid).longest_walk(grid.cell(2, 0).unwrap(), region, false), 6);
    }

    #[test]
    fn a_small_region_is_solved_exactly_and_the_bound_is_never_below_that() {
        for seed in 0..600 {
            let rng = &mut rng(seed);
            let grid = Grid::new(rng.random_range(3..=5), 4, seed % 3 == 0).unwrap();
            let head = Cell::from_index(rng.random_range(0..grid.area()));
            let region = grid.cells().filter(|&it| it != head && rng.random_bool(0.7)).collect();
            let (chambers, longest) = (chambers(&grid), exhaustive(&grid, head, region));
            assert_eq!(chambers.longest_walk(head, region, true), longest, "seed {seed}");
            assert!(chambers.longest_walk(head, region, false) >= longest, "seed {seed}");
        }
    }
}
