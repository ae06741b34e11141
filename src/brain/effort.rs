//! How much a decision may cost.

use std::fmt;
use std::time::{Duration, Instant};

use super::{Beliefs, Decision};
use crate::search::{self, Analysis, Limits, Query, SpareThreads, TreeCache};

/// The budget for one position wherever none is given.
pub(crate) const DEFAULT_NODES: u64 = 100_000;

/// How much a snake may think about a move.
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

/// The nodes to search, with what earlier searches on it have learned.
///
/// Use one `Effort` for all the turns of a game: the budget is for each decision.
pub struct Effort<'a> {
    /// With none, there is no search.
    cache: Option<TreeCache>,
    /// Is told the nodes of this decision so far, and says when to stop.
    stop: Box<dyn FnMut(u64) -> bool + Send + 'a>,
    /// For each decision.
    time: Option<Duration>,
    spare: Option<SpareThreads<'a>>,
    on_progress: Option<&'a (dyn Fn(Decision) + Sync)>,
    pub(super) explained: bool,
    /// For the next decision.
    pub(crate) beliefs: Beliefs,
}

impl<'a> Effort<'a> {
    /// No look-ahead.
    pub fn none() -> Self {
        let stop = Box::new(|_| false);
        Self {
            cache: None,
            stop,
            time: None,
            spare: None,
            on_progress: None,
            explained: false,
            beliefs: Beliefs::default(),
        }
    }

    /// About this many nodes a decision. The same calls give the same moves on any machine.
    pub fn nodes(nodes: u64) -> Self {
        Self::limited(Limit::Nodes(nodes), TreeCache::DEFAULT_BYTES)
    }

    /// About this long a decision.
    pub fn time(time: Duration) -> Self {
        Self::limited(Limit::Time(time), TreeCache::DEFAULT_BYTES)
    }

    /// With at most `hash_bytes` for its trees.
    pub(crate) fn limited(limit: Limit, hash_bytes: usize) -> Self {
        match limit {
            Limit::Nodes(nodes) => {
                Self::until(TreeCache::for_nodes_within(nodes, hash_bytes), move |it| it >= nodes)
            }
            Limit::Time(time) => {
                Self { time: Some(time), ..Self::until(TreeCache::within(hash_bytes), |_| false) }
            }
        }
    }

    /// Also collects thoughts, which never changes this move or a later one.
    #[must_use]
    pub fn explained(self) -> Self {
        self.with_thoughts(true)
    }

    /// Looks ahead until `stop` says so.
    pub(crate) fn until(cache: TreeCache, stop: impl FnMut(u64) -> bool + Send + 'a) -> Self {
        Self { cache: Some(cache), stop: Box::new(stop), ..Self::none() }
    }

    /// Also searches on the threads that are `spare` at any moment, and tells of each better decision
    /// as the search goes.
    pub(crate) fn live(
        self,
        spare: Option<SpareThreads<'a>>,
        on_progress: &'a (dyn Fn(Decision) + Sync),
    ) -> Self {
        Self { spare, on_progress: Some(on_progress), ..self }
    }

    /// [`Self::explained`], if that is `wanted`.
    pub(crate) fn with_thoughts(self, wanted: bool) -> Self {
        Self { explained: wanted, ..self }
    }

    pub(crate) fn believing(self, beliefs: Beliefs) -> Self {
        Self { beliefs, ..self }
    }

    /// Searches for a decision that began at `start`. With `most_nodes` it uses no earlier tree and no
    /// other thread, so that a position always gets the same move.
    pub(super) fn search(
        &mut self,
        query: &Query,
        start: Instant,
        most_nodes: Option<u64>,
        is_forced: bool,
        decide: &dyn Fn(Analysis) -> Decision,
    ) -> Option<Decision> {
        // A forced move is searched only to be explained, which must leave the trees as they were.
        let cache =
            self.cache.as_ref().map(|it| if is_forced { it.blank() } else { it.clone() })?;
        let cache = &most_nodes.map_or(cache, TreeCache::for_nodes);
        let stop = &mut |nodes| {
            most_nodes.is_some_and(|most| nodes >= most)
                || (self.stop)(nodes)
                || self.time.is_some_and(|time| start.elapsed() >= time)
        };
        let tell = self.on_progress.map(|tell| move |analysis| tell(decide(analysis)));
        let spare = self.spare.filter(|_| most_nodes.is_none());
        let on_progress = tell.as_ref().map(|tell| tell as _);
        search::analyse(query, Limits { spare, on_progress, ..Limits::new(cache, stop) })
            .map(decide)
    }
}
