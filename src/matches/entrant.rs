//! Whoever fills a seat.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use super::MatchError;
use super::probe::judgements;
use crate::board::Direction;
use crate::brain::{Brain, Effort, Limit};
use crate::files::checksum;
use crate::rules::Ladder;
use crate::search::TreeCache;
use crate::wire::{Customization, Frame};

/// Moves one seat of one game.
pub(crate) trait Controller: Send {
    fn start(&mut self, _frame: &Frame, _seat: usize) {}

    fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault>;

    fn end(&mut self, _frame: &Frame, _seat: usize) {}

    /// Fails if the snake has gone, or another build has taken its place.
    fn check(&mut self) -> Result<(), MatchError> {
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

/// A snake that can take a seat in any number of games.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub name: String,
    /// Its preset or URL, budget and version.
    pub description: String,
    /// Whether the same positions always get the same moves.
    pub repeats: bool,
    pub seat: Arc<dyn Fn() -> Box<dyn Controller> + Send + Sync>,
    pub look: Customization,
    /// It is at a URL and gives no version, so a change to it cannot be seen.
    pub is_unversioned: bool,
    brain: Option<Brain>,
}

impl Entrant {
    /// A snake that is no brain of ours, and so may not repeat itself.
    pub fn external(
        name: &str,
        description: String,
        seat: impl Fn() -> Box<dyn Controller> + Send + Sync + 'static,
    ) -> Self {
        let (name, seat, look) = (name.into(), Arc::new(seat), Customization::default());
        Self { name, description, repeats: false, seat, look, is_unversioned: false, brain: None }
    }

    /// Fails if it has gone, or another build has taken its place.
    pub fn check(&self) -> Result<(), MatchError> {
        if self.is_external() { (self.seat)().check() } else { Ok(()) }
    }

    /// Stands in for it while it is down, and makes no calls.
    pub(super) fn down(self, cause: String) -> Self {
        Self { seat: Arc::new(move || Box::new(Down(cause.clone()))), ..self }
    }

    /// Whether it runs elsewhere.
    pub fn is_external(&self) -> bool {
        self.brain.is_none()
    }

    /// `hash` is the bytes for its trees, in place of the default.
    pub fn built_in(name: &str, brain: Brain, limit: Limit, hash: Option<usize>) -> Self {
        let mut version = format!("{}+{}", env!("CARGO_PKG_VERSION"), brain.fingerprint());
        version.extend(hash.map(|bytes| format!(" {}", hash_label(bytes))));
        let (hash, own) = (hash.unwrap_or(TreeCache::DEFAULT_BYTES), Some(brain.clone()));
        let repeats = matches!(limit, Limit::Nodes(_));
        let seat = move || -> Box<dyn Controller> {
            let effort = Effort::limited(limit, hash);
            Box::new(BuiltIn { brain: brain.clone(), effort, is_timed: !repeats })
        };
        let entrant = Self::external(name, format!("{name}@{limit} version {version}"), seat);
        Self { repeats, brain: own, ..entrant }
    }

    /// Differs between entrants that play differently, so that their results are not mixed. A
    /// fingerprint does not show a change to a brain's code, so a sample of its play is added.
    pub fn signature(&self) -> String {
        let Some(brain) = &self.brain else { return self.description.clone() };
        let play = Ladder::ALL.iter().map(|&ladder| judgements(brain, ladder));
        format!("{} play {}", self.description, checksum(&String::from_iter(play)))
    }
}

/// Differs between brains that play differently, on any budget.
pub(crate) fn brain_checksum(brain: &Brain) -> String {
    let signature = || Entrant::built_in("", brain.clone(), Limit::Nodes(0), None).signature();
    // A user's own priority may panic, which does not stop it from being served.
    checksum(&catch_unwind(AssertUnwindSafe(signature)).unwrap_or_else(|_| brain.fingerprint()))
}

pub(super) fn hash_label(bytes: usize) -> String {
    format!("hash {} MB", bytes >> 20)
}

/// With the reason.
struct Down(String);

impl Controller for Down {
    fn choose(&mut self, _: &Frame, _: usize) -> Result<Direction, Fault> {
        Err(Fault::Error(self.0.clone()))
    }

    fn check(&mut self) -> Result<(), MatchError> {
        Err(MatchError::Down(self.0.clone()))
    }
}

struct BuiltIn {
    brain: Brain,
    effort: Effort<'static>,
    /// A snake that goes by nodes is never late, so that its games repeat.
    is_timed: bool,
}

impl Controller for BuiltIn {
    fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault> {
        let start = Instant::now();
        let direction = self.brain.decide(&frame.board, seat, &mut self.effort).direction;
        let is_late = self.is_timed && start.elapsed().as_millis() > frame.game.timeout_ms.into();
        if is_late { Err(Fault::Late) } else { Ok(direction) }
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
            Entrant::built_in("mine", brain, Limit::Nodes(0), None).signature()
        };
        assert_eq!(signature(Direction::Up), signature(Direction::Up));
        assert_ne!(signature(Direction::Up), signature(Direction::Left));
    }
}
