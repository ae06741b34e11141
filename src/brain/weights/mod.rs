//! The brain's numbers.

mod file;
mod migration;
mod ranges;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::eval::{Model, Networks, Style, Terms, documented};
use crate::search::Parameters;
pub use file::WeightsError;
pub(crate) use ranges::Range;

documented! {
    /// Every weight of every priority. `kingsnake weights` lists the keys.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Weights {
        /// The names of priorities that are switched off.
        pub(crate) off: Vec<String>,
        /// Classic: whether a snake that may eat holds its cells a turn longer.
        pub(crate) padding: bool,
        /// The factor for the classic priorities' points, where there is look-ahead too.
        pub(crate) instinct: f32,
        /// Classic: the points for a move into a space that the snake does not fit in.
        pub(crate) tunnel: f32,
        /// Classic: the room, in its own lengths, that a snake wants to get to before any rival.
        pub(crate) elbow_room: f32,
        /// Classic: the points for heading to food.
        pub(crate) food: f32,
        /// Classic: the points for following its tail when it is cornered.
        pub(crate) chase: f32,
        /// Classic: the points for a cell that a longer rival may enter.
        pub(crate) scary: ByChance,
        /// Classic: the points for a cell that a rival of equal length may enter.
        pub(crate) equal: ByChance,
        /// Classic: the points for a cell that a shorter rival may enter.
        pub(crate) yummy: ByChance,
        /// Tastes that the search plans for. At 0 it plays only to win.
        #[serde(default)]
        pub(crate) style: Style,
        /// The weights of the priorities that a user has added, by their names.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub(crate) priorities: BTreeMap<String, BTreeMap<String, f32>>,
        /// The search and its evaluation.
        pub(crate) lookahead: Parameters,
        /// Replacements for the shipped networks, as `kingsnake train` writes them.
        #[serde(default, skip_serializing_if = "Networks::is_empty")]
        pub(crate) networks: Networks,
    }
}

documented! {
    /// The points for a cell that a rival may enter, from where it is unlikely to where it is certain.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ByChance {
        /// Where the rival is unlikely to enter it.
        unlikely: f32,
        /// Where the rival is certain to enter it.
        certain: f32,
    }
}

impl ByChance {
    pub fn at(self, chance: f32) -> f32 {
        self.unlikely + (self.certain - self.unlikely) * chance
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            off: Vec::new(),
            padding: true,
            instinct: 0.005,
            tunnel: -5.0,
            elbow_room: 2.0,
            food: 4.0,
            chase: 3.0,
            scary: ByChance { unlikely: -5.0, certain: -7.0 },
            equal: ByChance { unlikely: -4.0, certain: -6.0 },
            yummy: ByChance { unlikely: 1.0, certain: 5.0 },
            style: Style::default(),
            priorities: BTreeMap::new(),
            lookahead: Parameters::default(),
            networks: Networks::default(),
        }
    }
}

impl Weights {
    /// What the evaluation needs of them.
    pub(crate) fn model(&self) -> Model<'_> {
        self.lookahead.model(&self.networks, self.style)
    }

    /// The lines that say what the key or table at `path` means.
    pub(crate) fn meaning(path: &[&str]) -> &'static [&'static str] {
        let (meanings, key) = match *path {
            [key] => (Self::MEANINGS, key),
            ["priorities", ..] => return &[],
            ["style", key] => (Style::MEANINGS, key),
            ["lookahead", key] => (Parameters::MEANINGS, key),
            ["lookahead", _, key] => (Terms::MEANINGS, key),
            [.., key] => (ByChance::MEANINGS, key),
            [] => return &[],
        };
        meanings.iter().find(|(name, _)| *name == key).map_or(&[], |(_, lines)| lines)
    }

    /// One line on the keys that are set here and hardly move the strongest snake, if there are any.
    pub(super) fn advice(&self) -> Option<String> {
        let usual = Self::default();
        let classic = [
            ("tunnel", self.tunnel != usual.tunnel, "[lookahead]'s weights for room"),
            ("elbow_room", self.elbow_room != usual.elbow_room, "[lookahead]'s weights for room"),
            ("chase", self.chase != usual.chase, "[lookahead]'s weights for tails"),
            ("food", self.food != usual.food, "style.appetite"),
            ("yummy", self.yummy != usual.yummy, "style.aggression"),
            ("scary", self.scary != usual.scary, "style.aggression"),
            ("equal", self.equal != usual.equal, "lookahead.contempt"),
        ];
        let is_faint = self.has_faint_instinct();
        let faint =
            classic.into_iter().filter(|&(key, set, _)| is_faint && (set || self.is_off(key)));
        let (keys, mut remedies): (Vec<_>, Vec<_>) = faint.map(|(key, _, it)| (key, it)).unzip();
        remedies.dedup();
        let verb = if keys.len() == 1 { "moves" } else { "move" };
        (!keys.is_empty()).then(|| {
            let (keys, remedies) = (keys.join(", "), remedies.join(", "));
            format!(
                "{keys} hardly {verb} the `kingsnake` preset, which looks ahead; try {remedies}"
            )
        })
    }

    pub(super) fn has_faint_instinct(&self) -> bool {
        self.instinct.abs() < 0.05
    }

    pub(super) fn is_off(&self, priority: &str) -> bool {
        self.off.iter().any(|name| name == priority)
    }
}
