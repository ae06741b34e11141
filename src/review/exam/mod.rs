//! Asking a snake about positions that list the moves they accept.

mod questions;
mod requests;

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

pub(crate) use questions::Exam;

use super::puzzles::Theme;
use crate::board::{Direction, TextBoard};
use crate::brain::{Brain, DEFAULT_NODES, Effort, Weights};
use crate::table::{Column::Left, table};
use crate::wire::Frame;
use questions::Question;

/// `docs/reference/json.md` describes the JSON.
#[derive(Serialize)]
pub(crate) struct Marks {
    pub passed: usize,
    pub failed: usize,
    positions: Vec<Mark>,
    /// Of the puzzles.
    themes: Vec<ThemeScore>,
}

#[derive(Serialize)]
struct Mark {
    name: String,
    theme: Option<Theme>,
    passed: bool,
    #[serde(rename = "move")]
    direction: Option<Direction>,
    accept: Vec<Direction>,
    /// For one that failed.
    why: Option<String>,
    /// In the text notation.
    board: String,
}

#[derive(Serialize)]
struct ThemeScore {
    theme: Theme,
    passed: usize,
    failed: usize,
    /// Those of the failed in which it gave no move, and why in the first of them.
    errors: usize,
    first_error: Option<String>,
    /// `None` where every failure is an error, which no strategy mends.
    advice: Option<&'static str>,
}

/// A snake's move, or why it gave none.
type Answer = Result<Direction, String>;

impl Exam {
    /// Asks on the current thread pool. `ask` gets each position, also as a request with its seat. Its
    /// error ends the exam.
    pub fn sit<E: Send>(
        &self,
        ask: impl Fn(&TextBoard, (Frame, usize)) -> Result<Answer, E> + Sync,
    ) -> Result<Marks, E> {
        let judge = Brain::strongest(&Weights::default());
        let mark = |it: &Question| Ok(Mark::of(it, ask(&it.position, it.request.clone())?, &judge));
        let positions = self.questions.par_iter().map(mark).collect::<Result<Vec<_>, E>>()?;
        let mut themes = BTreeMap::new();
        for (theme, mark) in positions.iter().filter_map(|it| Some((it.theme?, it))) {
            themes.entry(theme).or_insert(Vec::new()).push(mark);
        }
        let themes =
            themes.into_iter().map(|(theme, marks)| ThemeScore::of(theme, &marks)).collect();
        let passed = positions.iter().filter(|it| it.passed).count();
        Ok(Marks { passed, failed: positions.len() - passed, positions, themes })
    }
}

impl ThemeScore {
    fn of(theme: Theme, marks: &[&Mark]) -> Self {
        let failed = marks.iter().filter(|it| !it.passed).count();
        let errors = Vec::from_iter(marks.iter().filter(|it| it.direction.is_none()));
        Self {
            theme,
            passed: marks.len() - failed,
            failed,
            errors: errors.len(),
            first_error: errors.first().and_then(|it| it.why.clone()),
            advice: (errors.is_empty() || failed > errors.len()).then(|| theme.advice()),
        }
    }
}

impl Mark {
    fn of(question: &Question, answer: Answer, judge: &Brain) -> Self {
        let Question { name, position, theme, .. } = question;
        let why = match &answer {
            Ok(way) if position.accept.contains(way) => None,
            Ok(way) => Some(judged(position, *way, judge)),
            Err(cause) => Some(format!("The snake gave no move: {cause}")),
        };
        Self {
            name: name.clone(),
            theme: *theme,
            passed: why.is_none(),
            direction: answer.ok(),
            accept: position.accept.clone(),
            why,
            board: position.to_string(),
        }
    }
}

/// The judge's reason against `played`, where it agrees with the test.
fn judged(
    TextBoard { board, you, accept, .. }: &TextBoard,
    played: Direction,
    judge: &Brain,
) -> String {
    let decision = judge.decide(board, *you, &mut Effort::nodes(DEFAULT_NODES).explained());
    let sentence = decision.thoughts(board, Some(played)).sentence;
    if accept.contains(&decision.direction) {
        sentence
    } else {
        format!("Kingsnake fails this test too. {sentence}")
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Mark { name, direction, accept, why, board, .. } in &self.positions {
            let Some(why) = why else { continue };
            let accepted = Vec::from_iter(accept.iter().map(|way| way.name())).join(" or ");
            let played = direction.map_or("nothing", Direction::name);
            writeln!(
                f,
                "FAILED {name}\n{}\nIt played {played}; accepted: {accepted}. {why}\n",
                board.trim_end()
            )?;
        }
        if !self.themes.is_empty() {
            let rows = self.themes.iter().map(|it| {
                let remarks = it
                    .first_error
                    .as_deref()
                    .into_iter()
                    .chain(it.advice.filter(|_| it.failed > 0));
                [
                    <&str>::from(it.theme).into(),
                    format!("{} of {}", it.passed, it.passed + it.failed),
                    Vec::from_iter(remarks).join(". "),
                ]
            });
            f.write_str(&table(["theme", "passed", "advice"].map(Left), rows))?;
        }
        writeln!(f, "{} passed, {} failed", self.passed, self.failed)
    }
}
