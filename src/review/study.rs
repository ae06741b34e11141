//! One seat of one game, and the means to ask about its positions.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Watcher, watched_effort};
use crate::board::{Board, CellSet, Direction};
use crate::brain::{Brain, Decision, Verdict, Weights};
use crate::eval::Payoff;
use crate::record::Game;
use crate::record::infer::likeliest_moves;
use crate::record::synopsis::Synopsis;
use crate::rules::{can_enter, is_over, open_moves, play_turn};

/// Asking a snake that does not look ahead should stay quick, however long the game.
pub(super) const MAX_JUDGED_TURNS: usize = 300;

/// On its boards a snake's seat is its place in the game's roster.
pub(super) struct Study<'a> {
    pub game: &'a Game,
    pub player: usize,
    pub synopsis: Synopsis,
    /// What could be saved is a fact about the game, whichever brain is under review.
    pub judge: Brain,
    pub watcher: &'a dyn Watcher,
    nodes: u64,
    /// The judge's, by the turn's index.
    ratings: RefCell<HashMap<usize, Rating>>,
}

/// A brain's move on one turn, and its chance after each move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub best: Direction,
    chances: [Option<f32>; 4],
    /// By move: it is ruled out, is proven to lose, or dies for certain.
    is_doomed: [bool; 4],
}

impl<'a> Study<'a> {
    pub fn new(game: &'a Game, player: usize, nodes: u64, watcher: &'a dyn Watcher) -> Self {
        let (judge, synopsis) = (Brain::strongest(&Weights::default()), game.synopsis(player));
        Self { game, player, synopsis, judge, watcher, nodes, ratings: RefCell::default() }
    }

    pub fn board(&self, index: usize) -> Board {
        self.game.lettered_board(index)
    }

    pub fn turn(&self, index: usize) -> u32 {
        self.game.turns[index].number
    }

    /// Its place among the living at `index`, which is a turn of its life.
    pub fn listed_seat(&self, index: usize) -> usize {
        self.game.turns[index].seat(self.player).expect("only turns of its life are studied")
    }

    pub fn played(&self, index: usize) -> Option<Direction> {
        self.game.move_played(index, self.player, self.synopsis.elimination)
    }

    /// The indices of the turns that led up to its death with no gap, the last first.
    pub fn last_turns(&self) -> impl Iterator<Item = usize> {
        let death = self.synopsis.elimination.map_or(0, |death| death.turn);
        let back = self.game.life(self.player).rev().zip((0..death).rev());
        let unbroken = back.take_while(|&(index, number)| self.turn(index) == number);
        unbroken.map(|(index, _)| index).take_while(|_| self.watcher.carry_on())
    }

    /// Whether the engine moved it at `index`, in place of a reply that was late or failed.
    pub fn is_missed(&self, index: usize) -> bool {
        let Synopsis { late_turns, failed_turns, elimination, .. } = &self.synopsis;
        let is_noted = |turn: u32| late_turns.contains(&turn) || failed_turns.contains(&turn);
        let (turn, played) = (&self.game.turns[index], self.played(index));
        // A log lacks the fatal move's latency. One that goes straight on after a missed reply is another.
        let is_unseen = elimination.is_some_and(|it| it.inferred && it.turn - 1 == turn.number);
        let heading = turn.pose(self.player).and_then(|pose| pose.heading(&self.game.grid));
        let follows_one =
            is_unseen && played == heading && turn.number.checked_sub(1).is_some_and(is_noted);
        let answer = turn.answer.as_ref().filter(|_| self.game.owner == Some(self.player));
        (is_noted(turn.number) || follows_one)
            && answer.is_none_or(|it| Some(it.direction) != played)
    }

    /// As `explain` asks: with a fresh table, so that a turn gets the same answer alone as in a
    /// whole review.
    pub fn decide(&self, brain: &Brain, board: &Board) -> Decision {
        brain.decide(board, self.player, &mut watched_effort(self.nodes, self.watcher).explained())
    }

    fn rate(&self, brain: &Brain, board: &Board) -> Rating {
        Rating::of(&self.decide(brain, board), self.result_of_death(brain, board))
    }

    /// What `brain` counts for dying on this turn, which is a tie with each rival that has no open move.
    pub fn result_of_death(&self, brain: &Brain, board: &Board) -> f32 {
        let (before, tie) = (board.living().count(), brain.weights().lookahead.tie());
        let rivals = board.rivals(self.player);
        let after = rivals.filter(|rival| open_moves(board, rival).next().is_some()).count();
        if before > 1 { Payoff::among(before, &board.mode).dead(before, after, tie) } else { 0.0 }
    }

