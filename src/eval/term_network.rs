//! The networks of the first release, which weights files may still hold: 32 units over the terms.

use super::terms::TERMS;

pub(super) const HIDDEN: usize = 32;

/// One hidden layer of rectified units. Its output is in log-odds of our winning.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TermNetwork {
    pub bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
    /// A row for each term of each snake: ours, then the rivals' from the longest.
    pub input: Vec<[f32; HIDDEN]>,
}

impl TermNetwork {
    /// `snakes` are in the order of the inputs.
    pub fn correction(&self, snakes: &[[f32; TERMS]]) -> f32 {
        let mut hidden = self.bias;
        for (term, row) in snakes.as_flattened().iter().zip(&self.input) {
            hidden.iter_mut().zip(row).for_each(|(unit, weight)| *unit += term * weight);
        }
        hidden.iter().zip(self.output).map(|(unit, weight)| unit.max(0.0) * weight).sum()
    }
}
