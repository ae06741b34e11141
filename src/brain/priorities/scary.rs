//! Avoids cells that a longer rival may enter.

use std::cmp::Ordering;

use super::heads::judge_meetings;
use crate::brain::{Opinion, Priority, Situation};

pub struct Scary;

impl Priority for Scary {
    fn name(&self) -> &'static str {
        "scary"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        judge_meetings(situation, opinion, Ordering::Greater, situation.weights.scary, "#dc2626");
    }
}
