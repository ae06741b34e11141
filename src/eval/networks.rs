//! The `[networks]` table of a weights file, and the networks that ship.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, LazyLock};

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use super::network::{Network, STEP, WIDTH, rows};
use super::term_network::{HIDDEN, TermNetwork};
use super::terms::TERMS;

/// Networks by the kind of position that they judge, such as `royale_duel`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Networks(BTreeMap<String, Stored>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Keys", into = "Keys")]
enum Stored {
    Board(Arc<Network>),
    Terms(Arc<TermNetwork>),
}

/// A network has `packed`. One of the first release has the other three.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    /// The weights row by row, in steps of [`STEP`], as a `postcard` list of varints in base64.
    packed: Option<String>,
    bias: Option<[f32; HIDDEN]>,
    output: Option<[f32; HIDDEN]>,
    input: Option<Vec<[f32; HIDDEN]>>,
}

#[derive(Deserialize)]
struct Shipped {
    #[serde(default)]
    networks: Networks,
}

pub(crate) const SHIPPED_TEXT: &str = include_str!("networks.toml");

static SHIPPED: LazyLock<Networks> = LazyLock::new(|| {
    toml::from_str::<Shipped>(SHIPPED_TEXT).expect("the shipped networks are tested").networks
});

/// The names of the networks for each kind of board: for two snakes, and for more.
pub(crate) const STANDARD: [&str; 2] = ["duel", "standard"];
pub(super) const ROYALE: [&str; 2] = ["royale_duel", "royale"];
pub(super) const CONSTRICTOR: [&str; 2] = ["constrictor_duel", "constrictor"];
pub(super) const OTHER: [&str; 2] = ["other_duel", "other"];
pub(super) const WRAPPED: [&str; 2] = ["wrapped_duel", OTHER[1]];
pub(super) const LARGE: [&str; 2] = ["large_duel", OTHER[1]];
const NAMES: [[&str; 2]; 6] = [STANDARD, ROYALE, CONSTRICTOR, OTHER, WRAPPED, LARGE];

fn names() -> Vec<&'static str> {
    Vec::from_iter(BTreeSet::from_iter(NAMES.into_iter().flatten()))
}

/// Why a table of a weights file is not a network.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("networks.{}: no network has that name; the names are {}", .0.escape_debug(), names().join(", "))]
    Name(String),
    #[error("needs either `packed`, or `bias`, `output` and `input`")]
    Keys,
    #[error("`packed` is cut short or damaged; copy it whole from the file that `train` wrote")]
    Packed,
    #[error("networks.{name}.input: has {rows} rows, and needs {wanted}")]
    Rows { name: String, rows: usize, wanted: usize },
    #[error("networks.{name}.{key}: every number must be from -{LIMIT} to {LIMIT}")]
    Number { name: String, key: &'static str },
}

/// No weight of a [`TermNetwork`] is further from 0, so that no sum of them overflows.
const LIMIT: f32 = 10_000.0;

impl Networks {
    /// Unpacks those that ship, so that no move has to wait for it.
    pub fn unpack_shipped() {
        LazyLock::force(&SHIPPED);
    }

    pub fn check(&self) -> Result<(), NetworkError> {
        for (name, stored) in &self.0 {
            let name = name.clone();
            let Some(index) = NAMES.as_flattened().iter().position(|known| *known == name) else {
                return Err(NetworkError::Name(name));
            };
            let Stored::Terms(network) = stored else { continue };
            let (TermNetwork { bias, output, input }, is_crowd) = (&**network, index % 2 == 1);
            let (rows, wanted) = (input.len(), if is_crowd { 4 * TERMS } else { 2 * TERMS });
            // Training on games of three snakes gave a crowd's network rows for three.
            if rows != wanted && !(is_crowd && rows == 3 * TERMS) {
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
    pub fn get(&self, name: &str) -> Option<&Arc<Network>> {
        self.own(name).or_else(|| SHIPPED.own(name))
    }

    /// The network of that name, if it is from here.
    pub fn own(&self, name: &str) -> Option<&Arc<Network>> {
        match self.0.get(name)? {
            Stored::Board(network) => Some(network),
            Stored::Terms(_) => None,
        }
    }

    pub(super) fn of_terms(&self, name: &str) -> Option<&TermNetwork> {
        match self.0.get(name)? {
            Stored::Terms(network) => Some(network),
            Stored::Board(_) => None,
        }
    }

    pub fn insert(&mut self, name: &str, network: Arc<Network>) {
        self.0.insert(name.into(), Stored::Board(network));
    }
}

impl TryFrom<Keys> for Stored {
    type Error = NetworkError;

    fn try_from(keys: Keys) -> Result<Self, NetworkError> {
        match keys {
            Keys { packed: Some(packed), bias: None, output: None, input: None } => {
                let bytes = BASE64_STANDARD.decode(packed).map_err(|_| NetworkError::Packed)?;
                let steps: Vec<i16> = postcard::from_bytes(&bytes).unwrap_or_default();
                if steps.len() != rows::ALL * WIDTH {
                    return Err(NetworkError::Packed);
                }
                let rows =
                    steps.as_chunks().0.iter().map(|row| row.map(|it| it.wrapping_mul(STEP)));
                Ok(Self::Board(Network::new(rows.collect()).into()))
            }
            Keys { packed: None, bias: Some(bias), output: Some(output), input: Some(input) } => {
                Ok(Self::Terms(TermNetwork { bias, output, input }.into()))
            }
            _ => Err(NetworkError::Keys),
        }
    }
}

impl From<Stored> for Keys {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Board(network) => {
                let steps =
                    Vec::from_iter(network.weights.as_flattened().iter().map(|it| it / STEP));
                let bytes = postcard::to_stdvec(&steps).expect("these are plain numbers");
                Self { packed: Some(BASE64_STANDARD.encode(bytes)), ..Self::default() }
            }
            Stored::Terms(network) => {
                let TermNetwork { bias, output, input } = Arc::unwrap_or_clone(network);
                Self { packed: None, bias: Some(bias), output: Some(output), input: Some(input) }
            }
        }
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Self) -> bool {
        Keys::from(self.clone()) == Keys::from(other.clone())
    }
}

impl fmt::Debug for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Network { .. }")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_network_ships_and_all_fit_in_two_megabytes() {
        assert!(NAMES.as_flattened().iter().all(|name| SHIPPED.own(name).is_some()));
        SHIPPED.check().unwrap();
        assert!(SHIPPED_TEXT.len() < 2_000_000);
    }

    #[test]
    fn a_network_is_read_back_as_it_was_written() {
        let read: Networks = toml::from_str(&toml::to_string(&*SHIPPED).unwrap()).unwrap();
        assert_eq!(read.own("duel").unwrap().weights, SHIPPED.own("duel").unwrap().weights);
    }
}
