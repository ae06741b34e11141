//! What a tree has to teach the networks.

use super::Mcts;
use super::node::BySeat;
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

impl<const WORDS: usize> Mcts<'_, WORDS> {
    /// That of the root.
    pub fn finding(&self) -> Finding {
        self.finding_at(0, Vec::new())
    }

    /// Those below the root that have `least_visits`. None lies past a royale's shrink, since a
    /// line does not tell its side.
    pub fn findings(&self, least_visits: u32) -> Vec<Finding> {
        let (mut findings, mut stack) = (Vec::new(), vec![(0, Vec::new())]);
        while let Some((node, line)) = stack.pop() {
            if self.board.turn + line.len() as u32 + 1 == self.next_shrink {
                continue;
            }
            for edge in &self.tree.edges[self.tree.nodes[node].edges()] {
                let child = edge.child as usize;
                if child > 0 && self.tree.nodes[child].visits >= least_visits {
                    let moves = std::array::from_fn(|seat| edge.joint.direction(seat));
                    let line = [&line[..], &[moves]].concat();
                    findings.push(self.finding_at(child, line.clone()));
                    stack.push((child, line));
                }
            }
        }
        findings
    }

    fn finding_at(&self, node: usize, line: Vec<[Direction; 4]>) -> Finding {
        let node = &self.tree.nodes[node];
        let strategies = std::array::from_fn(|seat| node.strategy.map(|odds| odds[seat]));
        Finding { line, value: node.value, strategies }
    }
}
