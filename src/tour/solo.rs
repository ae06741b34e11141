//! Lasting as long as possible alone: coil tightly, and eat late and little.

use super::coil::{self, Coil};
use super::safe;
use crate::board::{Board, Cell};
use crate::rules;
use crate::terrain::Clearing;

/// The cell to move onto, or `None` if every move dies.
pub(crate) fn solo_move(board: &Board, you: usize) -> Option<Cell> {
    let Some(rest) = coil::cheapest(board, you, false) else { return forage(board, you, None) };
    if rest.meal.is_some() || is_well_fed(board, you, rest) {
        return Some(rest.first);
    }
    let now = coil::cheapest(board, you, true);
    if has_better_meal_later(board, you, rest, now.map(|meal| worth(meal, 0))) {
        Some(rest.first)
    } else {
        now.map(|meal| meal.first).or_else(|| forage(board, you, Some(rest.first)))
    }
}

/// Whether health outlasts a lap and then a trip to the nearest food, so that any meal can wait.
fn is_well_fed(board: &Board, you: usize, rest: Coil) -> bool {
    let snake = &board.snakes[you];
    let trip = board.food.iter().map(|food| board.grid.distance(snake.head(), food)).min();
    let turns = rest.lap + trip.unwrap_or(0) + 2 * coil::REACH;
    board.hazards.cells().is_empty() && snake.health() as usize > turns
}

/// The turns of life that a meal buys, give or take a constant, if its way starts after `wait`.
fn worth(meal: Coil, wait: i32) -> i32 {
    wait + meal.meal.unwrap_or(0) - meal.cost
}

/// Plays on round the loop for as long as health lasts, looking for a meal worth `to_beat`.
fn has_better_meal_later(board: &Board, you: usize, mut rest: Coil, to_beat: Option<i32>) -> bool {
    let mut later = board.clone();
    for wait in 1..board.snakes[you].health() {
        let health = rules::health_after(&later, later.snakes[you].health(), rest.first);
        if health == 0 || (to_beat.is_none() && wait as usize > rest.lap + coil::REACH) {
            break;
        }
        later.snakes[you].advance(rest.first);
        later.snakes[you].set_health(health);
        if coil::cheapest(&later, you, true).is_some_and(|meal| Some(worth(meal, wait)) >= to_beat)
        {
            return true;
        }
        match coil::cheapest(&later, you, false) {
            Some(next) if next.meal.is_none() => rest = next,
            _ => break,
        }
    }
    false
}

/// With no meal beside the loop: travel to food in good time, and until then stay on `rest`.
fn forage(board: &Board, you: usize, rest: Option<Cell>) -> Option<Cell> {
    let clearing = Clearing::new(board, you, true);
    let first = match safe::meal(board, &clearing, you) {
        Some(meal) if safe::can_wait(board, you, &meal) => rest,
        meal => meal.or_else(|| safe::risky_meal(board, &clearing, you)).map(|meal| meal[0]),
    };
    first.or_else(|| safe::bide(board, &clearing, you))
}
