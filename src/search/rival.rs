//! What a search believes of how one rival plays.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// All are percentages. `docs/reference/formats.md` describes the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Rival {
    /// How often it takes a cell that an equal head could take, where it has another move.
    pub dares_equal: u8,
    /// The same of a longer head.
    pub dares_longer: u8,
    /// The same of a shorter head.
    pub attacks: u8,
    /// How closely it follows the best moves.
    pub precision: u8,
    /// By move, how often it plays that because it did so before in this very position.
    pub repeats: [u8; 4],
}

impl Rival {
    pub const STRANGER: Self =
        Self { dares_equal: 50, dares_longer: 50, attacks: 50, precision: 100, repeats: [0; 4] };

    /// How often it takes a cell that another head could take, by its `length` against that snake's.
    #[inline(always)]
    pub(super) fn dares(&self, length: Ordering) -> f32 {
        let percent = match length {
            Ordering::Less => self.dares_longer,
            Ordering::Equal => self.dares_equal,
            Ordering::Greater => self.attacks,
        };
        f32::from(percent.clamp(1, 99)) / 100.0
    }

    /// Whether it can be counted on to stay off a cell that an equal head could take.
    pub(super) fn gives_way(&self) -> bool {
        self.dares_equal <= 12
    }

    /// Above 0, and at most 1.
    #[inline(always)]
    pub(super) fn precision(&self) -> f32 {
        f32::from(self.precision.clamp(1, 100)) / 100.0
    }
}

impl Default for Rival {
    fn default() -> Self {
        Self::STRANGER
    }
}
