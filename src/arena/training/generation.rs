//! The fit that ends a generation: every network that its games met, on the latest games.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::examples::Example;
use super::fit::{fit, loss, untrained};
use super::gradient::Loss;
use crate::eval::Networks;

/// One game in so many is held out of the fit, to measure it by.
const HELD_OUT: usize = 25;
/// The generations whose examples are fitted together.
pub(super) const MEMORY: usize = 4;

/// The examples of the latest generations, game by game. The newest is last.
#[derive(Default)]
pub(super) struct Memory(VecDeque<Vec<Vec<Example>>>);

/// How the fit of one network went.
pub(crate) struct Fitted {
    pub network: &'static str,
    pub examples: usize,
    /// On the games that were held out, or where there are none on those that were fitted.
    pub loss: Loss,
}

impl Memory {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, games: Vec<Vec<Example>>) {
        self.0.push_back(games);
        if self.0.len() > MEMORY {
            self.0.pop_front();
        }
    }

    pub fn fit(&self, networks: &mut Networks, rate: f32, seed: u64) -> Vec<Fitted> {
        let mut by_network: BTreeMap<_, [Vec<_>; 2]> = BTreeMap::new();
        for (index, game) in self.0.iter().flat_map(|games| games.iter().enumerate()) {
            let is_held_out = index % HELD_OUT == HELD_OUT - 1;
            for example in game {
                by_network.entry(example.network).or_default()[usize::from(is_held_out)]
                    .push(example);
            }
        }
        let fits = by_network.into_par_iter().map(|(name, [mut examples, held_out])| {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            examples.shuffle(rng);
            let start = networks.get(name).cloned().unwrap_or_else(|| Arc::new(untrained(rng)));
            let network = fit(&start, &examples, rate, rng);
            let loss = loss(&network, if held_out.is_empty() { &examples } else { &held_out });
            (network, Fitted { network: name, examples: examples.len(), loss })
        });
        let fits = Vec::from_par_iter(fits);
        let insert = |(network, fitted): (_, Fitted)| {
            networks.insert(fitted.network, Arc::new(network));
            fitted
        };
        fits.into_iter().map(insert).collect()
    }
}
