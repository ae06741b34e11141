//! The shortest way round to a snake's own tail.

use super::Clearing;
use crate::board::{Board, Cell};

/// A way for `you`, from a first move onto `start`, over free cells and onto the cell where its
/// tail is now. Every meal on the way is counted, so the tail has left by then, and the way and
/// the body make a loop that the snake can follow for as long as its health lasts.
pub(crate) fn way_to_tail(
    board: &Board,
    clearing: &Clearing,
    you: usize,
    start: Cell,
) -> Option<Vec<Cell>> {
    let snake = &board.snakes[you];
    let (tail, rests) = (snake.tail(), snake.stacked());
    if board.mode.constrictor || clearing.opens(start, None) > 1 {
        return None;
    }
    if start == tail {
        return (snake.span() > 2).then(|| vec![tail]);
    }
    // The tail moves on only after a move without a meal.
    let fasts_on = |cell: Cell| usize::from(!board.food.contains(cell));
    let mut came_from = vec![None; board.grid.area()];
    let mut reached = vec![(start, fasts_on(start))];
    let mut next = 0;
    while let Some(&(cell, fasts)) = reached.get(next) {
        next += 1;
        for (_, beside) in board.grid.neighbours(cell) {
            if beside == tail && fasts >= rests {
                let back = std::iter::successors(Some(cell), |cell| came_from[cell.index()]);
                let mut way: Vec<Cell> = std::iter::once(tail).chain(back).collect();
                way.reverse();
                return Some(way);
            }
            let unseen = beside != start && came_from[beside.index()].is_none();
            if unseen && clearing.opens(beside, None) == 0 {
                came_from[beside.index()] = Some(cell);
                reached.push((beside, fasts + fasts_on(beside)));
            }
        }
    }
    None
}
