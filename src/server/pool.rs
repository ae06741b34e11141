//! The search threads, shared fairly among the games that are thinking.
//!
//! The earliest deadline goes first. A running search keeps dividing the time that is left by the
//! number of searches that wait, so one that began alone makes way as soon as others arrive. Cores
//! that no game needs help those that are thinking.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout_at;

use super::throttle::Throttle;
use super::{Limit, Machine};
use crate::brain::{Brain, Decision, Effort};
use crate::eval::Networks;
use crate::search::{Interim, SpareThreads, Table};
use crate::wire::Request;

/// Past this, a share of the time is too short to be of use, and the classic move goes out.
const MAX_WAITING: usize = 512;
/// A crowd comes back each turn, so a lull shorter than this is no sign that it has gone.
const CROWD_LASTS: Duration = Duration::from_secs(2);

pub(super) struct Job {
    pub brain: Brain,
    pub request: Arc<Request>,
    pub deadline: Instant,
    /// Counted from when it has a thread.
    pub limit: Limit,
}

impl Job {
    /// There is no decision if a priority panics. The table comes back for the next job.
    ///
    /// A busy host may stop any of the threads at the deadline. So halfway there, the decision so far
    /// goes to `sender`.
    fn decide(
        &self,
        table: Table,
        stop: impl FnMut(u64) -> bool + Send,
        spare: Option<SpareThreads>,
        sender: &Sender,
    ) -> (Option<Decision>, Option<Table>) {
        let Request { frame, you, wants_thoughts } = &*self.request;
        let decide = |effort: &mut Effort| self.brain.decide(&frame.board, *you, effort);
        let start = Instant::now();
        let half = self.deadline.saturating_duration_since(start) / 2;
        let send = |report| {
            let effort = &mut Effort::from_report(report).with_thoughts(*wants_thoughts);
            let _ = sender.send(Box::new(decide(effort)));
        };
        let interim = Interim { is_due: &|| start.elapsed() >= half, send: &send };
        let effort = Effort::until(table, stop).helped(spare).with_interim(interim);
        let mut effort = effort.with_thoughts(*wants_thoughts);
        (catch_unwind(AssertUnwindSafe(|| decide(&mut effort))).ok(), effort.into_table())
    }
}

/// The decisions are boxed, since a channel sets aside room for many.
type Sender = UnboundedSender<Box<Decision>>;

/// Those of one job, each better than the one before. The search stops when this is dropped.
pub(super) struct Decisions(UnboundedReceiver<Box<Decision>>);

impl Decisions {
    /// The last one, or the latest by `limit`. There is none if the search panics early or finds no time.
    pub async fn best_by(mut self, limit: Instant) -> Option<Decision> {
        let mut best = None;
        while let Ok(Some(decision)) = timeout_at(limit.into(), self.0.recv()).await {
            best = Some(*decision);
        }
        best
    }
}

pub(super) struct Pool(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    arrived: Condvar,
    threads: usize,
    /// One fewer than `threads`. There are none under a quota, which they would only use up sooner.
    helpers: Option<ThreadPool>,
    /// Copies of the queue's length and first deadline, which searches read without its lock.
    waiting: AtomicUsize,
    /// The searches that run or wait.
    wanted: AtomicUsize,
    first_deadline_us: AtomicU64,
    epoch: Instant,
}

struct Queue {
    /// By deadline, then by order of arrival.
    jobs: BTreeMap<(Instant, u64), (Job, Sender)>,
    arrivals: u64,
    running: usize,
    crowded_until: Instant,
    throttle: Option<Throttle>,
}

