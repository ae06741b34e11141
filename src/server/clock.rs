//! How long a move may take.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// Kept back from the timeout for the network.
    pub margin: Duration,
    /// The longest that one move thinks, whatever the timeout.
    pub think: Duration,
}

/// Both are counted from the request's arrival.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Allowance {
    /// When the search must stop.
    pub search: Duration,
    /// When the classic move goes out, if the search has not come back.
    pub reply: Duration,
}

/// How long a request may wait for a core, so that a huge timeout cannot hold a place for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

impl Clock {
    /// `widening` is what this game's latencies have added to the margin.
    pub(super) fn allowance(&self, timeout: Duration, widening: Duration) -> Allowance {
        let margin = self.margin.min(timeout / 2);
        let search = (timeout - margin).saturating_sub(widening).max(timeout / 10);
        let search = search.min(self.think + LONGEST_WAIT);
        Allowance {
            search,
            reply: search + (margin / 4).clamp(Duration::from_millis(2), Duration::from_millis(15)),
        }
    }
}

/// The widening for a move whose predecessor had `earlier`, and came back in `latency`.
///
/// A reply that used nine tenths of the timeout widens the margin by a tenth of it. That wears
/// off slowly, since a slow network tends to stay slow.
pub(super) fn widened(earlier: Duration, latency: Option<Duration>, timeout: Duration) -> Duration {
    match latency {
        Some(latency) if latency >= timeout * 9 / 10 => (earlier + timeout / 10).min(timeout),
        _ => earlier.saturating_sub(timeout / 500),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(ms: u64) -> Duration {
        Duration::from_millis(ms)
    }

    #[test]
    fn the_margin_is_at_most_half_the_timeout_and_no_timeout_buys_unlimited_time() {
        let clock = Clock { margin: ms(120), think: ms(1000) };
        let search = |timeout, widening| clock.allowance(ms(timeout), ms(widening)).search;
        assert_eq!([search(500, 0), search(60, 0), search(500, 50)], [ms(380), ms(30), ms(330)]);
        assert_eq!([search(500, 500), search(u32::MAX.into(), 0)], [ms(50), ms(2000)]);
    }

    #[test]
    fn a_close_call_widens_the_margin_and_calm_narrows_it_slowly() {
        assert_eq!(widened(ms(50), Some(ms(470)), ms(500)), ms(100));
        assert_eq!(widened(ms(50), Some(ms(400)), ms(500)), ms(49));
        assert_eq!(widened(ms(0), None, ms(500)), ms(0));
    }
}
