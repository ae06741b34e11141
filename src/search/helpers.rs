//! Idle cores, which simulate in the same tree as the search (tree parallelisation).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::ThreadPool;

use super::tree::{SharedTree, Worker};

/// Threads that a search may use beside its own.
#[derive(Clone, Copy)]
pub(crate) struct SpareThreads<'a> {
    /// They sleep between moves. A new thread would often start on the search's own core, and take
    /// milliseconds to be moved.
    pub pool: &'a ThreadPool,
    /// How many of them it may use at present.
    pub count: &'a (dyn Fn() -> usize + Sync),
}

/// Does `work` on this thread, while each `spare` one simulates with a worker of its own. Adds their
/// nodes to `nodes` as they go.
pub(super) fn with_helpers<'a, const WORDS: usize>(
    spare: Option<SpareThreads>,
    tree: &SharedTree,
    worker: &(dyn Fn() -> Worker<'a, WORDS> + Sync),
    nodes: &AtomicU64,
    work: &mut dyn FnMut(),
) {
    let Some(SpareThreads { pool, count }) = spare else { return work() };
    let is_over = &AtomicBool::new(false);
    pool.in_place_scope(|scope| {
        // Also if the work panics, or the scope would wait for ever.
        let _over = SetOnDrop(is_over);
        for index in 0..count() {
            scope.spawn(move |_| {
                let mut worker = worker();
                while !is_over.load(Relaxed)
                    && index < count()
                    && let Some(batch) = tree.simulate(&mut worker)
                {
                    nodes.fetch_add(batch.nodes, Relaxed);
                }
            });
        }
        work();
    });
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
