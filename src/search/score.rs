//! The values beyond any estimate. Proofs lie furthest out, and nothing is ever added to them.

pub(super) use crate::eval::Score;

/// At this score or below, rivals that know our moves can bring about our death.
pub(super) const LOST: Score = -4001;
/// We die together with the last rival, and cannot step aside.
pub(super) const DRAWN: Score = -4500;
/// A win that new food, a shrink or a reply that was left out could still take away.
pub(super) const LIKELY_WIN: Score = 7000;
/// What a turn takes off a likely win, so that the sooner one is better.
pub(super) const LIKELY_PER_TURN: Score = 20;
/// A proven win, less the turns that it takes.
pub(super) const WIN: Score = 30_000;
pub(super) const PROVEN: Score = 29_000;
pub(super) const INFINITE: Score = 31_000;

/// The turns to the end of a line that a win or a loss, proven or likely, stands for.
pub(super) fn turns_to_end(score: Score) -> u32 {
    match score.abs() {
        proven @ PROVEN.. => (WIN - proven) as u32,
        likely => ((LIKELY_WIN - likely) / LIKELY_PER_TURN).max(0) as u32,
    }
}
