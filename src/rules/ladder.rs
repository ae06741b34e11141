//! The public arena's four ladders, with their exact seats and settings.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::board::Board;

/// Every ladder plays on a square of this side.
const SIDE: usize = 11;

/// A kind of game that the public arena rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ladder {
    /// Two snakes.
    Duels,
    /// Four snakes.
    Standard,
    /// Four snakes, with hazards that close in every 25 turns.
    Royale,
    /// Four snakes that grow every turn, with no food.
    Constrictor,
}

impl Ladder {
    /// Every ladder.
    pub const ALL: &[Self] = &[Self::Duels, Self::Standard, Self::Royale, Self::Constrictor];

    /// Its name in lower case, as `--ladder` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Duels => "duels",
            Self::Standard => "standard",
            Self::Royale => "royale",
            Self::Constrictor => "constrictor",
        }
    }

    /// The ladder of that name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|ladder| ladder.name().eq_ignore_ascii_case(name))
    }

    /// The snakes that start a game.
    pub fn seats(self) -> usize {
        if self == Self::Duels { 2 } else { 4 }
    }

    /// The ladder of a game that `seats` snakes started, from any of its boards. Food and damage
    /// settings do not count, since many senders leave them out.
    pub fn of(board: &Board, seats: usize) -> Option<Self> {
        let (grid, mode) = (&board.grid, &board.mode);
        let ladder = match (mode.constrictor, mode.royale) {
            (true, true) => return None,
            (true, false) => Self::Constrictor,
            (false, true) => Self::Royale,
            _ if !board.hazards.cells().is_empty() => return None,
            _ if seats == 2 => Self::Duels,
            _ => Self::Standard,
        };
        let is_usual_grid = (grid.width(), grid.height(), grid.is_wrapped()) == (SIDE, SIDE, false);
        (is_usual_grid && !mode.solo && !mode.snail && seats == ladder.seats()).then_some(ladder)
    }

    pub(crate) fn setup(self) -> Setup {
        let (ruleset, map, hazard_damage) = match self {
            Self::Duels | Self::Standard => ("standard", "standard", 15),
            Self::Royale => ("standard", "royale", 14),
            Self::Constrictor => ("constrictor", "empty", 15),
        };
        let mut setup = Setup::new(SIDE, SIDE, ruleset, map).expect("these names are known");
        setup.mode.hazard_damage = hazard_damage;
        if self == Self::Constrictor {
            (setup.mode.food_chance, setup.mode.minimum_food) = (0, 0);
        }
        setup
    }
}

impl Setup {
    /// The ladder whose exact seats and settings these are.
    pub fn ladder(&self, seats: usize) -> Option<Ladder> {
        let mut rules = self.clone();
        rules.mode.tournament = false;
        Ladder::ALL.iter().copied().find(|it| it.seats() == seats && it.setup() == rules)
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rng;

    #[test]
    fn a_game_belongs_to_the_ladder_that_set_it_up_and_others_to_none() {
        let ladder_of =
            |setup: Setup, seats| Ladder::of(&setup.start(seats, &mut rng(1)).unwrap().0, seats);
        for &ladder in Ladder::ALL {
            assert_eq!(ladder_of(ladder.setup(), ladder.seats()), Some(ladder));
            assert_eq!(ladder_of(ladder.setup(), 3), None);
        }
        for (side, ruleset) in [(7, "standard"), (11, "wrapped"), (11, "solo")] {
            assert_eq!(ladder_of(Setup::new(side, side, ruleset, "standard").unwrap(), 4), None);
        }
    }
}
