//! What a priority is.

use super::{Opinion, Situation};

/// One concern of a snake, such as walls or food.
pub trait Priority: Send + Sync {
    /// Its row in the table of scores, and its name in the `off` list of a weights file.
    fn name(&self) -> &'static str;

    /// The names and defaults of its own weights, which [`Opinion::weight`] reads. A weights file
    /// sets them under `[priorities.NAME]`.
    fn weights(&self) -> &'static [(&'static str, f32)] {
        &[]
    }

    /// Says what it makes of the four moves. A move that it leaves alone has 0 points.
    fn judge(&self, situation: &Situation, opinion: &mut Opinion);
}
