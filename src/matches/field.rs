//! The games of a round of tuning: two versions of a snake, against each other and against rivals.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::breakdown::Breakdown;
use super::result::GameResult;
use super::{Contest, Entrant, MatchError, Seating, SideName};
use crate::rules::Setup;

/// Seeds played in one round, each twice.
pub(super) const PAIRS: u64 = 4;

pub(crate) enum Rival {
    /// The other version.
    Itself,
    Other(Entrant),
}

pub(crate) struct Field {
    /// They take the seeds in turn.
    pub rivals: Vec<Rival>,
    /// In games against others.
    pub timeout_ms: u64,
}

impl Field {
    /// How far the first of `versions` leads the second by place, from -1 to 1. Against a rival both
    /// play the same seed from the same seat, so that its luck cancels.
    pub(super) fn lead(
        &self,
        versions: &[Entrant; 2],
        (setup, seats_each): &(Setup, usize),
        round: u64,
        first_seed: u64,
    ) -> Result<f64, MatchError> {
        let (rivals, seats) = (self.rivals.len(), 2 * seats_each);
        let play = |game: usize| {
            let (pair, half) = (game / 2, game % 2);
            let turn = (round * PAIRS) as usize + pair;
            let (sides, seating, rotation, timeout_ms) = match &self.rivals[turn % rivals] {
                Rival::Itself => {
                    let seating = Seating::HeadToHead { seats_each: *seats_each };
                    (versions.to_vec(), seating, half, u64::MAX)
                }
                Rival::Other(rival) => {
                    let sides = vec![versions[half].clone(), rival.clone()];
                    (
                        sides,
                        Seating::OneAgainstRest { seats },
                        turn / rivals % seats,
                        self.timeout_ms,
                    )
                }
            };
            let contest =
                Contest { setup: setup.clone(), sides, seating, timeout_ms, first_move: None };
            let (seed, never) = (first_seed.wrapping_add(pair as u64), AtomicBool::new(false));
            let played = contest.play(seed, rotation, false, &never)?;
            Ok((turn % rivals, played.expect("nothing stops it").result))
        };
        let games = (0..2 * PAIRS as usize).into_par_iter().map(play);
        let games = games.collect::<Result<Vec<_>, MatchError>>()?;
        self.check_rivals(&games)?;
        let share = |game: &GameResult| game.outlasted(0).unwrap_or(0.5);
        let leads = games.chunks(2).map(|pair| match self.rivals[pair[0].0] {
            Rival::Itself => share(&pair[0].1) + share(&pair[1].1) - 1.0,
            Rival::Other(_) => share(&pair[0].1) - share(&pair[1].1),
        });
        Ok(leads.sum::<f64>() / PAIRS as f64)
    }

    /// Nothing is learnt from a rival that never moves. Each of `games` comes with its rival.
    fn check_rivals(&self, games: &[(usize, GameResult)]) -> Result<(), Breakdown> {
        self.rivals.iter().enumerate().try_for_each(|(number, rival)| {
            let Rival::Other(rival) = rival else { return Ok(()) };
            let own = Vec::from_iter(games.iter().filter(|it| it.0 == number).map(|it| &it.1));
            let name = SideName { name: rival.name.clone(), plays: None };
            Breakdown::of(1, &name, &own).map_or(Ok(()), Err)
        })
    }

    /// What must stay the same for a run to resume. Self-play alone adds nothing.
    pub(super) fn conditions(&self) -> Vec<String> {
        let fact = |rival: &Rival| match rival {
            Rival::Itself => "against itself".into(),
            Rival::Other(rival) => format!("against {}", rival.signature()),
        };
        let timeout = format!("timeout {} ms", self.timeout_ms);
        match self.rivals[..] {
            [Rival::Itself] => Vec::new(),
            _ => self.rivals.iter().map(fact).chain([timeout]).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Direction;
    use crate::brain::{Brain, Effort, Weights};
    use crate::matches::{Controller, Fault};
    use crate::rules::Ladder;
    use crate::wire::Frame;

    /// It plays safely until this turn, and then turns into its own neck.
    struct Quitter(u32);

    impl Controller for Quitter {
        fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault> {
            let (board, snake) = (&frame.board, &frame.board.snakes[seat]);
            let back = snake.body().nth(1).and_then(|it| board.grid.direction(snake.head(), it));
            let safe = Brain::classic(&Weights::default()).decide(board, seat, &mut Effort::none());
            Ok(back.filter(|_| board.turn >= self.0).unwrap_or(safe.direction()))
        }
    }

    fn quitter(turn: u32) -> Entrant {
        Entrant::external("", String::new(), move || Box::new(Quitter(turn)))
    }

    #[test]
    fn the_version_that_places_higher_leads() {
        let lead = |rival, versions: [u32; 2]| {
            let field = Field { rivals: vec![rival], timeout_ms: 500 };
            field.lead(&versions.map(quitter), &(Ladder::Standard.setup(), 2), 0, 1).unwrap()
        };
        // One shares a place with all three, and the other is last.
        assert_eq!(lead(Rival::Other(quitter(2)), [2, 1]), 0.5);
        assert_eq!(lead(Rival::Other(quitter(2)), [1, 2]), -0.5);
        assert_eq!(lead(Rival::Other(quitter(1)), [2, 3]), 0.0);
        assert_eq!(lead(Rival::Itself, [2, 1]), 1.0);
    }
}
