//! From measures to each snake's strength. A snake's odds of outlasting another are e to the
//! power of the difference in their strengths.

use std::hash::{Hash, Hasher};

use fearless_simd::Level;

use super::Model;
use super::inputs::is_large;
use super::measure::Measures;
use super::network::{Network, Outputs, Units};
use super::networks::{CONSTRICTOR, LARGE, OTHER, ROYALE, STANDARD, WRAPPED};
use super::scale::ODDS_SCALE;
use super::term_network::TermNetwork;
use super::terms::TERMS;
use crate::board::Board;

/// The weights and the network for one kind of position.
#[derive(Clone, Copy)]
pub(crate) struct Formula<'a> {
    /// That of its network.
    pub name: &'static str,
    /// In log-odds.
    weights: [f32; TERMS],
    learned: f32,
    pub(super) network: Option<&'a Network>,
    /// It gives the strengths in place of `network`.
    term_network: Option<&'a TermNetwork>,
}

impl<'a> Formula<'a> {
    /// The one for `board` with two snakes left, and the one for more.
    pub(super) fn pair<const WORDS: usize>(board: &Board<WORDS>, model: &Model<'a>) -> [Self; 2] {
        let (grid, mode, terms) = (&board.grid, &board.mode, model.terms);
        let ladder = (grid.width(), grid.height(), grid.is_wrapped()) == (11, 11, false);
        let is_plain = !mode.snail && board.hazards.cells().is_empty();
        let stays_plain = is_plain && !mode.royale;
        let (names, terms) = if mode.constrictor {
            (CONSTRICTOR, [terms.constrictor; 2])
        } else if ladder && mode.royale && mode.hazard_damage > 0 {
            (ROYALE, [terms.royale; 2])
        } else if ladder && is_plain {
            (STANDARD, [terms.duel, terms.standard])
        } else if stays_plain && grid.is_wrapped() {
            (WRAPPED, [terms.other; 2])
        } else if stays_plain && is_large(grid) {
            (LARGE, [terms.other; 2])
        } else {
            (OTHER, [terms.other; 2])
        };
        let networks = Some(model.networks).filter(|_| model.learned != 0.0);
        [0, 1].map(|index| Self {
            name: names[index],
            weights: terms[index].into_array().map(|weight| weight / ODDS_SCALE),
            learned: model.learned,
            network: networks.and_then(|all| all.get(names[index])).map(AsRef::as_ref),
            term_network: networks.and_then(|all| all.term_network(names, index, ladder)),
        })
    }

    /// By lane, what the weighted terms make of each snake. The network learns the rest.
    #[inline(always)]
    pub fn baselines(&self, measures: &Measures) -> [f32; 4] {
        let mut sums = [[0.0; 4]; 4];
        for (index, (term, weight)) in measures.terms.iter().zip(self.weights).enumerate() {
            sums[index % 4] =
                std::array::from_fn(|lane| sums[index % 4][lane] + term[lane] * weight);
        }
        std::array::from_fn(|lane| {
            (sums[0][lane] + sums[1][lane]) + (sums[2][lane] + sums[3][lane])
        })
    }

    /// Given the network's first layers.
    #[inline(always)]
    pub(super) fn judge(&self, level: Level, measures: &Measures, units: &[Units]) -> Outputs {
        let baselines = self.baselines(measures);
        let outputs = self.network.map(|network| network.outputs(level, &units[..measures.snakes]));
        let Outputs { strengths, logits } = outputs.unwrap_or_default();
        let strengths = match self.term_network {
            Some(network) => network.strengths(measures, baselines, self.learned),
            None => std::array::from_fn(|lane| baselines[lane] + self.learned * strengths[lane]),
        };
        Outputs { strengths, logits }
    }
}

/// The last layer stands for a whole network, since training changes it along with the rest.
impl Hash for Formula<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.weights.map(f32::to_bits).hash(hasher);
        self.network.map(|network| network.layers.output).hash(hasher);
        self.term_network.hash(hasher);
    }
}
