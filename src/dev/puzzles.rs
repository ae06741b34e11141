//! The shipped puzzles, for a person to solve.

use std::sync::{Arc, OnceLock};

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::Dev;

use crate::review::puzzles::Puzzle;
use crate::server::Refusal;

pub(super) async fn list(State(dev): State<Arc<Dev>>) -> Result<Json<Value>, Refusal> {
    static PUZZLES: OnceLock<Value> = OnceLock::new();
    let all = || json!({"puzzles": Vec::from_iter(Puzzle::shipped().iter().map(described))});
    dev.short_jobs.slot().await?.run(move |_| Ok(Json(PUZZLES.get_or_init(all).clone()))).await
}

fn described(puzzle: &Puzzle) -> Value {
    json!({
        "theme": puzzle.theme(),
        "advice": puzzle.theme().advice(),
        "point": puzzle.point(),
        "board": puzzle.position.to_string(),
        "accept": puzzle.position.accept,
        "level": puzzle.level,
        "food_comes": puzzle.position.board.mode.food_chance > 0,
    })
}
