//! The public arena's lists: its ladders, their rankings, and a snake's games.

use jiff::Timestamp;
use serde::Deserialize;

use crate::rules::{Ladder, Setup};

/// An item of `/leaderboards`.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct ListedLadder {
    pub id: String,
    pub name: String,
    pub active: Option<bool>,
    pub game_type: Option<String>,
    pub board_size: Option<String>,
    pub match_size: Option<usize>,
}

impl ListedLadder {
    /// Which of the four it is. An arena that does not say has named it for its game.
    pub fn ladder(&self) -> Option<Ladder> {
        let name = self.name.trim_end_matches(" 11x11");
        let named = Ladder::named(self.game_type.as_deref().unwrap_or(name))?;
        let is_usual_size = self.board_size.as_ref().is_none_or(|size| size == "11x11");
        let ladder = match (named, self.match_size) {
            (Ladder::Standard, Some(2)) => Ladder::Duels,
            (Ladder::Standard, None) => Ladder::named(name).unwrap_or(named),
            _ => named,
        };
        (is_usual_size && self.match_size.is_none_or(|it| it == ladder.seats())).then_some(ladder)
    }

    pub fn rules(&self) -> Option<Setup> {
        self.ladder().map(Ladder::setup).or_else(|| rules_of(self.game_type.as_deref()?))
    }
}

/// The reply from `/leaderboards/ID/rankings`.
#[derive(Debug, Deserialize)]
pub(super) struct Rankings {
    pub leaderboard_name: Option<String>,
    /// The games that a snake needs for a rank.
    pub min_games: Option<u32>,
    /// Best first.
    pub ranked: Vec<RankedSnake>,
    /// Those with too few games.
    #[serde(default)]
    pub placement: Vec<RankedSnake>,
}

#[derive(Debug, Deserialize)]
pub(super) struct RankedSnake {
    pub rank: Option<usize>,
    #[serde(rename = "battlesnake_id")]
    pub id: Option<String>,
    /// `None` for a deleted snake.
    #[serde(rename = "snake_name")]
    pub name: Option<String>,
    pub owner: Option<String>,
    #[serde(rename = "display_score")]
    pub rating: Option<f64>,
    #[serde(default, rename = "games_played")]
    pub games: u32,
    first_place_finishes: Option<u32>,
    first_place_rate: Option<f64>,
}

impl RankedSnake {
    pub fn first_places(&self) -> u32 {
        let by_rate = self.first_place_rate.unwrap_or(0.0) * f64::from(self.games);
        self.first_place_finishes.unwrap_or(by_rate.round() as u32)
    }
}

/// An item of `/games?snake_id=ID`.
#[derive(Debug, Deserialize)]
pub(super) struct ListedGame {
    pub id: String,
    status: String,
    /// The id of one of the snakes in first place, so a draw has one too.
    pub winner: Option<String>,
    pub snakes: Vec<ListedSnake>,
    game_type: Option<String>,
    created_at: Option<String>,
}

/// Its id is the snake's for good. In a game's frames it has another.
#[derive(Debug, Deserialize)]
pub(super) struct ListedSnake {
    pub id: String,
    pub name: String,
}

impl ListedGame {
    pub fn is_finished(&self) -> bool {
        self.status == "finished"
    }

    pub fn date(&self) -> Option<Timestamp> {
        self.created_at.as_ref()?.parse().ok()
    }

    pub fn rules(&self) -> Option<Setup> {
        rules_of(self.game_type.as_deref()?)
    }
}

/// The board's size is the game's own to tell.
fn rules_of(game_type: &str) -> Option<Setup> {
    match game_type {
        "Snail Mode" => Setup::new(11, 11, "standard", "snail_mode").ok(),
        "Solo" => Setup::new(11, 11, "solo", "standard").ok(),
        name => Ladder::named(name).map(Ladder::setup),
    }
}
