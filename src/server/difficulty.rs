//! Whether a move is worth more time, by what its search has reported so far.

use crate::board::Direction;
use crate::search::Analysis;

/// The choice is in doubt while another move's chance is this near to its own.
const CLOSE: f32 = 0.005;
/// With this lead, more search seldom changes it.
const CLEAR: f32 = 0.05;
/// Where a second move also has this chance, the choice hardly matters.
const WON: f32 = 0.98;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Difficulty {
    Easy,
    #[default]
    Usual,
    Hard,
}

/// What the reports of one search add up to.
#[derive(Default)]
pub(super) struct Trend {
    pub difficulty: Difficulty,
    best: Option<Direction>,
    /// The nodes at which the choice last changed.
    changed_at: u64,
}

impl Trend {
    pub fn hear(&mut self, analysis: &Analysis) {
        let chances = Direction::ALL.map(|way| Some(analysis.of(way)?.chance));
        self.note(analysis.nodes, analysis.best().direction, chances);
    }

    fn note(&mut self, nodes: u64, best: Direction, mut chances: [Option<f32>; 4]) {
        if self.best.replace(best).is_some_and(|before| before != best) {
            self.changed_at = nodes;
        }
        let chance = chances[best.index()].take().unwrap_or_default();
        self.difficulty = match chances.into_iter().flatten().reduce(f32::max) {
            None => Difficulty::Easy,
            Some(second) if second >= WON => Difficulty::Easy,
            Some(_) if 2 * self.changed_at > nodes => Difficulty::Hard,
            Some(second) if (chance - second).abs() <= CLOSE => Difficulty::Hard,
            Some(second) if chance - second >= CLEAR => Difficulty::Easy,
            Some(_) => Difficulty::Usual,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::Difficulty::{Easy, Hard, Usual};
    use super::*;
    use crate::board::Direction::{Left, Up};

    fn after(trend: &mut Trend, nodes: u64, best: Direction, up: f32, left: f32) -> Difficulty {
        let mut chances = [None; 4];
        (chances[Up.index()], chances[Left.index()]) = (Some(up), Some(left));
        trend.note(nodes, best, chances);
        trend.difficulty
    }

    #[test]
    fn a_close_choice_is_hard_unless_both_moves_win() {
        let judged = [(0.7, 0.4), (0.52, 0.5), (0.501, 0.5), (0.991, 0.99)]
            .map(|(up, left)| after(&mut Trend::default(), 2000, Up, up, left));
        assert_eq!(judged, [Easy, Usual, Hard, Easy]);
    }

    #[test]
    fn a_new_choice_is_hard_until_it_has_stood_for_half_of_the_search() {
        let trend = &mut Trend::default();
        assert_eq!(after(trend, 2000, Up, 0.7, 0.4), Easy);
        let judged = [4000, 7000, 8000].map(|nodes| after(trend, nodes, Left, 0.2, 0.4));
        assert_eq!(judged, [Hard, Hard, Easy]);
    }
}
