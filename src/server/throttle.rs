//! Keeps the searches within a CPU quota. A process that overspends one is frozen, replies and all.

use std::time::{Duration, Instant};

/// The share of the quota for searching. The rest is for reading and answering requests.
const SEARCH_SHARE: f64 = 0.75;
/// Unspent quota is saved for this long, about one turn.
const SAVED_FOR: Duration = Duration::from_millis(400);

/// A bucket of search time that fills at the quota's rate.
pub(super) struct Throttle {
    rate: f64,
    balance: Duration,
    filled: Instant,
}

impl Throttle {
    pub fn new(quota: f64, now: Instant) -> Self {
        let rate = quota * SEARCH_SHARE;
        Self { rate, balance: SAVED_FOR.mul_f64(rate), filled: now }
    }

    /// Takes out one search's share of the balance, where `sharers` want it.
    pub fn take(&mut self, now: Instant, sharers: usize) -> Duration {
        self.give_back((now - self.filled).mul_f64(self.rate));
        self.filled = now;
        let share = self.balance / sharers.max(1) as u32;
        self.balance -= share;
        share
    }

    pub fn give_back(&mut self, unspent: Duration) {
        self.balance = (self.balance + unspent).min(SAVED_FOR.mul_f64(self.rate));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_get_no_more_than_the_quota_brings_in() {
        let start = Instant::now();
        let mut throttle = Throttle::new(0.0625, start);
        let mut take =
            |ms, sharers| throttle.take(start + Duration::from_millis(ms), sharers).as_micros();
        assert_eq!([take(0, 2), take(0, 1), take(0, 1)], [9375, 9375, 0]);
        assert_eq!([take(80, 1), take(60_000, 1)], [3750, 18750]);
    }
}
