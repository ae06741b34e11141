//! The scale of values: log-odds of winning, in whole units.

/// What a position is worth to us. 0 is an even duel.
pub(crate) type Score = i32;

/// A value of this much multiplies the odds of winning by e.
pub(crate) const ODDS_SCALE: f32 = 400.0;
/// No evaluation is further from 0.
pub(crate) const MOST_ESTIMATED: Score = 4000;
/// Further from 0 than this, a chance is 0 or 1 to all the digits that it has.
const SATURATED: Score = 7000;

/// The chance of winning that a score stands for. Plain arithmetic stands in for `exp`, whose
/// last digit differs between platforms, so that a node budget gives the same moves everywhere.
pub(crate) fn chance(score: Score) -> f32 {
    let root = 1.0 + f64::from(score.abs().min(SATURATED)) / f64::from(ODDS_SCALE) / 65536.0;
    let odds = (0..16).fold(root, |power, _| power * power);
    (if score < 0 { 1.0 } else { odds } / (1.0 + odds)) as f32
}

/// The inverse of [`chance`].
pub(crate) fn score_of(wanted: f32) -> Score {
    let (mut low, mut high) = (-SATURATED, SATURATED);
    while low < high {
        let middle = (low + high).div_euclid(2);
        if chance(middle) < wanted { low = middle + 1 } else { high = middle }
    }
    low
}
