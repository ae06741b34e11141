//! The scale of values. Proofs lie beyond every estimate, and nothing is ever added to them.

/// What a position is worth to us, inside the tree.
pub(super) type Score = i32;

/// A value of this much multiplies the odds of winning by e.
pub(super) const ODDS_SCALE: f32 = 400.0;
/// No evaluation is further from 0.
pub(super) const MOST_ESTIMATED: Score = 4000;
/// A win that new food, or a reply that was left out, could still take away.
pub(super) const LIKELY_WIN: Score = 7000;
/// What a turn takes off a likely win, so that the sooner one is better.
pub(super) const LIKELY_PER_TURN: Score = 20;
/// A proven win, less the turns that it takes.
pub(super) const WIN: Score = 30_000;
pub(super) const PROVEN: Score = 29_000;
pub(super) const INFINITE: Score = 31_000;

/// What the search knows of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    /// It wins within `turns`, whatever the rivals do.
    Win {
        turns: u32,
    },
    /// The rivals can kill us within `turns`. `punished` is the share of their replies that do.
    Loss {
        turns: u32,
        punished: f32,
    },
    Estimate(i32),
    /// The search went no further once it knew that the move is not the best.
    AtMost(i32),
}

impl Value {
    pub(super) fn of(score: Score, exact: bool) -> Self {
        let turns = (WIN - score.abs()) as u32;
        match score {
            _ if score <= -PROVEN => Self::Loss { turns, punished: 1.0 },
            _ if !exact => Self::AtMost(score.min(LIKELY_WIN)),
            PROVEN.. => Self::Win { turns },
            _ => Self::Estimate(score),
        }
    }

    /// The chance of winning that it stands for.
    pub fn chance(self) -> f32 {
        match self {
            Self::Win { .. } => 1.0,
            Self::Loss { .. } => 0.0,
            Self::Estimate(score) | Self::AtMost(score) => chance(score),
        }
    }
}

/// The chance of winning that a score stands for. Plain arithmetic stands in for `exp`, whose
/// last digit differs between platforms, so that a node budget gives the same moves everywhere.
pub(super) fn chance(score: Score) -> f32 {
    let root = 1.0 + f64::from(score.abs().min(LIKELY_WIN)) / f64::from(ODDS_SCALE) / 65536.0;
    let odds = (0..16).fold(root, |power, _| power * power);
    (if score < 0 { 1.0 } else { odds } / (1.0 + odds)) as f32
}

/// The inverse of [`chance`].
pub(super) fn score_of(wanted: f32) -> Score {
    let (mut low, mut high) = (-LIKELY_WIN, LIKELY_WIN);
    while low < high {
        let middle = (low + high).div_euclid(2);
        if chance(middle) < wanted { low = middle + 1 } else { high = middle }
    }
    low
}
