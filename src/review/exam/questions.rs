//! The positions that a snake is asked about: the shipped puzzles, or tests on file.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::requests::requests_with_moves;
use crate::board::TextBoard;
use crate::record::{Game, printable};
use crate::review::puzzles::{Puzzle, Theme};
use crate::wire::Frame;

pub(super) struct Question {
    /// Safe to print.
    pub name: String,
    pub position: TextBoard,
    /// As a request has it, with the seat that is asked.
    pub request: (Frame, usize),
    /// Of a puzzle.
    pub theme: Option<Theme>,
}

#[derive(Default)]
pub(crate) struct Exam {
    pub(super) questions: Vec<Question>,
    /// Files that are no tests, each with why.
    pub skipped: Vec<String>,
    /// Files that are meant as tests and cannot be read, each with why.
    pub broken: Vec<String>,
}

impl Exam {
    /// The basic ones, unless a `level` or a `theme` is chosen.
    pub fn of_puzzles(level: Option<usize>, theme: Option<Theme>) -> Self {
        let is_chosen = |(puzzle, _): &(Puzzle, usize)| match theme {
            Some(theme) => puzzle.theme() == theme && (level.is_none() || puzzle.level == level),
            None => puzzle.level == level,
        };
        let question = |(puzzle, number): (Puzzle, usize)| Question {
            name: format!("puzzle {number} ({})", puzzle.kind()),
            position: puzzle.position.clone(),
            request: (Frame::unnamed(puzzle.position.board.clone()), puzzle.position.you),
            theme: Some(puzzle.theme()),
        };
        Self {
            questions: Puzzle::shipped()
                .into_iter()
                .zip(1..)
                .filter(is_chosen)
                .map(question)
                .collect(),
            ..Self::default()
        }
    }

    /// Folders are read to any depth, but for hidden files.
    pub fn of_paths(paths: &[PathBuf]) -> Self {
        let mut exam = Self::default();
        let is_shown =
            |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
        let walk = |path| {
            WalkDir::new(path)
                .follow_links(true)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_shown)
        };
        for entry in paths.iter().flat_map(walk) {
            match entry {
                Ok(file) if file.file_type().is_dir() => {}
                Ok(file) if file.depth() == 0 || file.file_type().is_file() => {
                    exam.add(file.path(), file.depth() == 0)
                }
                Ok(other) => exam
                    .skipped
                    .push(printable(&format!("{}: no plain file", other.path().display()))),
                Err(error) => {
                    exam.broken.push(printable(&match (error.path(), error.io_error()) {
                        (Some(path), Some(cause)) => format!("{}: {cause}", path.display()),
                        _ => error.to_string(),
                    }))
                }
            }
        }
        exam
    }

    pub fn len(&self) -> usize {
        self.questions.len()
    }

    fn add(&mut self, path: &Path, is_named: bool) {
        let name = printable(&path.to_string_lossy());
        let is_meant =
            is_named || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
        let named = |(label, game): (String, _)| (format!("{name}{label}"), game);
        let requests = Vec::from_iter(requests_with_moves(path).into_iter().map(named));
        if requests.is_empty() {
            match Game::open(path) {
                Ok(game) if game.accept.is_empty() => self.skipped.push(format!(
                    "{name}: no `accept:` line, and no \"accept\" or \"forbid\" key"
                )),
                Ok(game) => self.questions.push(Question::of(name, &game)),
                Err(error) => {
                    let list = if is_meant { &mut self.broken } else { &mut self.skipped };
                    list.push(format!("{name}: {}", printable(&error.to_string())));
                }
            }
        }
        for (name, game) in requests {
            match game {
                Ok(game) => self.questions.push(Question::of(name, &game)),
                Err(cause) => self.broken.push(format!("{name}: {}", printable(&cause))),
            }
        }
    }
}

impl Question {
    fn of(name: String, game: &Game) -> Self {
        let you = game.owner.unwrap_or_default();
        let position = TextBoard {
            accept: game.accept.clone(),
            ..TextBoard::new(game.lettered_board(0), you)
        };
        let request = (game.frame(0), game.turns[0].seat(you).unwrap_or_default());
        Self { name, position, request, theme: None }
    }
}
