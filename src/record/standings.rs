//! Where a snake stands on the public arena's ladders.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::arena_api::{Access, ArenaApi, FetchError, fetch_json, is_plain_id};
use super::printable;
use crate::wire::arena::{Leaderboard, RankedSnake, Rankings};

/// Shown above a snake, and as many below.
const NEIGHBOURS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LookupError {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error("no snake on a ladder is called \"{0}\"; check the spelling, or give its id")]
    UnknownName(String),
    #[error("several snakes are called \"{asked}\"; give the id of one: {known}")]
    AmbiguousName { asked: String, known: String },
}

/// `docs/replay.md` describes the JSON. Its texts are safe to print.
#[derive(Debug, Serialize)]
pub(crate) struct Standings {
    #[serde(flatten)]
    snake: Competitor,
    ladders: Vec<Standing>,
}

#[derive(Debug, Serialize)]
struct Competitor {
    id: String,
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
    games: u32,
    first_places: u32,
}

impl Standings {
    /// For the snake with this id or name.
    pub fn of(api: &dyn ArenaApi, asked: &str) -> Result<Self, LookupError> {
        let ladders = fetch_ladders(api)?;
        let snake = find(&ladders, asked)?;
        let standings = ladders.iter().map(|(name, rankings)| Standing::of(name, rankings, snake));
        Ok(Self { snake: Competitor::of(snake), ladders: standings.collect() })
    }
}

/// The id of the snake with this id or name. Only a name needs the snake to be on a ladder.
pub(super) fn snake_id(api: &dyn ArenaApi, asked: &str) -> Result<String, LookupError> {
    let id = asked.trim().to_lowercase();
    let is_uuid = id.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && id.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
    if is_uuid { Ok(id) } else { Ok(find(&fetch_ladders(api)?, asked)?.id.clone()) }
}

fn fetch_ladders(api: &dyn ArenaApi) -> Result<Vec<(String, Rankings)>, FetchError> {
    let mut ladders: Vec<Leaderboard> = fetch_json(api, "/leaderboards", Access::Public)?;
    ladders.retain(|ladder| ladder.active != Some(false) && is_plain_id(&ladder.id));
    let with_rankings = |Leaderboard { id, name, .. }| {
        Ok((name, fetch_json(api, &format!("/leaderboards/{id}/rankings"), Access::Public)?))
    };
    ladders.into_iter().map(with_rankings).collect()
}

fn find<'a>(
    ladders: &'a [(String, Rankings)],
    asked: &str,
) -> Result<&'a RankedSnake, LookupError> {
    let matching = |test: &dyn Fn(&RankedSnake) -> bool| {
        let snakes = ladders.iter().flat_map(|(_, it)| it.ranked.iter().chain(&it.placement));
        let by_id = snakes.filter(|snake| test(snake)).map(|snake| (&snake.id, snake));
        Vec::from_iter(BTreeMap::from_iter(by_id).into_values())
    };
    let loose = |text: &str| text.trim().to_lowercase();
    let ways = [
        matching(&|snake| loose(&snake.id) == loose(asked)),
        matching(&|snake| snake.name == asked),
        matching(&|snake| loose(&snake.name) == loose(asked)),
    ];
    match ways.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some(&[snake]) => Ok(snake),
        Some(several) => {
            let known = several.iter().map(|snake| Competitor::of(snake));
            let known = Vec::from_iter(known.map(|it| format!("{} (by {})", it.id, it.owner)));
            Err(LookupError::AmbiguousName { asked: printable(asked), known: known.join(", ") })
        }
        None => Err(LookupError::UnknownName(printable(asked))),
    }
}

impl Competitor {
    fn of(snake: &RankedSnake) -> Self {
        let owner = printable(snake.owner.as_deref().unwrap_or("nobody"));
        Self { id: printable(&snake.id), name: printable(&snake.name), owner }
    }
}

impl Standing {
    fn of(ladder: &str, rankings: &Rankings, snake: &RankedSnake) -> Self {
        let Rankings { min_games, ranked, placement } = rankings;
        let row = |snake: &RankedSnake, rank| Row {
            rank,
            snake: Competitor::of(snake),
            rating: snake.rating,
            games: snake.games,
            first_places: snake.first_places(),
        };
        let ranked_row = |at: usize| row(&ranked[at], ranked[at].rank.or(Some(at + 1)));
        let at = ranked.iter().position(|it| it.id == snake.id);
        let unranked = placement.iter().find(|it| it.id == snake.id);
        let above = at.map_or(0..0, |at| at.saturating_sub(NEIGHBOURS)..at);
        let below = at.map_or(0..0, |at| at + 1..ranked.len().min(at + 1 + NEIGHBOURS));
        Self {
            ladder: printable(ladder),
            ranked: ranked.len(),
            min_games: *min_games,
            row: at.map(ranked_row).or(unranked.map(|snake| row(snake, None))),
            above: above.map(ranked_row).collect(),
            below: below.map(ranked_row).collect(),
        }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Competitor { id, name, owner } = &self.snake;
        writeln!(f, "{name}, by {owner} (id {id})")?;
        self.ladders.iter().try_for_each(|standing| write!(f, "\n{standing}"))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ladder, ranked, above, below, .. } = self;
        let Some(ours) = &self.row else { return writeln!(f, "{ladder}: not entered") };
        match (ours.rank, self.min_games) {
            (Some(rank), _) => writeln!(f, "{ladder}: rank {rank} of {ranked}")?,
            (None, Some(games)) => {
                writeln!(f, "{ladder}: no rank until it has played {games} games")?
            }
            (None, None) => writeln!(f, "{ladder}: no rank yet")?,
        }
        writeln!(f, "   rank  rating   games  first places  snake")?;
        for row in above.iter().chain([ours]).chain(below) {
            let Row { snake: Competitor { id, name, owner }, games, first_places, .. } = row;
            let mark = if *id == ours.snake.id { '>' } else { ' ' };
            let rank = row.rank.map_or("-".into(), |rank| rank.to_string());
            let rating = row.rating.map_or("-".into(), |rating| format!("{rating:.1}"));
            writeln!(
                f,
                "{mark}{rank:>6}{rating:>8}{games:>8}{first_places:>14}  {name}, by {owner}"
            )?;
        }
        Ok(())
    }
}
