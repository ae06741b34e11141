//! For a snake that starved, when food was last in reach and by which way.

use super::seat::Seat;
use crate::board::{Cause, Direction, FULL_HEALTH};
use crate::terrain::{Clearing, Measure, route_to_food};

/// The turns since the last meal of a snake that starved, the last first.
pub(super) fn hungry_turns<'a>(seat: &'a Seat) -> impl Iterator<Item = usize> + 'a {
    let is_full = |index: usize| {
        seat.game.turns[index].pose(seat.player).is_some_and(|it| it.health == FULL_HEALTH)
    };
    let mut has_eaten =
        seat.synopsis.elimination.is_none_or(|it| it.cause != Some(Cause::OutOfHealth));
    seat.last_turns().take_while(move |&index| !std::mem::replace(&mut has_eaten, is_full(index)))
}

/// The last turn on which its health reached some food.
pub(super) fn last_in_reach(seat: &Seat) -> Option<usize> {
    hungry_turns(seat)
        .find(|&index| Direction::ALL.iter().any(|&way| way_to_food(seat, index, way).is_some()))
}

/// The turns with a better way that takes no search to see, the last first. For a snake that starved it is
/// a safe way to food, shorter than any by the move played. For one that is alone it is any open move.
pub(super) fn ways_out<'a>(seat: &'a Seat) -> impl Iterator<Item = (usize, Vec<Direction>)> + 'a {
    let is_alone = seat.synopsis.rivals.is_empty() && hungry_turns(seat).next().is_none();
    let alone = seat.last_turns().take_while(move |_| is_alone);
    let open = alone.filter_map(|index| Some((index, vec![*seat.other_moves(index).first()?])));
    open.chain(hungry_turns(seat).filter_map(|index| {
        let taken =
            way_to_food(seat, index, seat.played(index)?).map_or(usize::MAX, |way| way.len());
        let safe = seat
            .other_moves(index)
            .into_iter()
            .filter(|&way| seat.is_uncontested(&seat.board(index), way));
        let ways = safe.filter_map(|way| way_to_food(seat, index, way));
        Some((index, ways.filter(|way| way.len() < taken).min_by_key(Vec::len)?))
    }))
}

/// The moves to food that start with `first` and that the snake's health allows, around the bodies as
/// they stand. Food that was eaten before it would have arrived does not count.
fn way_to_food(seat: &Seat, index: usize, first: Direction) -> Option<Vec<Direction>> {
    let board = &seat.board(index);
    let (snake, clearing) =
        (&board.snakes()[seat.player], Clearing::new(board, seat.player, false));
    let start = board.grid().step(snake.head(), first)?;
    let route = route_to_food(board, &clearing, snake.head(), Measure::Health, |it| it == start)?;
    let (food, mut meanwhile) =
        (route.cells.last()?, seat.game.turns[index..].iter().take(route.cells.len()));
    if route.cost >= snake.health() || !meanwhile.all(|turn| turn.food.contains(food)) {
        return None;
    }
    let starts = [snake.head()].into_iter().chain(route.cells.iter().copied());
    starts.zip(&route.cells).map(|(from, &to)| board.grid().direction(from, to)).collect()
}
