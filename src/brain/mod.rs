//! The brain: a list of small priorities that score the four moves and can show why.
//!
//! ```
//! use kingsnake::board::{Direction, TextBoard};
//! use kingsnake::brain::{Brain, Effort, Weights};
//!
//! let text: TextBoard = "
//!     . . * .
//!     > > A .
//!     . . . .
//! ".parse()?;
//! let brain = Brain::classic(&Weights::default());
//! let decision = brain.decide(&text.board, text.you, &mut Effort::none());
//! assert_eq!(decision.direction(), Direction::Up);
//! # Ok::<(), kingsnake::board::TextError>(())
//! ```

mod decision;
mod effort;
mod facts;
mod forecast;
mod levels;
mod opinion;
mod presets;
mod priorities;
mod searched;
mod sentence;
mod situation;
mod weights;
mod why;

use std::sync::Arc;

pub use crate::terrain::{Route, Walk};
pub use decision::Decision;
pub use effort::Effort;
pub(crate) use effort::Limit;
pub(crate) use levels::LEVELS;
pub use opinion::{Opinion, Verdict};
pub(crate) use presets::{PRESETS, Presets};
pub(crate) use sentence::percent;
pub use situation::Situation;
pub(crate) use weights::Range;
pub use weights::{Weights, WeightsError};
pub(crate) use why::Why;

use crate::board::Board;

/// The search's units in one point. Four points multiply the odds of winning a duel by e.
const UNITS_PER_POINT: f32 = 100.0;

/// The budget for one position wherever none is given: a few hundredths of a second.
pub(crate) const DEFAULT_NODES: u64 = 100_000;

/// One concern of a snake, such as walls or food.
pub trait Priority: Send + Sync {
    /// Its row in the table of scores, and its name in the `off` list of a weights file.
    fn name(&self) -> &'static str;

    /// The names and defaults of its own weights, which [`Opinion::weight`] reads. A weights file
    /// sets them under `[priorities.NAME]`.
    fn weights(&self) -> &'static [(&'static str, f32)] {
        &[]
    }

    /// Says what it makes of the four moves. A move that it leaves alone has 0 points.
    fn judge(&self, situation: &Situation, opinion: &mut Opinion);
}

/// A list of priorities with their weights. Cloning is cheap.
#[derive(Clone)]
pub struct Brain {
    priorities: Vec<(Arc<dyn Priority>, Role)>,
    weights: Arc<Weights>,
    /// A level looks no further than this, and afresh on each turn, whatever it is allowed.
    own_nodes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    BuiltIn,
    /// Beside the look-ahead, where its points are multiplied by `instinct`.
    Instinct,
    /// A user's own.
    Added,
}

impl Brain {
    /// This brain with one more priority, which judges before the others.
    #[must_use]
    pub fn with(mut self, priority: impl Priority + 'static) -> Self {
        self.priorities.insert(0, (Arc::new(priority), Role::Added));
        self.with_weights(&self.weights)
    }

    /// Its weights, with those of the priorities that were added to it.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The same priorities with other weights. An added priority has its defaults for any of its
    /// own that they lack.
    #[must_use]
    pub fn with_weights(&self, weights: &Weights) -> Self {
        let mut weights = weights.clone();
        for (priority, _) in self.priorities.iter().filter(|(_, role)| *role == Role::Added) {
            let own = weights.priorities.entry(priority.name().into()).or_default();
            for &(name, default) in priority.weights() {
                own.entry(name.into()).or_insert(default);
            }
        }
        Self { weights: Arc::new(weights), ..self.clone() }
    }

    /// Chooses the move of the snake in seat `you`.
    ///
    /// # Panics
    ///
    /// If the board has no such seat.
    pub fn decide(&self, board: &Board, you: usize, effort: &mut Effort<'_>) -> Decision {
        let mut situation = Situation::new(board, you, &self.weights, effort, self.own_nodes);
        let mut opinions = Vec::with_capacity(self.priorities.len());
        for (priority, role) in &self.priorities {
            if !self.weights.is_off(priority.name()) {
                let factor = if *role == Role::Instinct { self.weights.instinct } else { 1.0 };
                let mut opinion = Opinion::new(priority.name(), factor, situation.is_explained());
                let own = self.weights.priorities.get(priority.name());
                let weight = |&(name, default): &(&'static str, f32)| {
                    (name, own.and_then(|own| own.get(name)).map_or(default, |&weight| weight))
                };
                opinion.weights = priority.weights().iter().map(weight).collect();
                priority.judge(&situation, &mut opinion);
                situation.hear(&opinion);
                opinions.push(opinion);
            }
        }
        Decision::new(situation, opinions)
    }

    /// A short name for all that decides this brain's moves: priorities, weights and networks.
    pub fn fingerprint(&self) -> String {
        let mut crc = crc32fast::Hasher::new();
        for (priority, role) in &self.priorities {
            crc.update(priority.name().as_bytes());
            crc.update(&[*role as u8]);
        }
        self.own_nodes.inspect(|nodes| crc.update(&nodes.to_le_bytes()));
        crc.update(self.weights.to_toml().as_bytes());
        crate::eval::Networks::shipped_headers().for_each(|header| crc.update(header));
        format!("{:08x}", crc.finalize())
    }

    /// One line on the weights that are set and that its look-ahead drowns out, if there are any.
    pub(crate) fn advice(&self) -> Option<String> {
        self.weights.advice().filter(|_| self.looks_ahead())
    }

    /// The weights, and the tables of them, that hardly move this brain or not at all.
    pub(crate) fn idle_weights(&self) -> Vec<&'static str> {
        let counts = |name: &str| {
            let is_heard =
                |role: Role| role != Role::Instinct || !self.weights.has_faint_instinct();
            self.priorities.iter().any(|(it, role)| it.name() == name && is_heard(*role))
        };
        let by_priority =
            [("tunnel", "elbow_room"), ("lookahead", "style"), ("lookahead", "instinct")];
        let own =
            ["tunnel", "food", "chase", "scary", "equal", "yummy", "lookahead"].map(|it| (it, it));
        let keys = by_priority.into_iter().chain(own);
        keys.filter(|(priority, _)| !counts(priority)).map(|(_, key)| key).collect()
    }

    /// The budget of a level that has its own.
    pub(crate) fn own_nodes(&self) -> Option<u64> {
        self.own_nodes
    }

    /// Whether a budget could change this brain's move.
    pub(crate) fn looks_ahead(&self) -> bool {
        let name = priorities::LookAhead.name();
        !self.weights.is_off(name) && self.priorities.iter().any(|(it, _)| it.name() == name)
    }
}

#[cfg(test)]
mod tests;
