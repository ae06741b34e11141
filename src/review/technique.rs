//! What a snake's author should build next. `docs/guides/coach.md` explains each technique.

use std::fmt;

use serde::Serialize;

use super::CommonestLoss;
use super::kind::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Technique {
    technique: &'static str,
    advice: &'static str,
}

const fn technique(technique: &'static str, advice: &'static str) -> Technique {
    Technique { technique, advice }
}

const REPLIES: Technique = technique(
    "a reply on every turn",
    "Mend its errors first, since the engine repeats its last move after each.",
);
const SAFE_MOVES: Technique = technique(
    "safe moves",
    "Rule out walls, bodies, and the cells that an equal or longer head can reach.",
);
const FOOD: Technique = technique(
    "a path to food",
    "Follow the shortest free path to food that it reaches first, and that its health will last for.",
);
const TERRITORY: Technique = technique(
    "territory with clearing tails",
    "Count the cells that it reaches before any rival, and let each body's cells clear as its tail moves on.",
);
const LOOK_AHEAD: Technique = technique(
    "look-ahead over both snakes' moves",
    "Play out each move against each answer for a few turns, and score the end by territory and length. If it does that already, deepen the search on a clock.",
);
const DEEPENING: Technique = technique(
    "deepening on a clock",
    "Search one turn deeper at a time, and answer with the last search that finished in time.",
);
const TUNING: Technique = technique(
    "an evaluation tuned by matches",
    "Weigh length and food against territory, and keep only the changes that win a `kingsnake match`.",
);

impl Technique {
    /// By its level, its commonest loss, and whether it is often late and often answers with an error.
    pub fn next(
        level: f64,
        loss: Option<&CommonestLoss>,
        [is_late, errs]: [bool; 2],
    ) -> Option<Self> {
        Self::given(level, if is_late { Some(Kind::Late) } else { loss.map(|it| it.why) }, errs)
    }

    fn given(level: f64, why: Option<Kind>, errs: bool) -> Option<Self> {
        Some(match (why, level) {
            (Some(Kind::Forfeit), _) => REPLIES,
            _ if errs => REPLIES,
            (Some(Kind::Late), _) => DEEPENING,
            (Some(Kind::Starved | Kind::Hazard), ..6.0) => FOOD,
            (Some(Kind::Blunder), ..4.5) => SAFE_MOVES,
            (Some(Kind::Outgrown), ..4.5) => FOOD,
            (_, ..4.5) => TERRITORY,
            (_, ..5.5) => LOOK_AHEAD,
            (Some(Kind::Outgrown | Kind::Guess | Kind::Starved | Kind::Hazard), ..9.5) => TUNING,
            (_, ..6.5) => DEEPENING,
            (_, ..9.5) => TUNING,
            _ => return None,
        })
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Build next: {}. {}", self.technique, self.advice)
    }
}

#[test]
fn the_same_loss_calls_for_another_technique_at_each_level() {
    let trapped =
        [3.0, 5.0, 6.0, 7.0, 10.0].map(|it| Technique::given(it, Some(Kind::Trapped), false));
    assert_eq!(trapped, [Some(TERRITORY), Some(LOOK_AHEAD), Some(DEEPENING), Some(TUNING), None]);
    assert_eq!(Technique::given(2.0, Some(Kind::Blunder), false), Some(SAFE_MOVES));
    assert_eq!(Technique::given(7.0, Some(Kind::Late), false), Some(DEEPENING));
    assert_eq!(Technique::given(7.0, Some(Kind::Late), true), Some(REPLIES));
}
