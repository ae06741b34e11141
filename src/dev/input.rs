//! What the dev routes are sent: queries and bodies, within their limits.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Query;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::jobs::JobQueue;
use crate::brain::DEFAULT_NODES;
use crate::record::printable;
use crate::review::Watcher;
use crate::server::Refusal;

const MAX_NODES: u64 = 10_000_000;
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(25);

/// Which brain to ask, and its budget for a move.
#[derive(Deserialize)]
pub(super) struct BrainChoice {
    snake: Option<String>,
    nodes: Option<u64>,
    /// TOML that overrides the server's weights.
    #[serde(default)]
    pub weights: String,
}

impl BrainChoice {
    pub fn snake(&self) -> Option<&str> {
        self.snake.as_deref()
    }

    pub fn nodes(&self) -> Result<u64, Refusal> {
        match self.nodes.unwrap_or(DEFAULT_NODES) {
            nodes @ ..=MAX_NODES => Ok(nodes),
            _ => Err(invalid("nodes", format!("at most {MAX_NODES}"))),
        }
    }
}

pub(super) fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T, Refusal> {
    let Query(query) = Query::try_from_uri(uri).map_err(|it| invalid("query", it.body_text()))?;
    Ok(query)
}

/// Runs `answer` on the bytes of `body`, which is called `field` and has at most `limit` of them.
/// The slot is taken first, so that the queue also bounds the memory of uploads.
pub(super) async fn with_body(
    queue: &JobQueue,
    body: Body,
    (field, limit): (&str, usize),
    answer: impl FnOnce(&[u8], &dyn Watcher) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let too_large = || {
        let cause = format!("larger than {} MB", limit >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, field, &cause)
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let slot = queue.slot().await?;
    let chunks = match timeout(UPLOAD_TIMEOUT, Limited::new(body, limit).collect()).await {
        Ok(Ok(chunks)) => chunks,
        Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(too_large()),
        Ok(Err(_)) => return Err(invalid(field, "the upload was cut short")),
        Err(_) => {
            return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, field, "it came too slowly"));
        }
    };
    slot.run(move |watcher| answer(&chunks.to_bytes(), watcher)).await
}

pub(super) fn json(value: &impl Serialize) -> Response {
    axum::Json(value).into_response()
}

pub(super) fn invalid(field: &str, cause: impl ToString) -> Refusal {
    Refusal::new(StatusCode::BAD_REQUEST, field, &printable(&cause.to_string()))
}
