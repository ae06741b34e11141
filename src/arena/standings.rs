//! Where a snake stands on the public arena's ladders.

use std::fmt;

use serde::Serialize;

use super::leaderboard::{Leaderboard, Listed};
use super::{Entries, LookupError};
use crate::record::printable;
use crate::table::Column::{Left, Right};
use crate::table::table;

/// Shown above a snake, and as many below.
const NEIGHBOURS: usize = 2;

/// `docs/reference/json.md` describes the JSON. Its texts are safe to print.
#[derive(Debug, Serialize)]
pub(crate) struct Standings {
    #[serde(flatten)]
    snake: Competitor,
    ladders: Vec<Standing>,
}

#[derive(Debug, Serialize)]
struct Competitor {
    /// `None` for a neighbour that only a page lists.
    id: Option<String>,
    name: String,
    owner: String,
}

#[derive(Debug, Serialize)]
struct Standing {
    ladder: String,
    /// The number of snakes that have a rank.
    ranked: usize,
    min_games: Option<u32>,
    /// `None` where the snake is not on this ladder.
    #[serde(flatten)]
    row: Option<Row>,
    first: Option<Row>,
    above: Vec<Row>,
    below: Vec<Row>,
}

#[derive(Debug, Serialize)]
struct Row {
    /// `None` until it has played enough games.
    rank: Option<usize>,
    #[serde(flatten)]
    snake: Competitor,
    rating: Option<f64>,
    games: Option<u32>,
    first_places: Option<u32>,
}

impl Standings {
    pub fn of(entries: &Entries) -> Result<Self, LookupError> {
        let id = printable(&entries.snake_id);
        let name = printable(&entries.name().ok_or(LookupError::UnknownName(id.clone()))?);
        let owner = Competitor::owner(entries.any_row());
        let is_between_seasons = entries.boards.iter().all(|it| it.listed.active == Some(false));
        let boards = entries.boards.iter().enumerate().map(|(at, it)| (it, entries.row_on(at)));
        // A ladder that has closed beside open ones concerns only those who were on it.
        let shown = boards.filter(|(it, row)| {
            is_between_seasons || row.is_some() || it.listed.active != Some(false)
        });
        let ladders = shown.map(|(board, row)| Standing::of(board, row)).collect();
        Ok(Self { snake: Competitor { id: Some(id), name, owner }, ladders })
    }
}

impl Competitor {
    fn owner(row: Option<&Listed>) -> String {
        printable(row.and_then(|row| row.owner.as_deref()).unwrap_or("nobody"))
    }
}

impl Standing {
    /// For the snake in the row `at`.
    fn of(board: &Leaderboard, at: Option<usize>) -> Self {
        let row = |at: usize| {
            let listed @ Listed { rank, rating, games, first_places, .. } = &board.rows[at];
            let (id, name) = (listed.snake_id.as_deref().map(printable), printable(&listed.name));
            let snake = Competitor { id, name, owner: Competitor::owner(Some(listed)) };
            Row { rank: *rank, snake, rating: *rating, games: *games, first_places: *first_places }
        };
        let ranked = board.rows.iter().filter(|row| row.rank.is_some()).count();
        let among_ranked = at.filter(|&at| at < ranked);
        let above = among_ranked.map_or(0..0, |at| at.saturating_sub(NEIGHBOURS)..at);
        let below = among_ranked.map_or(0..0, |at| at + 1..ranked.min(at + 1 + NEIGHBOURS));
        Self {
            ladder: printable(&board.listed.name),
            ranked: board.last_rank(),
            first: (ranked > 0).then(|| row(0)),
            min_games: board.min_games,
            row: at.map(row),
            above: above.map(row).collect(),
            below: below.map(row).collect(),
        }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Competitor { id, name, owner } = &self.snake;
        writeln!(f, "{name}, by {owner} (id {})", id.as_deref().unwrap_or_default())?;
        self.ladders.iter().try_for_each(|standing| write!(f, "\n{standing}"))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ladder, ranked, first, above, below, .. } = self;
        let Some(ours) = &self.row else { return writeln!(f, "{ladder}: not entered, or paused") };
        match (ours.rank, self.min_games) {
            (Some(rank), _) => writeln!(f, "{ladder}: rank {rank} of {ranked}")?,
            (None, Some(games)) => {
                writeln!(f, "{ladder}: no rank until it has played {games} games")?
            }
            (None, None) => writeln!(f, "{ladder}: no rank yet")?,
        }
        let count = |count: Option<u32>| count.map_or("-".into(), |it| it.to_string());
        let row = |row: &Row| {
            let Row { snake: Competitor { id, name, owner }, games, first_places, .. } = row;
            [
                if *id == ours.snake.id { ">" } else { "" }.into(),
                row.rank.map_or("-".into(), |rank| rank.to_string()),
                row.rating.map_or("-".into(), |rating| format!("{rating:.1}")),
                count(*games),
                count(*first_places),
                format!("{name}, by {owner}"),
            ]
        };
        let columns = [
            Left(""),
            Right("rank"),
            Right("rating"),
            Right("games"),
            Right("first places"),
            Left("snake"),
        ];
        let top = above.first().unwrap_or(ours);
        let first = first.iter().filter(|first| first.rank != top.rank);
        f.write_str(&table(columns, first.chain(above).chain([ours]).chain(below).map(row)))
    }
}