    pub fn judged(&self, index: usize) -> Rating {
        let known = self.ratings.borrow().get(&index).copied();
        let rating = known.unwrap_or_else(|| self.rate(&self.judge, &self.board(index)));
        self.remember(index, rating);
        rating
    }

    pub fn remember(&self, index: usize, judged: Rating) {
        self.ratings.borrow_mut().insert(index, judged);
    }

    /// The judge's ratings of the last of `indices`.
    pub fn rate_the_end(&self, indices: &[usize]) -> Vec<(usize, Rating)> {
        let end = &indices[indices.len().saturating_sub(MAX_JUDGED_TURNS)..];
        let going = end.iter().enumerate().take_while(|_| self.watcher.carry_on());
        Vec::from_iter(going.map(|(done, &index)| {
            self.watcher.progress(done, end.len());
            (index, self.judged(index))
        }))
    }

    /// A chance is the share of the living rivals that a snake should outlast, which falls when the
    /// weakest dies. This is the share of all who started. In a duel or a tournament it is the same.
    pub fn overall(&self, chance: f32, living: usize) -> f32 {
        Payoff::among(self.synopsis.rivals.len() + 1, &self.game.mode).alive(living, chance)
    }

    /// The board after the turn at `index`, had some seats made these moves. The others, the food and
    /// the hazards do as they did.
    pub fn replayed(&self, index: usize, changes: &[(usize, Direction)]) -> Board {
        let (mut board, turn) = (self.board(index), &self.game.turns[index]);
        let mut moves = vec![Direction::Up; board.snakes.len()];
        let made = turn.poses.iter().map(|pose| pose.player).zip(likeliest_moves(self.game, index));
        made.chain(changes.iter().copied()).for_each(|(seat, way)| moves[seat] = way);
        play_turn(&mut board, &moves);
        if let Some(next) = self.game.turn_after(index) {
            let is_new = |cell: &&_| !turn.food.contains(cell);
            let food: CellSet = next.food.iter().filter(is_new).copied().collect();
            board.food |= food - board.occupied();
            if board.mode.royale {
                board.hazards = self.game.board(index + 1).hazards;
            }
        }
        board
    }

    /// The [overall](Self::overall) chance on a board that comes after one with so many snakes.
    pub fn worth(&self, brain: &Brain, board: &Board, before: usize) -> Option<f32> {
        let living = board.living().count();
        match board.snakes[self.player].is_alive() {
            false => Some(
                Payoff::among(self.synopsis.rivals.len() + 1, &board.mode)
                    .dead(before, living, 0.5),
            ),
            true if is_over(board) => Some(1.0),
            true => Some(self.overall(self.rate(brain, board).chance()?, living)),
        }
    }

    /// The open moves at `index` that were not played.
    pub fn other_moves(&self, index: usize) -> Vec<Direction> {
        let (board, played) = (self.board(index), self.played(index));
        let open = open_moves(&board, &board.snakes[self.player]).map(|(way, _)| way);
        open.filter(|&way| Some(way) != played).collect()
    }

    /// Whether no head that is as long as ours can meet that move.
    pub fn is_uncontested(&self, board: &Board, way: Direction) -> bool {
        let you = &board.snakes[self.player];
        let cell = board.grid.step(you.head(), way);
        let mut deadly = board.rivals(self.player).filter(|rival| rival.length() >= you.length());
        !deadly.any(|rival| cell.is_some_and(|cell| can_enter(board, rival, cell)))
    }
}

impl Rating {
    pub fn of(decision: &Decision, result_of_death: f32) -> Self {
        let chance = |way| match decision.verdict(way) {
            Verdict::RuledOut
                if decision.search.is_some()
                    || decision.verdict(decision.direction) == Verdict::RuledOut =>
            {
                Some(result_of_death)
            }
            _ => decision.chance(way),
        };
        let is_doomed = |way| {
            let is_lost = decision
                .outlook(way)
                .is_some_and(|it| it.dead_by.is_some() || it.lost_in.is_some());
            is_lost || decision.verdict(way) == Verdict::RuledOut
        };
        Self {
            best: decision.direction,
            chances: Direction::ALL.map(chance),
            is_doomed: Direction::ALL.map(is_doomed),
        }
    }

    pub fn after(&self, way: Direction) -> Option<f32> {
        self.chances[way.index()]
    }

    pub fn chance(&self) -> Option<f32> {
        self.after(self.best)
    }

    /// The chance that `way` keeps over `other`.
    pub fn lead(&self, way: Direction, other: Direction) -> Option<f32> {
        Some(self.after(way)? - self.after(other)?)
    }

    pub fn is_doomed(&self, way: Direction) -> bool {
        self.is_doomed[way.index()]
    }
}
