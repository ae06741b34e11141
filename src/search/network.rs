//! A small learned correction to the weighted terms, for what a sum cannot say: that health
//! matters only when food is far, or room only when it runs short.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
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
    /// The rectified hidden units, given each term of each of the first `snakes` snakes.
    ///
    /// Sums are in a fixed order and not fused, so that every processor gets the same result.
    #[inline(always)]
    pub fn hidden<S: Simd>(
        &self,
        simd: S,
        snakes: usize,
        input: impl Fn(usize, usize) -> f32,
    ) -> Units<S> {
        let mut total = units(simd, &self.bias);
        for (snake, rows) in self.input.as_chunks::<TERMS>().0.iter().take(snakes).enumerate() {
            let mut sums = [f32x16::splat(simd, 0.0); BLOCKS];
            for (term, row) in rows.iter().enumerate() {
                let (row, input) = (units(simd, row), input(snake, term));
                for block in 0..BLOCKS {
                    sums[block] += row[block] * input;
                }
            }
            for block in 0..BLOCKS {
                total[block] += sums[block];
            }
        }
        for block in &mut total {
            *block = block.max(0.0);
        }
        total
    }

    #[inline(always)]
    pub fn read_out<S: Simd>(&self, hidden: &Units<S>) -> f32 {
        let output = units(hidden[0].simd, &self.output);
        let mut sums = hidden[0] * output[0];
        for block in 1..BLOCKS {
            sums += hidden[block] * output[block];
        }
        let (low, high) = sums.split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}

const BLOCKS: usize = HIDDEN / 16;
/// A number for each hidden unit.
type Units<S> = [f32x16<S>; BLOCKS];

#[inline(always)]
fn units<S: Simd>(simd: S, numbers: &[f32; HIDDEN]) -> Units<S> {
    let mut units = [f32x16::splat(simd, 0.0); BLOCKS];
    for (block, numbers) in units.iter_mut().zip(numbers.as_chunks::<16>().0) {
        *block = f32x16::load_array_ref(simd, numbers);
    }
    units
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

pub(crate) const SHIPPED_TEXT: &str = include_str!("networks.toml");

static SHIPPED: LazyLock<Shipped> =
    LazyLock::new(|| toml::from_str(SHIPPED_TEXT).expect("the shipped networks are tested"));

impl Networks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The network of that name, from here or else from those that ship.
    pub fn get(&self, name: &str) -> Option<&Network> {
        self.0.get(name).or_else(|| SHIPPED.networks.0.get(name))
    }
}
