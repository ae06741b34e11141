//! What a turn's territory earns, since the tree has no new food to fall in it.
//!
//! The evaluation allows for the food that appears after a leaf. Without this, the turns before the
//! leaf would earn nothing. Only duels have it, since it gains nothing in Standard's crowds.

use super::by_move::{BySeat, four};
use crate::board::Board;

/// For each seat, the log-odds that it gains on its rival in one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FoodBonus([i16; 4]);

const UNIT: f32 = i16::MAX as f32;

impl FoodBonus {
    pub const NONE: Self = Self([0; 4]);

    /// `territory` is by seat, in any unit. A new food is `worth` less, the more of it there is.
    #[inline(always)]
    pub fn of<const WORDS: usize>(
        board: &Board<WORDS>,
        territory: BySeat,
        is_dead: [bool; 4],
        worth: f32,
    ) -> Self {
        let seats = is_dead.iter().filter(|&&is_dead| !is_dead).count();
        let total: f32 = territory.iter().sum();
        if board.mode.constrictor || seats != 2 || total <= 0.0 {
            return Self::NONE;
        }
        let chance = board.mode.food_chance.min(100) as f32 / 100.0;
        let all = UNIT * worth * chance / (1 + board.food.len().max(1)) as f32;
        // Its share of the territory, less its rival's.
        let lead = |seat: usize| 2.0 * territory[seat] / total - 1.0;
        Self(four(|seat| if is_dead[seat] { 0 } else { (all * lead(seat)) as i16 }))
    }

    /// Moves each result by the slope of its odds, so that a sure one stays. A living seat's is no
    /// less than what it has `outlasted` already.
    #[inline(always)]
    pub fn added_to(self, results: BySeat, outlasted: f32) -> BySeat {
        let scale = 1.0 / (UNIT * (1.0 - outlasted).max(f32::EPSILON));
        four(|seat| {
            let slope = ((results[seat] - outlasted) * (1.0 - results[seat])).max(0.0);
            results[seat] + f32::from(self.0[seat]) * scale * slope
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::text;

    const DUEL: [bool; 4] = [false, false, true, true];

    fn bonus(header: &str, row: &str, territory: BySeat, is_dead: [bool; 4]) -> FoodBonus {
        let board = text(&format!("{header}\n> A . B <\n{row}")).board;
        FoodBonus::of(&board, territory, is_dead, 1.0)
    }

    fn assert_near(found: BySeat, wanted: BySeat) {
        let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-4);
        assert!(is_near, "{found:?} is not {wanted:?}");
    }

    #[test]
    fn the_larger_territory_earns_what_the_smaller_loses() {
        let after =
            |row| bonus("", row, [3.0, 1.0, 0.0, 0.0], DUEL).added_to([0.5, 0.5, 0.0, 0.0], 0.0);
        // A chance of 15%, a lead of a half and a slope of a quarter, over one more than the food.
        assert_near(after("* . . . ."), [0.5 + 0.01875 / 2.0, 0.5 - 0.01875 / 2.0, 0.0, 0.0]);
        assert_near(after("* * * * ."), [0.5 + 0.01875 / 5.0, 0.5 - 0.01875 / 5.0, 0.0, 0.0]);
    }

    #[test]
    fn a_sure_result_and_a_dead_seat_gain_nothing() {
        let bonus = bonus("", "* . . . .", [0.0, 3.0, 0.0, 1.0], [true, false, true, false]);
        let (third, gain) = (1.0 / 3.0, 0.0375 / 12.0);
        let [sure, open] = [[third, 1.0, 0.0, 2.0 * third], [third, 2.5 * third, 0.0, 2.5 * third]];
        assert_near(bonus.added_to(sure, 2.0 * third), sure);
        let wanted = [third, open[1] + gain, 0.0, open[3] - gain];
        assert_near(bonus.added_to(open, 2.0 * third), wanted);
    }

    #[test]
    fn nothing_is_earned_in_a_crowd_or_where_no_food_appears_or_nobody_has_room() {
        assert_eq!(bonus("", ". . . . .", [3.0, 1.0, 1.0, 1.0], [false; 4]), FoodBonus::NONE);
        let of = |header, territory| bonus(header, ". . . . .", territory, DUEL);
        assert_eq!(of("ruleset: constrictor", [3.0, 1.0, 0.0, 0.0]), FoodBonus::NONE);
        assert_eq!(of("food-chance: 0", [3.0, 1.0, 0.0, 0.0]), FoodBonus::NONE);
        assert_eq!(of("", [0.0; 4]), FoodBonus::NONE);
    }
}
