//! Idle cores, which simulate in the same tree as the search (tree parallelisation).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

use crate::search::mcts::{Favour, Mcts};

/// A helper asks whether it is still wanted after this many nodes.
const NODES_PER_POLL: u64 = 64;

/// Threads that a search may use beside its own.
#[derive(Clone, Copy)]
pub(crate) struct SpareThreads<'a> {
    /// They sleep between moves. A new thread would often start on the search's own core, and take
    /// milliseconds to be moved.
    pub pool: &'a ThreadPool,
    /// How many of them it may use at present.
    pub count: &'a (dyn Fn() -> usize + Sync),
}

pub(super) struct Helpers<'a> {
    spare: Option<SpareThreads<'a>>,
    favour: Mutex<Favour>,
    is_over: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> Helpers<'a> {
    pub fn new(favour: Favour, spare: Option<SpareThreads<'a>>) -> Self {
        Self { spare, favour: Mutex::new(favour), is_over: false.into(), nodes: 0.into() }
    }

    pub fn steer(&self, favour: Favour) {
        *self.favour.lock().unwrap_or_else(PoisonError::into_inner) = favour;
    }

    /// Does `work` on this thread, and gives each of the `forks` a spare one. Returns their nodes.
    pub fn beside<const WORDS: usize>(
        &self,
        forks: Vec<Mcts<WORDS>>,
        work: &mut dyn FnMut(),
    ) -> u64 {
        match self.spare {
            None => work(),
            Some(spare) => spare.pool.in_place_scope(|scope| {
                // Also if the work panics, or the scope would wait for ever.
                let _over = SetOnDrop(&self.is_over);
                for (index, mcts) in forks.into_iter().enumerate() {
                    scope.spawn(move |_| self.help(mcts, &|| index < (spare.count)()));
                }
                work();
            }),
        }
        self.nodes.load(Relaxed)
    }

    fn help<const WORDS: usize>(&self, mut mcts: Mcts<WORDS>, is_spare: &dyn Fn() -> bool) {
        let mut nodes = 0;
        while !self.is_over.load(Relaxed) && is_spare() {
            mcts.steer(*self.favour.lock().unwrap_or_else(PoisonError::into_inner));
            let next_poll = nodes + NODES_PER_POLL;
            while nodes < next_poll {
                nodes += mcts.simulate().nodes;
            }
        }
        self.nodes.fetch_add(nodes, Relaxed);
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
