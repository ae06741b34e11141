//! Where a move's expected line ends, and the reasons for its points as they are read there.

use super::facts::Facts;
use super::{Situation, UNITS_PER_POINT};
use crate::board::{Board, Cause, Death, Direction};
use crate::eval::{self, Payoff, Reason, Reasons};
use crate::rules;
use crate::search::{Outlook, Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Forecast {
    /// The board at the end of the line.
    pub end: Board,
    pub facts: Facts,
    /// In points, adding up to the move's own. A proof has none.
    pub reasons: Option<Reasons>,
}

impl Forecast {
    pub fn of(outlook: &Outlook, situation: &Situation, direction: Direction) -> Option<Self> {
        let (board, you, model) = (situation.board(), situation.seat(), situation.model());
        let mut end = board.clone();
        outlook.line.iter().for_each(|turn| rules::play_listed_turn(&mut end, turn));
        let goes_on = end.snakes[you].is_alive() && !rules::is_over(&end);
        let reasons = match outlook.value {
            Value::Estimate(units) => {
                let payoff = Payoff::among(board.living().count(), &board.mode);
                let mut reasons =
                    if goes_on { eval::reasons(&end, you, model, payoff) } else { [0.0; _] };
                let rest = match last_death(board, &end, you) {
                    Some(death) if !goes_on => reason_for(death.cause),
                    _ if outlook.risks_heads => Reason::Heads,
                    _ => Reason::Other,
                };
                reasons[rest as usize] += units as f32 - reasons.iter().sum::<f32>();
                Some(reasons.map(|units| units / UNITS_PER_POINT))
            }
            _ => None,
        };
        Some(Self { end, facts: Facts::of(situation, direction)?, reasons })
    }
}

/// Our own death between `start` and `end`, or else a rival's.
fn last_death(start: &Board, end: &Board, you: usize) -> Option<Death> {
    end.snakes[you]
        .death()
        .or_else(|| start.living().find_map(|(seat, _)| end.snakes[seat].death()))
}

fn reason_for(cause: Cause) -> Reason {
    match cause {
        Cause::OutOfHealth => Reason::Food,
        Cause::Hazard => Reason::Hazards,
        Cause::HeadCollision => Reason::Heads,
        Cause::WallCollision | Cause::SnakeSelfCollision | Cause::SnakeCollision => Reason::Space,
    }
}
