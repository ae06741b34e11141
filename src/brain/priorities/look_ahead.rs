//! Looks ahead, and turns what the search finds into proofs and points.

use crate::board::Direction;
use crate::brain::{Opinion, Priority, Situation, Verdict};
use crate::rules;
use crate::search::{self, Query, Report, Value};

/// The search's units in one point. Four points multiply the odds of winning by e.
const UNITS_PER_POINT: f32 = 100.0;

pub struct LookAhead;

impl Priority for LookAhead {
    fn name(&self) -> &'static str {
        "lookahead"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let bias = situation.so_far.map(|verdict| match verdict {
            Verdict::Points(points) => Some((points * UNITS_PER_POINT).round() as i32),
            _ => None,
        });
        let forced = bias.iter().flatten().count() <= 1 && !situation.thorough;
        if forced || situation.rivals().next().is_none() {
            return;
        }
        let query = Query {
            board: situation.board(),
            you: situation.seat(),
            weights: &situation.weights.lookahead,
            networks: &situation.weights.networks,
            bias,
            exact: situation.is_explained(),
            thorough: situation.thorough,
        };
        let Some(report) = situation.search(&query) else { return };
        for (direction, value) in Direction::ALL.into_iter().zip(report.values) {
            match value {
                Some(Value::Win { turns }) => {
                    opinion.judge(direction, Verdict::ProvenWin { turns })
                }
                Some(Value::Loss { turns, punished }) => {
                    opinion.judge(direction, Verdict::ProvenLoss { turns, punished })
                }
                Some(Value::Estimate(units) | Value::AtMost(units)) => {
                    opinion.add(direction, units as f32 / UNITS_PER_POINT)
                }
                None => {}
            }
        }
        if situation.is_explained() {
            draw(situation, report, opinion);
        }
    }
}

/// Territory, and our head along the expected line.
fn draw(situation: &Situation, report: &Report, opinion: &mut Opinion) {
    let (mut board, you) = (situation.board().clone(), situation.seat());
    let (_, [ours, theirs]) = search::inspect(&board, you, &situation.weights.lookahead);
    opinion.mark(ours.iter(), "#2563eb", 2);
    opinion.mark(theirs.iter(), "#9ca3af", 1);
    for turn in &report.line {
        let moves: Vec<_> = turn.iter().map(|way| way.unwrap_or(Direction::Up)).collect();
        rules::play_turn(&mut board, &moves);
        opinion.mark([board.snakes()[you].head()], "#1e3a8a", 4);
    }
    opinion.note(|| {
        let Report { depth, nodes, .. } = report;
        format!("depth {depth}, {nodes} nodes, territory {} to {}", ours.len(), theirs.len())
    });
}
