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

/// Each network's name, and the snakes that it sees.
const KINDS: [(&str, usize); 8] = [
    ("duel", 2),
    ("standard", 4),
    ("royale_duel", 2),
    ("royale", 4),
    ("constrictor_duel", 2),
    ("constrictor", 4),
    ("other_duel", 2),
    ("other", 4),
];

/// Why a table of a weights file is not a network.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("networks.{}: no network has that name; the names are {}", .0.escape_debug(), KINDS.map(|it| it.0).join(", "))]
    Name(String),
    #[error("networks.{name}.input: has {rows} rows, and needs {wanted}")]
    Rows { name: String, rows: usize, wanted: usize },
    #[error("networks.{name}.{key}: every number must be from -{LIMIT} to {LIMIT}")]
    Number { name: String, key: &'static str },
}

/// No weight of a network is further from 0, so that no sum of them overflows.
const LIMIT: f32 = 10_000.0;

impl Networks {
    pub fn check(&self) -> Result<(), NetworkError> {
        for (name, Network { bias, output, input }) in &self.0 {
            let name = name.clone();
            let Some(&(_, snakes)) = KINDS.iter().find(|(known, _)| *known == name) else {
                return Err(NetworkError::Name(name));
            };
            let (rows, wanted) = (input.len(), snakes * TERMS);
            // Training on games of three snakes gives a crowd's network rows for three.
            if rows != wanted && !(snakes == 4 && rows == 3 * TERMS) {
                return Err(NetworkError::Rows { name, rows, wanted });
            }
            let keys = [("bias", &bias[..]), ("output", output), ("input", input.as_flattened())];
            let in_range = |number: &f32| (-LIMIT..=LIMIT).contains(number);
            if let Some(&(key, _)) = keys.iter().find(|(_, all)| !all.iter().all(in_range)) {
                return Err(NetworkError::Number { name, key });
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The network of that name, from here or else from those that ship.
    pub fn get(&self, name: &str) -> Option<&Network> {
        self.0.get(name).or_else(|| SHIPPED.networks.0.get(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_networks_are_whole() {
        assert_eq!(SHIPPED.networks.0.len(), 6);
        SHIPPED.networks.check().unwrap();
    }
}
