//! Avoids cells that a rival of our length may enter: both snakes would die.

use std::cmp::Ordering;

use super::heads::judge_meetings;
use crate::brain::{Opinion, Priority, Situation};

pub struct Equal;

impl Priority for Equal {
    fn name(&self) -> &'static str {
        "equal"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        judge_meetings(situation, opinion, Ordering::Equal, situation.weights.equal, "#ca8a04");
    }
}
