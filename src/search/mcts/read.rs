//! What a tree has found.

use super::Mcts;
use super::node::Edge;
use crate::board::Direction;
use crate::search::prover::Moves;

/// A line follows the tree as far as its nodes have this many visits.
const WELL_VISITED: u32 = 3;

impl<const WORDS: usize> Mcts<'_, WORDS> {
    /// Those of the root, with any from earlier turns.
    #[cfg(test)]
    pub(in crate::search) fn visits(&self) -> u32 {
        self.tree.root().visits
    }

    /// The expected result of each of our moves, by [`Direction::index`]. One that was little
    /// searched is marked down, since the best of a few noisy values flatters.
    pub fn results(&self) -> [f32; 4] {
        let (root, mut visits, mut worst) = (self.tree.root(), [0.25f32; 4], [1.0f32; 4]);
        for edge in &root.edges {
            let way = edge.joint.direction(0).index();
            visits[way] += edge.all_visits() as f32;
            worst[way] = worst[way].min(edge.value[0]);
        }
        let results = root.results(self.parameters);
        let is_crowd = self.board.living().count() > 2;
        let distrust = if is_crowd { 1.0 - self.parameters.trust.clamp(0.0, 1.0) } else { 0.0 };
        std::array::from_fn(|way| {
            let mean = results[way][0];
            let mean = (mean - distrust * (mean - worst[way]).max(0.0)).clamp(0.0, 1.0);
            let mean =
                self.steering.as_ref().map_or(mean, |it| it.priced(way, mean, &root.strategy));
            let error = (mean * (1.0 - mean) / visits[way]).sqrt();
            (mean - self.parameters.caution * error).clamp(0.0, 1.0)
        })
    }

    /// The likeliest turns that start with our move `first` and that we live through, if there are
    /// any. It stops where the evaluation is nearest to `result`, so that reasons can be read there.
    pub(in crate::search) fn line(&mut self, first: Direction, result: f32) -> Vec<Moves> {
        let (mut line, mut errors, mut next) = (Vec::new(), Vec::new(), Some(self.tree.clone()));
        while let Some(tree) = next.take() {
            let node = tree.root();
            let edges = node
                .edges
                .iter()
                .filter(|edge| !line.is_empty() || edge.joint.direction(0) == first);
            let appeal = |edge: &Edge| node.odds(edge.joint) * edge.value[0].clamp(1e-4, 0.05);
            let Some(edge) = edges.max_by(|a, b| appeal(a).total_cmp(&appeal(b))) else { break };
            line.push(self.play(edge.joint));
            let estimate = edge.child.as_ref().map_or(edge.value, |child| child.root().estimate);
            errors.push((estimate[0] - result).abs());
            next = edge.child.clone().filter(|_| edge.all_visits() >= WELL_VISITED);
        }
        self.board.restore(&self.checkpoints[0]);
        let ends = (line.len() / 2..line.len()).rev();
        line.truncate(
            ends.min_by(|&a, &b| errors[a].total_cmp(&errors[b])).map_or(0, |end| end + 1),
        );
        line
    }
}
