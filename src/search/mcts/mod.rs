//! Monte Carlo tree search for simultaneous moves, in which each seat plays for its own place.
//!
//! A simulation draws a move for each seat at each node, down to a position that is not yet in the
//! tree, and evaluates that. On the way back, each seat shifts its strategy towards its best
//! response, and a node's value becomes the mean of its children by those strategies.

mod findings;
mod free_list;
mod kept;
mod node;
mod pruning;
mod read;
mod simulation;
mod steering;
mod tree;

use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) use findings::Finding;
use free_list::FreeList;
use kept::Kept;
pub(super) use kept::KeptTrees;
use node::{BySeat, Edge, Joint, Node};
use pruning::Pruning;
pub(super) use steering::Favour;
use steering::Steering;
use tree::Tree;

use super::options::{CHOOSERS, Options};
use super::outcome::turn_of_next_shrink;
use super::parameters::Parameters;
use super::prover::Moves;
use super::table::Table;
use crate::board::{Board, Checkpoint, Direction, MAX_SNAKES};
use crate::eval::{self, Evaluator, Model, Score};
use crate::rules;

/// The power of the network's policy that a node starts from. Below 1, it lets training forget.
const PRIOR_POWER: f32 = 0.75;
/// What a `place` of 1 adds to a result for each rival that is outlasted.
const RESULT_PER_PLACE: f32 = 0.0002;
/// From one node's seed to the next one's: the golden ratio, as a fraction of 2^32.
const SEED_STEP: u32 = 0x9E37_79B9;

/// One thread's walk over a tree.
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
    pruning: Pruning,
    free: FreeList,
    /// A hash of what stays the same throughout the tree.
    salt: u64,
    steering: Option<Steering>,
    /// That of the latest node's draws.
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
            tree: Tree::new(Node::new(0, BySeat::default(), [[1.0; 4]; 4], [true; 4], 0)),
            most_bytes: Table::DEFAULT_BYTES,
            pruning: Pruning::default(),
            free: FreeList::default(),
            salt: hasher.finish(),
            steering: None,
            seed: seed.wrapping_sub(SEED_STEP),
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
        let known = self.as_kept().later(board.turn, board.key(self.salt));
        (self.board, self.pruning) = (board, Pruning::default());
        self.plant();
        if let Some(tree) = known {
            self.tree = tree;
        }
    }

    fn plant(&mut self) {
        self.board.save(&mut self.checkpoints[0]);
        let edge = self.leaf(Joint::default(), None, self.board.living().count());
        self.tree = self.expand(&edge);
    }

    /// Goes on from an earlier turn's tree, if one has this position, and keeps within `most_bytes`.
    pub(super) fn resumed(mut self, kept: &KeptTrees, most_bytes: usize) -> Self {
        if let Some(tree) = kept.take(self.salt, self.board.turn, self.board.key(self.salt)) {
            self.tree = tree;
        }
        kept.make_room(most_bytes);
        Self { most_bytes, free: kept.free.clone(), ..self }
    }

    /// Another walk over the same tree, for another thread.
    pub(super) fn fork(&self, seed: u32) -> Self {
        let mut checkpoints = vec![Checkpoint::default()];
        self.board.save(&mut checkpoints[0]);
        Self {
            board: self.board.clone(),
            checkpoints,
            evaluator: Evaluator::new(&self.board, self.model),
            shrunk: Default::default(),
            tree: self.tree.clone(),
            // It joins in the pruning only if this one cannot keep up.
            most_bytes: self.most_bytes + self.most_bytes / 4,
            pruning: Pruning::default(),
            free: self.free.clone(),
            steering: self.steering.clone(),
            seed,
            ..*self
        }
    }

    pub(super) fn keep(self, kept: &KeptTrees) {
        kept.keep(self.as_kept());
    }

    fn as_kept(&self) -> Kept {
        Kept { tree: self.tree.clone(), turn: self.board.turn, salt: self.salt }
    }

    /// Makes it a search for the first seat's move. The moves that have any favour stay the same.
    pub(super) fn steer(&mut self, favour: Favour) {
        if let Some(steering) = &mut self.steering {
            steering.favour = favour;
        } else {
            self.tree.root().restrict(favour.map(|it| it > 0.0));
            self.steering = Some(Steering::new(&self.board, favour, self.parameters));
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
    fn expand(&mut self, edge: &Edge) -> Tree {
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
        let (key, is_dead) = (board.key(self.salt), std::array::from_fn(is_dead));
        self.seed = self.seed.wrapping_add(SEED_STEP);
        self.free.tree_of(Node::new(key, edge.value, prior, is_dead, self.seed))
    }
}

#[cfg(test)]
mod tests;
