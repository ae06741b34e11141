//! Looks ahead, and turns what the search finds into proofs and points.

use crate::board::Direction;
use crate::brain::{Opinion, Priority, Situation, UNITS_PER_POINT, Verdict};
use crate::search::{Query, Report, Value};
use crate::{eval, rules};

pub struct LookAhead;

impl Priority for LookAhead {
    fn name(&self) -> &'static str {
        "lookahead"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let explained = situation.is_explained();
        if situation.rivals().next().is_none() || (situation.is_forced() && !explained) {
            return;
        }
        let query = Query {
            board: situation.board(),
            you: situation.seat(),
            parameters: &situation.weights.lookahead,
            model: situation.model(),
            bias: situation.so_far.map(|verdict| match verdict {
                Verdict::Points(points) => Some((points * UNITS_PER_POINT).round() as i32),
                _ => None,
            }),
            explained,
        };
        let Some(report) = situation.search(&query) else { return };
        for (direction, outlook) in Direction::ALL.into_iter().zip(&report.outlooks) {
            match outlook.as_ref().map(|outlook| outlook.value) {
                Some(Value::Win { turns }) => {
                    opinion.judge(direction, Verdict::ProvenWin { turns })
                }
                Some(Value::Loss { turns, punished }) => {
                    opinion.judge(direction, Verdict::ProvenLoss { turns, punished })
                }
                Some(Value::Estimate(units)) => {
                    opinion.add(direction, units as f32 / UNITS_PER_POINT)
                }
                None => {}
            }
        }
        opinion.choice = Some(report.best);
        if explained {
            draw(situation, report, opinion);
        }
    }
}

/// Territory, and our head along the expected line.
fn draw(situation: &Situation, report: &Report, opinion: &mut Opinion) {
    let (mut board, you) = (situation.board().clone(), situation.seat());
    let mut territory = eval::territory(&board, you, situation.model());
    let ours = territory.remove(you);
    let theirs = territory.into_iter().reduce(|all, cells| all | cells).unwrap_or_default();
    opinion.mark(ours.iter(), "#2563eb", 2);
    opinion.mark(theirs.iter(), "#9ca3af", 1);
    for turn in report.line() {
        rules::play_listed_turn(&mut board, turn);
        opinion.mark([board.snakes()[you].head()], "#1e3a8a", 4);
    }
    opinion.note(|| {
        let Report { depth, nodes, .. } = report;
        format!("depth {depth}, {nodes} nodes, territory {} to {}", ours.len(), theirs.len())
    });
}
