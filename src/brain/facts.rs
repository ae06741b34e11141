//! What a reader can count on the board after one move. No search goes into it, so it compares two
//! moves at the same depth, and is the same on any budget.

use super::Situation;
use crate::board::Direction;
use crate::rules;
use crate::terrain::{Clearing, Measure, routes_to_food};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Facts {
    /// The empty cells that we then get to before any rival.
    pub cells: usize,
    /// The moves, with this one, to the nearest food among those.
    pub food_in: Option<usize>,
    pub is_hazard: bool,
    /// The longest rival that is at least as long as we are, and can move onto the same cell.
    pub threat: Option<usize>,
}

impl Facts {
    /// `None` for a move off the board.
    pub fn of(situation: &Situation, direction: Direction) -> Option<Self> {
        let (board, you, seat) = (situation.board(), situation.you(), situation.seat());
        let (cell, room) =
            (board.grid.step(you.head(), direction)?, situation.sure_room_cells(direction));
        let clearing = Clearing::new(board, seat, false);
        let mut routes =
            routes_to_food(board, &clearing, you.head(), Measure::Turns, |it| it == cell);
        let route = routes.find(|route| route.cells.iter().all(|&cell| room.contains(cell)));
        let threats = board.living().filter(|&(other, rival)| {
            other != seat && rival.length() >= you.length() && rules::can_enter(board, rival, cell)
        });
        Some(Self {
            cells: (*room - board.occupied()).len(),
            food_in: route.map(|route| route.cells.len()),
            is_hazard: rules::health_after(board, you.health(), cell) < you.health() - 1,
            threat: threats.max_by_key(|(_, rival)| rival.length()).map(|(seat, _)| seat),
        })
    }
}
