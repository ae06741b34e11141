//! The root in a crowd, as a matrix of our moves against the rivals' joint replies.
//!
//! Rivals play for themselves. Taking the worst reply for granted would make us flee threats that
//! need them to cooperate, so here each reply counts by how likely it is.

use super::options::CHOOSERS;
use super::score::{INFINITE, LIKELY_WIN, MOST_ESTIMATED, PROVEN, Score, WIN, chance, score_of};
use super::table::Reply;
use super::tree::{Moves, Tree};
use super::window::{Stopped, Window};
use crate::board::{Direction, MAX_SNAKES};

/// How likely each seat is to make each move. A row need not add up to 1.
pub(super) type Odds = [[f32; 4]; CHOOSERS];

/// A kill that takes more turns than this tends to need help from the other rivals on the way.
const SOON: Score = 3;

/// Scores below the root expect the worst of every rival, which exaggerates how far apart they
/// are. They are divided by this before they are averaged, or a gamble would look too good.
const CAUTION: Score = 3;

/// 0 to 1. A late loss is worth a little: it places higher, and the rivals may miss it.
fn worth(score: Score) -> f32 {
    const PER_TURN: Score = 100;
    let delayed = (PER_TURN * (score + WIN) - LIKELY_WIN).min(-MOST_ESTIMATED);
    chance(if score <= -PROVEN { delayed } else { score } / CAUTION)
}

struct Column {
    moves: Moves,
    likelihood: f32,
    /// The last round's score for each of our moves.
    scores: [Option<Score>; 4],
}

pub(super) struct Matrix {
    /// The likeliest first.
    columns: Vec<Column>,
    complete: bool,
}

impl Matrix {
    pub fn new<const WORDS: usize>(tree: &Tree<WORDS>, odds: &Odds) -> Self {
        let (mut moves, mut at) = ([Direction::Up; MAX_SNAKES], [0; CHOOSERS]);
        let choices = tree.choices(INFINITE, &mut moves);
        let mut next_column = |_| {
            choices.next_reply(&mut at, &mut moves);
            let likelihood = (1..CHOOSERS).map(|seat| odds[seat][moves[seat].index()]).product();
            Column { moves, likelihood, scores: [None; 4] }
        };
        let mut columns: Vec<_> = (0..choices.replies).map(&mut next_column).collect();
        let total: f32 = columns.iter().map(|column| column.likelihood).sum();
        columns.iter_mut().for_each(|column| column.likelihood /= total);
        columns.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        Self { columns, complete: choices.complete }
    }

    /// The score of `ours` at `depth`, and the likeliest reply.
    pub fn row<const WORDS: usize>(
        &mut self,
        tree: &mut Tree<WORDS>,
        ours: Direction,
        depth: i32,
    ) -> Result<(Score, Reply), Stopped> {
        let (mut worst, mut mean, mut least) = (INFINITE, 0.0, 1.0f32);
        let likeliest = self.columns[0].likelihood;
        for column in &mut self.columns {
            column.moves[0] = ours;
            // A reply that is half as likely gets about half the nodes.
            let rarity = ((likeliest / column.likelihood).powi(6) as u64).max(1).ilog2();
            let depth = (depth - rarity as i32).max(0);
            let known = &mut column.scores[ours.index()];
            let score = match *known {
                Some(proof) if proof.abs() >= PROVEN => proof,
                guess => Window::around(guess)
                    .settle(|window| tree.after_turn(&column.moves, depth, 0, window))?,
            };
            *known = Some(score);
            worst = worst.min(score);
            // The tree prices a trade of heads as a risk. Here the likelihood does that.
            let worth = if tree.is_fatal(&column.moves) { 0.0 } else { worth(score) };
            mean += column.likelihood * worth;
            least = least.min(worth);
        }
        let trust = tree.weights.trust.min(1.0);
        let score = match self.proven_loss(ours) {
            Some(loss) => loss,
            None if worst >= PROVEN && self.complete => worst,
            None => (CAUTION * score_of(trust * mean + (1.0 - trust) * least))
                .clamp(-LIKELY_WIN, LIKELY_WIN),
        };
        Ok((score, Reply::of(&self.columns[0].moves)))
    }

    /// A loss that every reply brings, or that one rival's move brings soon, whatever the others play.
    fn proven_loss(&self, ours: Direction) -> Option<Score> {
        let best_of = |given: &dyn Fn(&Column) -> bool| {
            self.columns
                .iter()
                .filter(|column| given(column))
                .map(|column| column.scores[ours.index()])
                .max()?
        };
        let by_one = (1..CHOOSERS).flat_map(|seat| {
            Direction::ALL.map(|way| best_of(&|column| column.moves[seat] == way))
        });
        let quick = by_one.flatten().min().filter(|&score| score <= SOON - WIN);
        quick.or(best_of(&|_| true).filter(|&score| score <= -PROVEN))
    }
}
