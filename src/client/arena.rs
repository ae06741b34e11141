//! The public arena's API over HTTP.

use std::io::ErrorKind;
use std::time::Duration;

use ureq::http::header::{AUTHORIZATION, RETRY_AFTER};
use ureq::{Agent, Error};

use super::proxy::proxy_for;
use crate::record::arena_api::{Access, ArenaApi, FetchError};
use crate::record::{MAX_GAME_BYTES, printable};

pub(crate) struct ArenaClient {
    base_url: String,
    token: Option<String>,
    agent: Agent,
}

impl ArenaClient {
    /// `timeout` is for each request.
    pub fn new(base_url: &str, timeout: Duration, token: Option<&str>) -> Self {
        let agent = Agent::config_builder()
            .timeout_global(Some(timeout))
            .proxy(proxy_for(base_url))
            .http_status_as_error(false)
            .user_agent(concat!("kingsnake/", env!("CARGO_PKG_VERSION")));
        let token = token.map(str::trim).filter(|token| !token.is_empty());
        Self {
            base_url: base_url.trim_end_matches('/').into(),
            token: token.map(|token| token.trim_start_matches("Bearer ").into()),
            agent: agent.build().into(),
        }
    }

    fn authorization(&self) -> Result<String, FetchError> {
        let token = self.token.as_ref().ok_or(FetchError::NoToken)?;
        let is_plain = token.bytes().all(|byte| byte.is_ascii_graphic());
        is_plain.then(|| format!("Bearer {token}")).ok_or(FetchError::MalformedToken)
    }

    fn failure(&self, error: Error) -> FetchError {
        let cut = [ErrorKind::UnexpectedEof, ErrorKind::ConnectionReset];
        match error {
            Error::Timeout(_) => FetchError::Timeout,
            Error::BodyExceedsLimit(_) => FetchError::TooLarge,
            Error::Io(error) if cut.contains(&error.kind()) => FetchError::Cut,
            error => FetchError::Unreachable {
                url: printable(&self.base_url),
                cause: printable(&error.to_string()),
            },
        }
    }
}

impl ArenaApi for ArenaClient {
    fn get(&self, path: &str, access: Access) -> Result<Vec<u8>, FetchError> {
        let url = format!("{}{path}", self.base_url);
        let mut request = self.agent.get(&url);
        if access == Access::WithToken {
            // A redirect could lead to another host.
            request = request.header(AUTHORIZATION, self.authorization()?);
            request = request.config().max_redirects(0).build();
        }
        let mut reply = request.call().map_err(|error| self.failure(error))?;
        match reply.status().as_u16() {
            200..=299 => {
                let body = reply.body_mut().with_config().limit(MAX_GAME_BYTES as u64);
                body.read_to_vec().map_err(|error| self.failure(error))
            }
            300..=399 if access == Access::WithToken => Err(FetchError::Redirected),
            status @ (401 | 403) if access == Access::WithToken => {
                Err(FetchError::WrongToken(status))
            }
            404 => Err(FetchError::NotFound(printable(&url))),
            429 => {
                let wait = reply.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
                Err(FetchError::RateLimited { wait_seconds: wait.and_then(|it| it.parse().ok()) })
            }
            status => Err(FetchError::Status(status)),
        }
    }
}
