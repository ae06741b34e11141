//! A decision's reasons, as JSON and as a table.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Decision, Verdict};
use crate::board::{Board, Direction, letter};
use crate::search::Report;

/// Why a decision came out as it did. `docs/brain.md` describes the JSON.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Why {
    thoughts: Vec<Thought>,
    scores: Rows<Scores>,
    totals: Scores,
    notes: Rows<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<Search>,
}

#[derive(Debug, serde::Serialize)]
struct Thought {
    x: i64,
    y: i64,
    color: &'static str,
    r: u8,
    priority: &'static str,
}

#[derive(Debug, serde::Serialize)]
struct Search {
    depth: u32,
    nodes: u64,
    /// Turn by turn, the move of each seat, or null once it is dead.
    line: Vec<Vec<Option<Direction>>>,
}

/// An object with a key for each priority, in the brain's order.
#[derive(Debug)]
struct Rows<T>(Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for Rows<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, row)| (name, row)))
    }
}

/// An object with a key for each move: points as a number, any other verdict in words.
#[derive(Debug)]
struct Scores([Verdict; 4]);

impl Serialize for Scores {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4))?;
        for (direction, verdict) in Direction::ALL.iter().zip(self.0) {
            match verdict {
                Verdict::Points(points) => {
                    map.serialize_entry(direction, &((f64::from(points) * 1e4).round() / 1e4))?;
                }
                _ => map.serialize_entry(direction, &verdict.to_string())?,
            }
        }
        map.end()
    }
}

impl Decision {
    /// The reasons for this decision, which was made on `board`.
    pub(crate) fn why(&self, board: &Board) -> Why {
        let thoughts = self.opinions.iter().flat_map(|opinion| {
            opinion.dots.iter().map(|dot| {
                let (x, y) = board.grid.xy(dot.cell);
                Thought { x, y, color: dot.color, r: dot.radius, priority: opinion.priority }
            })
        });
        let opinions = || self.opinions.iter();
        Why {
            thoughts: thoughts.collect(),
            scores: Rows(opinions().map(|it| (it.priority, Scores(it.verdicts))).collect()),
            totals: Scores(self.verdicts),
            notes: Rows(
                opinions().filter_map(|it| Some((it.priority, it.note.clone()?))).collect(),
            ),
            search: self.search.clone().map(|Report { depth, nodes, line, .. }| Search {
                depth,
                nodes,
                line,
            }),
        }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:12}", "")?;
        Direction::ALL.iter().try_for_each(|direction| write!(f, "{direction:>11}"))?;
        let rows = self.scores.0.iter().map(|(name, scores)| (*name, scores));
        for (name, scores) in rows.chain([("total", &self.totals)]) {
            write!(f, "\n{name:12}")?;
            scores.0.iter().try_for_each(|verdict| write!(f, "{verdict:>11}"))?;
        }
        writeln!(f)?;
        self.notes.0.iter().try_for_each(|(name, note)| write!(f, "\n{name}: {note}"))?;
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
