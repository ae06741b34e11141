//! Reading request bodies in bounded time and memory.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::refusal::Refusal;
use crate::wire::MAX_REQUEST_BYTES;

/// The requests of usual games are smaller, so large ones can never crowd them out.
const SMALL_BYTES: usize = 16 * 1024;
/// What all larger bodies may hold at once.
const SHARED_BYTES: usize = 16 << 20;
const READ_TIMEOUT: Duration = Duration::from_secs(5);
/// A sender that is still writing would miss our refusal if we closed at once.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(100);

pub(super) struct Intake {
    shared_bytes: Arc<Semaphore>,
    /// Large bodies are parsed one at a time, which leaves the other threads to usual games.
    large_parses: Arc<Semaphore>,
}

impl Default for Intake {
    fn default() -> Self {
        Self {
            shared_bytes: Arc::new(Semaphore::new(SHARED_BYTES)),
            large_parses: Arc::new(Semaphore::new(1)),
        }
    }
}

impl Intake {
    /// Reads `body` and runs `work` on it, off the I/O thread.
    pub async fn digest<T: Send + 'static>(
        &self,
        mut body: Body,
        work: impl FnOnce(&[u8]) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut held = Vec::new();
        let slow =
            || Refusal::new(StatusCode::REQUEST_TIMEOUT, "request", "the body came too slowly");
        let bytes = match timeout(READ_TIMEOUT, self.read(&mut body, &mut held))
            .await
            .map_err(|_| slow())?
        {
            Ok(bytes) => bytes,
            Err(refusal) => {
                drop(held);
                let _ =
                    timeout(DRAIN_TIMEOUT, async { while let Some(Ok(_)) = body.frame().await {} })
                        .await;
                return Err(refusal);
            }
        };
        if bytes.len() > 4 * SMALL_BYTES {
            held.extend(self.large_parses.clone().acquire_owned().await);
        }
        let done = tokio::task::spawn_blocking(move || {
            let _held = held;
            work(&bytes)
        });
        let failed = |_| {
            Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "request", "the snake failed on it")
        };
        done.await.map_err(failed)?
    }

    async fn read(
        &self,
        body: &mut Body,
        held: &mut Vec<OwnedSemaphorePermit>,
    ) -> Result<Vec<u8>, Refusal> {
        let too_large =
            || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "request", "larger than 2 MB");
        if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        while let Some(frame) = body.frame().await {
            let cut =
                |_| Refusal::new(StatusCode::BAD_REQUEST, "request", "the body was cut short");
            let Ok(data) = frame.map_err(cut)?.into_data() else { continue };
            let length = bytes.len() + data.len();
            if length > MAX_REQUEST_BYTES {
                return Err(too_large());
            }
            // Memory is granted a block at a time as the bytes arrive, not as they are promised.
            while length > SMALL_BYTES * (held.len() + 1) {
                let busy = |_| {
                    Refusal::new(
                        StatusCode::TOO_MANY_REQUESTS,
                        "request",
                        "too many large ones at once",
                    )
                };
                held.push(
                    self.shared_bytes
                        .clone()
                        .try_acquire_many_owned(SMALL_BYTES as u32)
                        .map_err(busy)?,
                );
            }
            bytes.extend_from_slice(&data);
        }
        Ok(bytes)
    }
}
