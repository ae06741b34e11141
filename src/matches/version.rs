//! What tells two brains apart, so that their results are never added up.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use crate::board::Direction;
use crate::brain::{Brain, Effort};
use crate::files::checksum;
use crate::rules::{Ladder, Simulation};

/// A user's own priority is compiled outside this crate, so the whole program stands for its code.
static PROGRAM: LazyLock<Option<u32>> =
    LazyLock::new(|| Some(crc32fast::hash(&std::fs::read(std::env::current_exe().ok()?).ok()?)));

/// Differs between brains that play differently, by their weights or their code, on any budget.
pub(crate) fn brain_checksum(brain: &Brain) -> String {
    let mut facts = format!("{} {}", env!("PLAY_CHECKSUM"), brain.fingerprint());
    if brain.has_added_priority() {
        // It may panic, which does not stop it from being served.
        let sample = catch_unwind(AssertUnwindSafe(|| judgements(brain))).ok();
        facts += &format!(" {:?} {sample:?}", *PROGRAM);
    }
    checksum(&facts)
}

/// What `brain` makes of each move of a few openings, which shows the settings that a priority holds.
fn judgements(brain: &Brain) -> String {
    let mut judgements = String::new();
    for &ladder in Ladder::ALL {
        let mut game = Simulation::on_ladder(ladder, 0);
        while !game.is_over() && game.board().turn < 32 {
            game.play_turn(|board, seat| {
                let decision = brain.decide(board, seat, &mut Effort::none());
                judgements += &format!("{:.3?}", Direction::ALL.map(|it| decision.verdict(it)));
                decision.direction()
            });
        }
    }
    judgements
}
