//! How long a move may take.

use std::time::Duration;

use crate::brain::Limit;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// The least that is kept back from the timeout for the network.
    pub margin: Duration,
    pub limit: Limit,
}

/// What is known of one move's way back to the engine.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Delivery {
    /// The part of the round trip that is not ours.
    pub overhead: Duration,
    /// A late reply repeats our last move, and that would kill us.
    pub late_is_fatal: bool,
}

/// Both are counted from the request's arrival.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Allowance {
    /// When the search must stop.
    pub search: Duration,
    /// When the best move so far goes out, if the search has not come back.
    pub reply: Duration,
}

impl Allowance {
    /// Scaled down, if need be, so that the reply goes out by `limit`.
    pub fn within(self, limit: Option<Duration>) -> Self {
        let Some(reply) = limit.filter(|&limit| limit < self.reply) else { return self };
        Self { search: self.search.mul_f64(reply.div_duration_f64(self.reply)), reply }
    }
}

/// How long a request may wait for a core, so that a huge timeout cannot hold a place for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

impl Clock {
    pub(super) fn allowance(&self, timeout: Duration, delivery: Delivery) -> Allowance {
        let margin = self.margin.min(timeout / 2);
        // A slower link also varies more.
        let jitter = (margin / 2).max(delivery.overhead / 4);
        let mut search = timeout.saturating_sub(margin.max(delivery.overhead + jitter));
        if delivery.late_is_fatal {
            search -= search / 5;
        }
        search = search.max(timeout / 10);
        if let Limit::Time(think) = self.limit {
            search = search.min(think + LONGEST_WAIT);
        }
        Allowance {
            search,
            reply: search + (margin / 4).clamp(Duration::from_millis(2), Duration::from_millis(15)),
        }
    }

    /// How long a move in flight can still take at shutdown.
    pub(super) fn grace(&self) -> Duration {
        match self.limit {
            Limit::Time(think) => think + LONGEST_WAIT / 2,
            Limit::Nodes(_) => 3 * LONGEST_WAIT,
        }
    }
}

#[cfg(test)]
impl Clock {
    /// The defaults of `serve`.
    pub(super) const USUAL: Self =
        Self { margin: Duration::from_millis(120), limit: Limit::Time(Duration::from_secs(1)) };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search_ms(clock: Clock, timeout: u64, overhead: u64) -> u128 {
        let delivery = Delivery { overhead: Duration::from_millis(overhead), late_is_fatal: false };
        clock.allowance(Duration::from_millis(timeout), delivery).search.as_millis()
    }

    #[test]
    fn the_margin_is_at_most_half_the_timeout_and_no_timeout_buys_unlimited_time() {
        let search = |timeout| search_ms(Clock::USUAL, timeout, 0);
        assert_eq!([500, 60, u32::MAX.into()].map(search), [380, 30, 2000]);
    }

    #[test]
    fn a_slow_link_widens_the_margin_but_always_leaves_a_tenth() {
        let search = |overhead| search_ms(Clock::USUAL, 500, overhead);
        assert_eq!([60, 100, 300, 500].map(search), [380, 340, 125, 50]);
    }

    #[test]
    fn a_proxys_limit_shortens_only_a_move_that_would_pass_it() {
        let times = |timeout| {
            let usual = Clock::USUAL.allowance(Duration::from_millis(timeout), Delivery::default());
            let Allowance { search, reply } = usual.within(Some(Duration::from_millis(400)));
            [search.as_millis(), reply.as_millis()]
        };
        assert_eq!([500, 2500].map(times), [[380, 395], [397, 400]]);
    }

    #[test]
    fn a_search_by_nodes_is_bounded_by_the_timeout_alone() {
        let clock = Clock { limit: Limit::Nodes(1000), ..Clock::USUAL };
        assert_eq!([500, 60_000].map(|timeout| search_ms(clock, timeout, 0)), [380, 59_880]);
    }
}
