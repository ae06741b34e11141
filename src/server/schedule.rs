//! Which search has a thread, and for how long. It is told the time, and runs nothing itself.
//!
//! Searches start in the order of their arrival. A running one keeps dividing the time that is left
//! among its *peers*, the waiting jobs that have about as long as it has, or longer. A job with much
//! less time cannot wait for that, and must not cut the search short either. It is a *guest*: the
//! search pauses, lends it the thread for its share, and goes on.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Past this, a share of the time is too short to be of use, and the classic move goes out.
const MAX_WAITING: usize = 512;
/// The paused searches on one thread, each of which holds a tree.
const MAX_HOSTS: u32 = 3;

pub(super) struct Schedule<Job> {
    threads: usize,
    /// Oldest first.
    waiting: VecDeque<(Window, Job)>,
    busy_threads: usize,
    guests: usize,
}

#[derive(Clone, Copy)]
struct Window {
    length: Duration,
    deadline: Instant,
    /// Whether it ends early for its peers.
    gives_way: bool,
}

/// A job's time on a thread.
pub(super) struct Slot {
    window: Window,
    pub start: Instant,
    /// Its deadline, or a host's if that is earlier.
    pub latest: Instant,
    /// How long guests have had the thread.
    pub lent: Duration,
    hosts: u32,
    /// When it last got the thread, and how long it should then keep it to have its share.
    resumed: Instant,
    owed: Duration,
}

pub(super) enum Step<Job> {
    /// And ask again then, or when the schedule changes.
    SearchUntil(Instant),
    /// Run this guest, and then tell [`Schedule::take_back`].
    Lend(Slot, Job),
    Stop,
}

impl Slot {
    fn new(window: Window, start: Instant, host: Option<&Self>) -> Self {
        let latest = host.map_or(window.deadline, |host| host.latest.min(window.deadline));
        let hosts = host.map_or(0, |host| host.hosts + 1);
        Self {
            window,
            start,
            latest,
            lent: Duration::ZERO,
            hosts,
            resumed: start,
            owed: Duration::ZERO,
        }
    }

    fn is_host_to(&self, other: &Window) -> bool {
        self.hosts < MAX_HOSTS && other.length < self.window.length * 3 / 4
    }
}

impl<Job> Schedule<Job> {
    pub fn new(threads: usize) -> Self {
        Self { threads, waiting: VecDeque::new(), busy_threads: 0, guests: 0 }
    }

    /// A job that does not `give_way` keeps its thread until it is done.
    pub fn add(&mut self, job: Job, now: Instant, mut deadline: Instant, gives_way: bool) {
        let length = deadline.saturating_duration_since(now);
        if self.waiting.len() >= self.threads {
            // On a crowded machine, requests are also slower to come in and replies to go out.
            deadline -= length / 4;
        }
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back((Window { length, deadline, gives_way }, job));
        }
    }

    /// The job for an idle thread, which then owes a [`Self::finish`].
    pub fn start(&mut self, now: Instant) -> Option<(Slot, Job)> {
        let (window, job) = self.waiting.pop_front()?;
        self.busy_threads += 1;
        Some((Slot::new(window, now, None), job))
    }

    pub fn finish(&mut self) {
        self.busy_threads -= 1;
    }

    /// What the search in `slot` is to do.
    pub fn step(&mut self, slot: &Slot, now: Instant) -> Step<Job> {
        self.waiting.retain(|(window, _)| window.deadline > now);
        let end = self.end_of(slot, None).min(slot.latest);
        if now >= end {
            return Step::Stop;
        }
        let guests = || self.unserved().filter(|(_, window)| slot.is_host_to(window));
        let Some((place, window)) = guests().next() else { return Step::SearchUntil(end) };
        // Whatever the host is owed, it leaves each guest half of its time.
        let patience =
            guests().map(|(_, it)| it.deadline.saturating_duration_since(slot.resumed) / 2);
        let lends_from = slot.resumed + patience.fold(slot.owed, Duration::min);
        if now < lends_from {
            return Step::SearchUntil(end.min(lends_from));
        }
        let guest = Slot::new(window, now, Some(slot));
        if self.end_of(&guest, Some(place)) > slot.latest {
            return Step::Stop;
        }
        self.guests += 1;
        self.waiting.remove(place).map_or(Step::Stop, |(_, job)| Step::Lend(guest, job))
    }

    /// The host has its thread again, and keeps it for its part of the time that the guest had.
    pub fn take_back(&mut self, host: &mut Slot, guest: &Slot, now: Instant) {
        self.guests -= 1;
        let guests = self.unserved().filter(|(_, window)| host.is_host_to(window)).count();
        let peers = self.unserved().count() - guests;
        // It also makes up for the part of its window in which it had no thread.
        let left = host.latest.saturating_duration_since(host.start);
        let arrears = host.window.length.div_duration_f64(left).min(2.0);
        let part = arrears * (peers + self.threads) as f64 / (guests + 1) as f64;
        let lent = now.saturating_duration_since(guest.start);
        host.lent += lent;
        (host.resumed, host.owed) = (now, lent.mul_f64(part));
    }

    /// The searches that run, are paused or wait.
    pub fn wanted(&self) -> usize {
        self.waiting.len() + self.busy_threads + self.guests
    }

    /// The searches that may start along with one that just has, and that one.
    pub fn starters(&self) -> usize {
        self.waiting.len() + 1 + self.threads - self.busy_threads
    }

    /// The waiting jobs with their places, but for those that an idle thread is about to take.
    fn unserved(&self) -> impl Iterator<Item = (usize, Window)> {
        let windows = self.waiting.iter().map(|&(window, _)| window);
        windows.enumerate().skip(self.threads - self.busy_threads)
    }

    /// When a search must end, so that its peers and hosts get as much. It may still be waiting at
    /// `own_place`.
    fn end_of(&self, slot: &Slot, own_place: Option<usize>) -> Instant {
        if !slot.window.gives_way {
            return slot.window.deadline;
        }
        let (mut peers, mut first) = (0_usize, slot.window.deadline);
        for (place, window) in self.unserved() {
            if Some(place) != own_place && !slot.is_host_to(&window) {
                (peers, first) = (peers + 1, first.min(window.deadline));
            }
        }
        let shares = 1 + slot.hosts + peers.div_ceil(self.threads) as u32;
        slot.start + first.saturating_duration_since(slot.start) / shares
    }
}

#[cfg(test)]
mod tests;
