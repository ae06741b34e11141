//! Idle cores, which each grow a tree of their own from the same root (root parallelisation).
//!
//! The trees draw differently, so their errors differ, and the root takes the mean of their results.

use std::ops::Add;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::search::SpareThreads;
use crate::search::mcts::{Favour, KeptTrees, Mcts};

/// A helper asks whether it is still wanted after this many nodes.
const NODES_PER_POLL: u64 = 64;

pub(super) struct Helpers<'a> {
    spare: SpareThreads<'a>,
    favour: Mutex<Favour>,
    is_over: AtomicBool,
}

/// What some trees have found together.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Each tree's results, times its visits.
    sums: [f64; 4],
    visits: f64,
    pub nodes: u64,
}

impl<'a> Helpers<'a> {
    pub fn new(favour: Favour, spare: SpareThreads<'a>) -> Self {
        Self { spare, favour: Mutex::new(favour), is_over: AtomicBool::new(false) }
    }

    pub fn steer(&self, favour: Favour) {
        *self.favour.lock().unwrap_or_else(PoisonError::into_inner) = favour;
    }

    /// Does `work` on this thread, while each spare one grows a tree that `plant` starts from a seed.
    pub fn beside<'m, const WORDS: usize>(
        &self,
        plant: &(dyn Fn(u32) -> Mcts<'m, WORDS> + Sync),
        kept: &KeptTrees,
        work: &mut dyn FnMut(),
    ) -> Tally {
        thread::scope(|scope| {
            let spawn = |index: usize| {
                let help = move || self.help(index, plant(index as u32 + 1), kept);
                thread::Builder::new().name("helper".into()).spawn_scoped(scope, help).ok()
            };
            let helpers = Vec::from_iter((0..(self.spare)()).map_while(spawn));
            // Also if the work panics, or the scope would wait for ever.
            let over = SetOnDrop(&self.is_over);
            work();
            drop(over);
            helpers.into_iter().filter_map(|it| it.join().ok()).fold(Tally::default(), Add::add)
        })
    }

    fn help<const WORDS: usize>(
        &self,
        index: usize,
        mut mcts: Mcts<WORDS>,
        kept: &KeptTrees,
    ) -> Tally {
        let mut nodes = 0;
        while !self.is_over.load(Relaxed) && index < (self.spare)() {
            mcts.steer(*self.favour.lock().unwrap_or_else(PoisonError::into_inner));
            let next_poll = nodes + NODES_PER_POLL;
            while nodes < next_poll {
                nodes += mcts.simulate().nodes;
            }
        }
        let tally = Tally::of(&mcts, nodes);
        mcts.keep(kept);
        tally
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Tally {
    pub fn of<const WORDS: usize>(mcts: &Mcts<WORDS>, nodes: u64) -> Self {
        let visits = f64::from(mcts.visits().max(1));
        Self { sums: mcts.results().map(|result| f64::from(result) * visits), visits, nodes }
    }

    pub fn results(&self) -> [f32; 4] {
        self.sums.map(|sum| (sum / self.visits) as f32)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            sums: std::array::from_fn(|way| self.sums[way] + other.sums[way]),
            visits: self.visits + other.visits,
            nodes: self.nodes + other.nodes,
        }
    }
}
