//! Reading lines out of the tree, and putting them in the seats of the board that was asked about.

use super::moves::Joint;
use super::proofs::{Prover, walks};
use super::tree::{Edge, Node, Worker};
use super::{Line, MoveAnalysis, Outcome, SeatAnalysis};
use crate::board::Board;

/// An estimate's line follows the tree as far as its edges have this many visits.
const WELL_VISITED: u32 = 3;
const MAX_LINE: usize = 64;

/// The turns that are expected after one of our moves. A proof is the winner's quickest way against the
/// loser's longest defence.
pub(super) fn expected_line<const WORDS: usize>(
    root: &Node,
    analysis: &MoveAnalysis,
    worker: &Worker<WORDS>,
    prover: &Prover<WORDS>,
) -> Vec<Joint> {
    let is_won = analysis.bounds.won_in().is_some();
    match &prover.deaths[analysis.direction.index()] {
        Some(death) if analysis.chance == 0.0 => return death.line.to_vec(),
        _ if !is_won && analysis.lost_in.is_none() => return likely_line(root, analysis),
        _ => {}
    }
    let (mut line, mut board) = (Vec::new(), worker.board.clone());
    let (mut next, mut only) = (Some(root), Some(analysis.direction));
    while let Some(node) = next
        && let Some(edge) = node.matrix(only).proving_move(is_won).and_then(|it| node.edge(it))
    {
        let turns = if is_won { edge.bounds.lower.1.0 } else { edge.bounds.upper.1 };
        let is_this = |line: &[Joint]| {
            line[0].has_moves_of(edge.joint) && line.len() == 1 + usize::from(turns)
        };
        if let Some(win) = prover.wins.iter().find(|it| line.is_empty() && is_this(&it.line)) {
            return win.line.to_vec();
        }
        line.push(edge.joint);
        edge.joint.play(&mut board);
        (next, only) = (edge.child.as_deref(), None);
    }
    line.extend(
        worker.evaluator.chambers().and_then(|it| walks::line(&board, it)).unwrap_or_default(),
    );
    line
}

/// The likeliest turns that we live through, if there are any. It stops where the evaluation is
/// nearest to the move's chance, so that reasons can be read there.
fn likely_line(root: &Node, analysis: &MoveAnalysis) -> Vec<Joint> {
    let (mut line, mut errors, mut next) = (Vec::new(), Vec::new(), Some(root));
    while let Some(node) = next {
        let appeal = |it: &Edge| node.strategy.product(it.joint) * it.value[0].clamp(1e-4, 0.05);
        let is_allowed =
            |it: &&Edge| !line.is_empty() || it.joint.direction(0) == analysis.direction;
        let edges = node.edges.iter().filter(is_allowed);
        let Some(edge) = edges.max_by(|a, b| appeal(a).total_cmp(&appeal(b))) else { break };
        line.push(edge.joint);
        let estimate = edge.child.as_ref().map_or(edge.value, |child| child.estimate);
        errors.push((estimate[0] - analysis.chance).abs());
        next = edge.child.as_deref().filter(|_| edge.visits >= WELL_VISITED);
    }
    let end = (line.len() / 2..line.len()).rev().min_by(|&a, &b| errors[a].total_cmp(&errors[b]));
    line.truncate(end.map_or(0, |end| end + 1));
    line
}

/// Each edge below `node` that has a child and the `least_visits`, with the line that ends in it.
pub(super) fn side_lines(node: &Node, least_visits: u32) -> Vec<(Vec<Joint>, &Edge)> {
    let mut all = Vec::new();
    for edge in node.edges.iter().filter(|edge| edge.visits >= least_visits && node.sides == 1) {
        if let Some(child) = &edge.child {
            let lines = side_lines(child, least_visits).into_iter().chain([(Vec::new(), edge)]);
            all.extend(lines.map(|(line, end)| ([&[edge.joint], &line[..]].concat(), end)));
        }
    }
    all
}

/// `line` from `board`, whose snakes have these `seats` among so many `snakes`.
pub(super) fn listed<const WORDS: usize>(
    board: &Board<WORDS>,
    line: &[Joint],
    seats: &[usize],
    snakes: usize,
) -> Line {
    let mut board = board.clone();
    let list = |joint: &Joint| {
        let (mut turn, moves) = (vec![None; snakes], joint.moves(&board));
        board.living().for_each(|(seat, _)| turn[seats[seat]] = Some(moves[seat]));
        joint.play(&mut board);
        turn
    };
    line.iter().take(MAX_LINE).map(list).collect()
}

/// Those of the position that `edge` leads to, in the same `seats`.
pub(super) fn seat_analyses(
    edge: &Edge,
    seats: &[usize],
    snakes: usize,
) -> Vec<Option<SeatAnalysis>> {
    let mut all = vec![None; snakes];
    if let Some(node) = &edge.child {
        let outlasted = node.outlasted.result();
        for seat in (0..4).filter(|&seat| !node.is_dead[seat]) {
            let chance = ((edge.value[seat] - outlasted) / (1.0 - outlasted)).clamp(0.0, 1.0);
            let strategy = node.strategy.0.map(|odds| odds[seat]);
            all[seats[seat]] = Some(SeatAnalysis { chance, strategy });
        }
    }
    all
}

/// That of an `edge` of the root, in the same `seats`.
pub(super) fn outcome(edge: &Edge, seats: &[usize]) -> Outcome {
    std::array::from_fn(|wanted| {
        let seat = seats.iter().take(4).position(|&it| it == wanted)?;
        Some((edge.joint.direction(seat), edge.value[seat]))
    })
}
