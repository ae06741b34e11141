//! Positions whose answer an exhaustive search confirms, each with a lesson.

mod finding;
mod lesson;
mod mining;
mod solver;

use std::fmt;

pub(crate) use lesson::Theme;
pub(crate) use mining::Mine;

use crate::board::{Direction, TextBoard};
use crate::rules::open_moves;
use finding::HORIZON;
use lesson::Lesson;
use solver::Solver;

/// What `kingsnake puzzles` prints with its defaults.
const SHIPPED: &str = include_str!("puzzles.txt");

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    lesson: Lesson,
    /// How far ahead one must look.
    pub turns: usize,
    pub position: TextBoard,
}

impl Puzzle {
    /// By theme, and the easiest first.
    pub fn shipped() -> Vec<Self> {
        let texts = SHIPPED.split("# ").skip(1);
        texts
            .map(|text| Self::read(text).expect("the shipped puzzles are as they were mined"))
            .collect()
    }

    fn read(text: &str) -> Option<Self> {
        let (title, position) = text.split_once('\n')?;
        let (lesson, turns) = title.trim_end().split_once(", depth ")?;
        Some(Self {
            lesson: Lesson::named(lesson)?,
            turns: turns.parse().ok()?,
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

    /// Why a move that it does not accept is wrong.
    pub fn against(&self, way: Direction) -> String {
        let board = &self.position.board;
        let is_open = open_moves(board, &board.snakes[0]).any(|(open, _)| open == way);
        let fate = match Solver::new(board).dies_in(way, HORIZON) {
            Some(1) if !is_open => "dies at once".into(),
            Some(1) => "can die at once".into(),
            Some(turns) => format!("loses in {turns} turns against the best play"),
            None => format!("lets go a win in {}", self.turns),
        };
        format!("Going {way} {fate}. {}", self.point())
    }
}

/// A text board, which `test` takes.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "# {}, depth {}\n{}", self.kind(), self.turns, self.position)
    }
}

#[cfg(test)]
mod tests;
