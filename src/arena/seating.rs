//! Who sits where in each game of a match. It follows from the seed, so seed ranges add up.

use std::fmt;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Seating {
    /// Two sides in alternate seats.
    HeadToHead { seats_each: usize },
    /// The first side in one seat and the second in all the others, as a snake sits in the arena.
    OneAgainstRest { seats: usize },
    /// Each two sides meet in a duel.
    RoundRobin { sides: usize },
    /// The sides are dealt to tables at random. With fewer sides than seats, one sits twice.
    MixedTables { sides: usize, seats: usize },
    /// The side in each seat of a saved position.
    Fixed(Vec<usize>),
}

impl Seating {
    /// The seats rotate through this many games on each seed, so that its luck evens out.
    pub fn games_per_seed(&self) -> usize {
        match self {
            Self::HeadToHead { .. } | Self::RoundRobin { .. } => 2,
            Self::OneAgainstRest { seats } | Self::MixedTables { seats, .. } => *seats,
            Self::Fixed(_) => 1,
        }
    }

    /// The fewest seeds that make at least `games` games, and as many for each side.
    pub fn seeds_for(&self, games: u64) -> u64 {
        games.div_ceil(self.games_per_seed() as u64).next_multiple_of(self.cycle() as u64)
    }

    /// The seeds after which every side has played equally often.
    fn cycle(&self) -> usize {
        match *self {
            Self::HeadToHead { .. } | Self::OneAgainstRest { .. } | Self::Fixed(_) => 1,
            Self::RoundRobin { sides } => sides * (sides - 1) / 2,
            Self::MixedTables { sides, seats } => {
                (1..sides).find(|tables| tables * seats % sides == 0).unwrap_or(sides)
            }
        }
    }

    /// The side in each seat.
    pub fn table(&self, seed: u64, rotation: usize) -> Vec<usize> {
        // The first cycle starts at the default seed, 1.
        let (length, number) = (self.cycle() as u64, seed.wrapping_add(self.cycle() as u64 - 1));
        let (cycle, place) = (number / length, (number % length) as usize);
        let mut table = match *self {
            Self::HeadToHead { seats_each } => [0, 1].repeat(seats_each),
            Self::OneAgainstRest { seats } => (0..seats).map(|seat| seat.min(1)).collect(),
            Self::RoundRobin { sides } => {
                let mut pairs = (0..sides).flat_map(|b| (0..b).map(move |a| vec![a, b]));
                pairs.nth(place).expect("a cycle has a seed for each pair")
            }
            Self::MixedTables { sides, seats } => {
                let mut order = Vec::from_iter(0..sides);
                order.shuffle(&mut ChaCha8Rng::seed_from_u64(cycle));
                order.into_iter().cycle().skip(place * seats).take(seats).collect()
            }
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
            Self::RoundRobin { sides } => write!(f, "a round robin of {sides}"),
            Self::MixedTables { sides, seats } => write!(f, "{sides} sides at tables of {seats}"),
            Self::Fixed(table) => write!(f, "fixed seats {table:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn every_side_takes_every_seat_equally_often_and_meets_every_other() {
        for sides in 3..=9 {
            for seating in [Seating::RoundRobin { sides }, Seating::MixedTables { sides, seats: 4 }]
            {
                let (mut sittings, mut meetings) = (BTreeMap::new(), BTreeSet::new());
                for seed in 1..=seating.seeds_for(200) {
                    for rotation in 0..seating.games_per_seed() {
                        let table = seating.table(seed, rotation);
                        for (seat, &side) in table.iter().enumerate() {
                            *sittings.entry((side, seat)).or_insert(0) += 1;
                            meetings.extend(table.iter().map(|&other| (side, other)));
                        }
                    }
                }
                assert_eq!(sittings.len(), sides * seating.games_per_seed(), "{seating}");
                assert_eq!(BTreeSet::from_iter(sittings.values()).len(), 1, "{seating}");
                assert_eq!(meetings.len(), sides * sides, "{seating}");
            }
        }
    }
}
