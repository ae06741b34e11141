//! The root, for two snakes or many: the turn as a matrix of our moves against the rivals' replies.
//!
//! Each of our moves is a row, and its value is the mean of its cells by how likely each reply is:
//!
//! - The last rival gains what we lose, so it is expected to find the strongest reply. Only the
//!   least cell of a row matters then, and alpha-beta can skip the rest.
//! - In a crowd, rivals play for themselves. `odds` guesses their moves, and `mean` weighs the cells.
//! - Where the rivals can punish our every good move, they must still guess which we make. `gamble`
//!   carries the matrix on down those lines, and `survival` finds the moves that need no guess.

mod explain;
mod gamble;
mod mean;
mod odds;
mod row;
mod survival;

use std::cmp::Reverse;

use super::score::{LIKELY_WIN, LOST, MOST_ESTIMATED, PROVEN, Score};
use super::table::Table;
use super::tree::{Moves, TURN, Tree};
use super::window::{Stopped, Window};
use super::{Query, Report};
use crate::board::{Direction, MAX_SNAKES};
use crate::{eval, terrain};
use gamble::Gambles;
use mean::Columns;
use row::{ALIVE, Row};

const MAX_ROUNDS: u32 = 100;

struct Root<'a, const WORDS: usize> {
    tree: Tree<'a, WORDS>,
    /// The best first.
    rows: Vec<Row>,
    /// The replies with their odds. Without them, we expect the strongest.
    columns: Option<Columns>,
    gambles: Gambles,
    scale: Scale,
    moves: Moves,
    /// The last one that was finished.
    round: u32,
    settled_nodes: u64,
}

/// Turns scores into expected results, which can be averaged, and back.
#[derive(Clone, Copy)]
struct Scale {
    caution: f32,
}

impl Scale {
    fn result(self, score: Score) -> f32 {
        eval::chance((score as f32 / self.caution) as Score)
    }

    fn score(self, result: f32) -> Score {
        ((eval::score_of(result) as f32 * self.caution) as Score).clamp(-LIKELY_WIN, LIKELY_WIN)
    }
}

pub(super) fn search_root<const WORDS: usize>(
    query: &Query,
    table: &mut Table,
    stop: &mut dyn FnMut(u64) -> bool,
) -> Option<Report> {
    let seats = terrain::nearest_first(query.board, query.you);
    let most = query.bias.iter().flatten().copied().max()?;
    let row = |direction: Direction| {
        let bias = query.bias[direction.index()]?.saturating_sub(most);
        Some(Row::new(direction, bias.max(-2 * LIKELY_WIN)))
    };
    let rows: Vec<Row> = Direction::ALL.into_iter().filter_map(row).collect();
    // A forced move is searched only to be explained, which must leave the table as it was.
    let mut copy = (query.explained && rows.len() == 1).then(|| table.clone());
    let is_crowd = seats.len() > 2;
    let mut root = Root {
        tree: Tree::<WORDS>::new(query, &seats, copy.as_mut().unwrap_or(table), stop),
        rows,
        columns: None,
        gambles: Gambles::default(),
        scale: Scale { caution: if is_crowd { query.parameters.caution.max(1.0) } else { 1.0 } },
        moves: [Direction::Up; MAX_SNAKES],
        round: 0,
        settled_nodes: 0,
    };
    root.tree.save(0);
    // However the search ends, the rows hold the best that is known.
    let _ = root.deepen(query, &seats);
    (root.round > 0).then(|| {
        root.choose();
        root.report(query, &seats)
    })
}

