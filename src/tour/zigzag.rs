//! Following the zigzag, whole or with plain cuts.

use super::cycle::Cycle;
use crate::board::{Board, Cell};

/// Along the cycle to the next food, or for a lap if there is none.
pub(super) fn follow(board: &Board, you: usize, cycle: &Cycle) -> Vec<Cell> {
    let head = board.snakes[you].head();
    cycle.lap_from(head).take(moves_to_food(board, cycle, head)).collect()
}

/// To the next food, skipping ahead on the cycle but never past the food or up to the tail.
///
/// The body then lies in the order of the cycle, so the next cell on it is free or is the tail.
pub(super) fn cut(board: &Board, you: usize, cycle: &Cycle) -> Vec<Cell> {
    let mut snake = board.snakes[you].clone();
    let mut to_food = moves_to_food(board, cycle, snake.head());
    // Past half the board, the gaps that cuts leave behind cost more laps than the cuts save.
    let cuts_pay = snake.length() * 2 < board.grid.area();
    let mut route = Vec::new();
    while to_food > 0 {
        let head = snake.head();
        let to_tail = cycle.moves(head, snake.tail()).saturating_sub(snake.stacked() + 2);
        let furthest = if cuts_pay { to_food.min(to_tail).max(1) } else { 1 };
        let skips = board.grid.neighbours(head).map(|(_, next)| (cycle.moves(head, next), next));
        let Some((skip, next)) = skips.filter(|&(skip, _)| skip <= furthest).max() else { break };
        to_food -= skip;
        snake.advance(next);
        route.push(next);
    }
    route
}

fn moves_to_food(board: &Board, cycle: &Cycle, head: Cell) -> usize {
    board.food.iter().map(|food| cycle.moves(head, food)).min().unwrap_or(board.grid.area())
}
