//! Who sits where in a match of two sides, or from a position.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Seating {
    /// Two sides in alternate seats.
    HeadToHead { seats_each: usize },
    /// The first side in one seat and the second in all the others, as a snake sits in the arena.
    OneAgainstRest { seats: usize },
    /// The side in each seat of a saved position.
    Fixed(Vec<usize>),
}

impl Seating {
    /// The seats rotate through this many games on each seed, so that its luck evens out.
    pub fn games_per_seed(&self) -> usize {
        match self {
            Self::HeadToHead { .. } => 2,
            Self::OneAgainstRest { seats } => *seats,
            Self::Fixed(_) => 1,
        }
    }

    /// The fewest seeds that make at least `games` games.
    pub fn seeds_for(&self, games: u64) -> u64 {
        games.div_ceil(self.games_per_seed() as u64)
    }

    /// The side in each seat.
    pub fn table(&self, rotation: usize) -> Vec<usize> {
        let mut table = match *self {
            Self::HeadToHead { seats_each } => [0, 1].repeat(seats_each),
            Self::OneAgainstRest { seats } => (0..seats).map(|seat| seat.min(1)).collect(),
            Self::Fixed(ref table) => table.clone(),
        };
        table.rotate_left(rotation);
        table
    }
}

impl fmt::Display for Seating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HeadToHead { seats_each } => write!(f, "seats for each side: {seats_each}"),
            Self::OneAgainstRest { seats } => write!(f, "one seat against {}", seats - 1),
            Self::Fixed(table) => write!(f, "fixed seats {table:?}"),
        }
    }
}
