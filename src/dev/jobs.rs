//! Where dev work runs: a little at a time, on threads of its own, and always behind live moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use crate::review::Watcher;
use crate::server::{Refusal, Traffic};

/// Jobs at once in each queue. Each may hold a whole game in memory.
const SLOTS: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// A tenth of the share of a live search. The lowest priority would starve beside a compiler.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 10;

pub(super) struct JobQueue {
    slots: Arc<Semaphore>,
    yields_to: Option<Traffic>,
}

/// The right to run one job. The job stops when this is dropped, as it is if the caller hangs up.
pub(super) struct Slot(Arc<Job>);

struct Job {
    abandoned: AtomicBool,
    yields_to: Option<Traffic>,
    _permit: OwnedSemaphorePermit,
}

impl JobQueue {
    /// A low priority is no help under a CPU quota, which any thread uses up for all. There, work
    /// `yields_to` live games altogether.
    pub fn new(yields_to: Option<Traffic>) -> Self {
        Self { slots: Arc::new(Semaphore::new(SLOTS)), yields_to }
    }

    pub async fn slot(&self) -> Result<Slot, Refusal> {
        let permit = timeout(LONGEST_WAIT, self.slots.clone().acquire_owned()).await;
        let busy = || {
            Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                "request",
                "the server is busy with other analyses",
            )
        };
        let _permit = permit.ok().and_then(Result::ok).ok_or_else(busy)?;
        Ok(Slot(Arc::new(Job {
            abandoned: false.into(),
            yields_to: self.yields_to.clone(),
            _permit,
        })))
    }
}

impl Slot {
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&dyn Watcher) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (job, (sender, result)) = (self.0.clone(), oneshot::channel());
        // A thread that does not start, or that panics, drops the sender.
        let _ = std::thread::Builder::new().name("dev".into()).spawn(move || {
            // Only on Linux does this apply to one thread and not to the whole process.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(NICENESS);
            if job.carry_on() {
                let _ = sender.send(work(&*job));
            }
        });
        let failed =
            |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "request", "the analysis failed");
        result.await.map_err(failed)?
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.abandoned.store(true, Relaxed);
    }
}

impl Watcher for Job {
    fn carry_on(&self) -> bool {
        while !self.abandoned.load(Relaxed) {
            if !self.yields_to.as_ref().is_some_and(Traffic::is_game_on) {
                return true;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_job_whose_caller_hung_up_gives_its_slot_back() {
        let queue = JobQueue::new(None);
        for _ in 0..=SLOTS {
            let (started, has_started) = oneshot::channel();
            let endless = queue.slot().await.unwrap().run(|watcher| {
                started.send(()).unwrap();
                while watcher.carry_on() {}
                Ok(())
            });
            tokio::select! { _ = endless => panic!("it ended unasked"), _ = has_started => {} }
        }
        assert_eq!(queue.slot().await.unwrap().run(|_| Ok(7)).await.unwrap(), 7);
    }
}
