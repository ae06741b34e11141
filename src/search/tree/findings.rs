//! What a tree has to teach the networks.

use super::cache::TreeCache;
use super::node::{BySeat, Edge, Node};
use super::sharing::SharedTree;
use super::walker::Walker;
use crate::board::{Board, Direction};
use crate::eval::Model;
use crate::search::parameters::Parameters;

/// A position of the tree, and what its simulations made of it.
pub(crate) struct Finding {
    /// The turns that lead there from the root.
    pub line: Vec<[Direction; 4]>,
    pub is_dead: [bool; 4],
    /// Each seat's expected share of the rivals that live there.
    pub chances: BySeat,
    /// By seat, how likely it is to make each move, by [`Direction::index`].
    pub strategies: [[f32; 4]; 4],
}

/// Those of a search that favours no seat.
pub(crate) struct Findings {
    pub root: Finding,
    /// The well-visited positions. None lies past a royale's shrink, since a line does not tell its side.
    pub below: Vec<Finding>,
}

impl Findings {
    /// Searches `board`, which has two to four snakes, all alive.
    pub fn of<const WORDS: usize>(
        board: Board<WORDS>,
        (model, parameters): (Model, &Parameters),
        cache: &TreeCache,
        nodes: u64,
        least_visits: u32,
    ) -> Self {
        let seats = board.snakes.len();
        let walker = &mut Walker::new(board, model, parameters, cache);
        let (tree, mut spent) = (SharedTree::new(walker, cache, None), 0);
        while let Some(batch) = (spent < nodes).then(|| tree.simulate(walker)).flatten() {
            spent += batch.nodes.max(1);
        }
        let findings = {
            let locked = tree.lock();
            let root = Finding::of(&locked.root, locked.node(), Vec::new(), seats);
            let mut below = Vec::new();
            gather(locked.node(), &[], seats, least_visits, &mut below);
            Self { root, below }
        };
        tree.keep();
        findings
    }
}

fn gather(node: &Node, line: &[[Direction; 4]], seats: usize, least: u32, all: &mut Vec<Finding>) {
    for edge in node.edges.iter().filter(|edge| edge.visits >= least && node.sides == 1) {
        if let Some(child) = &edge.child {
            let line = [line, &[std::array::from_fn(|seat| edge.joint.direction(seat))]].concat();
            gather(child, &line, seats, least, all);
            all.push(Finding::of(edge, child, line, seats));
        }
    }
}

impl Finding {
    fn of(edge: &Edge, node: &Node, line: Vec<[Direction; 4]>, seats: usize) -> Self {
        let living = node.is_dead.iter().filter(|&&is_dead| !is_dead).count();
        let scale = (seats - 1) as f32 / (living - 1) as f32;
        Self {
            line,
            is_dead: node.is_dead,
            chances: edge.value.map(|value| (1.0 - (1.0 - value) * scale).clamp(0.0, 1.0)),
            strategies: std::array::from_fn(|seat| node.strategy.0.map(|odds| odds[seat])),
        }
    }
}
