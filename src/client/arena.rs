//! The public arena's API over HTTP.

use std::time::Duration;

use ureq::http::header::RETRY_AFTER;

use super::call::{Call, CallError};
use crate::record::arena_api::{Access, ArenaApi, FetchError};
use crate::record::{MAX_GAME_BYTES, printable};
use crate::url::Url;

pub(crate) struct ArenaClient {
    base_url: Url,
    token: Option<String>,
    timeout: Duration,
}

impl ArenaClient {
    /// `timeout` is for each request.
    pub fn new(base_url: Url, timeout: Duration, token: Option<&str>) -> Self {
        let token = token.map(str::trim).filter(|token| !token.is_empty());
        Self { base_url, token: token.map(|it| it.trim_start_matches("Bearer ").into()), timeout }
    }

    fn authorization(&self) -> Result<String, FetchError> {
        let token = self.token.as_ref().ok_or(FetchError::NoToken)?;
        let is_plain = token.bytes().all(|byte| byte.is_ascii_graphic());
        is_plain.then(|| format!("Bearer {token}")).ok_or(FetchError::MalformedToken)
    }

    fn failure(&self, error: CallError) -> FetchError {
        match error {
            CallError::Timeout => FetchError::Timeout,
            CallError::TooLarge => FetchError::TooLarge,
            CallError::Cut => FetchError::Cut,
            CallError::Other(cause) => {
                FetchError::Unreachable { url: self.base_url.to_string(), cause }
            }
        }
    }
}

impl ArenaApi for ArenaClient {
    fn get(&self, path: &str, access: Access) -> Result<Vec<u8>, FetchError> {
        let token = (access == Access::WithToken).then(|| self.authorization()).transpose()?;
        let call = Call {
            url: &self.base_url.joined(path),
            json: None,
            token: token.as_deref(),
            timeout: Some(self.timeout),
            max_reply_bytes: MAX_GAME_BYTES as u64,
        };
        let reply = call.send().map_err(|error| self.failure(error))?;
        match reply.status().as_u16() {
            200..=299 => Ok(reply.into_body()),
            300..=399 if access == Access::WithToken => Err(FetchError::Redirected),
            status @ (401 | 403) if access == Access::WithToken => {
                Err(FetchError::WrongToken(status))
            }
            404 => Err(FetchError::NotFound(format!("{} on {}", printable(path), self.base_url))),
            429 => {
                let wait = reply.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
                Err(FetchError::RateLimited { wait_seconds: wait.and_then(|it| it.parse().ok()) })
            }
            status => Err(FetchError::Status(status)),
        }
    }
}