impl Pool {
    pub fn start(machine: &Machine) -> std::io::Result<Self> {
        Networks::unpack_shipped();
        let epoch = Instant::now();
        let throttle = machine.throttling_quota().map(|quota| Throttle::new(quota, epoch));
        let helpers = (machine.threads > 1 && throttle.is_none()).then(|| {
            let named = ThreadPoolBuilder::new().thread_name(|_| "helper".into());
            named.num_threads(machine.threads - 1).build()
        });
        let shared = Arc::new(Shared {
            queue: Mutex::new(Queue {
                jobs: BTreeMap::new(),
                arrivals: 0,
                running: 0,
                crowded_until: epoch,
                throttle,
            }),
            arrived: Condvar::new(),
            threads: machine.threads,
            helpers: helpers.transpose().map_err(std::io::Error::other)?,
            waiting: AtomicUsize::new(0),
            wanted: AtomicUsize::new(0),
            first_deadline_us: AtomicU64::new(0),
            epoch,
        });
        let table = Table::for_threads(machine.table_bytes, machine.threads);
        for _ in 0..machine.threads {
            let (shared, table) = (shared.clone(), table.clone());
            std::thread::Builder::new().name("search".into()).spawn(move || shared.work(table))?;
        }
        Ok(Self(shared))
    }

