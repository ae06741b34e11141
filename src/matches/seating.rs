//! Who sits where in the games of a match.

use std::fmt;

use super::result::GameKey;

/// How the seating of a club night starts, in words.
pub(super) const TABLES: &str = "tables of ";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Seating {
    /// Two sides in alternate seats.
    HeadToHead { seats_each: usize },
    /// The first side in one seat and the second in all the others, as a snake sits in the arena.
    OneAgainstRest { seats: usize },
    /// The side in each seat, as for a saved position.
    Fixed(Vec<usize>),
    /// A club night: a new table for each game, of whoever has come.
    Tables { seats: usize },
}

impl Seating {
    /// The seats rotate through this many games on each seed, so that its luck evens out.
    pub(super) fn games_per_seed(&self) -> usize {
        match self {
            Self::HeadToHead { .. } => 2,
            Self::OneAgainstRest { seats } => *seats,
            Self::Fixed(_) | Self::Tables { .. } => 1,
        }
    }

    pub(super) fn after(&self, (seed, rotation): GameKey) -> GameKey {
        if rotation + 1 < self.games_per_seed() { (seed, rotation + 1) } else { (seed + 1, 0) }
    }

    /// The fewest seeds that make at least `games` games, and give each of `sides` as many. In duels
    /// every pair then meets equally often too.
    pub(super) fn seeds_for(&self, games: u64, sides: usize) -> u64 {
        let round = match *self {
            Self::Tables { seats: 2 } => sides * (sides - 1) / 2,
            Self::Tables { seats } => {
                (1..sides).find(|it| it * seats % sides == 0).unwrap_or(sides)
            }
            _ => 1,
        };
        games.div_ceil(self.games_per_seed() as u64).next_multiple_of(round as u64)
    }

    pub fn seats(&self) -> usize {
        self.table(0).len()
    }

    /// The side in each seat. Of a club night it tells only how many seats there are.
    pub(super) fn table(&self, rotation: usize) -> Vec<usize> {
        let mut table = match *self {
            Self::HeadToHead { seats_each } => [0, 1].repeat(seats_each),
            Self::OneAgainstRest { seats } => (0..seats).map(|seat| seat.min(1)).collect(),
            Self::Fixed(ref table) => table.clone(),
            Self::Tables { seats } => (0..seats).collect(),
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
            Self::Tables { seats } => write!(f, "{TABLES}{seats}"),
        }
    }
}
