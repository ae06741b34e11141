//! From the search's estimate to the chance that is shown. No choice of a move goes by it.
//!
//! The search overrates a lead, and its contempt counts a tie as less than a half. The figures here
//! are fitted to the results of games, as `docs/reference/figures.md` describes.

use crate::board::Board;

/// An estimate this close to 0 or 1 is left alone, so that a lost move stays near 0.
const NEARLY_SURE: f32 = 0.1;
/// The estimate that is furthest from coming true.
const BEHIND: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Calibration {
    /// The estimate of an even game.
    even: f32,
    /// What comes true of an estimate of [`BEHIND`].
    behind: f32,
    is_crowd: bool,
}

impl Calibration {
    pub fn of(board: &Board, contempt: f32) -> Self {
        let (mode, is_crowd) = (&board.mode, board.living().count() > 2);
        // `ties` is how much of the contempt an even game's estimate holds.
        let (behind, ties) = match (is_crowd, mode.constrictor) {
            // This is a chance of first place, which has not been fitted.
            (true, _) if mode.tournament => (BEHIND, 0.0),
            (true, true) => (0.29, 0.2),
            (false, true) => (0.32, 1.0),
            _ if mode.royale => (BEHIND, 0.0),
            (true, false) => (BEHIND, 0.2),
            (false, false) => (0.32, 0.0),
        };
        Self { even: (0.5 - ties * contempt).clamp(0.01, 0.99), behind, is_crowd }
    }

    /// For a move that dies for certain. In a crowd its estimate is a count of the rivals that die
    /// sooner, which needs no fit.
    pub fn chance_of_dying_move(self, estimate: f32) -> f32 {
        if self.is_crowd { estimate } else { self.chance(estimate) }
    }

    pub fn chance(self, estimate: f32) -> f32 {
        let of_the_side_behind = |estimate: f32| match estimate {
            ..=NEARLY_SURE => estimate,
            ..=BEHIND => on_line(estimate, [NEARLY_SURE, NEARLY_SURE], [BEHIND, self.behind]),
            _ => on_line(estimate, [BEHIND, self.behind], [0.5, 0.5]),
        };
        if estimate <= self.even {
            of_the_side_behind(0.5 * estimate / self.even)
        } else {
            1.0 - of_the_side_behind(0.5 * (1.0 - estimate) / (1.0 - self.even))
        }
    }
}

/// The `y` at `x` of the line through two points.
fn on_line(x: f32, [x0, y0]: [f32; 2], [x1, y1]: [f32; 2]) -> f32 {
    y0 + (y1 - y0) * (x - x0) / (x1 - x0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::TextBoard;

    const DUEL: &str = "A . . . B";
    const CROWD: &str = "A . B . C";

    fn of(drawn: &str, contempt: f32) -> Calibration {
        Calibration::of(&drawn.parse::<TextBoard>().unwrap().board, contempt)
    }

    fn percent(calibration: Calibration, estimate: f32) -> f32 {
        (100.0 * calibration.chance(estimate)).round()
    }

    #[test]
    fn a_lead_in_a_duel_is_less_than_the_search_makes_it_unless_it_is_nearly_sure() {
        let chances = [0.05, 0.26, 0.5, 0.74, 0.95].map(|it| percent(of(DUEL, 0.2), it));
        assert_eq!(chances, [5.0, 36.0, 50.0, 64.0, 95.0]);
    }

    #[test]
    fn a_draw_in_a_constrictor_duel_is_a_half_whatever_the_contempt() {
        for contempt in [-0.3, 0.0, 0.2, 0.4] {
            let calibration = of(&format!("ruleset: constrictor\n{DUEL}"), contempt);
            assert_eq!(percent(calibration, 0.5 - contempt), 50.0, "{contempt}");
        }
    }

    #[test]
    fn sure_results_stay_sure_and_a_better_move_stays_better() {
        for mode in ["ruleset: standard", "ruleset: constrictor", "source: tournament"] {
            for (snakes, contempt) in [(DUEL, 0.2), (CROWD, 0.2), (DUEL, 0.5), (DUEL, -0.5)] {
                let calibration = of(&format!("{mode}\n{snakes}"), contempt);
                let chances = (0..=200u8).map(|it| calibration.chance(f32::from(it) / 200.0));
                let chances = Vec::from_iter(chances);
                assert_eq!([chances[0], chances[200]], [0.0, 1.0], "{calibration:?}");
                assert!(chances.is_sorted_by(|a, b| a < b), "{calibration:?}");
            }
        }
    }
}
