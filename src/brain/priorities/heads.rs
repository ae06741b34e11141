//! What `scary`, `equal` and `yummy` share. Heads meet by length, not health.

use std::cmp::Ordering;

use crate::brain::weights::ByChance;
use crate::brain::{Opinion, Situation};

/// Scores each move by how likely a rival whose length compares to ours as `size` is to land there.
pub fn judge_meetings(
    situation: &Situation,
    opinion: &mut Opinion,
    size: Ordering,
    points: ByChance,
    color: &'static str,
) {
    let length = situation.you().length();
    for (direction, cell) in situation.legal_moves() {
        let rivals = situation.rivals().filter(|rival| rival.length().cmp(&length) == size);
        let missed: f32 =
            rivals.map(|rival| 1.0 - situation.chance_to_enter(rival, cell)).product();
        if missed < 1.0 {
            opinion.add(direction, points.at(1.0 - missed));
            opinion.mark([cell], color, 4);
        }
    }
}
