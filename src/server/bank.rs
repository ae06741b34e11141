//! Keeps the searches within a CPU quota. A process that overspends one is frozen, replies and all.
//!
//! Some hosts bank the quota that goes unused. That is spent as a chess engine spends its clock: each
//! move has the increment and a part of the balance, and a hard move has more than an easy one.

use std::time::{Duration, Instant};

use super::difficulty::Difficulty;

/// The share of the quota for searching. The rest is for reading and answering requests.
const SEARCH_SHARE: f64 = 0.75;
/// With a burst, all of the process's work is charged. The rest is for the system around it.
const PROCESS_SHARE: f64 = 0.9;
/// The increment is the income of this many seconds, about one turn.
const TURN: f64 = 0.4;
/// The seconds that Fly.io banks for a machine that has just started.
const OPENING_BALANCE: f64 = 5.0;
/// The balance is spread over this many moves: a long game, or three usual ones back to back.
const MOVES_TO_GO: f64 = 600.0;
/// So many seconds of a burst, or a fifth of a small one, are never counted on.
const RESERVE: f64 = 1.0;
/// Quick rivals leave no time to earn the increment. It shrinks once the balance holds fewer than this.
const FULL_INCREMENTS: f64 = 100.0;
/// The process's CPU time is known to within this many seconds.
const METER_ERROR: f64 = 0.02;

/// Our copy of the host's account, in seconds of CPU. It errs on the low side.
pub(super) struct Bank {
    income: f64,
    capacity: f64,
    balance: f64,
    updated: Instant,
    /// The CPU time of the process that has been charged. Only a burst makes it matter.
    charged: Option<f64>,
}

/// What one search may spend.
#[derive(Clone, Copy)]
pub(super) struct Grant {
    increment: f64,
    from_savings: f64,
}

impl Grant {
    pub fn for_move(&self, difficulty: Difficulty) -> Duration {
        let factor = match difficulty {
            Difficulty::Easy => 0.5,
            Difficulty::Usual => 1.0,
            Difficulty::Hard => 2.0,
        };
        Duration::from_secs_f64(self.increment + factor * self.from_savings)
    }

    fn most(&self) -> f64 {
        self.for_move(Difficulty::Hard).as_secs_f64()
    }
}

impl Bank {
    /// For `quota` cores' worth of time, of which the host banks up to `burst`.
    pub fn new(quota: f64, burst: Option<Duration>, now: Instant) -> Self {
        let income = quota * if burst.is_some() { PROCESS_SHARE } else { SEARCH_SHARE };
        let banked = burst.unwrap_or_default().as_secs_f64();
        let usable = |seconds: f64| (seconds - RESERVE.min(banked / 5.0)).max(income * TURN);
        let (capacity, balance) = (usable(banked), usable(banked.min(OPENING_BALANCE)));
        Self { income, capacity, balance, updated: now, charged: burst.map(|_| 0.0) }
    }

    /// Sets aside the most that a search may spend, where `sharers` want the increment. The process
    /// has had `cpu_time` in all, which also shows what requests and analyses have cost.
    pub fn grant(&mut self, now: Instant, cpu_time: Duration, sharers: usize) -> Grant {
        self.add(now.saturating_duration_since(self.updated).as_secs_f64() * self.income);
        self.updated = self.updated.max(now);
        if let Some(charged) = self.charged {
            let cpu_time = cpu_time.as_secs_f64();
            self.add((charged - cpu_time).min(0.0));
            self.charged = Some(charged.clamp(cpu_time, cpu_time + METER_ERROR));
        }
        let ample = self.capacity.min(FULL_INCREMENTS * self.income * TURN);
        let increment = self.income * TURN * (self.balance / ample).clamp(0.0, 1.0);
        let grant = Grant {
            increment: increment / sharers.max(1) as f64,
            from_savings: (self.balance - increment).max(0.0) / MOVES_TO_GO,
        };
        self.balance -= grant.most();
        grant
    }

    pub fn settle(&mut self, grant: Grant, spent: Duration) {
        self.add(grant.most() - spent.as_secs_f64());
        self.charged = self.charged.map(|charged| charged + spent.as_secs_f64());
    }

    /// A debt stays small, since the host has collected the rest by freezing us.
    fn add(&mut self, seconds: f64) {
        self.balance = (self.balance + seconds).clamp(-self.income * TURN, self.capacity);
    }
}

#[cfg(test)]
mod tests;
