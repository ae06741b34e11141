//! The search threads, which run jobs as the schedule and the CPU quota allow. Cores that no game
//! needs help those that are thinking, and an idle pool thinks on in the tree of its last move.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Machine;
use super::bank::{Bank, Grant};
use super::difficulty::Difficulty;
use super::job::Job;
use super::machine::cpu_time;
use super::schedule::{Schedule, Slot, Step};
use crate::board::Direction;
use crate::brain::Limit;
use crate::search::{Limits, SpareThreads, TreeCache};

/// A host may stop a core for this long while all are busy, and the reply's timer may be on it.
const LONGEST_STALL: Duration = Duration::from_millis(100);
/// A search that lends its thread stays on the stack below its guest.
const STACK_BYTES: usize = 8 << 20;

pub(super) struct Pool(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    arrived: Condvar,
    machine: Machine,
    /// One fewer than the threads. There are none under a quota, which they would only use up sooner.
    helpers: Option<ThreadPool>,
    cache: TreeCache,
    /// Searches read these two without the lock. One that stalled with it would hold up new requests.
    wanted: AtomicUsize,
    changes: AtomicU64,
    /// Held by the thread that thinks between turns, until its tree is back in the cache.
    pondering: Mutex<()>,
}

struct State {
    schedule: Schedule<Job>,
    bank: Option<Bank>,
}

/// A job on a thread.
struct Search<'a> {
    pool: &'a Shared,
    job: &'a Job,
    slot: &'a mut Slot,
    grant: Option<Grant>,
    /// The schedule's last word stands until this moment, or until it has had more changes.
    planned: (Instant, u64),
    is_out_of_time: bool,
}

impl Pool {
    pub fn start(machine: &Machine) -> std::io::Result<Self> {
        let bank = |quota| Bank::new(quota, machine.cpu_burst, Instant::now());
        let bank = machine.throttling_quota().map(bank);
        let helpers = (machine.threads > 1 && bank.is_none()).then(|| {
            let named = ThreadPoolBuilder::new().thread_name(|_| "helper".into());
            named.num_threads(machine.threads - 1).build()
        });
        let shared = Arc::new(Shared {
            state: Mutex::new(State { schedule: Schedule::new(machine.threads), bank }),
            arrived: Condvar::new(),
            machine: *machine,
            helpers: helpers.transpose().map_err(std::io::Error::other)?,
            cache: TreeCache::within(machine.hash_bytes),
            wanted: AtomicUsize::new(0),
            changes: AtomicU64::new(0),
            pondering: Mutex::default(),
        });
        for _ in 0..machine.threads {
            let shared = shared.clone();
            let thread = std::thread::Builder::new().name("search".into()).stack_size(STACK_BYTES);
            thread.spawn(move || shared.work())?;
        }
        Ok(Self(shared))
    }

    pub fn submit(&self, job: Job, deadline: Instant) {
        let gives_way = matches!(job.limit, Limit::Time(_));
        self.0.change(|schedule| schedule.add(job, Instant::now(), deadline, gives_way));
        self.0.arrived.notify_one();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Schedule<Job>)) {
        let mut state = self.lock();
        change(&mut state.schedule);
        self.wanted.store(state.schedule.wanted(), Relaxed);
        self.changes.fetch_add(1, Relaxed);
    }

    fn work(&self) {
        loop {
            let (mut slot, job) = self.next_job();
            // The tree that this job goes on from may still be with another thread, which is about to stop.
            drop(self.pondering.lock());
            let played = self.run(&job, &mut slot);
            let (thought, may_ponder) = (slot.start.elapsed(), self.machine.cpu_quota.is_none());
            let pondering = self.pondering.try_lock().ok().filter(|_| may_ponder);
            // The reply goes out as soon as the job is gone.
            let ponder = job.into_ponder(played);
            self.change(Schedule::finish);
            let is_idle = || self.wanted.load(Relaxed) == 0;
            if let Some((ponder, _held)) = ponder.zip(pondering).filter(|_| is_idle()) {
                // The game may be over, so it takes no longer than the move did.
                let until = Instant::now() + thought;
                let stop = &mut |_| {
                    // The reply's thread may be waiting for this core.
                    std::thread::yield_now();
                    !is_idle() || Instant::now() >= until
                };
                ponder(Limits::new(&self.cache, stop));
            }
        }
    }

    fn next_job(&self) -> (Slot, Job) {
        let mut state = self.lock();
        loop {
            if let Some(next) = state.schedule.start(Instant::now()) {
                return next;
            }
            state = self.arrived.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Returns the move of a search whose tree is kept.
    fn run(&self, job: &Job, slot: &mut Slot) -> Option<Direction> {
        let cpu_time = self.machine.cpu_burst.and_then(|_| cpu_time()).unwrap_or_default();
        let grant = {
            let State { schedule, bank } = &mut *self.lock();
            let grant = |bank: &mut Bank| bank.grant(slot.start, cpu_time, schedule.starters());
            bank.as_mut().map(grant)
        };
        let planned = (slot.start, 0);
        let mut search = Search { pool: self, job, slot, grant, planned, is_out_of_time: false };
        let played = match job.limit {
            _ if search.is_out_of_time(Difficulty::Usual) => None,
            Limit::Time(_) => search.by_time(),
            Limit::Nodes(nodes) => {
                search.by_nodes(nodes);
                None
            }
        };
        if matches!(job.limit, Limit::Nodes(_)) && search.is_out_of_time {
            tracing::warn!("the deadline came before --nodes: this move may not repeat");
        }
        if let Some(grant) = grant {
            let spent = search.thought(Instant::now());
            self.lock().bank.iter_mut().for_each(|bank| bank.settle(grant, spent));
        }
        played
    }

    /// Each search's share of the threads that have none.
    fn spare_threads(&self) -> usize {
        (self.machine.threads / self.wanted.load(Relaxed).max(1)).saturating_sub(1)
    }
}

impl Search<'_> {
    fn by_time(&mut self) -> Option<Direction> {
        let (pool, job) = (self.pool, self.job);
        let helped_until = helped_until(self.slot.start, self.slot.latest);
        let count = &|| if Instant::now() < helped_until { pool.spare_threads() } else { 0 };
        let spare = pool.helpers.as_ref().map(|pool| SpareThreads { pool, count });
        job.decide(pool.cache.clone(), |_, difficulty| self.is_out_of_time(difficulty), spare)
    }

    fn by_nodes(&mut self, nodes: u64) {
        let job = self.job;
        let cache = TreeCache::for_nodes_within(nodes, self.pool.machine.hash_bytes);
        let stop = |searched, difficulty| searched >= nodes || self.is_out_of_time(difficulty);
        job.decide(cache, stop, None);
    }

    /// Before it answers, it lends the thread to any guest that is due.
    fn is_out_of_time(&mut self, difficulty: Difficulty) -> bool {
        let granted = self.grant.map_or(Duration::MAX, |grant| grant.for_move(difficulty));
        let allowed = match self.job.limit {
            Limit::Time(think) => think.min(granted),
            Limit::Nodes(_) => Duration::MAX,
        };
        while !self.is_out_of_time {
            let (now, changes) = (Instant::now(), self.pool.changes.load(Relaxed));
            if self.thought(now) >= allowed || self.job.is_abandoned() {
                self.is_out_of_time = true;
            } else if now < self.planned.0 && changes == self.planned.1 {
                return false;
            } else {
                let step = self.pool.lock().schedule.step(self.slot, now);
                match step {
                    Step::SearchUntil(moment) => self.planned = (moment, changes),
                    Step::Lend(slot, guest) => self.lend(slot, guest),
                    Step::Stop => self.is_out_of_time = true,
                }
            }
        }
        true
    }

    fn lend(&mut self, mut slot: Slot, guest: Job) {
        self.pool.run(&guest, &mut slot);
        drop(guest);
        self.pool.change(|schedule| schedule.take_back(self.slot, &slot, Instant::now()));
    }

    fn thought(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.slot.start + self.slot.lent)
    }
}

