//! A snake's `version`, which differs between servers that play differently. A match goes by it, so
//! that it never pools their results, and so does the summary of a folder of games.

use super::{Clock, Machine};
use crate::brain::{Brain, Limit, Weights};
use crate::files::checksum;
use crate::matches::brain_checksum;

#[derive(Clone)]
pub(super) struct Version {
    pub text: String,
    /// The part of it that stands for the brain.
    pub brain: String,
}

/// A checksum of the brain and, if it looks ahead, another of its budget. It plays some sample moves.
pub(super) fn of(
    brain: &Brain,
    label: Option<&str>,
    clock: Clock,
    machine: Machine,
    learns: bool,
) -> Version {
    let budget = match clock.limit {
        Limit::Nodes(nodes) => format!("{:?}", (nodes, machine.hash_bytes)),
        Limit::Time(think) => {
            let Machine { threads, cpu_burst, hash_bytes, .. } = machine;
            let quota = machine.throttling_quota();
            format!("{:?}", (think, clock.margin, threads, quota, cpu_burst, hash_bytes))
        }
    };
    let budget = if learns && brain.learns() { budget + " learning" } else { budget };
    let budget =
        if brain.looks_ahead() { format!(".{}", checksum(&budget)) } else { String::new() };
    // The samples are from every ladder, and a server may never play most of those.
    let networks = brain.weights().networks.transient();
    let brain =
        brain_checksum(&brain.with_weights(&Weights { networks, ..brain.weights().clone() }));
    let build = format!("{}+{brain}{budget}", env!("CARGO_PKG_VERSION"));
    Version { text: label.map_or(build.clone(), |label| format!("{label} ({build})")), brain }
}
