//! The worth of moves that lose to perfect play, by expectimax: the rivals cannot see our move, so
//! each turn on the way to the loss is a matrix game in which they may guess wrong.

use arrayvec::ArrayVec;

use super::row::{ALIVE, Row, late_loss};
use super::{Root, Scale};
use crate::board::{Direction, MAX_SNAKES};
use crate::search::options::CHOOSERS;
use crate::search::score::{DRAWN, LOST, Score};
use crate::search::tree::{Moves, TURN, Tree};
use crate::search::window::{Stopped, Window};

const MAX_TURNS: u32 = 40;
/// While a safe move is still being searched, gambles get the nodes so far divided by this.
const SHARE_DIVISOR: u64 = 3;
/// Four moves of each of three rivals.
const MAX_REPLIES: usize = 64;

/// How far the gambles have been searched.
#[derive(Default)]
pub(super) struct Gambles {
    turns: u32,
    nodes: u64,
    /// The rows that were lost then, as bits by direction.
    lost: u8,
    /// No more turns would change them.
    exhausted: bool,
}

impl Gambles {
    /// A search that is too short to see the loss would take the move for better than it is.
    pub fn has_seen_the_loss(&self, row: &Row) -> bool {
        row.gamble.is_some() && (self.exhausted || self.turns >= row.round)
    }
}

impl<const WORDS: usize> Root<'_, WORDS> {
    /// Deepens the gambles and the search for certain deaths, within their share or `to_the_end`.
    pub fn weigh_gambles(&mut self, to_the_end: bool) -> Result<(), Stopped> {
        let lost = self.rows.iter().filter(|row| row.lost);
        let lost = lost.fold(0, |bits, row| bits | 1 << row.direction.index());
        if lost != self.gambles.lost {
            self.gambles = Gambles { lost, nodes: self.gambles.nodes, ..Gambles::default() };
        }
        let hit_horizon = self.tree.hit_horizon;
        while to_the_end || self.gambles.nodes <= self.tree.budget.nodes / SHARE_DIVISOR {
            let before = self.tree.budget.nodes;
            let gambles_are_known = self.deepen_gambles(self.tree.parameters.slip)?;
            let survival_is_known = self.deepen_survival()?;
            self.gambles.nodes += self.tree.budget.nodes - before;
            self.sort();
            if gambles_are_known && survival_is_known {
                break;
            }
        }
        self.tree.hit_horizon = hit_horizon;
        Ok(())
    }

    /// Looks one turn further, against rivals that `slip` so often. Returns whether there is no more
    /// to learn.
    pub fn deepen_gambles(&mut self, slip: f32) -> Result<bool, Stopped> {
        let is_gamble = |row: &Row| row.lost && !row.is_doomed();
        if self.gambles.exhausted || !self.rows.iter().any(is_gamble) {
            return Ok(true);
        }
        let in_play = self.rows.iter().filter(|row| !row.is_doomed());
        let ours: ArrayVec<Direction, 4> = in_play.map(|row| row.direction).collect();
        let turns = self.gambles.turns + 1;
        self.tree.hit_horizon = false;
        let results =
            Expectimax { tree: &mut self.tree, scale: self.scale, slip: slip.clamp(0.01, 1.0) }
                .turn(Some(&ours), turns, 0)?;
        self.gambles.turns = turns;
        self.gambles.exhausted = !self.tree.hit_horizon || turns == MAX_TURNS;
        for row in &mut self.rows {
            let result = results[row.direction.index()];
            row.gamble = Some(result);
            if row.lost && !self.gambles.has_seen_the_loss(row) {
                // The rivals must go wrong at least once beyond what was seen.
                row.gamble = Some(result * self.tree.parameters.slip.clamp(0.0, 1.0));
            }
        }
        Ok(self.gambles.exhausted)
    }
}

struct Expectimax<'t, 'a, const WORDS: usize> {
    tree: &'t mut Tree<'a, WORDS>,
    scale: Scale,
    slip: f32,
}

impl<const WORDS: usize> Expectimax<'_, '_, WORDS> {
    /// The expected result of each of `ours`, or of each open move, by [`Direction::index`].
    fn turn(
        &mut self,
        ours: Option<&[Direction]>,
        turns: u32,
        ply: usize,
    ) -> Result<[f32; 4], Stopped> {
        let (mut moves, mut at) = ([Direction::Up; MAX_SNAKES], [0; CHOOSERS]);
        let choices = self.tree.open_choices(turns as i32 * TURN, &mut moves);
        self.tree.save(ply);
        let mut columns = ArrayVec::<[f32; 4], MAX_REPLIES>::new();
        for _ in 0..choices.replies {
            choices.next_reply(&mut at, &mut moves);
            let mut column = [0.0; 4];
            for &direction in ours.unwrap_or(choices.options[0].as_slice()) {
                moves[0] = direction;
                column[direction.index()] = self.cell(&moves, turns - 1, ply)?;
            }
            columns.push(column);
        }
        // Rivals favour the reply that leaves our best move least.
        let appeal =
            |column: &[f32; 4]| (ALIVE + column.iter().fold(0.0, |a, &b| b.max(a))).powi(-2);
        let total: f32 = columns.iter().map(appeal).sum();
        let slip = self.slip;
        let mut results = [0.0; 4];
        for column in &columns {
            let odds = (1.0 - slip) * appeal(column) / total + slip / columns.len() as f32;
            results.iter_mut().zip(column).for_each(|(result, cell)| *result += odds * cell);
        }
        Ok(results)
    }

    fn cell(&mut self, moves: &Moves, turns: u32, ply: usize) -> Result<f32, Stopped> {
        let depth = turns as i32 * TURN;
        let paranoid = self.tree.after_turn(moves, depth, ply, Window::above(LOST))?;
        if paranoid > LOST {
            // We have got away, and a rough value of that will do.
            let score = self.tree.after_turn(moves, depth.min(TURN), ply, Window::FULL)?;
            return Ok(self.scale.result(score).max(ALIVE));
        }
        let result = match self.tree.play(moves, ply) {
            Some(DRAWN) => Ok(self.scale.result(self.tree.parameters.draw as Score)),
            Some(_) => Ok(0.0),
            None if turns == 0 => {
                self.tree.hit_horizon = true;
                Ok(late_loss(paranoid))
            }
            None => self
                .turn(None, turns, ply + 1)
                .map(|results| results.into_iter().fold(0.0, f32::max)),
        };
        self.tree.restore(ply);
        result
    }
}
