//! How a game ended. Every place, share, win and draw comes from here.

use std::cmp::Ordering;

use crate::board::Cause;

/// The public arena stops a game at this turn, and so do we.
pub(crate) const MAX_TURNS: u32 = 5000;

/// How a game ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fate {
    /// The last turn on which it was alive. `None` if it was alive at the end.
    pub last_turn: Option<u32>,
    /// `None` if it survived, or where the cause is not known.
    pub cause: Option<Cause>,
    /// Its server went away, so it places last however long it lived.
    pub forfeited: bool,
}

impl Fate {
    pub const SURVIVED: Self = Self { last_turn: None, cause: None, forfeited: false };

    pub fn died_after(last_turn: u32) -> Self {
        Self { last_turn: Some(last_turn), ..Self::SURVIVED }
    }

    /// The greater places higher.
    fn rank(self) -> Option<u64> {
        (!self.forfeited).then(|| self.last_turn.map_or(u64::MAX, u64::from))
    }
}

/// How a game ended, as the public arena ranks it.
#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    /// By seat.
    pub(crate) fates: Vec<Fate>,
}

impl GameResult {
    /// A later death places higher. Deaths on one turn share a place, as in 1, 2, 2, 4, and so do
    /// the snakes that are alive at the end.
    pub fn place(&self, seat: usize) -> usize {
        1 + self.fates.iter().filter(|other| other.rank() > self.fates[seat].rank()).count()
    }

    /// The share of its rivals that a seat outlasted, with a half for each that shares its place.
    /// `None` if it had no rivals.
    pub fn outlasted(&self, seat: usize) -> Option<f64> {
        let rivals = (0..self.fates.len()).filter(|&other| other != seat);
        share_outlasted(&[self.place(seat)], &Vec::from_iter(rivals.map(|it| self.place(it))))
    }

    /// The seat that has first place to itself.
    pub fn winner(&self) -> Option<usize> {
        let mut firsts = self.firsts();
        firsts.next().filter(|_| firsts.next().is_none())
    }

    /// Whether a seat shares first place.
    pub fn is_draw_for(&self, seat: usize) -> bool {
        self.winner().is_none() && self.firsts().any(|first| first == seat)
    }

    /// The seats in first place. There is none if all forfeited.
    pub(crate) fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.fates.len()).filter(|&seat| self.place(seat) == 1 && !self.fates[seat].forfeited)
    }
}

/// The share of the places `theirs` that the places `ours` are ahead of, with a half for a tie. This
/// is what the public arena pays for. `None` if either has none.
pub(crate) fn share_outlasted<Place: PartialOrd>(ours: &[Place], theirs: &[Place]) -> Option<f64> {
    let points = |(ours, theirs): (&Place, &Place)| match ours.partial_cmp(theirs) {
        Some(Ordering::Less) => 1.0,
        Some(Ordering::Greater) => 0.0,
        _ => 0.5,
    };
    let pairs = ours.iter().flat_map(|ours| theirs.iter().map(move |theirs| (ours, theirs)));
    let count = ours.len() * theirs.len();
    (count > 0).then(|| pairs.map(points).sum::<f64>() / count as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORFEIT: Fate = Fate { forfeited: true, ..Fate::SURVIVED };

    #[test]
    fn deaths_on_one_turn_share_a_place() {
        let [early, late] = [3, 9].map(Fate::died_after);
        let result = GameResult { fates: vec![late, Fate::SURVIVED, early, late] };
        assert_eq!([0, 1, 2, 3].map(|seat| result.place(seat)), [2, 1, 4, 2]);
        assert_eq!([0, 1, 2].map(|seat| result.outlasted(seat)), [0.5, 1.0, 0.0].map(Some));
        assert_eq!((result.winner(), result.is_draw_for(1)), (Some(1), false));
    }

    #[test]
    fn survivors_draw_and_a_forfeit_is_last_however_long_it_lived() {
        let fates = vec![Fate::SURVIVED, FORFEIT, Fate::died_after(0), Fate::SURVIVED];
        let result = GameResult { fates };
        assert_eq!([0, 1, 2, 3].map(|seat| result.place(seat)), [1, 4, 3, 1]);
        assert_eq!([0, 1, 2, 3].map(|seat| result.is_draw_for(seat)), [true, false, false, true]);
        assert_eq!(GameResult { fates: vec![FORFEIT, Fate::died_after(1)] }.winner(), Some(1));
        assert!(!GameResult { fates: vec![FORFEIT; 2] }.is_draw_for(0));
    }
}