/// The helpers leave before the deadline. Then a core is free for the reply, and a stall that began
/// while all were busy has time to pass.
fn helped_until(start: Instant, deadline: Instant) -> Instant {
    deadline - (deadline.saturating_duration_since(start) / 5).min(LONGEST_STALL)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::{Brain, Opinion, Priority, Situation, Weights};
    use crate::server::job::Decisions;

    const DAY: Duration = Duration::from_secs(86_400);

    fn pool(threads: usize, cpu_quota: Option<f64>) -> Pool {
        Pool::start(&Machine { threads, cpu_quota, cpu_burst: None, hash_bytes: 1024 }).unwrap()
    }

    fn submit(pool: &Pool, brain: Brain, limit: Option<Limit>, time_left: Duration) -> Decisions {
        let (mut job, decisions) = Job::endless(brain);
        job.limit = limit.unwrap_or(job.limit);
        pool.submit(job, Instant::now() + time_left);
        decisions
    }

    async fn nodes_of(decisions: Decisions) -> Option<u64> {
        Some(decisions.best_by(Instant::now() + DAY).await?.search?.nodes)
    }

    #[test]
    fn a_quota_throttles_only_where_the_threads_could_overspend_it() {
        let is_throttled = |(threads, quota)| pool(threads, Some(quota)).0.lock().bank.is_some();
        let machines = [(1, 1.0), (2, 2.0), (1, 0.5), (2, 1.5)];
        assert_eq!(machines.map(is_throttled), [false, false, true, true]);
    }

    #[test]
    fn the_helpers_leave_for_the_last_fifth_of_a_search_or_the_longest_stall() {
        let start = Instant::now();
        let helped =
            |ms| (helped_until(start, start + Duration::from_millis(ms)) - start).as_millis();
        assert_eq!([380, 2000].map(helped), [304, 1900]);
    }

    #[tokio::test]
    async fn neither_a_panic_nor_a_caller_that_hung_up_keeps_the_thread() {
        struct Broken;
        impl Priority for Broken {
            fn name(&self) -> &'static str {
                "broken"
            }
            fn judge(&self, _: &Situation, _: &mut Opinion) {
                panic!("a priority with a bug");
            }
        }
        let (pool, brain) = (pool(1, None), Brain::strongest(&Weights::default()));
        assert_eq!(nodes_of(submit(&pool, brain.clone().with(Broken), None, DAY)).await, None);
        let endless = submit(&pool, brain.clone(), None, DAY);
        let next = submit(&pool, brain, Some(Limit::Nodes(500)), DAY);
        drop(endless);
        assert!(nodes_of(next).await >= Some(500));
    }

    #[tokio::test]
    async fn a_search_lends_its_thread_to_a_game_with_less_time_and_goes_on() {
        let (pool, brain) = (pool(1, None), Brain::strongest(&Weights::default()));
        let _endless = submit(&pool, brain.clone(), None, DAY);
        for _ in 0..2 {
            let guest = submit(&pool, brain.clone(), Some(Limit::Nodes(500)), DAY / 2);
            assert!(nodes_of(guest).await >= Some(500));
        }
        // It would be 0 if the host had ended, and is 2 until the last guest has been seen off.
        while pool.0.wanted.load(Relaxed) > 1 {
            std::thread::yield_now();
        }
        assert_eq!(pool.0.wanted.load(Relaxed), 1);
    }
}
