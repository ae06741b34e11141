//! The moves that a snake has.

use arrayvec::ArrayVec;

use super::Moves;
use crate::board::{Board, CellSet, Direction, MAX_SNAKES, Snake};
use crate::rules;

/// We and our three nearest rivals choose among moves. Any others take their first open move.
pub(super) const CHOOSERS: usize = 4;

/// The moves worth trying for one snake. There is always at least one.
pub(super) type Options = ArrayVec<Direction, 4>;

/// The cells that are sure to kill on the next move. A snake that must starve blocks nobody.
#[inline(always)]
pub(super) fn solid<const WORDS: usize>(board: &Board<WORDS>) -> CellSet<WORDS> {
    let mut solid = CellSet::EMPTY;
    for (_, snake) in board.living() {
        let mut around = board.grid.neighbours(snake.head());
        if !may_starve(board, snake)
            || around.any(|(_, cell)| rules::health_after(board, snake.health(), cell) > 0)
        {
            solid |= rules::held_next_turn(snake);
        }
    }
    solid
}

/// A quick test that spares most snakes a look at each move's cost.
#[inline(always)]
pub(super) fn may_starve<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>) -> bool {
    snake.health() == 1 || !board.hazards.cells().is_empty()
}

/// The moves that do not kill `snake` at once among `solid` cells.
#[inline(always)]
pub(super) fn options<const WORDS: usize>(
    board: &Board<WORDS>,
    snake: &Snake<WORDS>,
    solid: &CellSet<WORDS>,
) -> Options {
    let (mut moves, mut count) = (Direction::ALL, 0);
    for direction in Direction::ALL {
        let to = board.grid.step(snake.head(), direction);
        moves[count & 3] = direction;
        count += usize::from(to.is_some_and(|to| rules::is_open(board, solid, snake.health(), to)));
    }
    if count == 0 {
        moves[0] = blocking_move(board, snake);
    }
    let mut options = Options::from(moves);
    options.truncate(count.max(1));
    options
}

/// A snake that must die does most harm by a collision, since it then still blocks.
#[cold]
pub(super) fn blocking_move<const WORDS: usize>(
    board: &Board<WORDS>,
    snake: &Snake<WORDS>,
) -> Direction {
    let mut around = board.grid.neighbours(snake.head());
    let collision = around.find(|&(_, cell)| rules::health_after(board, snake.health(), cell) > 0);
    collision.map_or(Direction::Up, |(direction, _)| direction)
}

/// A turn in which the snakes that do not choose have their moves.
#[inline(always)]
pub(super) fn bystanders_moves<const WORDS: usize>(board: &Board<WORDS>) -> Moves {
    let mut moves = [Direction::Up; MAX_SNAKES];
    if board.snakes.len() > CHOOSERS {
        let solid = solid(board);
        for (seat, snake) in board.living().filter(|&(seat, _)| seat >= CHOOSERS) {
            moves[seat] = options(board, snake, &solid)[0];
        }
    }
    moves
}
