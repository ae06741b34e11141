//! The turns that are expected after one of our moves.

use super::Root;
use super::rows::Row;
use crate::rules;
use crate::search::solver::Attack;
use crate::search::tree::{Edge, Walker};
use crate::search::{Moves, walks};

/// An estimate's line follows the tree as far as its edges have this many visits.
const WELL_VISITED: u32 = 3;

impl<const WORDS: usize> Root<'_, '_, WORDS> {
    /// With `to_the_end`, a proof is followed beyond the tree, which takes nodes.
    pub fn line(&mut self, row: &Row, to_the_end: bool) -> Vec<Moves> {
        let death = self.proving.deaths[row.direction.index()].as_ref();
        if row.won_in().is_some() {
            self.proven_line(row, true, to_the_end)
        } else if let Some(death) = death.filter(|_| row.result == 0.0) {
            death.line.clone()
        } else if row.lost_in.is_some() {
            self.proven_line(row, false, to_the_end)
        } else {
            self.likely_line(row)
        }
    }

    /// The likeliest turns that we live through, if there are any. It stops where the evaluation is
    /// nearest to the row's result, so that reasons can be read there.
    fn likely_line(&self, row: &Row) -> Vec<Moves> {
        let (tree, mut board) = (self.tree.lock(), self.walker.board.clone());
        let (mut line, mut errors, mut next) = (Vec::new(), Vec::new(), Some(tree.node()));
        while let Some(node) = next {
            let appeal =
                |edge: &Edge| node.strategy.product(edge.joint) * edge.value[0].clamp(1e-4, 0.05);
            let edges = node.edges.iter();
            let edges =
                edges.filter(|it| !line.is_empty() || it.joint.direction(0) == row.direction);
            let Some(edge) = edges.max_by(|a, b| appeal(a).total_cmp(&appeal(b))) else { break };
            line.push(Walker::moves(&board, edge.joint));
            rules::play_turn(&mut board, &line[line.len() - 1]);
            let estimate = edge.child.as_ref().map_or(edge.value, |child| child.estimate);
            errors.push((estimate[0] - row.result).abs());
            next = edge.child.as_deref().filter(|_| edge.visits >= WELL_VISITED);
        }
        let ends = (line.len() / 2..line.len()).rev();
        let end = ends.min_by(|&a, &b| errors[a].total_cmp(&errors[b]));
        line.truncate(end.map_or(0, |end| end + 1));
        line
    }

    /// The winner's quickest way against the loser's longest defence.
    fn proven_line(&mut self, row: &Row, is_won: bool, to_the_end: bool) -> Vec<Moves> {
        let (tree, mut board, mut line) = (self.tree.lock(), self.walker.board.clone(), Vec::new());
        let mut allowed = std::array::from_fn(|way| way == row.direction.index());
        let (mut next, mut turns_left) = (Some(tree.node()), 0);
        while let Some(edge) = next.and_then(|node| node.proving_edge(allowed, is_won)) {
            line.push(Walker::moves(&board, edge.joint));
            rules::play_turn(&mut board, &line[line.len() - 1]);
            (next, allowed) = (edge.child.as_deref(), [true; 4]);
            turns_left = if is_won { edge.bounds.lower.1.0 } else { edge.bounds.upper.1 };
        }
        drop(tree);
        if let Some([ours, theirs]) = Attack::both(&board).filter(|_| to_the_end) {
            let walked = self.walker.evaluator.chambers().and_then(|it| walks::line(&board, it));
            line.extend(walked.unwrap_or_else(|| {
                let attack = if is_won { ours } else { theirs };
                self.proving.solver.line(board, attack, turns_left.into(), &mut self.budget)
            }));
        }
        line
    }
}
