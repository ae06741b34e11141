//! Goes for cells that a shorter rival may enter.

use std::cmp::Ordering;

use super::heads::judge_meetings;
use crate::brain::{Opinion, Priority, Situation};

pub struct Yummy;

impl Priority for Yummy {
    fn name(&self) -> &'static str {
        "yummy"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        judge_meetings(situation, opinion, Ordering::Less, situation.weights.yummy, "#0891b2");
    }
}
