//! The progress of long work, on standard error: a bar on a terminal, else a line now and then.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::output::{progress_bar, remark};

/// The wait before a status is shown again. For lines it doubles, up to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A line also comes with each tenth of the work, if that is this much or more.
const LEAST_STEP: u64 = 10;

pub struct Progress {
    bar: ProgressBar,
    length: u64,
    unit: &'static str,
    /// When the status was last shown, and the wait from then.
    shown: Mutex<(Instant, Duration)>,
}

impl Progress {
    pub fn new(length: u64, unit: &'static str) -> Self {
        let bar = progress_bar(length, &format!("{unit}{{msg}}"));
        Self { bar, length, unit, shown: Mutex::new((Instant::now(), FIRST_WAIT)) }
    }

    /// `status` is called only when it will be shown.
    pub fn update(&self, done: u64, status: impl FnOnce() -> String) {
        let is_first = self.bar.position() == 0;
        self.bar.set_position(done);
        self.bar.set_length(self.length.max(done));
        if is_first {
            // Work that an earlier run did says nothing of the pace.
            self.bar.reset_eta();
        }
        let is_piped = self.bar.is_hidden();
        let is_step = done.is_multiple_of((self.length / 10).max(LEAST_STEP));
        let mut shown = self.shown.lock().expect("printing does not panic");
        let (when, wait) = *shown;
        if when.elapsed() < wait && !is_step && (is_piped || !is_first) {
            return;
        }
        let status = status();
        let status = if status.is_empty() { status } else { format!(", {status}") };
        if is_piped {
            // A latecomer to a club night adds games to the plan.
            let all = if done > self.length { String::new() } else { format!("/{}", self.length) };
            remark(format_args!("{done}{all} {}{status}", self.unit));
            *shown = (Instant::now(), LONGEST_WAIT.min(wait * 2));
        } else {
            self.bar.set_message(status);
            *shown = (Instant::now(), wait);
        }
    }
}
