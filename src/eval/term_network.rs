//! Networks of 32 units over the terms, which the weights files of release 0.1 hold.
//!
//! They cannot be converted, since they see terms and an order of rivals that a
//! [`Network`](super::Network) does not. So all that reads, checks and runs one is here.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::measure::Measures;
use super::terms::{TERMS, Terms};

const HIDDEN: usize = 32;
/// No weight is further from 0, so that no sum of them overflows.
const LIMIT: f32 = 10_000.0;

/// One hidden layer of rectified units. Its output is in log-odds of our winning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TermNetwork {
    bias: [f32; HIDDEN],
    output: [f32; HIDDEN],
    /// A row for each term of each snake: ours, then the rivals' from the longest.
    input: Vec<[f32; HIDDEN]>,
}

impl TermNetwork {
    /// The key at fault, and why.
    pub fn check(&self, is_crowd: bool) -> Result<(), String> {
        let Self { bias, output, input } = self;
        let (rows, wanted) = (input.len(), if is_crowd { 4 * TERMS } else { 2 * TERMS });
        // Training on games of three snakes gave a crowd's network rows for three.
        if rows != wanted && !(is_crowd && rows == 3 * TERMS) {
            return Err(format!("input: has {rows} rows, and needs {wanted}"));
        }
        let keys = [("bias", &bias[..]), ("output", output), ("input", input.as_flattened())];
        let in_range = |number: &f32| (-LIMIT..=LIMIT).contains(number);
        match keys.iter().find(|(_, all)| !all.iter().all(in_range)) {
            Some((key, _)) => Err(format!("{key}: every number must be from -{LIMIT} to {LIMIT}")),
            None => Ok(()),
        }
    }

    /// Strengths that give us the odds that it does: it corrects our `sums` of terms less the mean of
    /// the rivals'.
    #[cold]
    pub fn strengths(&self, measures: &Measures, mut sums: [f32; 4], learned: f32) -> [f32; 4] {
        let (mut snakes, count) = (measures.by_snake(), measures.snakes.max(1));
        if let [_, rivals @ ..] = &mut snakes[..] {
            rivals.sort_by(|a, b| b.length.total_cmp(&a.length));
        }
        let snakes: ArrayVec<_, 4> = snakes.into_iter().map(Terms::into_array).collect();
        let theirs = sums[1..count].iter().sum::<f32>() / (count - 1).max(1) as f32;
        let odds = sums[0] - theirs + learned * self.correction(&snakes);
        sums[0] += odds - our_odds(&sums[..count]);
        sums
    }

    /// `snakes` are in the order of the inputs.
    fn correction(&self, snakes: &[[f32; TERMS]]) -> f32 {
        let mut hidden = self.bias;
        for (term, row) in snakes.as_flattened().iter().zip(&self.input) {
            hidden.iter_mut().zip(row).for_each(|(unit, weight)| *unit += term * weight);
        }
        hidden.iter().zip(self.output).map(|(unit, weight)| unit.max(0.0) * weight).sum()
    }
}

impl Hash for TermNetwork {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.output.map(f32::to_bits).hash(hasher);
    }
}

/// The log-odds that the first of these snakes wins.
fn our_odds(strengths: &[f32]) -> f32 {
    match *strengths {
        [] => 0.0,
        [ours] => ours,
        [ours, theirs] => ours - theirs,
        [ours, ref theirs @ ..] => {
            let most = theirs.iter().copied().fold(f32::MIN, f32::max);
            ours - most - libm::logf(theirs.iter().map(|it| libm::expf(it - most)).sum())
        }
    }
}
