//! The scale of values: log-odds of the expected result, in whole units.

/// What a position is worth to us. 0 is a level game.
pub(crate) type Score = i32;

/// A value of this much multiplies the odds of the result by e.
pub(crate) const ODDS_SCALE: f32 = 400.0;
/// Points are the same log-odds in larger units, so four of them multiply the odds by e.
pub(crate) const UNITS_PER_POINT: f32 = 100.0;
/// Further from 0 than this, a chance is 0 or 1 to all the digits that it has.
pub(crate) const SATURATED: Score = 7000;

/// The expected result that a score stands for. The last digit of the standard `exp` differs
/// between platforms, and that of `libm` does not, so a node budget gives the same moves everywhere.
pub(crate) fn chance(score: Score) -> f32 {
    1.0 / (1.0 + libm::expf(-score.clamp(-SATURATED, SATURATED) as f32 / ODDS_SCALE))
}

/// The inverse of [`chance`].
pub(crate) fn score_of(chance: f32) -> Score {
    let chance = chance.clamp(0.0, 1.0);
    ((libm::logf(chance / (1.0 - chance)) * ODDS_SCALE).round() as Score)
        .clamp(-SATURATED, SATURATED)
}
