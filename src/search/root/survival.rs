//! Certain deaths: the moves after which no open moves of the rivals let us live.
//!
//! This is the paranoid search turned round. One line that we live through ends it, so it costs
//! little unless the death really is certain.

use super::Root;
use super::row::Survival;
use crate::board::{Direction, MAX_SNAKES};
use crate::search::options::CHOOSERS;
use crate::search::score::{DRAWN, INFINITE, PROVEN, Score};
use crate::search::tree::Tree;
use crate::search::window::Stopped;

/// A death further off than this is left to the values.
const MAX_TURNS: u32 = 12;
/// By this turn, new food is too likely for starving to count as certain.
const FOOD_LIKELY_BY: usize = 9;
/// The fewest nodes that one step is allowed.
const LEAST_NODES: u64 = 1000;

/// From the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Dies,
    Draws,
    Lives,
}

/// Why a search for a way to live was cut short.
enum Halt {
    Budget,
    /// It has used its part of the budget, and may be tried again with more.
    Allowance,
}

impl<const WORDS: usize> Root<'_, WORDS> {
    /// Looks further after each move, for about as many nodes as the search has taken so far.
    /// Returns whether there is no more to learn.
    pub fn deepen_survival(&mut self) -> Result<bool, Stopped> {
        let until = self.tree.budget.nodes + self.tree.budget.nodes.max(LEAST_NODES);
        loop {
            // Whether the last move that may live does so changes no choice, once it outlasts the rest.
            let (latest_death, alive) =
                self.rows.iter().fold((0, 0), |(death, alive), row| match row.survival {
                    Survival::DeadBy { turn, .. } => (turn.max(death), alive),
                    Survival::AtLeast(_) => (death, alive + 1),
                });
            let wanted = if alive > 1 || self.rows[0].lost { MAX_TURNS } else { latest_death };
            let unsure = self.rows.iter_mut().filter_map(|row| match row.survival {
                Survival::AtLeast(turns) if turns < wanted => Some((turns + 1, row)),
                _ => None,
            });
            let Some((turns, row)) = unsure.min_by_key(|(turns, _)| *turns) else {
                return Ok(true);
            };
            match best_fate(&mut self.tree, Some(row.direction), turns as usize, 0, until) {
                Ok(Fate::Lives) => row.survival = Survival::AtLeast(turns),
                Ok(fate) => {
                    row.survival = Survival::DeadBy { turn: turns, may_draw: fate == Fate::Draws };
                }
                Err(Halt::Allowance) => return Ok(false),
                Err(Halt::Budget) => return Err(Stopped),
            }
        }
    }
}

/// The best that any line of `turns` can bring us, if it starts with `first` where that is given.
fn best_fate<const WORDS: usize>(
    tree: &mut Tree<WORDS>,
    first: Option<Direction>,
    turns: usize,
    ply: usize,
    until: u64,
) -> Result<Fate, Halt> {
    let (mut moves, mut at) = ([Direction::Up; MAX_SNAKES], [0; CHOOSERS]);
    let choices = tree.open_choices(INFINITE, &mut moves);
    let ours = if first.is_some() { first.as_slice() } else { choices.options[0].as_slice() };
    tree.save(ply);
    let mut best = Fate::Dies;
    for _ in 0..choices.replies {
        choices.next_reply(&mut at, &mut moves);
        for &direction in ours {
            tree.budget.spend().map_err(|Stopped| Halt::Budget)?;
            if tree.budget.nodes > until {
                return Err(Halt::Allowance);
            }
            moves[0] = direction;
            let outcome = tree.play(&moves, ply);
            let hopeless = outcome.is_some() && ours.len() == 1 && dies_unaided(tree);
            let fate = match outcome {
                Some(DRAWN) => Ok(Fate::Draws),
                Some(score) if score > 0 => Ok(Fate::Lives),
                Some(score) if starves(score) && ply + 1 >= FOOD_LIKELY_BY => Ok(Fate::Lives),
                Some(_) => Ok(Fate::Dies),
                None if ply + 1 == turns => Ok(Fate::Lives),
                None => best_fate(tree, None, turns, ply + 1, until),
            };
            tree.restore(ply);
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
fn dies_unaided<const WORDS: usize>(tree: &Tree<WORDS>) -> bool {
    tree.board.snakes[0].death().is_some_and(|death| death.by.is_none_or(|seat| seat == 0))
}
