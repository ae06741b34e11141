//! What a tree has to teach the networks.

use super::Mcts;
use super::node::{BySeat, Node};
use crate::board::Direction;

/// A position of the tree, and what its simulations made of it.
pub(crate) struct Finding {
    /// The turns that lead there from the root.
    pub line: Vec<[Direction; 4]>,
    /// Each seat's expected result.
    pub value: BySeat,
    /// How likely each seat is to make each move, by [`Direction::index`].
    pub strategies: [[f32; 4]; 4],
}

impl Finding {
    fn of(node: &Node, line: Vec<[Direction; 4]>) -> Self {
        let strategies = std::array::from_fn(|seat| node.strategy.map(|odds| odds[seat]));
        Self { line, value: node.value, strategies }
    }
}

impl<const WORDS: usize> Mcts<'_, WORDS> {
    /// That of the root.
    pub fn finding(&self) -> Finding {
        Finding::of(&self.tree.root(), Vec::new())
    }

    /// Those below the root that have `least_visits`. None lies past a royale's shrink, since a
    /// line does not tell its side.
    pub fn findings(&self, least_visits: u32) -> Vec<Finding> {
        let (mut findings, mut stack) = (Vec::new(), vec![(self.tree.clone(), Vec::new())]);
        while let Some((tree, line)) = stack.pop() {
            if self.board.turn + line.len() as u32 + 1 == self.next_shrink {
                continue;
            }
            for edge in &tree.root().edges {
                if let Some(child) =
                    edge.child.clone().filter(|it| it.root().visits >= least_visits)
                {
                    let moves = std::array::from_fn(|seat| edge.joint.direction(seat));
                    let line = [&line[..], &[moves]].concat();
                    findings.push(Finding::of(&child.root(), line.clone()));
                    stack.push((child, line));
                }
            }
        }
        findings
    }
}
