//! One thread's board, and its walks down a branch of the tree and back.

use std::hash::{DefaultHasher, Hash, Hasher};

use smallvec::SmallVec;

use super::by_move::{ByMove, four};
use super::cache::TreeCache;
use super::context::Context;
use super::food_bonus::FoodBonus;
use super::free_list::FreeList;
use super::node::{Edge, Key, Node};
use super::temper::Temper;
use crate::board::{Board, Checkpoint, MAX_UNDO};
use crate::eval::{self, Evaluator, Model, Payoff};
use crate::rules::{MAX_TURNS, Spawner};
use crate::search::Rival;
use crate::search::moves::{CHOOSERS, Joint, all_options};
use crate::search::parameters::Parameters;
use crate::search::proofs::{Bounds, ChanceEvents, Exact, walks};

/// No line is followed for more turns.
const MAX_PLY: u32 = MAX_UNDO as u32 - 8;
/// The power of the network's policy that a node starts from. Below 1, it lets training forget.
const PRIOR_POWER: f32 = 0.75;
/// The odds that any open move gets on top of the policy's.
const LEAST_PRIOR: f32 = 0.005;
/// The same for a rival with no precision.
const CARELESS_PRIOR: f32 = 0.2;
const STEPS_PER_LOGIT: f32 = 8.0;

/// What some simulations came to.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Batch {
    pub simulations: u32,
    /// The turns that were played.
    pub nodes: u64,
    /// The sum of the turns that each simulation looked ahead.
    pub depths: u64,
}

