//! Tastes that are added to the evaluation, so that the look-ahead plans for them.

use serde::{Deserialize, Serialize};

use super::documented;
use super::terms::Terms;
use crate::board::Board;
use crate::terrain::nearest_first;

documented! {
    /// The `[style]` table of a weights file. Each runs from -1 to 1, and 0 plays only to win.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct Style {
        /// For staying near a rival's head.
        pub aggression: f32,
        /// For growing.
        pub appetite: f32,
        /// For the middle of the board.
        pub centre: f32,
        /// The lead in length that `appetite` counts from. A lead that is there already would only make
        /// the game look decided.
        #[serde(skip)]
        pub lead_so_far: f32,
    }
}

// What a style of 1 adds to a value. docs/reference/figures.md has the effects that these give.
const PER_MOVE_NEARER_A_RIVAL: f32 = 20.0;
const PER_SEGMENT_OF_LEAD: f32 = 300.0;
const PER_FOOD_IN_REACH: f32 = 150.0;
const PER_MOVE_NEARER_FOOD: f32 = 30.0;
/// The next food goes to whoever holds the cell where it appears.
const PER_TERRITORY: f32 = 150.0;
const FROM_CORNER_TO_CENTRE: f32 = 200.0;
/// On a crowded board room decides games, so the tastes fade to this share of themselves as
/// bodies come to cover half of it.
const LEAST_KEPT: f32 = 0.2;

/// Tastes are measured from these, so that they move the chances that are shown little on average.
const USUAL_DISTANCE: f32 = 5.0;
const USUAL_OFF_CENTRE: f32 = 0.4;
/// Food that is further off pulls no harder.
const FAR_FOOD: f32 = 20.0;

impl Style {
    /// This style for a search from the seat `you` of `board`.
    pub fn starting_from(self, board: &Board, you: usize) -> Self {
        let length = |&seat: &usize| board.snakes[seat].length() as f32;
        match &nearest_first(board, you)[..] {
            [_, rivals @ ..] if self.appetite != 0.0 && !rivals.is_empty() => {
                let rivals = &rivals[..rivals.len().min(3)];
                let theirs = rivals.iter().map(length).sum::<f32>() / rivals.len() as f32;
                Self { lead_so_far: length(&you) - theirs, ..self }
            }
            _ => self,
        }
    }

    #[inline(always)]
    pub(super) fn is_neutral(&self) -> bool {
        *self == Self::default()
    }

    /// What it adds to the value of a position with these terms, ours first, on `area` cells.
    pub(super) fn value(&self, snakes: &[Terms], area: usize) -> f32 {
        let [us, rivals @ ..] = snakes else { return 0.0 };
        let Some(close) = rivals.iter().map(|rival| rival.close).reduce(f32::max) else {
            return 0.0;
        };
        // These undo the scaling of the terms.
        let distance = 3.0 / close - 2.0;
        let theirs = rivals.iter().map(|rival| rival.length).sum::<f32>() / rivals.len() as f32;
        let lead = (us.length - theirs) * area as f32 / 4.0;
        let most = |term: fn(&Terms) -> f32| rivals.iter().map(term).fold(0.0, f32::max);
        let food = 4.0 * (us.food - most(|rival| rival.food));
        let to_food = if us.food > 0.0 { (4.0 / us.food_near).min(FAR_FOOD) } else { 0.0 };
        let growth = PER_SEGMENT_OF_LEAD * (lead - self.lead_so_far) + PER_FOOD_IN_REACH * food
            - PER_MOVE_NEARER_FOOD * to_food
            + PER_TERRITORY * (us.territory - most(|rival| rival.territory));
        let covered = snakes.iter().map(|snake| snake.length).sum::<f32>() / 4.0;
        let tastes = self.aggression * PER_MOVE_NEARER_A_RIVAL * (USUAL_DISTANCE - distance)
            + self.appetite * growth
            + self.centre * FROM_CORNER_TO_CENTRE * (USUAL_OFF_CENTRE - us.off_centre);
        tastes * (1.0 - 4.0 * covered * covered).max(LEAST_KEPT)
    }
}
