//! The `[networks]` table of a weights file, and the networks that ship.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use base64::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

use super::network::Network;
use super::network_file::{HEADER, NetworkFileError};
use super::term_network::TermNetwork;

/// Networks by the kind of position that they judge, such as `royale_duel`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Networks {
    own: BTreeMap<String, Stored>,
    /// In place of [`UNPACKED`].
    #[serde(skip)]
    unpacked: Option<Arc<Unpacked>>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Keys")]
enum Stored {
    Board(Arc<Network>),
    Terms(Arc<TermNetwork>),
}

/// A network as a file has it.
#[derive(Deserialize)]
struct Keys {
    /// Its file, in base64.
    packed: Option<String>,
    /// Those of a [`TermNetwork`].
    #[serde(flatten)]
    others: toml::Table,
}

/// A network in the binary.
struct Shipped {
    name: &'static str,
    file: &'static [u8],
}

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(Shipped {
            name: $name,
            file: include_bytes!(concat!("networks/", $name, ".network")),
        }),*]
    };
}

static SHIPPED: [Shipped; 10] = shipped!(
    "constrictor",
    "constrictor_duel",
    "duel",
    "large_duel",
    "other",
    "other_duel",
    "royale",
    "royale_duel",
    "standard",
    "wrapped_duel"
);

/// Each of [`SHIPPED`], from when a game first needs it. That takes a few milliseconds and megabytes.
type Unpacked = [OnceLock<Arc<Network>>; 10];

static UNPACKED: Unpacked = [const { OnceLock::new() }; 10];

/// The names of the networks for each kind of board: for two snakes, and for more.
pub(crate) const STANDARD: [&str; 2] = ["duel", "standard"];
pub(super) const ROYALE: [&str; 2] = ["royale_duel", "royale"];
pub(super) const CONSTRICTOR: [&str; 2] = ["constrictor_duel", "constrictor"];
pub(super) const OTHER: [&str; 2] = ["other_duel", "other"];
pub(super) const WRAPPED: [&str; 2] = ["wrapped_duel", OTHER[1]];
pub(super) const LARGE: [&str; 2] = ["large_duel", OTHER[1]];
const NAMES: [[&str; 2]; 6] = [STANDARD, ROYALE, CONSTRICTOR, OTHER, WRAPPED, LARGE];

/// Why a table of a weights file is not a network.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("networks.{}: no network has that name; the names are {}", .0.escape_debug(), Networks::names().join(", "))]
    Name(String),
    #[error("needs either `packed` or `file`, or `bias`, `output` and `input`")]
    Keys,
    #[error("`packed` {0}")]
    Packed(#[from] NetworkFileError),
    #[error("{0}")]
    Terms(String),
}

impl Networks {
    pub fn names() -> [&'static str; 10] {
        SHIPPED.each_ref().map(|it| it.name)
    }

