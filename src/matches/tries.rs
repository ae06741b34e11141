//! Which of several first moves did best from one position.

use std::fmt;

use serde::Serialize;

use super::Summary;
use super::summary::percent_text;
use crate::board::Direction;
use crate::table::{Column::Left, table};

/// `docs/matches.md` describes the JSON.
#[derive(Serialize)]
pub(crate) struct Tries<'a> {
    tries: Vec<Try<'a>>,
    /// `None` unless its interval lies above every other's.
    best: Option<Direction>,
}

#[derive(Serialize)]
struct Try<'a> {
    #[serde(rename = "move")]
    direction: Direction,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl<'a> Tries<'a> {
    /// `is_exact` where each move has just one game that can follow it.
    pub fn of(moves: &[Direction], summaries: &'a [Summary], is_exact: bool) -> Self {
        let tries = Vec::from_iter(
            moves.iter().zip(summaries).map(|(&direction, summary)| Try { direction, summary }),
        );
        let interval = |it: &Try| {
            it.summary
                .outlasted()
                .map_or([0.0, 1.0], |(share, range)| if is_exact { [share; 2] } else { range })
        };
        let is_above_all = |it: &&Try| {
            let mut others = tries.iter().filter(|other| other.direction != it.direction);
            tries.len() > 1 && others.all(|other| interval(it)[0] > interval(other)[1])
        };
        Self { best: tries.iter().find(is_above_all).map(|it| it.direction), tries }
    }
}

impl fmt::Display for Tries<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.tries.iter().map(|Try { direction, summary }| {
            let share = summary.outlasted().map(|(share, interval)| percent_text(share, interval));
            [
                direction.to_string(),
                summary.games.to_string(),
                summary.repeats.to_string(),
                share.unwrap_or("unknown".into()),
            ]
        });
        f.write_str(&table(
            ["first move", "games", "repeats left out", "rivals outlasted"].map(Left),
            rows,
        ))?;
        match self.best {
            Some(best) => writeln!(f, "{best} is better"),
            None if self.tries.len() > 1 => writeln!(f, "no move is clearly the best"),
            None => Ok(()),
        }
    }
}
