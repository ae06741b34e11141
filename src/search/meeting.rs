//! Equal heads: the price of moving onto a cell that a rival of our length may take too.
//!
//! Both snakes would die, so the rival does not simply take the cell as it would a kill. The move
//! is worth a mix of that death and of playing on, by how likely the rival is to come.

use super::options::{CHOOSERS, Choices, Options};
use super::score::{INFINITE, MOST_ESTIMATED, Score};
use super::tree::Tree;
use super::window::Window;
use crate::board::{Cell, Direction, Snake};
use crate::rules;

/// Playing on counts for no more than this. Near a win, the odds grow much and the chance little.
const MOST_AT_STAKE: Score = 1000;
const CERTAIN: Score = 1024;

/// A meeting of heads that the rivals can bring about, and need not.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// The value if it happens.
    death: Score,
    /// How likely it is not to, out of [`CERTAIN`].
    missed: Score,
}

impl Meeting {
    /// The value of the move, given that of playing on.
    pub fn price(self, playing_on: Score) -> Score {
        let gain = playing_on.min(MOST_AT_STAKE) - self.death;
        playing_on.min(self.death + gain * self.missed / CERTAIN)
    }

    /// The values of playing on whose prices lie in `window`, if there are any.
    pub fn window(self, window: Window) -> Option<Window> {
        let most_priced_at = |price: Score| match price - self.death {
            ..0 => price,
            gain => self.death + ((gain + 1) * CERTAIN - 1) / self.missed,
        };
        let beta = (most_priced_at(window.beta - 1) + 1).min(MOST_AT_STAKE);
        let inside = window.alpha < self.price(INFINITE);
        inside.then(|| Window { alpha: most_priced_at(window.alpha), beta })
    }
}

impl<const WORDS: usize> Tree<'_, WORDS> {
    /// The move by which the rival in `seat` would meet us on `cell`, if it is as long as we are.
    #[inline(always)]
    pub fn meeting_move(&self, seat: usize, cell: Cell) -> Option<Direction> {
        let (grid, rival) = (&self.board.grid, self.board.snakes.get(seat)?);
        let is_equal = |it: &Snake<WORDS>| it.length() == self.board.snakes[0].length();
        (rival.is_alive() && is_equal(rival)).then(|| grid.direction(rival.head(), cell))?
    }

    /// Takes the replies by which an equal rival chooses to meet `ours` out of `choices`. A rival
    /// with no other open move keeps it: that meeting is a death like any other.
    #[inline(always)]
    pub fn take_meeting(&self, choices: &mut Choices, ours: Direction) -> Option<Meeting> {
        let board = &self.board;
        let cell = board.grid.step(board.snakes[0].head(), ours)?;
        let mut missed = None;
        for seat in 1..CHOOSERS {
            let Some(way) = self.meeting_move(seat, cell) else { continue };
            let (rival, solid) = (&board.snakes[seat], rules::solid_next_turn(board));
            let open = Options::of(board, rival, solid, rival.health(), [0; 4]);
            if open.len() > 1 && open.as_slice().contains(&way) {
                choices.leave_out(seat, way);
                let others = (open.len() - 1) as f32;
                *missed.get_or_insert(1.0) *= others / (others + self.parameters.boldness.max(0.0));
            }
        }
        let missed = ((missed? * CERTAIN as f32) as Score).max(1);
        let is_duel = board.living().count() == 2;
        let death = if is_duel { self.parameters.draw } else { self.parameters.trade };
        Some(Meeting { death: (death as Score).clamp(-MOST_ESTIMATED, MOST_AT_STAKE - 1), missed })
    }
}
