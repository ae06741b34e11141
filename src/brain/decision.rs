//! From the priorities' opinions to one move.

use std::cmp::Ordering;

use super::{Opinion, Situation, Verdict};
use crate::board::Direction;
use crate::rules;
use crate::search::Report;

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
}

impl Decision {
    /// The best verdict wins. A tie goes to less risk to the head, then to more room.
    pub(super) fn new(situation: Situation, opinions: Vec<Opinion>) -> Self {
        let verdicts = situation.so_far;
        let rank = |direction: Direction| {
            let cell = situation.board().grid.step(situation.you().head(), direction);
            let risk = cell.map_or(0.0, |cell| situation.risk(cell));
            (
                verdicts[direction.index()],
                hope(&situation, direction),
                -risk,
                situation.sure_rooms()[direction.index()].size,
                situation.room(direction),
            )
        };
        let ranked = Direction::ALL.map(|direction| (direction, rank(direction)));
        let best =
            ranked.iter().rev().max_by(|a, b| a.1.partial_cmp(&b.1).unwrap_or(Ordering::Equal));
        let open = verdicts.iter().filter(|&&verdict| verdict != Verdict::RuledOut).count();
        Self {
            direction: best.map_or(Direction::Up, |&(direction, _)| direction),
            verdicts,
            opinions,
            forced: open <= 1 || situation.rivals().next().is_none(),
            search: situation.report.into_inner(),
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

    /// The chance of winning after a move, from 0 to 1, where the brain looked ahead at it.
    pub fn chance(&self, direction: Direction) -> Option<f32> {
        Some(self.search.as_ref()?.values[direction.index()]?.chance())
    }
}

/// Orders moves that are all ruled out. A rival that starves or leaves the board blocks nobody,
/// so its body is a better bet than a wall or our own, and the weaker the rival the better.
fn hope(situation: &Situation, direction: Direction) -> i32 {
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