pub(in crate::search) struct Worker<'a, const WORDS: usize> {
    /// That of the root, between walks.
    pub board: Board<WORDS>,
    chance: ChanceEvents,
    pub evaluator: Evaluator<'a, WORDS>,
    pub(super) context: Context<'a>,
    pub(super) free: FreeList,
    model: Model<'a>,
    first_turn: u32,
    /// By ply.
    checkpoints: Vec<Checkpoint<WORDS>>,
    /// For each side that the next shrink may take: a board with those hazards, and its evaluator.
    pub(super) shrunk: [Option<Box<(Board<WORDS>, Evaluator<'a, WORDS>)>>; 4],
    /// The side that the board has lost on this walk.
    side: Option<usize>,
    batch: Batch,
}

impl<'a, const WORDS: usize> Worker<'a, WORDS> {
    pub fn new(
        board: Board<WORDS>,
        model: Model<'a>,
        parameters: &'a Parameters,
        rivals: &'a [Rival; CHOOSERS],
        cache: &TreeCache,
    ) -> Self {
        let mut checkpoints = vec![Checkpoint::default()];
        board.save(&mut checkpoints[0]);
        Self {
            chance: ChanceEvents::of(&board),
            evaluator: Evaluator::new(&board, model),
            context: Context { parameters, rivals, payoff: Payoff::of(&board), bias: None },
            free: cache.free_list(),
            model,
            first_turn: board.turn,
            checkpoints,
            shrunk: Default::default(),
            side: None,
            batch: Batch::default(),
            board,
        }
    }

    /// A hash of all that stays the same throughout a tree, and that its values depend on.
    pub(super) fn salt(&self) -> u64 {
        let parameters = self.context.parameters;
        let prices = [parameters.tie(), parameters.new_food].map(f32::to_bits);
        let mut hasher = DefaultHasher::new();
        (self.board.setting_hash(), self.evaluator.fingerprint(), prices).hash(&mut hasher);
        hasher.finish()
    }

    #[inline(always)]
    pub(super) fn key(&self) -> Key {
        Key { snakes: self.board.snakes_hash(), food: self.board.food_hash() }
    }

    /// The edge that leads to the root.
    pub(super) fn plant(&mut self) -> Edge {
        let mut root = Edge::new(Joint::default(), [0.0; 4]);
        self.evaluate(&mut root, self.board.living().count());
        root.child = Some(self.expand(&root));
        root
    }

    /// Plays `path` from the root, and then sends up to so many `simulations` down `edge`.
    pub(super) fn walk(&mut self, path: &[Joint], edge: &mut Edge, simulations: u32) -> Batch {
        path.iter().for_each(|&joint| self.play(joint));
        self.visit(edge, simulations);
        self.take_back(0);
        std::mem::take(&mut self.batch)
    }

    /// Returns the simulations that `edge` had room for. The caller takes the turns back.
    fn visit(&mut self, edge: &mut Edge, wanted: u32) -> u32 {
        if edge.visits == 0 {
            let before = self.board.living().count();

            edge.validity = self.chance.play(&mut self.board, edge.joint);
            self.after_turn(edge.joint);
            self.evaluate(edge, before);
            self.batch.simulations += 1;
            self.batch.depths += self.ply() as u64;
            return 1;
        }
        self.play(edge.joint);
        if edge.child.is_none() {
            edge.child = Some(self.expand(edge));
        }
        let (ply, mut done) = (self.ply(), 0);
        if wanted > 1 {
            if self.checkpoints.len() <= ply {
                self.checkpoints.resize_with(ply + 1, Checkpoint::default);
            }
            self.board.save(&mut self.checkpoints[ply]);
        }
        while let Some(node) = &mut edge.child
            && let Some(index) = node.select(edge.value, self.context.parameters.exploration)
        {
            let next = &mut node.edges[index];
            let visits = self.visit(next, next.batch().min(wanted - done));
            edge.back_up(index, visits, self.context);
            done += visits;
            if done == wanted || edge.is_closed {
                edge.visits = edge.visits.saturating_add(done);
                return done;
            }
            self.take_back(ply);
        }
        // No move that is left has any odds.
        edge.is_closed = true;
        done.max(1)
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        (self.board.turn - self.first_turn) as usize
    }

    #[inline(always)]
    fn play(&mut self, joint: Joint) {
        joint.play(&mut self.board);
        self.after_turn(joint);
    }

    #[inline(always)]
    fn after_turn(&mut self, joint: Joint) {
        self.batch.nodes += 1;
        if self.shrinks_at(self.board.turn) {
            self.trade_hazards(joint.side());
            self.side = Some(joint.side());
        }
    }

    #[inline(always)]
    fn take_back(&mut self, ply: usize) {
        self.board.restore(&self.checkpoints[ply]);
        if let Some(side) = self.side.take_if(|_| self.board.turn < self.chance.next_shrink) {
            self.trade_hazards(side);
        }
    }

    /// A snail's trails are no board to shrink from.
    #[inline(always)]
    fn shrinks_at(&self, turn: u32) -> bool {
        turn == self.chance.next_shrink && !self.board.mode.snail
    }

    /// Trades hazards with the board on which `side` has shrunk. Twice takes it back.
    #[cold]
    fn trade_hazards(&mut self, side: usize) {
        let shrunk = self.shrunk[side].get_or_insert_with(|| {
            let mut board = self.board.clone();
            Spawner::new(&board, true).shrink(&mut board, side);
            let evaluator = Evaluator::new(&board, self.model);
            Box::new((board, evaluator))
        });
        std::mem::swap(&mut self.board.hazards, &mut shrunk.0.hazards);
    }

    /// Gives `edge` its first visit, on the present board, where `before` snakes lived a turn ago.
    #[inline(always)]
    fn evaluate(&mut self, edge: &mut Edge, before: usize) {
        let (board, Context { parameters, payoff, .. }, ply) =
            (&self.board, self.context, self.ply());
        let shrunk = self.side.and_then(|side| self.shrunk[side].as_mut());
        let evaluator = shrunk.map_or(&mut self.evaluator, |shrunk| &mut shrunk.1);
        let (living, is_dead) = (board.living().count(), dead_seats(board));
        // The arena stops there, and those that live share their place.
        let is_stopped = board.turn == MAX_TURNS && ply > 0;
        let goes_on = living > 1 && !is_stopped;
        let prospects = if goes_on { evaluator.prospects(board) } else { Default::default() };
        let tie = |seat: usize| if seat == 0 { parameters.tie() } else { 0.5 };
        edge.value = four(|seat| match is_dead[seat] {
            true => payoff.dead(before, living, tie(seat)),
            false if is_stopped && living > 1 => payoff.dead(living, 0, tie(seat)),
            false => payoff.alive(living, prospects.chances[seat]),
        });
        edge.bonus = FoodBonus::of(board, prospects.territory, is_dead, parameters.new_food);
        edge.logits =
            four(|seat| four(|way| (prospects.policies[seat][way] * STEPS_PER_LOGIT) as i8));
        let has_ended = is_dead[0] || !goes_on;
        (edge.visits, edge.is_closed) = (1, has_ended || ply as u32 >= MAX_PLY);
        let outlasted = Exact::of(payoff.alive(living, 0.0));
        edge.bounds = if has_ended {
            Bounds::exactly(Exact::of(edge.value[0]), 0)
        } else {
            Bounds::at_least(outlasted)
        };
        if let Some(chambers) = evaluator.chambers().filter(|_| prospects.are_apart)
            && let Some(outcome) = walks::outcome(board, chambers)
        {
            let result = match outcome.winner {
                Some(0) => Exact::FIRST,
                Some(_) => outlasted,
                None => Exact::of(payoff.dead(2, 0, tie(0))),
            };
            edge.prove(Bounds::exactly(result, outcome.turns), is_dead, payoff);
        }
    }

    /// The node for the present board, which `edge` leads to.
    fn expand(&mut self, edge: &Edge) -> Box<Node> {
        let (board, open) = (&self.board, all_options(&self.board));
        let (mut prior, mut widths) = (ByMove::each(|way, _| f32::from(way == 0)), [1; 4]);
        for (seat, open) in open.iter().enumerate().filter(|(_, open)| !open.is_empty()) {
            let mut logits = [0.0; 4];
            for (logit, way) in logits.iter_mut().zip(open) {
                *logit =
                    f32::from(edge.logits[seat][way.index()]) * (PRIOR_POWER / STEPS_PER_LOGIT);
            }
            (prior.0[0][seat], widths[seat]) = (0.0, open.len() as u8);
            let least =
                LEAST_PRIOR + CARELESS_PRIOR * (1.0 - self.context.rivals[seat].precision());
            for (way, odds) in open.iter().zip(eval::softmax(&logits[..open.len()])) {
                prior.0[way.index()][seat] = odds + least;
            }
        }

        self.free.boxed(Node {
            key: self.key(),
            estimate: edge.value,
            prior,
            strategy: prior.normalised(),
            temper: Temper::of(board, &open, self.context.rivals),
            edges: SmallVec::new(),
            visits: 0,
            outlasted: Exact::of(self.context.payoff.alive(board.living().count(), 0.0)),
            widths,
            sides: if self.shrinks_at(board.turn.saturating_add(1)) { 4 } else { 1 },
            is_dead: dead_seats(board),
            pruning: 0,
        })
    }
}

/// A seat that the board lacks counts as dead.
#[inline(always)]
fn dead_seats<const WORDS: usize>(board: &Board<WORDS>) -> [bool; 4] {
    four(|seat| !board.snakes.get(seat).is_some_and(|snake| snake.is_alive()))
}
