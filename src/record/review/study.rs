//! One seat of one game, and the means to ask about its positions.

use super::{Watcher, watched_effort};
use crate::board::{Board, Direction};
use crate::brain::{Brain, Decision, Verdict, Weights};
use crate::record::Game;
use crate::record::synopsis::Synopsis;

/// The few turns that decide a game get this many times the nodes of the others.
const CLOSER_LOOK: u64 = 10;
/// Asking a snake that does not look ahead should stay quick, however long the game.
const MAX_JUDGED_TURNS: usize = 300;

pub(super) struct Study<'a> {
    pub game: &'a Game,
    pub player: usize,
    pub synopsis: Synopsis,
    /// What could be saved is a fact about the game, whichever brain is under review.
    pub judge: Brain,
    pub nodes: u64,
    pub watcher: &'a dyn Watcher,
}

/// A brain's move on one turn, and its chance of winning after each move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub best: Direction,
    chances: [Option<f32>; 4],
}

impl<'a> Study<'a> {
    pub fn new(game: &'a Game, player: usize, nodes: u64, watcher: &'a dyn Watcher) -> Self {
        let judge = Brain::strongest(&Weights::default());
        Self { game, player, synopsis: game.synopsis(player), judge, nodes, watcher }
    }

    /// The player's seat at `index`, which is a turn of its life.
    pub fn seat(&self, index: usize) -> usize {
        self.game.turns[index].seat(self.player).expect("only turns of its life are studied")
    }

    pub fn played(&self, index: usize) -> Option<Direction> {
        self.game.move_played(index, self.player, self.synopsis.elimination)
    }

    pub fn closer_look(&self) -> u64 {
        self.nodes.saturating_mul(CLOSER_LOOK)
    }

    /// As `explain` asks: with a fresh table, so that a turn gets the same answer alone as in a
    /// whole review.
    pub fn decide(&self, brain: &Brain, board: &Board, seat: usize, nodes: u64) -> Decision {
        brain.decide(board, seat, &mut watched_effort(nodes, self.watcher).explained())
    }

    pub fn rate(&self, brain: &Brain, index: usize, nodes: u64) -> Rating {
        Rating::of(&self.decide(brain, &self.game.board(index), self.seat(index), nodes))
    }

    /// A chance is the share of the living rivals that a snake should outlast, which falls when the
    /// weakest dies. This is the share of all who started, and in a duel the same.
    pub fn overall(&self, chance: f32, living_rivals: usize) -> f32 {
        match self.synopsis.rivals.len() {
            0 => chance,
            rivals => 1.0 - (1.0 - chance) * living_rivals as f32 / rivals as f32,
        }
    }

    /// The `rating` of the turn at `index`, with [overall](Self::overall) chances.
    pub fn overall_rating(&self, index: usize, rating: Rating) -> Rating {
        let living_rivals = self.game.turns[index].poses.len() - 1;
        let overall = |chance: Option<f32>| Some(self.overall(chance?, living_rivals));
        Rating { chances: rating.chances.map(overall), ..rating }
    }

    /// The judge's ratings of the last of `indices`.
    pub fn rate_the_end(&self, indices: &[usize]) -> Vec<(usize, Rating)> {
        let end = &indices[indices.len().saturating_sub(MAX_JUDGED_TURNS)..];
        let going = end.iter().enumerate().take_while(|_| self.watcher.carry_on());
        Vec::from_iter(going.map(|(done, &index)| {
            self.watcher.progress(done, end.len());
            (index, self.rate(&self.judge, index, self.nodes))
        }))
    }
}

impl Rating {
    pub fn of(decision: &Decision) -> Self {
        let chance = |direction| match decision.verdict(direction) {
            Verdict::RuledOut => Some(0.0),
            _ => decision.chance(direction),
        };
        Self { best: decision.direction, chances: Direction::ALL.map(chance) }
    }

    pub fn after(&self, direction: Direction) -> Option<f32> {
        self.chances[direction.index()]
    }

    pub fn chance(&self) -> Option<f32> {
        self.after(self.best)
    }
}
