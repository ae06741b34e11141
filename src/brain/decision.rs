//! From the priorities' opinions to one move.

use std::cmp::Ordering;

use super::forecast::Forecast;
use super::{Opinion, Situation, Verdict};
use crate::board::{CellSet, Direction};
use crate::search::{Outlook, Report};
use crate::{eval, rules};

/// A move, and why it was chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub(crate) direction: Direction,
    /// By [`Direction::index`].
    pub(crate) verdicts: [Verdict; 4],
    pub(crate) opinions: Vec<Opinion>,
    pub(crate) search: Option<Report>,
    /// There is no choice to look ahead for: at most one move is left, or no rival.
    pub(crate) forced: bool,
    pub(super) you: usize,
    /// By [`Direction::index`], where a search was explained.
    pub(super) forecasts: [Option<Box<Forecast>>; 4],
    /// By seat, where a search was explained.
    pub(super) territory: Vec<CellSet>,
}

impl Decision {
    pub(super) fn new(mut situation: Situation, opinions: Vec<Opinion>) -> Self {
        // The search's choice stands, so that what it learns afterwards for thoughts cannot move it.
        let last_word = opinions.iter().rfind(|opinion| !opinion.is_silent());
        let choice = last_word.and_then(|opinion| opinion.choice);
        let (board, you, model) = (situation.board(), situation.seat(), situation.model());
        let search = situation.report.take();
        let explained = search.as_ref().filter(|_| situation.is_explained());
        let forecast = |index: usize| {
            Forecast::of(explained?.outlooks[index].as_ref()?, &situation, Direction::ALL[index])
                .map(Box::new)
        };
        Self {
            direction: choice.unwrap_or_else(|| best_verdict(&situation)),
            verdicts: situation.so_far,
            opinions,
            forced: situation.is_forced(),
            you,
            forecasts: std::array::from_fn(forecast),
            territory: explained.map_or(Vec::new(), |_| eval::territory(board, you, model)),
            search,
        }
    }

    /// The move.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// What all the priorities together make of a move.
    pub fn verdict(&self, direction: Direction) -> Verdict {
        self.verdicts[direction.index()]
    }

    /// The expected result of a move, from 0 to 1: the share of the living rivals that it outlasts, with
    /// a half for each that dies on the same turn. In a tournament it is the chance of first place. It is
    /// `None` where the move is ruled out or the brain did not look ahead.
    pub fn chance(&self, direction: Direction) -> Option<f32> {
        Some(self.outlook(direction)?.chance)
    }

    pub(crate) fn outlook(&self, direction: Direction) -> Option<&Outlook> {
        self.search.as_ref()?.outlooks[direction.index()].as_ref()
    }
}

/// The best verdict wins. A tie goes to less risk to the head, then to more room.
fn best_verdict(situation: &Situation) -> Direction {
    let rank = |direction: Direction| {
        let cell = situation.board().grid.step(situation.you().head(), direction);
        let risk = cell.map_or(0.0, |cell| situation.risk(cell));
        (
            situation.so_far[direction.index()],
            last_resort(situation, direction),
            -risk,
            situation.sure_room_cells(direction).len(),
            situation.room(direction),
        )
    };
    let ranked = Direction::ALL.map(|direction| (direction, rank(direction)));
    let best = ranked.iter().rev().max_by(|a, b| a.1.partial_cmp(&b.1).unwrap_or(Ordering::Equal));
    best.map_or(Direction::Up, |&(direction, _)| direction)
}

/// Orders moves that are all ruled out. A rival that starves or leaves the board blocks nobody,
/// so its body is a better bet than a wall or our own, and the weaker the rival the better.
fn last_resort(situation: &Situation, direction: Direction) -> i32 {
    let (board, you) = (situation.board(), situation.you());
    let Some(cell) = board.grid.step(you.head(), direction) else { return -300 };
    if rules::health_after(board, you.health(), cell) == 0
        || rules::held_next_turn(you).contains(cell)
    {
        return -200;
    }
    let blockers = situation.rivals().filter(|rival| rules::held_next_turn(rival).contains(cell));
    -blockers.map(|rival| rival.health()).max().unwrap_or(0)
}
