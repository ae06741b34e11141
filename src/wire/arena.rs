//! The public arena's lists: its ladders, their rankings, and a snake's games.

use serde::Deserialize;

/// An item of `/leaderboards`.
#[derive(Debug, Deserialize)]
pub(crate) struct Leaderboard {
    pub id: String,
    pub name: String,
    pub active: Option<bool>,
}

/// The reply from `/leaderboards/ID/rankings`.
#[derive(Debug, Deserialize)]
pub(crate) struct Rankings {
    /// The games that a snake needs for a rank.
    pub min_games: Option<u32>,
    /// Best first.
    pub ranked: Vec<RankedSnake>,
    /// Those with too few games.
    #[serde(default)]
    pub placement: Vec<RankedSnake>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct RankedSnake {
    pub rank: Option<usize>,
    #[serde(rename = "battlesnake_id")]
    pub id: String,
    #[serde(rename = "snake_name")]
    pub name: String,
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
pub(crate) struct ListedGame {
    pub id: String,
    status: String,
    /// The id of one of the snakes in first place, so a draw has one too.
    pub winner: Option<String>,
    pub snakes: Vec<ListedSnake>,
    game_type: Option<String>,
}

/// Its id is the snake's for good. In a game's frames it has another.
#[derive(Debug, Deserialize)]
pub(crate) struct ListedSnake {
    pub id: String,
    pub name: String,
}

impl ListedGame {
    pub fn is_finished(&self) -> bool {
        self.status == "finished"
    }

    /// The engine's names for its ruleset and map.
    pub fn rules(&self) -> Option<(&'static str, &'static str)> {
        match self.game_type.as_deref()? {
            "Standard" => Some(("standard", "standard")),
            "Royale" => Some(("standard", "royale")),
            "Constrictor" => Some(("constrictor", "empty")),
            "Snail Mode" => Some(("standard", "snail_mode")),
            "Solo" => Some(("solo", "standard")),
            _ => None,
        }
    }
}
