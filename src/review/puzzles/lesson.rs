//! What each puzzle teaches, by theme.

use std::collections::BTreeSet;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub(crate) enum Theme {
    Walls,
    Tails,
    Pockets,
    Heads,
    Hunger,
    Hazards,
    CuttingOff,
    Escaping,
    Constrictor,
    Traps,
    Races,
    Guesses,
    Bait,
    Crowds,
}

/// As `--theme` takes them.
const THEMES: [&str; 14] = [
    "walls and bodies",
    "tails",
    "pockets",
    "heads",
    "hunger",
    "hazards",
    "cutting off",
    "escaping",
    "constrictor",
    "deep traps",
    "races for space",
    "forced guesses",
    "bad food",
    "crowds",
];

impl Theme {
    /// By the start of its name, in any case, and with hyphens for spaces or without.
    pub fn named(name: &str) -> Result<Self, String> {
        let name = name.trim().to_lowercase().replace(['-', '_'], " ");
        let themes = BTreeSet::from_iter(Lesson::all().map(Lesson::theme));
        match Vec::from_iter(themes.into_iter().filter(|&it| <&str>::from(it).starts_with(&name)))[..]
        {
            [theme] => Ok(theme),
            _ => Err(format!("expected one of: {}", THEMES.join(", "))),
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Walls => {
                "Before all else, rule out each move that leaves the board or enters a body."
            }
            Self::Tails => {
                "A tail's cell is free next turn, unless its snake has just eaten. Your own meal holds your tail for a turn."
            }
            Self::Pockets => {
                "Flood-fill from each move, and stay out of a space that is smaller than you are."
            }
            Self::Heads => {
                "Keep off the cells that a head as long as yours, or longer, can reach next turn."
            }
            Self::Hunger => {
                "Measure the way to food along free cells, and leave food that you cannot reach in time, or that a rival reaches first."
            }
            Self::Hazards => {
                "Count a route in health, not in steps: each hazard costs its damage as well."
            }
            Self::CuttingOff => {
                "Flood-fill for the rival too, and take the move that leaves it less room than it needs."
            }
            Self::Escaping => {
                "Count only the cells that you reach before the rival does, and leave while the way out is still yours."
            }
            Self::Constrictor => {
                "No tail ever moves here, so take the move that keeps the most cells that you reach first."
            }
            Self::Traps => "Look several turns ahead, over the rival's moves as well as your own.",
            Self::Races => {
                "Score the end of each line by the cells that each snake reaches first, and let tails clear as you count."
            }
            Self::Guesses => {
                "Score a move by the rival's best answer to it, so that you keep a way out which needs no guess."
            }
            Self::Bait => "Weigh a meal against the space that it costs, and search on past it.",
            Self::Crowds => {
                "Look ahead over the moves of every rival nearby, and keep away from the walls among longer snakes."
            }
        }
    }
}

impl From<Theme> for &str {
    fn from(theme: Theme) -> Self {
        THEMES[theme as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lesson {
    Wall,
    TailMoves,
    TailStays,
    MealClosesLoop,
    Pocket,
    LongerHead,
    EqualHead,
    Starving,
    OutOfReach,
    Hazard,
    ShortWay,
    CutOff,
    Escape,
    Constrictor,
    DeepTrap,
    Race,
    ForcedGuess,
    BadFood,
    Crowd,
}

/// Each with its name in the file, its theme, and the point of it.
const LESSONS: [(Lesson, &str, Theme, &str); 19] = [
    (Lesson::Wall, "wall", Theme::Walls, "Every other move runs into a wall or a body."),
    (
        Lesson::TailMoves,
        "tail-moves",
        Theme::Tails,
        "The tail moves on as the head arrives, so its cell is the way out.",
    ),
    (
        Lesson::TailStays,
        "tail-stays",
        Theme::Tails,
        "The snake whose tail is beside the head has just eaten, so that tail stays.",
    ),
    (
        Lesson::MealClosesLoop,
        "meal-closes-loop",
        Theme::Tails,
        "The meal would hold the tail for a turn, and close the loop.",
    ),
    (
        Lesson::Pocket,
        "pocket",
        Theme::Pockets,
        "One way leads into a space that is too small for the snake.",
    ),
    (
        Lesson::LongerHead,
        "longer-head",
        Theme::Heads,
        "A longer head can reach one of the cells, and a safe move is open.",
    ),
    (
        Lesson::EqualHead,
        "equal-head",
        Theme::Heads,
        "An equal head can reach one of the cells, which kills both, and a safe move is open.",
    ),
    (Lesson::Starving, "starving", Theme::Hunger, "There is just enough health to reach food."),
    (
        Lesson::OutOfReach,
        "food-out-of-reach",
        Theme::Hunger,
        "The food that looks nearest cannot be reached that way in time.",
    ),
    (Lesson::Hazard, "hazard", Theme::Hazards, "The hazards would take the last of its health."),
    (
        Lesson::ShortWay,
        "short-way-through-hazards",
        Theme::Hazards,
        "The short way to food, through hazards, costs more health than it has.",
    ),
    (
        Lesson::CutOff,
        "cut-off",
        Theme::CuttingOff,
        "The rival can be shut in or beaten, whatever it does.",
    ),
    (
        Lesson::Escape,
        "escape",
        Theme::Escaping,
        "One way has room enough only until the rival closes it.",
    ),
    (
        Lesson::Constrictor,
        "constrictor",
        Theme::Constrictor,
        "One way can be closed, and no tail will open it again.",
    ),
    (
        Lesson::DeepTrap,
        "deep-trap",
        Theme::Traps,
        "One way looks open, but it is lost several turns later.",
    ),
    (Lesson::Race, "race", Theme::Races, "One way gives the rival the larger share of the board."),
    (
        Lesson::ForcedGuess,
        "forced-guess",
        Theme::Guesses,
        "One way loses a few turns later, if the rival guesses right.",
    ),
    (
        Lesson::BadFood,
        "bad-food",
        Theme::Bait,
        "The food beside the head costs more than it gains.",
    ),
    (
        Lesson::Crowd,
        "crowd",
        Theme::Crowds,
        "With several rivals on the board, one way is likely to cost a place.",
    ),
];

impl Lesson {
    pub fn all() -> impl Iterator<Item = Self> {
        LESSONS.iter().map(|it| it.0)
    }

    /// Those that an exhaustive search confirms. The others are for the upper levels.
    pub fn basic() -> impl Iterator<Item = Self> {
        Self::all().filter(|&it| it < Self::DeepTrap)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|lesson| lesson.name() == name)
    }

    pub fn name(self) -> &'static str {
        LESSONS[self as usize].1
    }

    pub fn theme(self) -> Theme {
        LESSONS[self as usize].2
    }

    pub fn point(self) -> &'static str {
        LESSONS[self as usize].3
    }
}
