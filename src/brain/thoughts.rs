//! A decision's reasons, as JSON and as text.

use std::fmt;

use serde::ser::{Serialize, Serializer};

use super::beliefs::MEMORY;
use super::decision::{LOOKAHEAD, rounded_chance};
use super::sentence::percent;
use super::{Decision, Opinion, Verdict};
use crate::board::{Board, Cell, Direction, letter};
use crate::eval::Reason;
use crate::search::Line;

/// Beside the look-ahead, a row whose points all lie within this of 0 is not printed.
const NEGLIGIBLE: f64 = 0.05;

/// Why a decision came out as it did. `docs/reference/json.md` describes the JSON.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Thoughts {
    pub sentence: String,
    chances: ByDirection<Option<f64>>,
    shares: ByDirection<Option<f64>>,
    reasons: ByDirection<Option<Named<f64>>>,
    lines: ByDirection<Option<Line>>,
    /// By seat.
    territory: Vec<Vec<Point>>,
    thoughts: Vec<ShownDot>,
    scores: Named<ByDirection<Shown>>,
    totals: ByDirection<Shown>,
    notes: Named<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<SearchSummary>,
}

#[derive(Debug, serde::Serialize)]
struct Point {
    x: i64,
    y: i64,
}

#[derive(Debug, serde::Serialize)]
struct ShownDot {
    #[serde(flatten)]
    at: Point,
    color: &'static str,
    r: u8,
    priority: &'static str,
}

#[derive(Debug, serde::Serialize)]
struct SearchSummary {
    depth: u32,
    nodes: u64,
    line: Line,
}

/// An object whose keys keep their order.
#[derive(Debug)]
pub(crate) struct Named<T>(Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, row)| (name, row)))
    }
}

/// An object with a key for each move.
#[derive(Debug)]
pub(crate) struct ByDirection<T>([T; 4]);

impl<T> ByDirection<T> {
    fn of(value: impl FnMut(Direction) -> T) -> Self {
        Self(Direction::ALL.map(value))
    }
}

impl<T: Serialize> Serialize for ByDirection<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Direction::ALL.iter().zip(&self.0))
    }
}

/// Points as a number. Anything else is in words.
#[derive(Debug, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Shown {
    Points(f64),
    Words(String),
}

impl Shown {
    fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Points(points) => Self::Points(rounded(points)),
            _ => Self::Words(verdict.to_string()),
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => Verdict::Points(*points as f32).fmt(f),
            Self::Words(words) => f.pad(words),
        }
    }
}

fn rounded(number: f32) -> f64 {
    // Adding 0 turns -0 into 0.
    (f64::from(number) * 1e4).round() / 1e4 + 0.0
}

impl Decision {
    /// Each priority's score for each move.
    pub(crate) fn scores(&self) -> Named<ByDirection<Shown>> {
        let row = |it: &Opinion| (it.priority, ByDirection(it.verdicts.map(Shown::of)));
        Named(self.opinions.iter().map(row).collect())
    }

    /// The reasons for this decision, which was made on `board`. In a game, the sentence is about the
    /// move that was `played`.
    pub(crate) fn thoughts(&self, board: &Board, played: Option<Direction>) -> Thoughts {
        let point = |cell: Cell| {
            let (x, y) = board.grid.xy(cell);
            Point { x, y }
        };
        let thoughts = self.opinions.iter().flat_map(|opinion| {
            opinion.dots.iter().map(|dot| ShownDot {
                at: point(dot.cell),
                color: dot.color,
                r: dot.radius,
                priority: opinion.priority,
            })
        });
        let reasons = |way: Direction| {
            let reasons = self.explanations.iter().find(|it| it.way == way)?.reasons?;
            Some(Named(Reason::ALL.map(|it| (it.name(), rounded(reasons[it as usize]))).into()))
        };
        let notes = self.opinions.iter().filter_map(|it| Some((it.priority, it.note.clone()?)));
        Thoughts {
            sentence: self.sentence_about(board, played),
            chances: ByDirection::of(|way| self.chance(way).map(rounded_chance)),
            shares: ByDirection::of(|way| self.share(way)),
            reasons: ByDirection::of(reasons),
            lines: ByDirection::of(|way| Some(self.analysis_of(way)?.line.clone())),
            territory: self.territory.iter().map(|it| it.iter().map(point).collect()).collect(),
            thoughts: thoughts.collect(),
            scores: self.scores(),
            totals: ByDirection(self.verdicts.map(Shown::of)),
            notes: Named(notes.collect()),
            search: self.search.as_ref().map(|analysis| SearchSummary {
                depth: analysis.depth,
                nodes: analysis.nodes,
                line: analysis.line().into(),
            }),
        }
    }
}

