//! For a snake that starved, when food was last in reach and by which way.

use super::study::Study;
use crate::board::{Board, Direction, FULL_HEALTH};
use crate::terrain::{Clearing, Measure, route_to_food};

/// Advice that the judge rates this far below the move played is not given.
const WORSE: f32 = 0.02;

/// The turns since its last meal, the last first.
fn hungry_turns<'a>(study: &'a Study) -> impl Iterator<Item = usize> + 'a {
    let is_full = |index: usize| {
        study.game.turns[index].poses[study.listed_seat(index)].health == FULL_HEALTH
    };
    let mut has_eaten = false;
    study.last_turns().take_while(move |&index| !std::mem::replace(&mut has_eaten, is_full(index)))
}

/// The last turn on which its health reached some food.
pub(super) fn last_in_reach(study: &Study) -> Option<u32> {
    let is_in_reach = |&index: &usize| {
        let board = study.board(index);
        Direction::ALL.into_iter().any(|way| way_to_food(&board, study.player, way).is_some())
    };
    hungry_turns(study).find(is_in_reach).map(|index| study.turn(index))
}

/// The last turn with a safe way to food that is shorter than any that starts with the move played.
pub(super) fn shorter_way(study: &Study) -> Option<(usize, Vec<Direction>)> {
    hungry_turns(study).find_map(|index| {
        let (board, played) = (study.board(index), study.played(index)?);
        let taken = way_to_food(&board, study.player, played).map_or(usize::MAX, |way| way.len());
        let safe =
            study.other_moves(index).into_iter().filter(|&way| study.is_uncontested(&board, way));
        let shorter = safe
            .filter_map(|way| way_to_food(&board, study.player, way))
            .filter(|way| way.len() < taken);
        let holds = |way: &Vec<Direction>| {
            let rating = study.judged(index);
            !rating.is_doomed(way[0]) && rating.lead(played, way[0]) < Some(WORSE)
        };
        Some((index, shorter.filter(holds).min_by_key(Vec::len)?))
    })
}

/// The moves to food that start with `first` and that the snake's health allows, around the bodies as
/// they stand.
fn way_to_food(board: &Board, seat: usize, first: Direction) -> Option<Vec<Direction>> {
    let (snake, clearing) = (&board.snakes()[seat], Clearing::new(board, seat, false));
    let start = board.grid().step(snake.head(), first)?;
    let route = route_to_food(board, &clearing, snake.head(), Measure::Health, |it| it == start)
        .filter(|route| route.cost < snake.health())?;
    let starts = [snake.head()].into_iter().chain(route.cells.iter().copied());
    starts.zip(&route.cells).map(|(from, &to)| board.grid().direction(from, to)).collect()
}
