//! A snake that can take a seat in any number of games: a brain of ours, or one at a URL.

use std::sync::Arc;
use std::time::Instant;

use super::{SideName, brain_checksum};
use crate::board::Direction;
use crate::brain::{Brain, Effort, Limit};
use crate::rivals::{Memory, Observer};
use crate::rules::Ladder;
use crate::search::TreeCache;
use crate::url::Url;
use crate::wire::{Customization, Frame};

pub(super) type Reply = Result<Direction, Fault>;

/// What a built-in snake keeps through one game.
#[derive(Default)]
pub(crate) struct Mind {
    /// It holds the trees.
    effort: Option<Effort<'static>>,
    pub(super) observer: Option<Observer>,
}

/// A snake that runs elsewhere.
pub(crate) trait Remote: Send + Sync {
    /// Fails if it does not answer, or if another build has taken its place since it first did.
    fn greet(&self) -> Result<(), Absence>;

    /// `None` until it has answered a greeting.
    fn profile(&self) -> Option<&Profile>;

    /// Sends `/start` or `/end`. As for the official engine, a failure does not stop a game.
    fn notify(&self, webhook: &str, frame: &Frame, seat: usize);

    fn choose(&self, frame: &Frame, seat: usize) -> Reply;
}

#[derive(Clone, Default)]
pub(crate) struct Profile {
    /// Its preset or URL, budget and version. Results add up only under the same description.
    pub description: String,
    pub look: Customization,
    /// It gives no version, so a change to it cannot be seen.
    pub is_unversioned: bool,
}

/// Why a snake cannot play.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Absence {
    #[error("no snake at {url:?}: {cause}")]
    Down { url: Box<Url>, cause: String },
    #[error("the snake at {url:?} changed from version {before:?} to {now:?}")]
    OtherBuild { url: Box<Url>, before: String, now: String },
}

/// Why a snake gave no move. It then repeats its last one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Late,
    /// An HTTP error, a broken connection or a reply with no move, in words.
    Error(String),
}

#[derive(Clone)]
pub(crate) struct Entrant {
    pub name: String,
    /// The snake of a saved position whose place it takes.
    pub plays: Option<String>,
    player: Player,
    /// Of its rivals, through all its games.
    memory: Option<Memory>,
}

#[derive(Clone)]
enum Player {
    BuiltIn { brain: Brain, limit: Limit, hash_bytes: usize, profile: Profile },
    Remote(Arc<dyn Remote>),
}

impl Entrant {
    /// `hash` is the bytes for its trees, in place of the default.
    pub fn built_in(preset: &str, brain: Brain, limit: Limit, hash: Option<usize>) -> Self {
        let (release, checksum) = (env!("CARGO_PKG_VERSION"), brain_checksum(&brain));
        let mut description = format!("{preset}@{limit} version {release}+{checksum}");
        description.extend(hash.map(|bytes| format!(" hash {} MB", bytes >> 20)));
        let profile = Profile { description, ..Profile::default() };
        let hash_bytes = hash.unwrap_or(TreeCache::DEFAULT_BYTES);
        let player = Player::BuiltIn { brain, limit, hash_bytes, profile };
        Self { name: preset.into(), plays: None, player, memory: None }
    }

    pub fn elsewhere(name: &str, remote: impl Remote + 'static) -> Self {
        Self {
            name: name.into(),
            plays: None,
            player: Player::Remote(Arc::new(remote)),
            memory: None,
        }
    }

    /// Makes it learn its rivals, and says whether it is a snake that can.
    pub fn learn(&mut self) -> bool {
        if let Player::BuiltIn { brain, profile, .. } = &mut self.player
            && brain.learns()
        {
            profile.description += " learning";
            self.memory = Some(Memory::default());
        }
        self.memory.is_some()
    }

    pub(super) fn mind(&self, ladder: Option<Ladder>) -> Mind {
        Mind {
            effort: None,
            observer: self.memory.as_ref().map(|it| Observer::new(it, "", ladder)),
        }
    }

    /// Whether it gives the same moves in a game that is played again.
    pub fn repeats(&self) -> bool {
        self.nodes().is_some() && self.memory.is_none()
    }

    pub fn remote(&self) -> Option<&dyn Remote> {
        if let Player::Remote(remote) = &self.player { Some(&**remote) } else { None }
    }

    pub fn side_name(&self) -> SideName {
        SideName { name: self.name.clone(), plays: self.plays.clone() }
    }

    pub fn greet(&self) -> Result<(), Absence> {
        self.remote().map_or(Ok(()), Remote::greet)
    }

    pub fn profile(&self) -> Option<&Profile> {
        match &self.player {
            Player::BuiltIn { profile, .. } => Some(profile),
            Player::Remote(remote) => remote.profile(),
        }
    }

    pub(super) fn description(&self) -> &str {
        self.profile().map_or("", |profile| &profile.description)
    }

    /// Its budget, if that is in nodes.
    pub fn nodes(&self) -> Option<u64> {
        let Player::BuiltIn { limit: Limit::Nodes(nodes), .. } = self.player else { return None };
        Some(nodes)
    }

    pub(super) fn scale_nodes(&mut self, factor: f64) {
        if let Player::BuiltIn { limit: Limit::Nodes(nodes), .. } = &mut self.player {
            *nodes = (*nodes as f64 * factor).round() as u64;
        }
    }

    pub fn choose(&self, frame: &Frame, seat: usize, mind: &mut Mind) -> Reply {
        match &self.player {
            Player::Remote(remote) => remote.choose(frame, seat),
            Player::BuiltIn { brain, limit, hash_bytes, .. } => {
                let (Mind { effort, observer }, start) = (mind, Instant::now());
                let effort = effort.get_or_insert_with(|| Effort::limited(*limit, *hash_bytes));
                let beliefs = observer.as_mut().map(|it| it.see(frame, seat, brain));
                // A game's id holds the snakes' names, which must not change a game that is to repeat.
                let id = if self.repeats() { "" } else { &frame.game.id };
                effort.beliefs = beliefs.unwrap_or_default().in_game(id);
                let direction = brain.decide(&frame.board, seat, effort).direction();
                observer.iter_mut().for_each(|it| it.answered(direction));
                // A snake that goes by nodes is never late, so that its games repeat.
                let is_late = start.elapsed().as_millis() > frame.game.timeout_ms.into();
                if is_late && self.nodes().is_none() { Err(Fault::Late) } else { Ok(direction) }
            }
        }
    }
}
