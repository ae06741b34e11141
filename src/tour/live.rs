//! Following a classic player's route in Battlesnake, which has hunger, hazards and rivals.

use super::safe;
use crate::board::{Board, Cell};
use crate::rules;
use crate::terrain::{Clearing, room_after, way_to_tail};

/// The first cell of `route` where that is sound. Otherwise the snake leaves the route: for food
/// if it is hungry, and for the most open move if the way is shut.
pub(super) fn next_cell(board: &Board, you: usize, route: &[Cell]) -> Option<Cell> {
    let clearing = Clearing::new(board, you, true);
    if can_walk(board, &clearing, you, route) && safe::keeps_tail(board, you, route) {
        return route.first().copied();
    }
    let meal =
        safe::meal(board, &clearing, you).or_else(|| safe::risky_meal(board, &clearing, you));
    if let Some(meal) = meal.filter(|meal| !safe::can_wait(board, you, meal)) {
        return meal.first().copied();
    }
    let keeps_tail = |cell: Cell| way_to_tail(board, &clearing, you, cell).is_some();
    rules::open_moves(board, &board.snakes[you])
        .map(|(_, cell)| cell)
        .filter(|&cell| keeps_tail(cell))
        .max_by_key(|cell| (route.first() == Some(cell), room_after(board, &clearing, *cell).size))
        .or_else(|| safe::bide(board, &clearing, you))
}

/// Whether there is a route, each of its cells is open in time, and health lasts to its end.
fn can_walk(board: &Board, clearing: &Clearing, you: usize, route: &[Cell]) -> bool {
    let mut health = board.snakes[you].health();
    !route.is_empty()
        && (1..).zip(route).all(|(time, &cell)| {
            health = rules::health_after(board, health, cell);
            health > 0 && clearing.opens(cell, None) <= time
        })
}