impl Thoughts {
    fn says_something(&self, priority: &str) -> bool {
        let least = if self.search.is_some() { NEGLIGIBLE } else { 0.0 };
        let counts =
            |score: &Shown| !matches!(score, Shown::Points(points) if points.abs() <= least);
        // Beliefs act inside the search, so they count even where their row has no points.
        ([LOOKAHEAD, MEMORY].contains(&priority) && self.search.is_some())
            || self.scores_of(priority).any(counts)
    }

    fn scores_of(&self, priority: &str) -> impl Iterator<Item = &Shown> {
        self.scores.0.iter().filter(move |it| it.0 == priority).flat_map(|it| &it.1.0)
    }

    fn table(&self) -> Vec<(String, [String; 4])> {
        let mut table = vec![(String::new(), Direction::ALL.map(|way| way.to_string()))];
        let row = |name: &str, scores: &ByDirection<Shown>| {
            // The tour's points only insist on its move.
            let follows_tour =
                |way| matches!(self.scores_of("alone").nth(way), Some(Shown::Points(1.0..)));
            let cell = |way: usize| match &scores.0[way] {
                Shown::Points(_) if ["alone", "total"].contains(&name) && follows_tour(way) => {
                    "the tour".into()
                }
                score => score.to_string(),
            };
            (name.into(), [0, 1, 2, 3].map(cell))
        };
        for (name, scores) in self.scores.0.iter().filter(|(name, _)| self.says_something(name)) {
            table.push(row(name, scores));
            for reason in Reason::ALL.into_iter().filter(|_| *name == LOOKAHEAD) {
                let points =
                    self.reasons.0.each_ref().map(|it| Some(it.as_ref()?.0[reason as usize].1));
                if points.iter().flatten().any(|points| points.abs() > NEGLIGIBLE) {
                    let cells = points.map(|it| it.map_or(String::new(), |it| format!("{it:+.2}")));
                    table.push((format!("  {}", reason.name()), cells));
                }
            }
        }
        table.push(row("total", &self.totals));
        if self.search.is_some() {
            let chances = self.shares.0.map(|it| it.map_or(String::new(), percent));
            table.push(("chance".into(), chances));
        }
        table
    }
}

/// The table, the notes and the expected line. The sentence is printed apart, ahead of the board.
impl fmt::Display for Thoughts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.table();
        let widest = table.iter().flat_map(|(_, cells)| cells).map(String::len).max();
        let width = (widest.unwrap_or(0) + 2).max(11);
        for (name, cells) in table {
            let cells: String = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
            writeln!(f, "{}", format!("{name:12}{cells}").trim_end())?;
        }
        for (name, note) in &self.notes.0 {
            if self.search.is_none() || self.says_something(name) {
                write!(f, "\n{name}: {note}")?;
            }
        }
        let line = self.search.as_ref().map_or(&[][..], |search| &search.line);
        for seat in 0..line.first().map_or(0, Vec::len) {
            let moves: Vec<_> =
                line.iter().filter_map(|turn| turn[seat]).map(Direction::name).collect();
            if !moves.is_empty() {
                write!(f, "\nexpected of {}: {}", letter(seat), moves.join(" "))?;
            }
        }
        writeln!(f)
    }
}
