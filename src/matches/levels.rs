//! How the levels fare against each other on each ladder. `docs/reference/figures.md` has the method.
//!
//! One scale cannot hold this. Among four snakes, three that all make for the food kill each other,
//! so a snake that wanders outlasts them, though each of them outlasts three wanderers.

use crate::rules::Ladder;

/// The percentage of rivals that a row's level outlasts, alone against a column's in all other seats.
/// The blocks are duels, Standard, Royale and Constrictor.
const SHARES: [&str; 7] = [
    "50 21 04 01 01 01 01  50 46 74 06 02 27 15  50 44 73 06 02 26 17  50 50 50 14 26 30 11",
    "79 50 18 05 01 05 02  82 50 68 14 07 38 29  85 50 68 21 15 40 31  50 50 50 14 26 30 11",
    "96 82 50 24 03 10 09  93 61 50 32 19 47 34  94 61 50 47 34 49 40  50 50 50 14 26 30 11",
    "99 95 76 50 20 08 02  99 93 93 50 31 61 47  99 91 90 50 40 45 41  83 83 83 50 51 45 41",
    "99 99 97 80 50 20 06  99 99 97 70 50 71 48  99 95 93 61 50 52 44  96 96 96 22 50 58 36",
    "99 95 90 92 80 50 12  81 79 90 21 05 50 22  77 75 90 25 14 50 19  90 90 90 44 57 50 36",
    "99 98 91 98 94 88 50  94 88 91 40 20 81 50  97 91 94 50 42 83 50  88 88 88 35 71 71 50",
];
/// On each ladder, the log-odds by which level 8 beats level 7, and each later level the one before.
const STEPS: [[f64; 2]; 4] = [[1.6, 1.3], [3.0, 0.6], [2.5, 0.9], [0.75, 0.2]];

/// What a snake of `level`, which may lie between two, outlasts of the level `rival`.
pub(super) fn expected_share(ladder: Ladder, level: f64, rival: usize) -> f64 {
    let ([first, later], top) = (STEPS[ladder as usize], SHARES.len());
    let beyond = |it: usize| it.checked_sub(top + 1).map_or(0.0, |n| first + later * n as f64);
    let log_odds = |level: usize| {
        let [row, column] = [level, rival].map(|it| it.clamp(1, top));
        let cell = SHARES[row - 1].split_whitespace().nth(ladder as usize * top + column - 1);
        let percent: f64 = cell.and_then(|it| it.parse().ok()).expect("the table is whole");
        // Level 0 stands for a snake that dies by its own moves.
        let own = if level == 0 { -2.0 } else { beyond(level) };
        (percent / (100.0 - percent)).ln() + own - beyond(rival)
    };
    let (below, part) = (level as usize, level.fract());
    1.0 / (1.0 + (-log_odds(below) * (1.0 - part) - log_odds(below + 1) * part).exp())
}
