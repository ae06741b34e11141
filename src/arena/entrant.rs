//! Whoever fills a seat.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::probe::judgements;
use super::{ArenaError, checksum};
use crate::board::Direction;
use crate::brain::{Brain, Effort};
use crate::rules::Ladder;
use crate::search::TreeCache;
use crate::wire::Frame;

/// Moves one seat of one game.
pub(crate) trait Controller: Send {
    fn start(&mut self, _frame: &Frame, _seat: usize) -> Result<(), ArenaError> {
        Ok(())
    }

    fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault>;

    fn end(&mut self, _frame: &Frame, _seat: usize) {}

    /// Fails if the snake has gone, or another build has taken its place.
    fn check(&mut self) -> Result<(), ArenaError> {
        Ok(())
    }

    /// A remote snake is asked alongside others, and is told its latency.
    fn is_remote(&self) -> bool {
        false
    }
}

/// Why a snake gave no move. It then repeats its last one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Late,
    /// An HTTP error, a broken connection or a reply with no move, in words.
    Error(String),
}

/// How much a built-in snake may think about a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// Exactly repeatable.
    Nodes(u64),
    Time(Duration),
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
            Self::Time(time) => write!(f, "ms={}", time.as_millis()),
        }
    }
}

/// A snake that can take a seat in any number of games.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub name: String,
    /// Its preset or URL, budget and version.
    pub description: String,
    /// Whether the same positions always get the same moves.
    pub repeats: bool,
    pub seat: Arc<dyn Fn() -> Box<dyn Controller> + Send + Sync>,
    brain: Option<Brain>,
}

impl Entrant {
    /// A snake that is no brain of ours, and so may not repeat itself.
    pub fn external(
        name: &str,
        description: String,
        seat: impl Fn() -> Box<dyn Controller> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), description, repeats: false, seat: Arc::new(seat), brain: None }
    }

    /// Whether it runs elsewhere.
    pub fn is_external(&self) -> bool {
        self.brain.is_none()
    }

    pub fn built_in(name: &str, brain: Brain, limit: Limit) -> Self {
        Self::built_in_within(name, brain, limit, None)
    }

    /// With so many bytes for its trees, in place of the default.
    pub fn built_in_within(name: &str, brain: Brain, limit: Limit, hash: Option<usize>) -> Self {
        let mut version = format!("{}+{}", env!("CARGO_PKG_VERSION"), brain.fingerprint());
        version.extend(hash.map(|bytes| format!(" hash {} MB", bytes >> 20)));
        let hash = hash.unwrap_or(TreeCache::DEFAULT_BYTES);
        let own = Some(brain.clone());
        let seat = move || -> Box<dyn Controller> {
            match limit {
                Limit::Nodes(nodes) => {
                    Box::new(ByNodes(brain.clone(), Effort::nodes_within(nodes, hash)))
                }
                Limit::Time(time) => {
                    Box::new(ByTime(brain.clone(), Effort::time_within(time, hash)))
                }
            }
        };
        let entrant = Self::external(name, format!("{name}@{limit} version {version}"), seat);
        Self { repeats: matches!(limit, Limit::Nodes(_)), brain: own, ..entrant }
    }

    /// Differs between entrants that play differently, so that their results are not mixed. A
    /// fingerprint does not show a change to a brain's code, so a sample of its play is added.
    pub fn signature(&self) -> String {
        let Some(brain) = &self.brain else { return self.description.clone() };
        let play = Ladder::ALL.iter().map(|&ladder| judgements(brain, ladder));
        format!("{} play {}", self.description, checksum(&String::from_iter(play)))
    }
}

struct ByNodes(Brain, Effort<'static>);

impl Controller for ByNodes {
    fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault> {
        Ok(self.0.decide(&frame.board, seat, &mut self.1).direction)
    }
}

struct ByTime(Brain, Effort<'static>);

impl Controller for ByTime {
    fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault> {
        let start = Instant::now();
        let direction = self.0.decide(&frame.board, seat, &mut self.1).direction;
        let is_on_time = start.elapsed().as_millis() <= frame.game.timeout_ms.into();
        is_on_time.then_some(direction).ok_or(Fault::Late)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::{Opinion, Priority, Situation, Weights};

    /// Two builds of one priority: the same name and weights, and other code.
    struct Leaning(Direction);

    impl Priority for Leaning {
        fn name(&self) -> &'static str {
            "leaning"
        }

        fn judge(&self, _: &Situation, opinion: &mut Opinion) {
            opinion.add(self.0, 0.5);
        }
    }

    #[test]
    fn a_change_of_code_alone_changes_the_signature() {
        let signature = |direction| {
            let brain = Brain::classic(&Weights::default()).with(Leaning(direction));
            Entrant::built_in("mine", brain, Limit::Nodes(0)).signature()
        };
        assert_eq!(signature(Direction::Up), signature(Direction::Up));
        assert_ne!(signature(Direction::Up), signature(Direction::Left));
    }
}
