//! When each cell under a snake can be entered.

use crate::board::{Board, Cell, CellSet, FULL_HEALTH, Snake};
use crate::rules;

/// For one snake, the first of its moves that may land on each cell. The next move is number 1.
pub(crate) struct Clearing {
    opens: Vec<u16>,
    own: CellSet,
    padding: bool,
}

impl Clearing {
    pub const NEVER: usize = u16::MAX as usize;

    /// With `padding`, a snake that may eat before a cell clears holds that cell a turn longer.
    pub fn new(board: &Board, you: usize, padding: bool) -> Self {
        let mut opens = vec![0; board.grid.area()];
        for (seat, snake) in board.living() {
            let meal = (padding && seat != you).then(|| soonest_meal(board, snake)).flatten();
            for index in 0..snake.span() {
                let at = snake.length() - index;
                let held_for_good = board.mode.constrictor && at > 1;
                let at = if held_for_good { Self::NEVER } else { delayed(at, meal) };
                let cell = &mut opens[snake.segment(index).index()];
                *cell = (at as u16).max(*cell);
            }
        }
        for cell in board.hazards.cells().iter() {
            if rules::health_after(board, FULL_HEALTH, cell) == 0 {
                opens[cell.index()] = Self::NEVER as u16;
            }
        }
        Self { opens, own: board.snakes[you].cells(), padding }
    }

    /// The first move that may land on `cell`, if we first eat on move `meal`. 0 for a free cell.
    pub fn opens(&self, cell: Cell, meal: Option<usize>) -> usize {
        let at = self.opens[cell.index()].into();
        if self.padding && self.own.contains(cell) { delayed(at, meal) } else { at }
    }
}

fn soonest_meal(board: &Board, snake: &Snake) -> Option<usize> {
    board.food.iter().map(|food| board.grid.distance(snake.head(), food)).min()
}

/// The tail moves on the turn of a meal and rests on the next.
fn delayed(opens: usize, meal: Option<usize>) -> usize {
    (opens + usize::from(meal.is_some_and(|meal| meal < opens))).min(Clearing::NEVER)
}