impl<const WORDS: usize> Root<'_, WORDS> {
    /// Iterative deepening. It stops only for the budget, a proven win, or a tree with no more in it.
    fn deepen(&mut self, query: &Query, seats: &[usize]) -> Result<(), Stopped> {
        self.play_round(1)?;
        if seats.len() > 2 && query.parameters.trust > 0.0 {
            // The round against the strongest replies stands in if the budget ends while guessing.
            let odds = odds::guess(&mut self.tree, query.board, seats)?;
            self.columns = Some(Columns::new(&self.tree, &odds));
            self.play_round(1)?;
        }
        while self.round < MAX_ROUNDS && self.tree.hit_horizon && !self.rows[0].is_won() {
            if self.is_desperate() {
                self.weigh_gambles(false)?;
            }
            self.play_round(self.round + 1)?;
        }
        if self.is_desperate() { self.weigh_gambles(true) } else { Ok(()) }
    }

    fn is_desperate(&self) -> bool {
        let best = &self.rows[0];
        let desperate = (self.tree.parameters.desperate * self.scale.caution) as Score;
        !best.is_safe() || best.score < desperate.max(-MOST_ESTIMATED)
    }

    fn play_round(&mut self, round: u32) -> Result<(), Stopped> {
        self.tree.hit_horizon = false;
        let before = self.rows.clone();
        let mut best: Option<Score> = None;
        let finished = (0..self.rows.len()).try_for_each(|index| {
            if !self.rows[index].lost || round == 1 {
                self.search_row(index, round, best)?;
                let row = &self.rows[index];
                best = best.max((row.exact && row.is_safe()).then(|| row.total()));
            }
            Ok(())
        });
        self.sort();
        if finished.is_ok() {
            (self.round, self.settled_nodes) = (round, self.tree.budget.nodes);
        } else if round == 1 {
            self.rows = before;
        } else if self.rows[0].direction == before[0].direction && !self.rows[0].is_won() {
            // The part of a round changed nothing, and the values of one whole round compare better.
            for old in before {
                let is_same = |row: &&mut Row| row.is_safe() && row.direction == old.direction;
                self.rows.iter_mut().filter(is_same).for_each(|row| *row = old);
            }
        }
        finished
    }

    fn sort(&mut self) {
        self.rows.sort_by_key(|row| Reverse(row.rank()));
    }

    /// Finds the score of a row, or only that its total does not exceed `to_beat`.
    fn search_row(
        &mut self,
        index: usize,
        round: u32,
        to_beat: Option<Score>,
    ) -> Result<(), Stopped> {
        let Self { tree, rows, moves, columns, scale, .. } = self;
        let row = &mut rows[index];
        let depth = (round as i32 - 1) * TURN;
        if let Some(columns) = columns {
            columns.weigh(tree, row, depth, *scale)?;
            (row.round, row.exact, row.gamble) = (round, true, row.gamble.filter(|_| !row.lost));
            return Ok(());
        }
        let choices = tree.choices(depth + TURN, moves);
        let margin = (tree.parameters.aspiration as Score).max(1);
        let mut reply = row.reply;
        moves[0] = row.direction;
        let mut probe = |window| tree.their_reply(choices, moves, &mut reply, depth, 0, window);
        let (score, exact) = match to_beat {
            Some(total) => {
                let bar = if total >= PROVEN { total } else { (total - row.bias).max(LOST) };
                match probe(Window::above(bar))? {
                    score if score <= bar => (score, false),
                    _ => (Window { alpha: bar, ..Window::FULL }.settle(margin, probe)?, true),
                }
            }
            None => {
                let guess = (row.exact && round > 2).then_some(row.score);
                (Window::aspire(guess, margin, probe)?, true)
            }
        };
        let lost = score <= LOST;
        // What a move was worth as a gamble is out of date once it is found to be lost.
        let gamble = row.gamble.filter(|_| !lost);
        *row = Row { score, exact, round, lost, gamble, reply, line_score: score, ..*row };
        Ok(())
    }

    /// Puts a gamble first if it is better than every safe move, with and without the bias.
    fn choose(&mut self) {
        self.sort();
        let Some(index) = self.rows.iter().position(|row| !row.is_safe()) else { return };
        let (gamble, scale) = (&self.rows[index], self.scale);
        let beats = |safe: &Row| {
            let score = safe.score.max(safe.total() - gamble.bias);
            // Rivals go wrong after a safe move too, which its paranoid score leaves out.
            gamble.expected_result()
                > scale.result(score).max(safe.gamble.unwrap_or(0.0)).max(ALIVE)
        };
        if self.gambles.has_seen_the_loss(gamble) && self.rows[..index].iter().all(beats) {
            self.rows[..=index].rotate_right(1);
        }
    }
}
