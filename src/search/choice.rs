//! The choice among our moves: **the best expected result, and of equals the quickest win or the
//! slowest loss.**

use std::cmp::Reverse;

use super::mixing::draw;
use super::proofs::{Exact, Proof};
use super::tree::{ByMove, Edge, RootBias};
use super::{MoveAnalysis, Verdict};
use crate::board::{Board, Direction};
use crate::eval::{Payoff, Score, UNITS_PER_POINT, score_of};

/// How often a rival errs or is late. So much of its strategy is spread evenly over its moves, and a
/// certain death, which no error of theirs can undo, is worth so much less. Short of a proof, no
/// move is nearer to a sure result than the chance of two errors.
const ERROR_RATE: f32 = 0.01;

/// Our moves at the `root`, with the choice first and no lines yet. `deaths` are by move. With a
/// `seed`, the choice is drawn from those that are as good.
pub(super) fn ranked_moves<const WORDS: usize>(
    root: &Edge,
    board: &Board<WORDS>,
    bias: &RootBias,
    deaths: &[Option<Proof>; 4],
    seed: Option<u32>,
) -> Vec<MoveAnalysis> {
    let node = root.child.as_deref().expect("the root is never lent or pruned");
    let even = ByMove::each(|way, seat| f32::from(node.strategy.0[way][seat] > 0.0)).normalised();
    let strategy = ByMove::each(|way, seat| {
        node.strategy.0[way][seat] * (1.0 - ERROR_RATE) + even.0[way][seat] * ERROR_RATE
    });
    let results = node.results(&strategy, root.value, 0.0);
    let analysis = |direction: Direction| {
        let (way, bounds) = (direction.index(), node.matrix(Some(direction)).bounds());
        let chance = bias.priced(way, results.0[way][0], &strategy).clamp(0.0, 1.0);
        let death = deaths[way].as_ref();
        let chance = match death.map(|death| death.fewest_rivals) {
            Some(left) => chance.min(Payoff::of(board).alive(left + 1, 0.0)) - ERROR_RATE,
            None => chance.clamp(ERROR_RATE * ERROR_RATE, 1.0 - ERROR_RATE * ERROR_RATE),
        };
        let chance = chance.max(bounds.lower.0.result());
        let dead_by = death.map(|death| death.line.len() as u32);
        let lost_in = match bounds.upper.0 {
            Exact::LAST => Some(bounds.upper.1.into()),
            _ => dead_by.filter(|_| chance == 0.0 && death.is_some_and(|it| it.is_sure)),
        };
        let (verdict, line, risks_heads) = (Verdict::RuledOut, Vec::new(), bias.risks_heads(way));
        MoveAnalysis { direction, verdict, chance, bounds, line, dead_by, lost_in, risks_heads }
    };
    let mut moves = Vec::from_iter(bias.moves().map(analysis));
    choose(&mut moves, |way| bias.score(way));
    if let Some(drawn @ 1..) = seed.map(|seed| draw(&moves, node, board, bias, seed)) {
        moves[..=drawn].rotate_right(1);
        give_verdicts(&mut moves, |way| bias.score(way));
    }
    moves
}

/// Puts the choice first, and gives each move its verdict. The priorities' `bias` chooses among the
/// best move and those that are not lost, unless the best is a proven win.
pub(super) fn choose(moves: &mut [MoveAnalysis], bias: impl Fn(Direction) -> Score) {
    moves.sort_by_key(|it| {
        let lasts = (it.dead_by.is_none(), it.dead_by.or(it.lost_in).unwrap_or(u32::MAX));
        // The bits of a positive float have its order.
        Reverse((it.chance.to_bits(), it.bounds.won_in().map(Reverse), lasts))
    });
    let is_won = moves[0].bounds.won_in().is_some();
    let is_open =
        |&at: &usize| at == 0 || !is_won && moves[at].dead_by.or(moves[at].lost_in).is_none();
    let choice = (0..moves.len()).filter(is_open).rev().max_by_key(|&at| moves[at].total(&bias));
    moves[..=choice.unwrap_or(0)].rotate_right(1);
    give_verdicts(moves, bias);
}

/// No verdict may outrank that of the choice, so a gamble that is chosen is no loss in name.
fn give_verdicts(moves: &mut [MoveAnalysis], bias: impl Fn(Direction) -> Score) {
    let is_won = moves[0].bounds.won_in().is_some();
    let (best_chance, best_total) = (moves[0].chance, moves[0].total(&bias));
    let all_lose = moves.iter().all(|it| it.lost_in.is_some());
    let points = |score: Score| Verdict::Points(score as f32 / UNITS_PER_POINT);
    for (at, it) in moves.iter_mut().enumerate() {
        it.verdict = match (it.bounds.won_in(), it.lost_in) {
            (Some(turns), _) => Verdict::ProvenWin { turns },
            (_, Some(turns)) if at > 0 || all_lose => Verdict::ProvenLoss {
                turns: it.dead_by.filter(|_| it.chance == 0.0).unwrap_or(turns),
                punished: 1.0 - it.chance.min(best_chance),
            },
            _ if is_won => points(score_of(it.chance)),
            _ => points(it.total(&bias).min(best_total) - bias(it.direction)),
        };
    }
}