    pub fn submit(&self, mut job: Job) -> Decisions {
        let (sender, receiver) = unbounded_channel();
        let mut queue = self.0.lock();
        if queue.jobs.len() >= self.0.threads {
            // On a crowded machine, requests are also slower to come in and replies to go out.
            job.deadline -= job.deadline.saturating_duration_since(Instant::now()) / 4;
            queue.crowded_until = Instant::now() + CROWD_LASTS;
        }
        if queue.jobs.len() < MAX_WAITING {
            queue.arrivals += 1;
            let key = (job.deadline, queue.arrivals);
            queue.jobs.insert(key, (job, sender));
            self.0.publish(&queue);
            self.0.arrived.notify_one();
        }
        Decisions(receiver)
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A job that an idle thread is about to take does not count as waiting.
    fn publish(&self, queue: &Queue) {
        if let Some((&(deadline, _), _)) = queue.jobs.first_key_value() {
            self.first_deadline_us.store((deadline - self.epoch).as_micros() as u64, Relaxed);
        }
        let wanted = queue.jobs.len() + queue.running;
        self.wanted.store(wanted, Relaxed);
        self.waiting.store(wanted.saturating_sub(self.threads), Relaxed);
    }

    /// Each search's share of the threads that have none.
    fn spare_threads(&self) -> usize {
        (self.threads / self.wanted.load(Relaxed).max(1)).saturating_sub(1)
    }

    fn work(&self, table: Table) {
        let mut kept_table = Some(table);
        let mut queue = self.lock();
        loop {
            let Some((_, (job, sender))) = queue.jobs.pop_first() else {
                queue = self.arrived.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            queue.running += 1;
            self.publish(&queue);
            let start = Instant::now();
            let sharers = queue.jobs.len() + 1 + self.threads - queue.running;
            let quota = queue.throttle.as_mut().map(|throttle| throttle.take(start, sharers));
            let is_crowded = start < queue.crowded_until;
            drop(queue);

            let is_out_of_time = || {
                let allowed = match job.limit {
                    Limit::Time(think) => {
                        think.min(self.share(start, job.deadline)).min(quota.unwrap_or(think))
                    }
                    Limit::Nodes(_) => job.deadline.saturating_duration_since(start),
                };
                start.elapsed() >= allowed || sender.is_closed()
            };
            let decision = match job.limit {
                _ if is_out_of_time() => None,
                Limit::Time(_) => {
                    let count = &|| self.spare_threads();
                    let spare = self.helpers.as_ref().map(|pool| SpareThreads { pool, count });
                    let mut table = kept_table.take().unwrap_or_else(|| Table::new(0));
                    table.is_crowded = is_crowded;
                    let decision;
                    (decision, kept_table) =
                        job.decide(table, |_| is_out_of_time(), spare, &sender);
                    decision
                }
                Limit::Nodes(nodes) => {
                    let stop = |searched| searched >= nodes || is_out_of_time();
                    job.decide(Table::for_nodes(nodes), stop, None, &sender).0
                }
            };
            if matches!(job.limit, Limit::Nodes(_)) && is_out_of_time() {
                tracing::warn!("the deadline came before --nodes: this move may not repeat");
            }

            queue = self.lock();
            queue.running -= 1;
            if let (Some(throttle), Some(quota)) = (&mut queue.throttle, quota) {
                throttle.give_back(quota.saturating_sub(start.elapsed()));
            }
            self.publish(&queue);
            if let Some(decision) = decision {
                let _ = sender.send(Box::new(decision));
            }
        }
    }

    fn share(&self, start: Instant, deadline: Instant) -> Duration {
        let first = self.epoch + Duration::from_micros(self.first_deadline_us.load(Relaxed));
        fair_share(start, deadline, first, self.waiting.load(Relaxed), self.threads)
    }
}

/// How long a search that began at `start` may run, so that those waiting get as much.
fn fair_share(
    start: Instant,
    deadline: Instant,
    first_waiting: Instant,
    waiting: usize,
    threads: usize,
) -> Duration {
    let until = if waiting > 0 { deadline.min(first_waiting) } else { deadline };
    until.saturating_duration_since(start) / (1 + waiting.div_ceil(threads)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::{Opinion, Priority, Situation, Weights};
    use crate::testing::text;
    use crate::wire::Frame;

    #[test]
    fn time_is_divided_among_those_waiting_and_ends_by_the_first_deadline() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let share = |first, waiting| fair_share(start, at(360), at(first), waiting, 2).as_millis();
        assert_eq!([share(30, 0), share(400, 1), share(400, 70), share(30, 1)], [360, 180, 10, 15]);
    }

    #[test]
    fn a_quota_throttles_only_where_the_threads_could_overspend_it() {
        let is_throttled = |(threads, quota)| {
            let machine = Machine { threads, cpu_quota: Some(quota), table_bytes: 1024 };
            Pool::start(&machine).unwrap().0.lock().throttle.is_some()
        };
        let machines = [(1, 1.0), (2, 2.0), (1, 0.5), (2, 1.5)];
        assert_eq!(machines.map(is_throttled), [false, false, true, true]);
    }

    fn job(brain: Brain, time_left: Duration) -> Job {
        let board = text(&format!(
            "A: length 3\nB: length 3\nA . . . . . . . B\n{}",
            ". . . . . . . . .\n".repeat(8)
        ))
        .board;
        let request =
            Arc::new(Request { frame: Frame::unnamed(board), you: 0, wants_thoughts: false });
        let (deadline, limit) = (Instant::now() + time_left, Limit::Time(Duration::MAX));
        Job { brain, request, deadline, limit }
    }

    #[tokio::test]
    async fn a_search_that_does_not_come_back_has_its_choice_so_far_played() {
        let job = job(Brain::strongest(&Weights::default()), Duration::ZERO);
        for comes_back in [false, true] {
            let (sender, receiver) = unbounded_channel();
            let (last, _) = job.decide(Table::for_nodes(5000), |it| it >= 5000, None, &sender);
            if comes_back {
                sender.send(Box::new(last.unwrap())).unwrap();
            }
            let played = Decisions(receiver).best_by(Instant::now()).await.unwrap();
            let report = played.search.unwrap();
            assert_eq!((played.direction, report.nodes >= 5000), (report.best, comes_back));
        }
    }

    #[test]
    fn neither_a_panic_nor_a_caller_that_hung_up_keeps_the_thread() {
        struct Broken;
        impl Priority for Broken {
            fn name(&self) -> &'static str {
                "broken"
            }
            fn judge(&self, _: &Situation, _: &mut Opinion) {
                panic!("a priority with a bug");
            }
        }
        let pool =
            Pool::start(&Machine { threads: 1, cpu_quota: None, table_bytes: 1024 }).unwrap();
        let weights = Weights::default();
        let submit = |brain| pool.submit(job(brain, Duration::from_secs(86_400))).0;
        assert!(submit(Brain::classic(&weights).with(Broken)).blocking_recv().is_none());
        let endless = submit(Brain::strongest(&weights));
        let mut next = submit(Brain::classic(&weights));
        drop(endless);
        assert!(next.blocking_recv().is_some());
    }
}
