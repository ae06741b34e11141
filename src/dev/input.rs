//! What the dev routes are sent: queries and bodies, within their limits.

use std::io::{self, Read};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Query;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use tokio::time::{Instant, timeout_at};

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

/// A request's body, which is read as it arrives. Only a job's own thread may wait for it.
pub(super) struct Upload {
    body: Limited<Body>,
    unread: Bytes,
    runtime: Handle,
    /// The time for which it may still keep the job waiting.
    patience: Duration,
    /// The status and cause of a failure.
    failure: Option<(StatusCode, String)>,
    limit: usize,
}

fn too_large(limit: usize) -> (StatusCode, String) {
    (StatusCode::PAYLOAD_TOO_LARGE, format!("larger than {} MB", limit >> 20))
}

impl Read for Upload {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() && self.failure.is_none() {
            let (start, body) = (Instant::now(), &mut self.body);
            let frame = self
                .runtime
                .block_on(async { timeout_at(start + self.patience, body.frame()).await });
            self.patience = self.patience.saturating_sub(start.elapsed());
            self.failure = match frame {
                Ok(None) => return Ok(0),
                Ok(Some(Ok(frame))) => {
                    self.unread = frame.into_data().unwrap_or_default();
                    None
                }
                Ok(Some(Err(error))) if error.is::<LengthLimitError>() => {
                    Some(too_large(self.limit))
                }
                Ok(Some(Err(_))) => {
                    Some((StatusCode::BAD_REQUEST, "the upload was cut short".into()))
                }
                Err(_) => Some((StatusCode::REQUEST_TIMEOUT, "it came too slowly".into())),
            };
        }
        match &self.failure {
            Some((_, cause)) => Err(io::Error::other(cause.clone())),
            None => (&*self.unread.split_to(into.len().min(self.unread.len()))).read(into),
        }
    }
}

/// Runs `answer` on `body`, which is called `field` and has at most `limit` bytes. The slot is taken
/// first, so that the queue also bounds the memory of uploads.
pub(super) async fn with_upload(
    queue: &JobQueue,
    body: Body,
    (field, limit): (&'static str, usize),
    answer: impl FnOnce(&mut Upload, &dyn Watcher) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let refusal = move |(status, cause): (StatusCode, String)| Refusal::new(status, field, &cause);
    if body.size_hint().lower() > limit as u64 {
        return Err(refusal(too_large(limit)));
    }
    let (body, runtime) = (Limited::new(body, limit), Handle::current());
    let mut upload = Upload {
        body,
        unread: Bytes::new(),
        runtime,
        patience: UPLOAD_TIMEOUT,
        failure: None,
        limit,
    };
    let job = queue.slot().await?.run(move |watcher| {
        let response = answer(&mut upload, watcher);
        // A sender hears a refusal only once it has sent everything.
        _ = io::copy(&mut upload, &mut io::sink());
        upload.failure.map(refusal).map_or(response, Err)
    });
    job.await
}

/// The same, for a small body that is wanted whole.
pub(super) async fn with_body(
    queue: &JobQueue,
    body: Body,
    (field, limit): (&'static str, usize),
    answer: impl FnOnce(&[u8], &dyn Watcher) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    with_upload(queue, body, (field, limit), move |upload, watcher| {
        let mut bytes = Vec::new();
        upload.read_to_end(&mut bytes).map_err(|error| invalid(field, error))?;
        answer(&bytes, watcher)
    })
    .await
}

pub(super) fn json(value: &impl Serialize) -> Response {
    axum::Json(value).into_response()
}

pub(super) fn invalid(field: &str, cause: impl ToString) -> Refusal {
    Refusal::new(StatusCode::BAD_REQUEST, field, &printable(&cause.to_string()))
}
