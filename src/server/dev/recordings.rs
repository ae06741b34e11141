//! Listing and fetching the games in the folder of recordings.

use std::fs::File;
use std::sync::Arc;
use std::time::SystemTime;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::Dev;
use crate::record::folder::{GameFile, games_in};
use crate::record::read_bounded;
use crate::server::refusal::Refusal;

const MAX_LISTED: usize = 500;

pub(super) async fn list(State(dev): State<Arc<Dev>>) -> Result<Json<Value>, Refusal> {
    let describe = |file: &GameFile| {
        let modified = file.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        json!({"name": file.name, "bytes": file.bytes, "modified": modified.as_secs(), "outcome": file.outcome()})
    };
    let slot = dev.short_jobs.slot().await?;
    let games =
        slot.run(move |_| Ok(Value::from_iter(files(&dev)?.iter().take(MAX_LISTED).map(describe))));
    Ok(Json(json!({"games": games.await?})))
}

/// `name` is only ever compared with the folder's listing; it never becomes a path.
pub(super) async fn fetch(
    State(dev): State<Arc<Dev>>,
    Path(name): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let slot = dev.short_jobs.slot().await?;
    let bytes = slot.run(move |_| {
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "game", "no such recording");
        let file = files(&dev)?.into_iter().find(|file| file.name == name).ok_or_else(missing)?;
        read_bounded(File::open(file.path).map_err(unreadable)?).map_err(unreadable)
    });
    Ok((
        [(header::CACHE_CONTROL, "no-cache"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")],
        bytes.await?,
    ))
}

fn files(dev: &Dev) -> Result<Vec<GameFile>, Refusal> {
    dev.folder.as_deref().map_or(Ok(Vec::new()), games_in).map_err(unreadable)
}

fn unreadable(error: impl ToString) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "recordings", &error.to_string())
}
