//! Monte Carlo tree search for simultaneous moves, in which each seat plays for its own place.
//!
//! A simulation draws a move for each seat at each node, down to a position that is not yet in the
//! tree, and evaluates that. On the way back, each seat shifts its strategy towards its best
//! response, and a node's value becomes the mean of its children by those strategies.

mod findings;
mod node;
mod read;
mod simulation;
mod steering;
mod tree;

use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) use findings::Finding;
use node::{Edge, Joint, Node};
pub(super) use steering::Favour;
use steering::Steering;
pub(super) use tree::KeptTrees;
use tree::Tree;

use super::options::{CHOOSERS, Options};
use super::outcome::turn_of_next_shrink;
use super::parameters::Parameters;
use super::prover::Moves;
use super::table::Table;
use crate::board::{Board, Checkpoint, Direction, MAX_SNAKES};
use crate::eval::{self, Evaluator, Model, Score};
use crate::rules;

/// A tree that has grown too large loses the nodes with fewer visits than this, or more if need be.
const LEAST_KEPT_VISITS: u32 = 4;
/// The power of the network's policy that a node starts from. Below 1, it lets training forget.
const PRIOR_POWER: f32 = 0.75;
/// What a `place` of 1 adds to a result for each rival that is outlasted.
const RESULT_PER_PLACE: f32 = 0.0002;

