//! One move's search, and the decisions that it publishes as it goes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout_at;

use super::difficulty::{Difficulty, Trend};
use crate::board::Direction;
use crate::brain::{Beliefs, Brain, Decision, Effort, Limit};
use crate::search::{Limits, SpareThreads, TreeCache};
use crate::wire::Request;

pub(super) struct Job {
    brain: Brain,
    request: Arc<Request>,
    beliefs: Beliefs,
    /// Counts only its own time on a thread.
    pub limit: Limit,
    /// The decisions are boxed, since a channel sets aside room for many.
    sender: UnboundedSender<Box<Decision>>,
}

/// Those of one job, each better than the one before. The search stops when this is dropped.
pub(super) struct Decisions(UnboundedReceiver<Box<Decision>>);

impl Job {
    pub fn new(
        brain: Brain,
        request: Arc<Request>,
        beliefs: Beliefs,
        limit: Limit,
    ) -> (Self, Decisions) {
        let (sender, receiver) = unbounded_channel();
        (Self { brain, request, beliefs, limit, sender }, Decisions(receiver))
    }

    pub fn is_abandoned(&self) -> bool {
        self.sender.is_closed()
    }

    /// Searches until `stop`, which is told the nodes so far and how hard the move looks, says so.
    ///
    /// A busy host may stop this thread at any moment, so the choice is published all along. It returns the
    /// last one, if that came of a search.
    pub fn decide(
        &self,
        cache: TreeCache,
        mut stop: impl FnMut(u64, Difficulty) -> bool + Send,
        spare: Option<SpareThreads>,
    ) -> Option<Direction> {
        let Request { frame, you, wants_thoughts } = &*self.request;
        let trend = Mutex::new(Trend::default());
        let trend = || trend.lock().unwrap_or_else(PoisonError::into_inner);
        let publish = |decision: Decision| {
            decision.search.iter().for_each(|analysis| trend().hear(analysis));
            let _ = self.sender.send(Box::new(decision));
        };
        let stop = |nodes| {
            let difficulty = trend().difficulty;
            stop(nodes, difficulty)
        };
        let effort =
            Effort::until(cache, stop).live(spare, &publish).believing(self.beliefs.clone());
        let effort = &mut effort.with_thoughts(*wants_thoughts);
        let decide = AssertUnwindSafe(|| self.brain.decide(&frame.board, *you, effort));
        let decision = catch_unwind(decide).ok()?;
        let searched =
            (decision.search.is_some() && !decision.forced).then_some(decision.direction);
        publish(decision);
        searched
    }

    /// Lets the reply go. What is left thinks on below the move that was `played`, if the brain keeps its trees.
    pub fn into_ponder(self, played: Option<Direction>) -> Option<impl FnOnce(Limits)> {
        let Self { brain, request, beliefs, .. } = self;
        let played = played.filter(|_| brain.learns())?;
        Some(move |limits: Limits| {
            let ponder = || brain.ponder(request.board(), request.you, &beliefs, played, limits);
            _ = catch_unwind(AssertUnwindSafe(ponder));
        })
    }
}

impl Decisions {
    /// The last one that a search made, or the latest by `limit`. There is none if the search panics
    /// early or finds no time.
    pub async fn best_by(mut self, limit: Instant) -> Option<Decision> {
        let mut best = None;
        while let Ok(Some(decision)) = timeout_at(limit.into(), self.0.recv()).await {
            best = Some(*decision).filter(|decision| decision.search.is_some()).or(best);
        }
        best
    }
}

#[cfg(test)]
impl Job {
    /// For the opening of a duel, which no search can see to its end.
    pub fn endless(brain: Brain) -> (Self, Decisions) {
        let rows = ". . . . . . . . .\n".repeat(8);
        let drawn = format!("A: length 3\nB: length 3\nA . . . . . . . B\n{rows}");
        let frame = crate::wire::Frame::unnamed(crate::testing::text(&drawn).board);
        let request = Request { frame, you: 0, wants_thoughts: false };
        Self::new(
            brain,
            Arc::new(request),
            Beliefs::default(),
            Limit::Time(std::time::Duration::MAX),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use tokio::sync::oneshot;

    use super::*;
    use crate::brain::Weights;

    #[tokio::test]
    async fn a_search_whose_thread_stalls_has_a_recent_choice_played() {
        for stalls_at in [6000, 30_000] {
            let (job, decisions) = Job::endless(Brain::strongest(&Weights::default()));
            let ((stalled, has_stalled), (release, gate)) = (oneshot::channel(), channel::<()>());
            let mut stalled = Some(stalled);
            let stop = move |nodes, _| {
                if let Some(stalled) = stalled.take_if(|_| nodes >= stalls_at) {
                    stalled.send(()).unwrap();
                    _ = gate.recv();
                }
                stalled.is_none()
            };
            let search =
                std::thread::spawn(move || job.decide(TreeCache::within(1 << 22), stop, None));
            has_stalled.await.unwrap();
            let played = decisions.best_by(Instant::now()).await.unwrap();
            let report = played.search.unwrap();
            assert_eq!(played.direction, report.best().direction);
            assert!(report.nodes > stalls_at * 3 / 4 - 2000, "{}", report.nodes);
            drop(release);
            search.join().unwrap();
        }
    }
}
