//! A row of the root in a crowd, as the mean of its cells by the odds of the rivals' joint replies.
//!
//! Taking the worst reply for granted would make us flee threats that need the rivals to cooperate.

use super::Scale;
use super::odds::Odds;
use super::row::{Row, late_loss};
use crate::board::{Cause, Direction, MAX_SNAKES};
use crate::search::options::CHOOSERS;
use crate::search::score::{INFINITE, LOST, PROVEN, Score, WIN};
use crate::search::table::Reply;
use crate::search::tree::{Moves, Tree};
use crate::search::window::{Stopped, Window};

/// One joint reply.
struct Column {
    moves: Moves,
    likelihood: f32,
    /// The depth that it loses for being unlikely.
    reduction: i32,
    /// The last round's score for each of our moves.
    scores: [Option<Score>; 4],
    /// For each of our moves, whether an equal rival dies with us. It is a risk, and no proof.
    traded: [bool; 4],
}

pub(super) struct Columns {
    /// The likeliest first.
    all: Vec<Column>,
    complete: bool,
}

impl Columns {
    pub fn new<const WORDS: usize>(tree: &Tree<WORDS>, odds: &Odds) -> Self {
        let (mut moves, mut at) = ([Direction::Up; MAX_SNAKES], [0; CHOOSERS]);
        let choices = tree.choices(INFINITE, &mut moves);
        let mut next_column = |_| {
            choices.next_reply(&mut at, &mut moves);
            let likelihood = (1..CHOOSERS).map(|seat| odds[seat][moves[seat].index()]).product();
            Column { moves, likelihood, reduction: 0, scores: [None; 4], traded: [false; 4] }
        };
        let mut all: Vec<_> = (0..choices.replies).map(&mut next_column).collect();
        all.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        let (likeliest, total) =
            (all[0].likelihood, all.iter().map(|it| it.likelihood).sum::<f32>());
        let rarity = tree.parameters.rarity.round().clamp(0.0, 16.0) as i32;
        for column in &mut all {
            let rarer = (likeliest / column.likelihood).powi(rarity);
            column.reduction = (rarer as u64).max(1).ilog2() as i32;
            column.likelihood /= total;
        }
        Self { all, complete: choices.complete }
    }

    /// Searches the cells of `row` to `depth`, and gives it their mean.
    pub fn weigh<const WORDS: usize>(
        &mut self,
        tree: &mut Tree<WORDS>,
        row: &mut Row,
        depth: i32,
        scale: Scale,
    ) -> Result<(), Stopped> {
        let (ours, margin) = (row.direction.index(), (tree.parameters.aspiration as Score).max(1));
        let (mut worst, mut mean, mut least) = (INFINITE, 0.0, 1.0f32);
        for column in &mut self.all {
            column.moves[0] = row.direction;
            let depth = (depth - column.reduction).max(0);
            let score = match column.scores[ours] {
                Some(proof) if proof.abs() >= PROVEN => proof,
                guess => Window::aspire(guess, margin, |window| {
                    tree.after_turn(&column.moves, depth, 0, window)
                })?,
            };
            if column.scores[ours].replace(score).is_none() && score == 1 - WIN {
                column.traded[ours] = is_trade(tree, &column.moves);
            }
            let result = if score <= LOST { late_loss(score) } else { scale.result(score) };
            (worst, least) = (worst.min(score), least.min(result));
            mean += column.likelihood * result;
        }
        let score_of = |column: &Column| column.scores[ours].unwrap_or(0);
        let killing = self.killing(ours, tree.parameters.kill_turns.round() as Score);
        let lives = self.all.iter().find(|column| score_of(column) > LOST);
        let expected = killing.or(lives).unwrap_or(&self.all[0]);
        (row.reply, row.line_score) = (Reply::of(&expected.moves), score_of(expected));
        (row.lost, row.risks_heads) = (killing.is_some(), worst == 1 - WIN);
        let trust = tree.parameters.trust.min(1.0);
        row.score = match row.lost {
            true => row.line_score,
            false if worst >= PROVEN && self.complete => worst,
            false => scale.score(trust * mean + (1.0 - trust) * least),
        };
        Ok(())
    }

    /// The slowest reply to the move `ours`, if all kill us, or if one rival's move does so within
    /// `turns` whatever the others play.
    fn killing(&self, ours: usize, turns: Score) -> Option<&Column> {
        let score = |column: &&Column| column.scores[ours];
        let best_for_us = |given: &dyn Fn(&Column) -> bool| {
            self.all.iter().rev().filter(|column| given(column)).max_by_key(score)
        };
        let by_one = (1..CHOOSERS).flat_map(|seat| {
            Direction::ALL.map(|way| {
                let given = |column: &Column| column.moves[seat] == way;
                let is_trade = self.all.iter().any(|column| given(column) && column.traded[ours]);
                best_for_us(&given).filter(|_| !is_trade)
            })
        });
        let quick = by_one.flatten().min_by_key(score).filter(|it| score(it) <= Some(turns - WIN));
        best_for_us(&|_| true).filter(|it| score(it) <= Some(LOST)).or(quick)
    }
}

fn is_trade<const WORDS: usize>(tree: &mut Tree<WORDS>, moves: &Moves) -> bool {
    tree.play(moves, 0);
    let snakes = &tree.board.snakes;
    let is_equal = |seat: u8| snakes[usize::from(seat)].length() == snakes[0].length();
    let death = snakes[0].death().filter(|death| death.cause == Cause::HeadCollision);
    let is_trade = death.and_then(|death| death.by).is_some_and(is_equal);
    tree.restore(0);
    is_trade
}