pub(crate) struct Mcts<'a, const WORDS: usize> {
    board: Board<WORDS>,
    /// By ply, from the root.
    checkpoints: Vec<Checkpoint<WORDS>>,
    model: Model<'a>,
    parameters: &'a Parameters,
    evaluator: Evaluator<'a, WORDS>,
    next_shrink: u32,
    /// For each side that the next shrink may take: a board with those hazards, and its evaluator.
    shrunk: [Option<Box<(Board<WORDS>, Evaluator<'a, WORDS>)>>; 4],
    tree: Tree,
    most_bytes: usize,
    /// A hash of what stays the same throughout the tree.
    salt: u64,
    steering: Option<Steering>,
    /// Makes the draws of two trees differ.
    seed: u32,
}

impl<'a, const WORDS: usize> Mcts<'a, WORDS> {
    pub fn new(
        board: Board<WORDS>,
        model: Model<'a>,
        parameters: &'a Parameters,
        seed: u32,
    ) -> Self {
        let (evaluator, mut hasher) = (Evaluator::new(&board, model), DefaultHasher::new());
        (board.setting_hash(), evaluator.fingerprint(), parameters.draw.to_bits())
            .hash(&mut hasher);
        let mut mcts = Self {
            evaluator,
            next_shrink: turn_of_next_shrink(&board),
            board,
            checkpoints: vec![Checkpoint::default()],
            model,
            parameters,
            shrunk: Default::default(),
            tree: Tree::default(),
            most_bytes: Table::DEFAULT_BYTES,
            salt: hasher.finish(),
            steering: None,
            seed,
        };
        mcts.plant();
        mcts
    }

    /// Moves to another position of the same game. One that is in the tree keeps its part of it.
    pub fn move_to(&mut self, board: Board<WORDS>) {
        if (&board.hazards, turn_of_next_shrink(&board)) != (&self.board.hazards, self.next_shrink)
        {
            *self = Self::new(board, self.model, self.parameters, self.seed);
            return;
        }
        let known = self.tree.later(board.turn, board.key(self.salt));
        (self.board, self.seed) = (board, self.seed.wrapping_add(1));
        self.plant();
        if let Some(tree) = known {
            self.tree = tree;
        }
    }

    fn plant(&mut self) {
        self.board.save(&mut self.checkpoints[0]);
        self.tree.turn = self.board.turn;
        self.tree.edges.clear();
        self.tree.nodes.clear();
        let root = self.leaf(Joint::default(), None, self.board.living().count());
        self.tree.nodes.push(self.expand(&root));
    }

    /// Goes on from an earlier turn's tree, if one has this position, and keeps within `most_bytes`.
    pub(super) fn resumed(mut self, kept: &KeptTrees, most_bytes: usize) -> Self {
        if let Some(tree) = kept.take(self.salt, self.board.turn, self.tree.nodes[0].key) {
            self.tree = tree;
        }
        kept.make_room(most_bytes);
        Self { most_bytes, ..self }
    }

    pub(super) fn keep(self, kept: &KeptTrees) {
        kept.keep(self.salt, self.tree);
    }

    /// Makes it a search for the first seat's move. The moves that have any favour stay the same.
    pub(super) fn steer(&mut self, favour: Favour) {
        if let Some(steering) = &mut self.steering {
            steering.favour = favour;
        } else {
            self.tree.nodes[0].restrict(favour.map(|it| it > 0.0));
            self.steering = Some(Steering::new(&self.board, favour, self.parameters));
        }
    }

    #[cold]
    fn prune(&mut self) {
        let mut least_visits = LEAST_KEPT_VISITS;
        while self.tree.bytes() > self.most_bytes / 2 && self.tree.nodes.len() > 1 {
            self.tree = self.tree.part(0, least_visits);
            least_visits = least_visits.saturating_mul(2);
        }
    }

    /// Any snakes beyond those that choose take their first open move.
    fn play(&mut self, joint: Joint) -> Moves {
        let mut moves = [Direction::Up; MAX_SNAKES];
        for (seat, way) in moves.iter_mut().enumerate().take(CHOOSERS) {
            *way = joint.direction(seat);
        }
        if self.board.snakes.len() > CHOOSERS {
            let solid = rules::solid_next_turn(&self.board);
            for (seat, snake) in self.board.living().filter(|&(seat, _)| seat >= CHOOSERS) {
                moves[seat] = Options::open(&self.board, snake, solid).as_slice()[0];
            }
        }
        rules::play_turn(&mut self.board, &moves);
        moves
    }

    /// The edge to the present board, on which `before` snakes lived a turn ago.
    fn leaf(&mut self, joint: Joint, side: Option<usize>, before: usize) -> Edge {
        let (board, living) = (&self.board, self.board.living().count());
        let shrunk = side.and_then(|side| self.shrunk[side].as_mut());
        let evaluator = shrunk.map_or(&mut self.evaluator, |shrunk| &mut shrunk.1);
        let prospects = if living > 1 { evaluator.prospects(board) } else { Default::default() };
        // A snake has outlasted those that died before it, and may expect to outlast half of the rest.
        let seats = board.snakes.len() as f32;
        let per_place = if seats > 2.0 { self.model.place * RESULT_PER_PLACE } else { 0.0 };
        let result = |seat: usize| {
            let (chance, outlasted) = match board.snakes.get(seat).is_some_and(|it| it.is_alive()) {
                true if living == 1 => (1.0, seats - 1.0),
                true => (prospects.chances[seat], seats - (living + 1) as f32 / 2.0),
                false if living == 0 => {
                    (eval::chance(self.parameters.draw as Score), seats - before as f32)
                }
                false => (0.0, seats - before as f32),
            };
            (chance + per_place * outlasted) / (1.0 + per_place.abs() * (seats - 1.0))
        };
        Edge::new(joint, std::array::from_fn(result), prospects.policies)
    }

    /// The node for the present board, which `edge` leads to.
    fn expand(&self, edge: &Edge) -> Node {
        let (board, mut prior) = (&self.board, [[1.0; 4], [0.0; 4], [0.0; 4], [0.0; 4]]);
        let solid = rules::solid_next_turn(board);
        for (seat, snake) in board.living().take_while(|&(seat, _)| seat < CHOOSERS) {
            let (open, mut logits) = (Options::open(board, snake, solid), [0.0; 4]);
            for (logit, &way) in logits.iter_mut().zip(open.as_slice()) {
                *logit = PRIOR_POWER * edge.logit(seat, way);
            }
            prior[0][seat] = 0.0;
            for (way, odds) in open.as_slice().iter().zip(eval::softmax(&logits[..open.len()])) {
                prior[way.index()][seat] = odds + self.parameters.surprise.max(1e-4);
            }
        }
        let is_dead = |seat: usize| !board.snakes.get(seat).is_some_and(|it| it.is_alive());
        Node::new(board.key(self.salt), edge.value, prior, std::array::from_fn(is_dead))
    }
}

#[cfg(test)]
mod tests;
