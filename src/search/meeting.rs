//! Equal heads: a cell that we and a rival of our length may both move onto.
//!
//! Both snakes would die, so the rival does not simply take the cell as it would a kill. That makes
//! the meeting a risk, and no proof.

use super::options::{CHOOSERS, Choices, Options};
use crate::board::{Board, Direction};
use crate::rules;

/// A meeting of heads that a rival can bring about, and need not.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub seat: usize,
    /// The rival's move.
    pub direction: Direction,
    /// How many other open moves it has.
    pub alternatives: usize,
}

/// Those that our move `ours` allows. A rival with no other open move is left out: that meeting is
/// a death like any other.
#[inline(always)]
pub(super) fn meetings<const WORDS: usize>(
    board: &Board<WORDS>,
    ours: Direction,
) -> impl Iterator<Item = Meeting> {
    let us = &board.snakes[0];
    let cell = board.grid.step(us.head(), ours);
    let seats = board.snakes.iter().enumerate().take(CHOOSERS).skip(1);
    let equals = seats.filter(|(_, rival)| rival.is_alive() && rival.length() == us.length());
    equals.filter_map(move |(seat, rival)| {
        let direction = board.grid.direction(rival.head(), cell?)?;
        let open = Options::open(board, rival, rules::solid_next_turn(board));
        let is_free = open.len() > 1 && open.as_slice().contains(&direction);
        is_free.then_some(Meeting { seat, direction, alternatives: open.len() - 1 })
    })
}

impl Choices {
    /// These choices, less the replies by which a rival chooses to meet `ours`.
    #[inline(always)]
    pub fn without_meetings<const WORDS: usize>(
        mut self,
        board: &Board<WORDS>,
        ours: Direction,
    ) -> Self {
        for meeting in meetings(board, ours) {
            self.leave_out(meeting.seat, meeting.direction);
        }
        self
    }
}
