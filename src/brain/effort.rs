//! How much a decision may cost.

use std::fmt;
use std::time::{Duration, Instant};

use crate::search::{self, Interim, Query, Report, SpareThreads, TreeCache};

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

/// The budget for looking ahead, with what earlier searches on it have learned.
///
/// Use one `Effort` for all the turns of a game: the budget is for each decision.
pub struct Effort<'a> {
    pub(super) budget: Option<Budget<'a>>,
    /// Stands in for a search.
    pub(super) report: Option<Report>,
    pub(super) explained: bool,
}

pub(super) struct Budget<'a> {
    pub cache: TreeCache,
    /// Is told the nodes of this decision so far, and says when to stop.
    stop: Box<dyn FnMut(u64) -> bool + Send + 'a>,
    /// For each decision.
    time: Option<Duration>,
    spare: Option<SpareThreads<'a>>,
    interim: Option<Interim<'a>>,
}

impl Budget<'_> {
    /// Searches for a decision that began at `start`. With `most_nodes` it uses no earlier tree and no
    /// other thread, so that a position always gets the same move.
    pub fn search(
        &mut self,
        query: &Query,
        start: Instant,
        most_nodes: Option<u64>,
    ) -> Option<Report> {
        let is_late = |time: Duration| start.elapsed() >= time;
        let mut stop = |nodes| (self.stop)(nodes) || self.time.is_some_and(is_late);
        match most_nodes {
            Some(most) => {
                let stop = &mut |nodes| nodes >= most || stop(nodes);
                search::search(query, &TreeCache::for_nodes(most), stop, None, self.interim)
            }
            None => search::search(query, &self.cache, &mut stop, self.spare, self.interim),
        }
    }
}

impl<'a> Effort<'a> {
    /// No look-ahead.
    pub fn none() -> Self {
        Self { budget: None, report: None, explained: false }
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
                let endless = Self::until(TreeCache::within(hash_bytes), |_| false);
                endless.with_budget(|budget| Budget { time: Some(time), ..budget })
            }
        }
    }

    /// Also collects thoughts and, once the move is chosen, follows each proof to its end. That
    /// may cost as many nodes again, and never changes this move or a later one.
    #[must_use]
    pub fn explained(self) -> Self {
        self.with_thoughts(true)
    }

    /// Looks ahead until `stop` says so.
    pub(crate) fn until(cache: TreeCache, stop: impl FnMut(u64) -> bool + Send + 'a) -> Self {
        let budget = Budget { cache, stop: Box::new(stop), time: None, spare: None, interim: None };
        Self { budget: Some(budget), ..Self::none() }
    }

    /// Also searches on the threads that are `spare` at any moment.
    pub(crate) fn helped(self, spare: Option<SpareThreads<'a>>) -> Self {
        self.with_budget(|budget| Budget { spare, ..budget })
    }

    /// Also reports as the search goes.
    pub(crate) fn with_interim(self, interim: Interim<'a>) -> Self {
        self.with_budget(|budget| Budget { interim: Some(interim), ..budget })
    }

    /// For one decision, on the position that a search has made `report` of.
    pub(crate) fn from_report(report: Report) -> Self {
        Self { report: Some(report), ..Self::none() }
    }

    fn with_budget(self, change: impl FnOnce(Budget<'a>) -> Budget<'a>) -> Self {
        Self { budget: self.budget.map(change), ..self }
    }

    /// [`Self::explained`], if that is `wanted`.
    pub(crate) fn with_thoughts(self, wanted: bool) -> Self {
        Self { explained: wanted, ..self }
    }
}
