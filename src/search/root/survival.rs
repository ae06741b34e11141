//! Certain deaths: the moves after which no open moves of the rivals let us live.
//!
//! This is the paranoid search turned round. One line that we live through ends it, so it costs
//! little unless the death really is certain.

use super::Root;
use super::row::{Row, Survival};
use crate::board::{Direction, MAX_SNAKES};
use crate::search::options::CHOOSERS;
use crate::search::prover::Prover;
use crate::search::score::{DRAWN, INFINITE, PROVEN, Score};
use crate::search::window::Stopped;

/// A death further off than this is left to the values.
const MAX_TURNS: u32 = 12;
/// By this turn, new food is too likely for starving to count as certain.
pub(super) const FOOD_LIKELY_BY: u32 = 9;

/// From the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Dies,
    Draws,
    Lives,
}

impl<const WORDS: usize> Root<'_, WORDS> {
    /// Looks further after each move, until there is no more to learn.
    pub fn deepen_survival(&mut self) -> Result<(), Stopped> {
        loop {
            // Whether the last move that may live does so changes no choice, once it outlasts the rest.
            let (latest_death, alive) =
                self.rows.iter().fold((0, 0), |(death, alive), row| match row.survival {
                    Survival::DeadBy { turn, .. } => (turn.max(death), alive),
                    Survival::AtLeast(_) => (death, alive + 1),
                });
            let wanted = if alive > 1 || !self.rows.iter().any(Row::is_safe) {
                MAX_TURNS
            } else {
                latest_death
            };
            let unsure = self.rows.iter_mut().filter_map(|row| match row.survival {
                Survival::AtLeast(turns) if turns < wanted => Some((turns + 1, row)),
                _ => None,
            });
            let Some((turns, row)) = unsure.min_by_key(|(turns, _)| *turns) else {
                return Ok(());
            };
            row.survival = match best_fate(&mut self.prover, Some(row.direction), turns, 0)? {
                Fate::Lives => Survival::AtLeast(turns),
                fate => Survival::DeadBy { turn: turns, may_draw: fate == Fate::Draws },
            };
        }
    }
}

/// The best that any line of `turns` can bring us, if it starts with `first` where that is given.
fn best_fate<const WORDS: usize>(
    prover: &mut Prover<WORDS>,
    first: Option<Direction>,
    turns: u32,
    ply: usize,
) -> Result<Fate, Stopped> {
    let (mut moves, mut at) = ([Direction::Up; MAX_SNAKES], [0; CHOOSERS]);
    let choices = prover.open_choices(INFINITE, &mut moves);
    let ours = if first.is_some() { first.as_slice() } else { choices.options[0].as_slice() };
    prover.save(ply);
    let mut best = Fate::Dies;
    for _ in 0..choices.replies {
        choices.next_reply(&mut at, &mut moves);
        for &direction in ours {
            prover.budget.spend(1)?;
            moves[0] = direction;
            let outcome = prover.play(&moves, ply);
            let hopeless = outcome.is_some() && ours.len() == 1 && dies_unaided(prover);
            let fate = match outcome {
                Some(DRAWN) => Ok(Fate::Draws),
                Some(score) if score > 0 => Ok(Fate::Lives),
                Some(score) if starves(score) && ply as u32 + 1 >= FOOD_LIKELY_BY => {
                    Ok(Fate::Lives)
                }
                Some(_) => Ok(Fate::Dies),
                None if ply as u32 + 1 == turns => Ok(Fate::Lives),
                None => best_fate(prover, None, turns, ply + 1),
            };
            prover.restore(ply);
            best = best.max(fate?);
            if hopeless || best == Fate::Lives {
                return Ok(best);
            }
        }
    }
    Ok(best)
}

fn starves(score: Score) -> bool {
    (-PROVEN..DRAWN).contains(&score)
}

/// Whether we have died in a way that no other reply would have changed.
fn dies_unaided<const WORDS: usize>(prover: &Prover<WORDS>) -> bool {
    prover.board.snakes[0].death().is_some_and(|death| death.by.is_none_or(|seat| seat == 0))
}