    /// Each ends in the checksum of the rest of its file.
    pub fn shipped_headers() -> impl Iterator<Item = &'static [u8]> {
        SHIPPED.iter().map(|it| &it.file[..HEADER])
    }

    /// Replaces each `file` of a `[networks]` table with the `packed` that `open` finds there.
    pub fn take_in_files(
        networks: &mut toml::Table,
        open: &dyn Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<(), String> {
        for (name, keys) in networks {
            let Some(keys) = keys.as_table_mut().filter(|keys| keys.len() == 1) else { continue };
            let Some(file) = keys.remove("file") else { continue };
            let fault = |cause: String| format!("networks.{}.file: {cause}", name.escape_debug());
            let file = file.as_str().ok_or_else(|| fault("must be a name in quotes".into()))?;
            let bytes = open(file).map_err(|cause| fault(format!("{file:?}: {cause}")))?;
            Network::from_bytes(&bytes).map_err(|cause| fault(format!("{file:?} {cause}")))?;
            keys.insert("packed".into(), BASE64_STANDARD.encode(bytes).into());
        }
        Ok(())
    }

    pub fn check(&self) -> Result<(), NetworkError> {
        for (name, stored) in &self.own {
            let name = name.clone();
            let Some(index) = NAMES.as_flattened().iter().position(|known| *known == name) else {
                return Err(NetworkError::Name(name));
            };
            if let Stored::Terms(network) = stored {
                let fault = |cause| NetworkError::Terms(format!("networks.{name}.{cause}"));
                network.check(index % 2 == 1).map_err(fault)?;
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty()
    }

    /// The network of that name, from here or else from those that ship.
    pub fn get(&self, name: &str) -> Option<&Arc<Network>> {
        self.own(name).or_else(|| self.shipped(name))
    }

    fn shipped(&self, name: &str) -> Option<&Arc<Network>> {
        let index = SHIPPED.iter().position(|it| it.name == name)?;
        let unpack = || Network::from_bytes(SHIPPED[index].file).expect("these are tested").into();
        Some(self.unpacked.as_deref().unwrap_or(&UNPACKED)[index].get_or_init(unpack))
    }

    /// The same networks, but the shipped ones that it unpacks are freed with it.
    pub fn transient(&self) -> Self {
        Self { own: self.own.clone(), unpacked: Some(Arc::default()) }
    }

    /// The network of that name, if it is from here.
    pub fn own(&self, name: &str) -> Option<&Arc<Network>> {
        match self.own.get(name)? {
            Stored::Board(network) => Some(network),
            Stored::Terms(_) => None,
        }
    }

    /// The one that stands in for `names[index]`. Off the ladders' board, that is always `other`.
    pub(super) fn term_network(
        &self,
        names: [&str; 2],
        index: usize,
        is_ladder: bool,
    ) -> Option<&TermNetwork> {
        let name = if is_ladder { names[index] } else { OTHER[index] };
        match self.own.get(name).filter(|_| self.own(names[index]).is_none())? {
            Stored::Terms(network) => Some(network),
            Stored::Board(_) => None,
        }
    }

    pub fn insert(&mut self, name: &str, network: Arc<Network>) {
        self.own.insert(name.into(), Stored::Board(network));
    }
}

impl PartialEq for Networks {
    fn eq(&self, other: &Self) -> bool {
        self.own == other.own
    }
}

impl fmt::Debug for Networks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.own.keys()).finish()
    }
}

impl TryFrom<Keys> for Stored {
    type Error = NetworkError;

    fn try_from(keys: Keys) -> Result<Self, NetworkError> {
        match keys {
            Keys { packed: Some(packed), others } if others.is_empty() => {
                let bytes = BASE64_STANDARD.decode(packed).unwrap_or_default();
                Ok(Self::Board(Network::from_packed(&bytes)?.into()))
            }
            Keys { packed: None, others } if others.len() >= 3 => {
                let fault = |error: toml::de::Error| NetworkError::Terms(error.message().into());
                Ok(Self::Terms(Arc::new(others.try_into().map_err(fault)?)))
            }
            _ => Err(NetworkError::Keys),
        }
    }
}

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Board(network) => {
                serializer.collect_map([("packed", BASE64_STANDARD.encode(network.to_bytes()))])
            }
            Self::Terms(network) => network.serialize(serializer),
        }
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Board(a), Self::Board(b)) => a.layers == b.layers,
            (Self::Terms(a), Self::Terms(b)) => a == b,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_network_ships_and_all_fit_in_eight_megabytes() {
        assert!(NAMES.as_flattened().iter().all(|name| Networks::default().get(name).is_some()));
        assert!(SHIPPED.iter().map(|it| it.file.len()).sum::<usize>() < 8_000_000);
    }

    #[test]
    fn only_a_transient_table_frees_the_shipped_networks_that_it_has_unpacked() {
        let is_kept = |networks: Networks| {
            let network = Arc::downgrade(networks.get("royale").unwrap());
            drop(networks);
            network.upgrade().is_some()
        };
        let lasting = Networks::default();
        assert_eq!([lasting.transient(), lasting].map(is_kept), [false, true]);
    }

    #[test]
    fn a_network_is_read_back_as_it_was_written() {
        let mut written = Networks::default();
        written.insert("royale", Networks::default().get("duel").unwrap().clone());
        assert_eq!(toml::from_str(&toml::to_string(&written).unwrap()), Ok(written));
    }
}
