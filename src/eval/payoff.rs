//! What a finish is worth: the share of the rivals outlasted, or in a tournament first place alone.

use crate::board::{Board, Mode};

/// Results run from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Payoff {
    seats: f32,
    is_tournament: bool,
}

impl Payoff {
    /// Among all the seats of `board`.
    pub fn of<const WORDS: usize>(board: &Board<WORDS>) -> Self {
        Self::among(board.snakes.len(), &board.mode)
    }

    pub fn among(seats: usize, mode: &Mode) -> Self {
        Self { seats: seats.max(2) as f32, is_tournament: mode.tournament }
    }

    /// For one of so many `living` snakes, which expects `chance` among those alone.
    #[inline(always)]
    pub fn alive(self, living: usize, chance: f32) -> f32 {
        match self.is_tournament {
            true if living > 1 => chance,
            _ => 1.0 - (1.0 - chance) * (living as f32 - 1.0) / (self.seats - 1.0),
        }
    }

    /// For each of so many `living` snakes that are as strong as each other.
    pub fn level(self, living: usize) -> f32 {
        self.alive(living, if self.is_tournament { 1.0 / living as f32 } else { 0.5 })
    }

    /// For a snake that dies on a turn which `before` snakes began and `after` live through. Each
    /// rival that dies with it counts `tie`.
    #[inline(always)]
    pub fn dead(self, before: usize, after: usize, tie: f32) -> f32 {
        let (before, after) = (before as f32, after as f32);
        match self.is_tournament {
            // Those that share first place play again.
            true => f32::from(after == 0.0) * 2.0 * tie / before,
            false => (self.seats - before + tie * (before - after - 1.0)) / (self.seats - 1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(is_tournament: bool) -> [f32; 6] {
        let payoff = Payoff { seats: 4.0, is_tournament };
        let dead = |before, after| payoff.dead(before, after, 0.5);
        [payoff.alive(1, 1.0), dead(2, 0), dead(2, 1), dead(3, 2), dead(4, 2), dead(4, 3)]
            .map(|result| (result * 6.0).round())
    }

    #[test]
    fn a_ladder_pays_for_each_rival_outlasted_and_a_half_for_a_tie() {
        assert_eq!(results(false), [6.0, 5.0, 4.0, 2.0, 1.0, 0.0]);
    }

    #[test]
    fn a_tournament_pays_for_first_place_alone() {
        assert_eq!(results(true), [6.0, 3.0, 0.0, 0.0, 0.0, 0.0]);
    }
}
