//! The search for proofs: paranoid alpha-beta, as a principal variation search. Our snake is in
//! seat 0. It evaluates nothing: a line that has not ended is worth 0.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Query;
use super::branching::Rounded;
use super::budget::Budget;
use super::options::{CHOOSERS, Choices};
use super::outcome::turn_of_next_shrink;
use super::parameters::Parameters;
use super::score::{INFINITE, LIKELY_WIN, PROVEN, Score};
use super::table::{Bound, Entry, Hints, Reply, Table};
use super::window::{Stopped, Window};
use crate::board::{Board, Checkpoint, Direction, FULL_HEALTH, MAX_SNAKES, MAX_UNDO};
use crate::rules;

/// The depth that a turn with full choice uses up. One with less choice uses less.
pub(super) const TURN: i32 = 8;
pub(super) const MAX_PLY: usize = MAX_UNDO - 8;

pub(super) type Moves = [Direction; MAX_SNAKES];

pub(super) struct Prover<'a, const WORDS: usize> {
    pub board: Board<WORDS>,
    pub budget: Budget<'a>,
    /// Whether a line was cut short by depth since this was last cleared.
    pub hit_horizon: bool,
    pub parameters: &'a Parameters,
    pub table: &'a mut Table,
    pub next_shrink: u32,
    pub rounded: Rounded,
    /// A hash of what stays the same throughout the tree.
    salt: u64,
    /// By ply.
    checkpoints: Vec<Checkpoint<WORDS>>,
    /// The history heuristic: how often each move of each seat from each cell has been the best.
    pub history: Vec<[[i32; 4]; CHOOSERS]>,
    /// With no more health than this, a snake may die before it can block anyone.
    pub low_health: i32,
}

impl<'a, const WORDS: usize> Prover<'a, WORDS> {
    /// Wide boards have slow nodes, so they look at the budget more often.
    const NODES_PER_POLL: u64 = if WORDS <= 2 { 128 } else { 8 };

    pub fn new(
        query: &Query<'a>,
        seats: &[usize],
        table: &'a mut Table,
        stop: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        table.begin_search();
        let (board, parameters) = (query.board.reseated::<WORDS>(seats), query.parameters);
        let (next_shrink, mut hasher) = (turn_of_next_shrink(&board), DefaultHasher::new());
        (board.setting_hash(), next_shrink, Rounded::of(parameters)).hash(&mut hasher);
        let costs = board.hazards.cells().iter().map(|cell| rules::step_cost(&board, cell));
        Self {
            salt: hasher.finish(),
            history: vec![[[0; 4]; CHOOSERS]; board.grid.area()],
            low_health: costs.filter(|&cost| cost <= FULL_HEALTH).max().unwrap_or(1).max(1),
            rounded: Rounded::of(parameters),
            board,
            budget: Budget::new(stop, Self::NODES_PER_POLL),
            hit_horizon: false,
            parameters,
            table,
            next_shrink,
            checkpoints: Vec::new(),
        }
    }

    /// Makes the present board the one that [`Self::after_turn`] returns to at `ply`.
    #[inline(always)]
    pub fn save(&mut self, ply: usize) {
        if self.checkpoints.len() <= ply {
            self.checkpoints.resize_with(ply + 1, Checkpoint::default);
        }
        self.board.save(&mut self.checkpoints[ply]);
    }

    /// Returns to the board that was saved at `ply`.
    #[inline(always)]
    pub fn restore(&mut self, ply: usize) {
        self.board.restore(&self.checkpoints[ply]);
    }

    /// Plays `moves` on the board saved at `ply`. Returns the score if that ends the game for us.
    #[inline(never)]
    pub fn play(&mut self, moves: &Moves, ply: usize) -> Option<Score> {
        let before = self.living_seats();
        rules::play_turn(&mut self.board, moves);
        self.outcome(before, ply + 1)
    }

