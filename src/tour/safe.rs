//! Going for food only where the tail is in reach afterwards.

use std::cmp::Reverse;

use super::endurance::{self, HORIZON, is_wall};
use crate::board::{Board, Cell};
use crate::rules::{self, classic};
use crate::terrain::{Clearing, Measure, routes_to_food, walk_out, way_to_tail};

/// The most turns that a hungry snake keeps in hand, in case its body shuts the way to the food.
const MOST_RESERVE: usize = 20;
/// The nearest foods that are tried for a meal.
const MOST_FOODS: usize = 8;

/// A safe route to food, or else one move after the tail. Empty if every move dies.
pub(super) fn route(board: &Board, you: usize) -> Vec<Cell> {
    let clearing = Clearing::new(board, you, true);
    meal(board, &clearing, you).unwrap_or_else(|| Vec::from_iter(bide(board, &clearing, you)))
}

/// The cheapest route to food from the end of which the snake can go on.
pub(super) fn meal(board: &Board, clearing: &Clearing, you: usize) -> Option<Vec<Cell>> {
    meals(board, clearing, you).find(|route| keeps_tail(board, you, route))
}

/// With no safe meal, the one that it outlives longest, once that is no worse than starving.
pub(super) fn risky_meal(board: &Board, clearing: &Clearing, you: usize) -> Option<Vec<Cell>> {
    let due = meals(board, clearing, you)
        .filter(|route| !board.mode.constrictor && !can_wait(board, you, route));
    let with_turns = |route: Vec<Cell>| (route.len() + endurance::after(board, you, &route), route);
    let (turns, route) = due.map(with_turns).min_by_key(|&(turns, _)| Reverse(turns))?;
    (turns + 1 >= board.snakes[you].health() as usize).then_some(route)
}

/// The routes to the nearest foods that health lasts for, cheapest first.
fn meals(board: &Board, clearing: &Clearing, you: usize) -> impl Iterator<Item = Vec<Cell>> {
    let snake = &board.snakes[you];
    let may_start = |cell: Cell| snake.span() < 2 || cell != snake.segment(1);
    routes_to_food(board, clearing, snake.head(), Measure::Health, may_start)
        .take_while(|route| route.cost < snake.health())
        .take(MOST_FOODS)
        .map(|route| route.cells)
}

/// Whether the snake has health enough to put off `meal`.
pub(super) fn can_wait(board: &Board, you: usize, meal: &[Cell]) -> bool {
    let snake = &board.snakes[you];
    let cost = |cell| rules::step_cost(board, cell).max(1);
    let crossable = board.hazards.cells().iter().filter(|&cell| !is_wall(board, cell));
    let dearest = crossable.map(cost).max().unwrap_or(1);
    let step =
        |&cell: &Cell| if board.food.contains(cell) { dearest } else { cost(cell).max(dearest) };
    let reserve = (snake.length() + 2).min(MOST_RESERVE) as i32 * dearest;
    snake.health() > meal.iter().map(step).fold(reserve, i32::saturating_add)
}

/// Whether the snake has a way to its tail after `route`, or fills the board by it.
///
/// Classic growth holds the tail a move sooner than Battlesnake's, so it is a proof for both.
pub(super) fn keeps_tail(board: &Board, you: usize, route: &[Cell]) -> bool {
    let mut after = board.clone();
    route.iter().for_each(|&cell| classic::advance(&mut after, you, cell));
    let clearing = Clearing::new(&after, you, true);
    let mut starts = after.grid.neighbours(after.snakes[you].head());
    after.snakes[you].length() == after.grid.area()
        || starts.any(|(_, start)| way_to_tail(&after, &clearing, you, start).is_some())
            && (!has_walls(board) || endurance::after(board, you, route) == HORIZON)
}

/// A constrictor is left out, since it has no tail to follow.
fn has_walls(board: &Board) -> bool {
    !board.mode.constrictor && board.hazards.cells().iter().any(|cell| is_wall(board, cell))
}

/// The cheapest move that keeps the tail in reach, or else the first of the longest walk.
pub(super) fn bide(board: &Board, clearing: &Clearing, you: usize) -> Option<Cell> {
    let mut starts: Vec<Cell> =
        rules::open_moves(board, &board.snakes[you]).map(|(_, cell)| cell).collect();
    // The same choice on every lap would repeat the position, and with it the refusal of the food.
    let turns = (board.turn.wrapping_mul(0x9E37_79B9) >> 16) as usize;
    let first = turns.checked_rem(starts.len())?;
    starts.rotate_left(first);
    starts.sort_by_key(|&start| rules::step_cost(board, start));
    if has_walls(board) {
        let turns =
            Vec::from_iter(starts.iter().map(|&it| (it, endurance::after(board, you, &[it]))));
        let most = turns.iter().map(|&(_, turns)| turns).max()?;
        starts.retain(|&start| turns.contains(&(start, most)));
    }
    let keeps_tail = |&start: &Cell| way_to_tail(board, clearing, you, start).is_some();
    starts.iter().copied().find(keeps_tail).or_else(|| {
        starts.into_iter().max_by_key(|&start| {
            let walk = walk_out(board, clearing, you, start);
            (walk.gets_out, walk.cells.len())
        })
    })
}
