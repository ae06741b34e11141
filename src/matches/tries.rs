//! Which of several first moves did best from one position.

use std::fmt;

use serde::Serialize;

use super::Summary;
use crate::board::Direction;
use crate::table::{Column::Left, table};

/// `docs/reference/json.md` describes the JSON.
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
        let tried = |(&direction, summary)| Try { direction, summary };
        let tries = Vec::from_iter(moves.iter().zip(summaries).map(tried));
        let interval = |it: &Try| {
            let [_, lead] = it.summary.shares();
            if is_exact { lead.mean.map(|it| [it; 2]) } else { lead.interval }.unwrap_or([0.0, 1.0])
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
            let [games, repeats] = [summary.games, summary.repeats].map(|it| it.to_string());
            [direction.to_string(), games, repeats, summary.shares()[0].to_string()]
        });
        let heads = ["first move", "games", "repeats left out", "rivals outlasted"];
        f.write_str(&table(heads.map(Left), rows))?;
        let unclear = (self.tries.len() > 1).then(|| "no move is clearly the best".into());
        let verdict = self.best.map(|best| format!("{best} is better")).or(unclear);
        verdict.map_or(Ok(()), |verdict| writeln!(f, "{verdict}"))
    }
}
