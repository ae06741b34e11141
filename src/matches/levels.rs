//! How the levels fare against each other on each ladder. `docs/figures.md` has the method.
//!
//! One scale cannot hold this. Among four snakes, three that all make for the food kill each other,
//! so a snake that wanders outlasts them, though each of them outlasts three wanderers.

use crate::rules::Ladder;

/// The percentage of rivals that a row's level outlasts, alone against a column's in all other seats.
/// The blocks are duels, Standard, Royale and Constrictor.
const SHARES: [&str; 7] = [
    "50 21 04 01 01 01 01  50 46 74 06 02 30 18  50 44 73 06 02 30 20  50 50 50 14 26 17 13",
    "79 50 18 05 01 02 02  82 50 68 14 07 39 28  85 50 68 21 15 38 29  50 50 50 14 26 17 13",
    "96 82 50 24 03 10 07  93 61 50 32 19 46 37  94 61 50 47 34 47 40  50 50 50 14 26 17 13",
    "99 95 76 50 20 10 02  99 93 93 50 31 63 48  99 91 90 50 40 54 42  83 83 83 50 51 42 33",
    "99 99 97 80 50 08 05  99 99 97 70 50 68 53  99 95 93 61 50 50 46  96 96 96 22 50 46 30",
    "99 98 90 90 92 50 16  76 76 89 17 05 50 24  78 75 87 20 17 50 30  83 83 83 43 55 50 48",
    "99 98 93 98 95 84 50  90 79 88 39 24 80 50  90 78 87 45 37 74 50  78 78 78 56 61 65 50",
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
