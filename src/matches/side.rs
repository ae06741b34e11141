//! What a side of a match is called.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::record::printable;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SideName {
    pub name: String,
    /// The snake of a saved position whose place it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plays: Option<String>,
}

impl fmt::Display for SideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plays = self.plays.as_ref().map(|snake| format!(" as {snake}")).unwrap_or_default();
        f.pad(&printable(&format!("{}{plays}", self.name)))
    }
}
