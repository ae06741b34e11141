//! A small learned correction to the weighted terms, for what a sum cannot say: that health
//! matters only when food is far, or room only when it runs short.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::terms::TERMS;

/// The number of hidden units.
pub(crate) const HIDDEN: usize = 32;

/// One hidden layer of rectified units. Its output is in log-odds of winning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Network {
    pub bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
    /// A row for each term of each snake: ours, then the rivals' from the longest.
    pub input: Vec<[f32; HIDDEN]>,
}

impl Network {
    /// The hidden units, before they are rectified.
    ///
    /// Sums are in a fixed order and not fused, so that every processor gets the same result.
    #[inline(always)]
    pub fn hidden(&self, snakes: &[[f32; TERMS]]) -> [f32; HIDDEN] {
        let mut total = self.bias;
        for (terms, rows) in snakes.iter().zip(self.input.as_chunks::<TERMS>().0) {
            let mut sums = [0.0; HIDDEN];
            for (term, row) in terms.iter().zip(rows) {
                for unit in 0..HIDDEN {
                    sums[unit] += term * row[unit];
                }
            }
            for unit in 0..HIDDEN {
                total[unit] += sums[unit];
            }
        }
        total
    }

    #[inline(always)]
    pub fn read_out(&self, hidden: &[f32; HIDDEN]) -> f32 {
        let mut lanes = [0.0; 8];
        for unit in 0..HIDDEN {
            lanes[unit % 8] +=
                if hidden[unit] > 0.0 { hidden[unit] } else { 0.0 } * self.output[unit];
        }
        ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
            + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
    }
}

/// Networks by the kind of position that they judge, such as `royale_duel`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Networks(pub BTreeMap<String, Network>);

#[derive(Deserialize)]
struct Shipped {
    #[serde(default)]
    networks: Networks,
}

static SHIPPED: LazyLock<Shipped> = LazyLock::new(|| {
    toml::from_str(include_str!("networks.toml")).expect("the shipped networks are tested")
});

impl Networks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The network of that name, from here or else from those that ship.
    pub fn get(&self, name: &str) -> Option<&Network> {
        self.0.get(name).or_else(|| SHIPPED.networks.0.get(name))
    }
}
