//! A flood fill in which bodies clear as their tails move on.

use super::{Clearing, Deadlines};
use crate::board::{Board, Cell, CellSet};

/// The cells that a snake can get to after a move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Room {
    pub cells: CellSet,
    pub size: usize,
}

/// The room beyond a first move onto `start`.
///
/// A snake can put off entering a cell by one move for each cell that it has, and no longer. So a
/// body cell joins the room only if it clears before the room is used up.
pub(crate) fn room_after(board: &Board, clearing: &Clearing, start: Cell) -> Room {
    fill(board, clearing, start, None)
}

/// The part of [`room_after`] that takes no waiting, and that no rival can get to first.
pub(crate) fn sure_room_after(
    board: &Board,
    clearing: &Clearing,
    start: Cell,
    deadlines: &Deadlines,
) -> Room {
    fill(board, clearing, start, Some(deadlines))
}

fn fill(board: &Board, clearing: &Clearing, start: Cell, deadlines: Option<&Deadlines>) -> Room {
    if clearing.opens(start, None) > 1 {
        return Room::default();
    }
    let mut seen = CellSet::<{ crate::board::ANY_SIZE }>::single(start);
    let mut reached = Vec::with_capacity(board.grid.area());
    reached.push((start, 1));
    let mut shut = Vec::new();
    let mut meal = None;
    let mut next = 0;
    while let Some(&(cell, moves)) = reached.get(next) {
        next += 1;
        if meal.is_none() && board.food.contains(cell) {
            meal = Some(moves);
        }
        for (_, beside) in board.grid.neighbours(cell) {
            if !seen.contains(beside) && deadlines.is_none_or(|them| them.allow(beside, moves + 1))
            {
                seen.insert(beside);
                if clearing.opens(beside, meal) <= moves + 1 {
                    reached.push((beside, moves + 1));
                } else if deadlines.is_some() {
                    // A longer way round may come to it once it has cleared.
                    seen.remove(beside);
                } else {
                    shut.push(beside);
                }
            }
        }
        if next == reached.len() {
            shut.retain(|&cell| {
                let opens = clearing.opens(cell, meal);
                let clears = opens <= next + 1;
                reached.extend(clears.then_some((cell, opens)));
                !clears
            });
        }
    }
    shut.into_iter().for_each(|cell| seen.remove(cell));
    Room { cells: seen, size: reached.len() }
}
