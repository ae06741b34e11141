//! The end of a snake's `version`, which differs between servers that play differently. A match
//! goes by it, so that it never pools their results.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Clock, Limit, Machine};
use crate::arena::{self, Entrant};
use crate::brain::Brain;

/// A checksum of the brain and, if it looks ahead, another of its budget. It plays some sample moves.
pub(super) fn fingerprint(brain: &Brain, clock: Clock, machine: Machine) -> String {
    let signature = || Entrant::built_in("", brain.clone(), arena::Limit::Nodes(0)).signature();
    // A user's own priority may panic, which does not stop it from being served.
    let play = catch_unwind(AssertUnwindSafe(signature)).unwrap_or_else(|_| brain.fingerprint());
    let budget = match clock.limit {
        Limit::Nodes(nodes) => format!("{:?}", (nodes, machine.hash_bytes)),
        Limit::Time(think) => {
            let Machine { threads, cpu_burst, hash_bytes, .. } = machine;
            let quota = machine.throttling_quota();
            format!("{:?}", (think, clock.margin, threads, quota, cpu_burst, hash_bytes))
        }
    };
    let checksum = |text: String| format!("{:08x}", crc32fast::hash(text.as_bytes()));
    match brain.looks_ahead() {
        true => format!("{}.{}", checksum(play), checksum(budget)),
        false => checksum(play),
    }
}
