//! Scores each move by how likely a rival is to land there too. Heads meet by length, not health.

use std::cmp::Ordering;

use crate::brain::{Opinion, Priority, Situation};

pub enum Heads {
    /// Avoids a longer rival.
    Scary,
    /// Avoids a rival of our length: both snakes would die.
    Equal,
    /// Goes for a shorter rival.
    Yummy,
}

impl Priority for Heads {
    fn name(&self) -> &'static str {
        match self {
            Self::Scary => "scary",
            Self::Equal => "equal",
            Self::Yummy => "yummy",
        }
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let (weights, length) = (situation.weights, situation.you().length());
        let (size, points, color) = match self {
            Self::Scary => (Ordering::Greater, weights.scary, "#dc2626"),
            Self::Equal => (Ordering::Equal, weights.equal, "#ca8a04"),
            Self::Yummy => (Ordering::Less, weights.yummy, "#0891b2"),
        };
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
}
