//! Where dev work runs: a little at a time, on threads of its own, and always behind live moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use crate::record::review::Watcher;
use crate::server::refusal::Refusal;

/// Jobs at once. Each may hold a whole game in memory.
const BENCHES: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// A tenth of the share of a live search. The lowest priority would starve beside a compiler.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 10;
/// With no move for this long, no game is on.
const QUIET: Duration = Duration::from_millis(1500);

/// When the last live move came. There is no lock, which a slow dev thread could be holding.
#[derive(Clone)]
pub(in crate::server) struct LastMove {
    epoch: Instant,
    quiet_from_ms: Arc<AtomicU64>,
}

impl LastMove {
    pub fn never() -> Self {
        Self { epoch: Instant::now(), quiet_from_ms: Arc::default() }
    }

    pub fn was_at(&self, arrival: Instant) {
        self.quiet_from_ms.store((arrival - self.epoch + QUIET).as_millis() as u64, Relaxed);
    }

    fn is_recent(&self) -> bool {
        (self.epoch.elapsed().as_millis() as u64) < self.quiet_from_ms.load(Relaxed)
    }
}

pub(super) struct Workshop {
    benches: Arc<Semaphore>,
    yields_to: Option<LastMove>,
}

/// The right to run one job. The job stops when this is dropped, as it is if the caller hangs up.
pub(super) struct Bench(Arc<Shift>);

struct Shift {
    abandoned: AtomicBool,
    yields_to: Option<LastMove>,
    _place: OwnedSemaphorePermit,
}

impl Workshop {
    /// A low priority is no help under a CPU quota, which any thread uses up for all. There, work
    /// `yields_to` live games altogether.
    pub fn new(yields_to: Option<LastMove>) -> Self {
        Self { benches: Arc::new(Semaphore::new(BENCHES)), yields_to }
    }

    pub async fn bench(&self) -> Result<Bench, Refusal> {
        let place = timeout(LONGEST_WAIT, self.benches.clone().acquire_owned()).await;
        let busy =
            || Refusal::new(StatusCode::TOO_MANY_REQUESTS, "request", "other reviews are running");
        let _place = place.ok().and_then(Result::ok).ok_or_else(busy)?;
        Ok(Bench(Arc::new(Shift {
            abandoned: false.into(),
            yields_to: self.yields_to.clone(),
            _place,
        })))
    }
}

impl Bench {
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(&dyn Watcher) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (shift, (sender, result)) = (self.0.clone(), oneshot::channel());
        // A thread that does not start, or that panics, drops the sender.
        let _ = std::thread::Builder::new().name("dev".into()).spawn(move || {
            // Only on Linux does this apply to one thread and not to the whole process.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(NICENESS);
            if shift.carry_on() {
                let _ = sender.send(job(&*shift));
            }
        });
        let failed =
            |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "request", "the review failed");
        result.await.map_err(failed)?
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        self.0.abandoned.store(true, Relaxed);
    }
}

impl Watcher for Shift {
    fn carry_on(&self) -> bool {
        while !self.abandoned.load(Relaxed) {
            if !self.yields_to.as_ref().is_some_and(LastMove::is_recent) {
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
    async fn a_job_whose_caller_hung_up_gives_its_bench_back() {
        let workshop = Workshop::new(None);
        for _ in 0..=BENCHES {
            let (started, has_started) = oneshot::channel();
            let endless = workshop.bench().await.unwrap().run(|watcher| {
                started.send(()).unwrap();
                while watcher.carry_on() {}
                Ok(())
            });
            tokio::select! { _ = endless => panic!("it ended unasked"), _ = has_started => {} }
        }
        assert_eq!(workshop.bench().await.unwrap().run(|_| Ok(7)).await.unwrap(), 7);
    }
}
