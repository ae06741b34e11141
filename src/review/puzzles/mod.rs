//! Positions with a confirmed answer and a lesson: the basic ones, and those for the upper levels.

mod finding;
mod lesson;
mod mining;
mod solver;
mod upper_levels;

use std::fmt;

pub(crate) use lesson::Theme;
pub(crate) use mining::Mine;

pub(crate) use upper_levels::{UPPER_LEVELS, mine_for_levels};

use crate::board::TextBoard;
use lesson::Lesson;

/// From `kingsnake puzzles`, without `--levels` and with it. They stay as they are, so
/// that scores can be compared.
const SHIPPED: [&str; 2] = [include_str!("puzzles.txt"), include_str!("upper_levels.txt")];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    lesson: Lesson,
    /// How far ahead one must look.
    pub turns: usize,
    /// The lowest that solves it. `None` for a basic one.
    pub level: Option<usize>,
    pub position: TextBoard,
}

impl Puzzle {
    /// By level and theme, and the easiest first.
    pub fn shipped() -> Vec<Self> {
        let texts = SHIPPED.iter().flat_map(|it| it.split("# ").skip(1));
        texts
            .map(|text| Self::read(text).expect("the shipped puzzles are as they were mined"))
            .collect()
    }

    fn read(text: &str) -> Option<Self> {
        let (title, position) = text.split_once('\n')?;
        let (lesson, rest) = title.trim_end().split_once(", depth ")?;
        let (turns, level) = rest.split_once(", level ").unwrap_or((rest, ""));
        Some(Self {
            lesson: Lesson::named(lesson)?,
            turns: turns.parse().ok()?,
            level: level.parse().ok(),
            position: position.parse().ok()?,
        })
    }

    pub fn kind(&self) -> &'static str {
        self.lesson.name()
    }

    pub fn theme(&self) -> Theme {
        self.lesson.theme()
    }

    pub fn point(&self) -> &'static str {
        self.lesson.point()
    }
}

/// A text board, which `test` takes.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.level.map_or(String::new(), |it| format!(", level {it}"));
        write!(f, "# {}, depth {}{level}\n{}", self.kind(), self.turns, self.position)
    }
}

#[cfg(test)]
mod tests;