    /// The score after `moves`, searched to `depth`.
    #[inline(never)]
    pub fn after_turn(
        &mut self,
        moves: &Moves,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<Score, Stopped> {
        self.budget.spend(1)?;
        let before = self.living_seats();
        rules::play_turn(&mut self.board, moves);
        let mut score = match self.outcome(before, ply + 1) {
            Some(score) => Ok(score),
            None if self.is_leaf(depth, ply + 1) => {
                self.hit_horizon = true;
                Ok(0)
            }
            None => self.our_choice(depth, ply + 1, window),
        };
        if self.board.turn > self.next_shrink {
            score = score.map(|score| self.after_shrink(score, before));
        }
        self.restore(ply);
        score
    }

    /// The hash move and replies: what the table says to play here.
    pub fn hints(&self) -> Option<Hints> {
        self.table.probe(self.board.key(self.salt), 0).map(|entry| entry.hints)
    }

    /// The score of our best move.
    pub fn our_choice(&mut self, depth: i32, ply: usize, window: Window) -> Result<Score, Stopped> {
        let key = self.board.key(self.salt);
        let mut hints = Hints::default();
        if let Some(entry) = self.table.probe(key, ply) {
            let decides = match entry.bound {
                Bound::AtLeast => entry.score >= window.beta,
                Bound::AtMost => entry.score <= window.alpha,
                _ => true,
            };
            // A shallower search's proof stands, though a deeper one may find a quicker end.
            let proven = match entry.score {
                PROVEN.. => entry.bound != Bound::AtMost && entry.score >= window.beta,
                score => score <= -PROVEN && entry.bound != Bound::AtLeast && score <= window.alpha,
            };
            // Without reductions a value is that of exactly this depth, so a deeper one will not do.
            let deep_enough =
                entry.depth == depth || (entry.depth > depth && self.rounded.reduction > 0);
            if proven || (decides && deep_enough) {
                self.hit_horizon |= !proven;
                return Ok(entry.score);
            }
            hints = entry.hints;
        }
        let mut moves = [Direction::Up; MAX_SNAKES];
        let mut choices = self.choices(depth, &mut moves);
        choices.options[0].prefer(hints.best);
        let below = depth - self.cost(&choices);
        self.save(ply);
        let mut best = -INFINITE;
        for (tried, &direction) in choices.options[0].as_slice().iter().enumerate() {
            moves[0] = direction;
            let reply = &mut hints.replies[direction.index()];
            let alpha = window.alpha.max(best);
            let mut score = alpha + 1;
            if let Some(depth) = self.reduced(below * self.rounded.share_kept / 64, tried) {
                let window = Window::above(alpha);
                score = self.their_reply(choices, &mut moves, reply, depth.max(0), ply, window)?;
            }
            if score > alpha && tried > 0 && window.beta > alpha + 1 && below > 0 {
                score =
                    self.their_reply(choices, &mut moves, reply, below, ply, Window::above(alpha))?;
            }
            if score > alpha {
                let window = Window { alpha, ..window };
                score = self.their_reply(choices, &mut moves, reply, below, ply, window)?;
            }
            if score > best {
                best = score;
                if score > window.alpha {
                    hints.best = Some(direction);
                }
                if score >= window.beta {
                    break;
                }
            }
        }
        let bound = match best {
            _ if best <= window.alpha => Bound::AtMost,
            _ if best >= window.beta => Bound::AtLeast,
            _ => Bound::Exact,
        };
        if let Some(direction) = hints.best.filter(|_| bound != Bound::AtMost) {
            self.remember(0, direction, depth);
        }
        self.table.store(key, ply, Entry { score: best, depth, bound, hints });
        Ok(best)
    }

    /// The score of the rivals' strongest reply to `moves[0]`. `strongest` is tried first, and updated.
    pub fn their_reply(
        &mut self,
        choices: Choices,
        moves: &mut Moves,
        strongest: &mut Reply,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<Score, Stopped> {
        let mut choices = choices.without_meetings(&self.board, moves[0]);
        let ceiling = if choices.may_meet {
            0
        } else if choices.complete {
            INFINITE
        } else {
            LIKELY_WIN
        };
        if strongest.is_known() {
            for seat in 1..CHOOSERS {
                choices.options[seat].prefer(strongest.direction(seat));
            }
        }
        let (mut worst, mut at) = (INFINITE, [0; CHOOSERS]);
        for number in 0..choices.replies {
            choices.next_reply(&mut at, moves);
            let beta = window.beta.min(worst);
            let mut score = beta - 1;
            if let Some(depth) = self.reduced(depth, number) {
                score = self.after_turn(moves, depth.max(0), ply, Window::above(beta - 1))?;
            }
            if score < beta && number > 0 && window.alpha < beta - 1 && depth > 0 {
                score = self.after_turn(moves, depth, ply, Window::above(beta - 1))?;
            }
            if score < beta {
                score = self.after_turn(moves, depth, ply, Window { beta, ..window })?;
            }
            if score < worst {
                worst = score;
                if score < window.beta || number == 0 {
                    *strongest = Reply::of(moves);
                }
                if score <= window.alpha {
                    break;
                }
            }
        }
        if worst < window.beta {
            for seat in 1..self.board.snakes.len().min(CHOOSERS) {
                strongest
                    .direction(seat)
                    .into_iter()
                    .for_each(|way| self.remember(seat, way, depth + TURN));
            }
        }
        Ok(worst.min(ceiling))
    }

    /// Raises the merit of a move and lets the others from that cell fade.
    #[inline(always)]
    fn remember(&mut self, seat: usize, direction: Direction, depth: i32) {
        let merits = &mut self.history[self.board.snakes[seat].head().index()][seat];
        for merit in merits.iter_mut() {
            *merit -= *merit >> 2;
        }
        merits[direction.index()] += 16 * depth.max(TURN / 2);
    }
}
