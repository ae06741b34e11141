//! Who gets to each cell first, with bodies clearing over time. This is most of a leaf's cost.

use crate::board::{Board, Cell, CellSet, FULL_HEALTH, Grid};
use crate::rules;

/// The masks that move a whole set of cells one step on a grid.
#[derive(Clone)]
pub(crate) struct Spread<const WORDS: usize> {
    /// Every cell but those whose hazards kill at any health.
    pub passable: CellSet<WORDS>,
    left_edge: CellSet<WORDS>,
    right_edge: CellSet<WORDS>,
    width: u32,
    /// On a wrapped grid, the index distance from the bottom row to the top row.
    wrap: Option<isize>,
}

impl<const WORDS: usize> Spread<WORDS> {
    pub fn new(board: &Board<WORDS>) -> Self {
        let grid: &Grid = &board.grid;
        let column = |x: usize| grid.cells().filter(|&cell| grid.xy(cell).0 == x as i64).collect();
        let survivable = |&cell: &Cell| rules::health_after(board, FULL_HEALTH, cell) > 0;
        Self {
            passable: grid.cells().filter(survivable).collect(),
            left_edge: column(0),
            right_edge: column(grid.width() - 1),
            width: grid.width() as u32,
            wrap: grid.is_wrapped().then_some((grid.area() - grid.width()) as isize),
        }
    }

    /// `cells` moved up, down, left and right. The sets may hold indices past the grid.
    #[inline(always)]
    pub fn steps(&self, cells: CellSet<WORDS>) -> [CellSet<WORDS>; 4] {
        let mut steps = [
            cells.raised(self.width),
            cells.lowered(self.width),
            (cells - self.left_edge).lowered(1),
            (cells - self.right_edge).raised(1),
        ];
        if let Some(rows) = self.wrap {
            let columns = self.width as isize - 1;
            steps[0] |= cells.shifted(-rows);
            steps[1] |= cells.shifted(rows);
            steps[2] |= (cells & self.left_edge).shifted(columns);
            steps[3] |= (cells & self.right_edge).shifted(-columns);
        }
        steps
    }

    /// The cells beside any of `cells`.
    #[inline(always)]
    pub fn around(&self, cells: CellSet<WORDS>) -> CellSet<WORDS> {
        let [up, down, left, right] = self.steps(cells);
        up | down | left | right
    }
}

/// What one snake gets to first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Claim<const WORDS: usize> {
    /// Its head included.
    pub cells: CellSet<WORDS>,
    /// How many of them are within [`NEAR`] moves.
    pub near: u32,
    /// Moves to the first food among them, or 0 where there is none.
    pub food_moves: u32,
}

const NEAR: u32 = 3;

/// Floods from the heads in `seats`, which are sorted from the longest snake to the shortest.
///
/// A cell reached on the same move goes to the longer snake, or to both of equal length. Bodies
/// clear for `horizon` moves. A snake can wait for that one move for each cell that it holds.
#[inline(always)]
pub(crate) fn claims<const WORDS: usize, const SNAKES: usize>(
    board: &Board<WORDS>,
    spread: &Spread<WORDS>,
    seats: [usize; SNAKES],
    horizon: u32,
) -> [Claim<WORDS>; SNAKES] {
    let mut claims = [Claim::default(); SNAKES];
    let mut snakes = [&board.snakes[seats[0]]; SNAKES];
    let mut shorter = [false; SNAKES];
    for index in 0..SNAKES {
        snakes[index] = &board.snakes[seats[index]];
        claims[index].cells = CellSet::single(snakes[index].head());
        shorter[index] = index > 0 && snakes[index].length() < snakes[index - 1].length();
    }
    let horizon = if board.mode.constrictor { 0 } else { horizon };
    let mut free = spread.passable - board.occupied();
    let mut moves = 0;
    loop {
        moves += 1;
        if moves <= horizon {
            for snake in snakes {
                let leaving = snake.length().wrapping_sub(moves as usize);
                free |= CellSet::single(snake.segment(leaving)).only_if(leaving < snake.span());
            }
        }
        let (mut taken, mut open) = (CellSet::EMPTY, free);
        for index in 0..SNAKES {
            let claim = &mut claims[index];
            open -= taken.only_if(shorter[index]);
            let held = claim.cells.len() as u32;
            let gained = (spread.around(claim.cells) & open).only_if(held >= moves);
            claim.food_moves += u32::from((claim.cells & board.food).is_empty());
            claim.cells |= gained;
            taken |= gained;
        }
        free -= taken;
        if moves <= NEAR {
            for claim in &mut claims {
                claim.near = claim.cells.len() as u32;
            }
        }
        if moves >= horizon && taken.is_empty() {
            break;
        }
    }
    for claim in &mut claims {
        claim.food_moves *= u32::from(!(claim.cells & board.food).is_empty());
    }
    claims
}

/// The cells that `you` gets to first, and those that one of its three nearest rivals does.
pub(crate) fn owners(board: &Board, you: usize, horizon: u32) -> (CellSet, CellSet) {
    let head = board.snakes[you].head();
    let mut seats: Vec<usize> = board.living().map(|(seat, _)| seat).collect();
    seats.sort_by_key(|&seat| (seat != you, board.grid.distance(head, board.snakes[seat].head())));
    // A seat that stands twice claims the same cells twice, which changes nothing.
    seats.resize(4, you);
    seats.sort_by_key(|&seat| std::cmp::Reverse(board.snakes[seat].length()));
    let seats = [seats[0], seats[1], seats[2], seats[3]];
    let (mut ours, mut theirs) = (CellSet::EMPTY, CellSet::EMPTY);
    for (seat, claim) in seats.into_iter().zip(claims(board, &Spread::new(board), seats, horizon)) {
        *(if seat == you { &mut ours } else { &mut theirs }) |= claim.cells;
    }
    (ours - theirs, theirs - ours)
}
