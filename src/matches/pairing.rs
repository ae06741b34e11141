//! Who sits at the next table, so that all play equally often and every pair meets as often as can be.

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// How often each two sides have met. A side meets itself in each of its games.
#[derive(Default)]
pub(super) struct Pairing(BTreeMap<(usize, usize), u64>);

/// The tables that are compared for each game. Of up to a dozen sides, that is nearly sure to hold the best.
const TRIES: usize = 2000;

impl Pairing {
    pub fn add(&mut self, table: &[usize]) {
        let sides = BTreeSet::from_iter(table.iter().copied());
        for pair in sides.iter().flat_map(|&a| sides.iter().map(move |&b| (a, b))) {
            *self.0.entry(pair).or_default() += 1;
        }
    }

    pub fn games(&self, side: usize) -> u64 {
        self.meetings(side, side)
    }

    fn meetings(&self, a: usize, b: usize) -> u64 {
        self.0.get(&(a, b)).copied().unwrap_or(0)
    }

    /// The side in each seat. With fewer sides than seats, they take turns to sit twice.
    pub fn table(&self, present: &[usize], seats: usize, seed: u64) -> Vec<usize> {
        let (rng, mut order) = (&mut ChaCha8Rng::seed_from_u64(seed), present.to_vec());
        let mut table = if present.len() <= seats {
            order.rotate_left((seed % present.len() as u64) as usize);
            order.into_iter().cycle().take(seats).collect()
        } else {
            let dealt = (0..TRIES).map(|_| {
                order.shuffle(rng);
                if seats > 2 {
                    order.sort_by_key(|&side| self.games(side));
                }
                order[..seats].to_vec()
            });
            dealt.min_by_key(|table| self.staleness(table)).unwrap_or_default()
        };
        table.shuffle(rng);
        table
    }

    /// Squared, so that a table is worth more for bringing strangers together.
    fn staleness(&self, table: &[usize]) -> (u64, u64) {
        let pairs = (0..table.len()).flat_map(|b| (0..b).map(move |a| (table[a], table[b])));
        (
            pairs.map(|(a, b)| self.meetings(a, b).pow(2)).sum(),
            table.iter().map(|&side| self.games(side)).sum(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matches::Seating;

    fn play(pairing: &mut Pairing, sides: usize, seats: usize, seeds: std::ops::Range<u64>) {
        for seed in seeds {
            pairing.add(&pairing.table(&Vec::from_iter(0..sides), seats, seed));
        }
    }

    #[test]
    fn all_play_equally_often_and_duels_are_a_round_robin() {
        for (sides, seats) in (3..=9).flat_map(|sides| [(sides, 2), (sides, 4)]) {
            let mut pairing = Pairing::default();
            play(&mut pairing, sides, seats, 0..Seating::Tables { seats }.seeds_for(16, sides));
            assert_eq!(BTreeSet::from_iter((0..sides).map(|it| pairing.games(it))).len(), 1);
            let pairs = (0..sides).flat_map(|b| (0..b).map(move |a| (a, b)));
            let met = BTreeSet::from_iter(pairs.map(|(a, b)| pairing.meetings(a, b)));
            let (&fewest, &most) = met.first().zip(met.last()).unwrap();
            let slack = if seats == 2 { 0 } else { 2 };
            assert!(fewest >= 1 && most - fewest <= slack, "{sides}: {fewest} to {most}");
        }
    }

    #[test]
    fn a_newcomer_catches_up() {
        let mut pairing = Pairing::default();
        play(&mut pairing, 7, 4, 0..7);
        play(&mut pairing, 8, 4, 7..16);
        assert_eq!(Vec::from_iter((0..8).map(|side| pairing.games(side))), [8; 8]);
    }
}
