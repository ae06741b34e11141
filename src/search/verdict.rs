//! What a move is worth, to a priority and to the search alike.

use std::cmp::Ordering;
use std::fmt;

/// What is known of a move, from the worst kind to the best.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It dies at once, or a priority forbids it.
    RuledOut,
    /// A rival that guesses this move can leave us in last place.
    ProvenLoss {
        /// Within this many turns.
        turns: u32,
        /// How likely the game is then to be lost, since it must guess. Less is better, then later.
        punished: f32,
    },
    /// An estimate. Points add up.
    Points(f32),
    /// We can force the win.
    ProvenWin {
        /// Within this many turns.
        turns: u32,
    },
}

impl Verdict {
    fn rank(self) -> (u8, f32, f32) {
        match self {
            Self::RuledOut => (0, 0.0, 0.0),
            Self::ProvenLoss { turns, punished } => (1, -punished, turns as f32),
            Self::Points(points) => (2, points, 0.0),
            Self::ProvenWin { turns } => (3, -(turns as f32), 0.0),
        }
    }

    /// Two priorities' verdicts as one: no points change a proof, and the worse proof stands.
    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Points(ours), Self::Points(theirs)) => Self::Points(ours + theirs),
            (Self::Points(_), proof) | (proof, Self::Points(_)) => proof,
            _ if other < self => other,
            _ => self,
        }
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.rank().partial_cmp(&other.rank())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::RuledOut => "ruled out".into(),
            Self::ProvenLoss { turns, .. } => format!("loss in {turns}"),
            Self::Points(0.0) => "0".into(),
            Self::Points(points) => format!("{points:+.2}"),
            Self::ProvenWin { turns } => format!("win in {turns}"),
        })
    }
}
