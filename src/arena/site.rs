//! Requests to the public arena: its API, and the pages beside that.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use serde::de::{DeserializeOwned, IgnoredAny};
use ureq::http::header::RETRY_AFTER;

use super::FetchError;
use super::document::Document;
use crate::files::decode_text;
use crate::http::{Call, CallError, Cookies};
use crate::record::printable;
use crate::url::Url;
use crate::wire::MAX_GAME_BYTES;

/// The pages are for people, and each costs the site several queries.
const BETWEEN_PAGES: Duration = Duration::from_millis(250);
/// A page is parsed whole, into many times its size.
const MAX_PAGE_BYTES: usize = 4 << 20;

pub(crate) struct Site {
    api: Url,
    token: Option<String>,
    /// For each request.
    timeout: Duration,
    /// The site stores a session for each view that comes without its cookie.
    cookies: RefCell<Cookies>,
    last_page: Cell<Option<Instant>>,
}

impl Site {
    pub fn new(api: Url, timeout: Duration, token: Option<&str>) -> Self {
        let token = token.map(str::trim).filter(|token| !token.is_empty());
        let token = token.map(|it| it.trim_start_matches("Bearer ").into());
        Self { api, token, timeout, cookies: RefCell::default(), last_page: Cell::default() }
    }

    pub(super) fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// The body at `path` of the API, unless its JSON stops in the middle. HTTP does not always show a cut.
    pub(super) fn body(&self, path: &str) -> Result<Vec<u8>, FetchError> {
        whole(self.get(&self.api, path, None)?)
    }

    pub(super) fn json<T: DeserializeOwned>(&self, path: &str) -> Result<T, FetchError> {
        serde_json::from_slice(&self.body(path)?).map_err(|error| FetchError::Unexpected {
            path: printable(path),
            cause: printable(&error.to_string()).chars().take(200).collect(),
        })
    }

    /// The only request that bears the token.
    pub(super) fn private_list<T: DeserializeOwned>(&self, path: &str) -> Result<T, FetchError> {
        let token = self.token.as_deref().unwrap_or_default();
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(FetchError::MalformedToken);
        }
        let body = whole(self.get(&self.api, path, Some(&format!("Bearer {token}")))?)?;
        // The error may quote the reply, and the reply may quote the token.
        serde_json::from_slice(&body).map_err(|_| FetchError::Unexpected {
            path: printable(path),
            cause: "it is not a list of games".into(),
        })
    }

    pub(super) fn page(&self, path: &str) -> Result<Document, FetchError> {
        let since = self.last_page.get().map_or(BETWEEN_PAGES, |last| last.elapsed());
        std::thread::sleep(BETWEEN_PAGES.saturating_sub(since));
        let body = self.get(&self.api.above("/api"), path, None);
        self.last_page.set(Some(Instant::now()));
        match body? {
            body if body.len() > MAX_PAGE_BYTES => Err(FetchError::Changed(printable(path))),
            body => Ok(Document::parse(&decode_text(&body))),
        }
    }

    fn get(&self, base: &Url, path: &str, token: Option<&str>) -> Result<Vec<u8>, FetchError> {
        let call = Call {
            url: &base.joined(path),
            json: None,
            token,
            timeout: Some(self.timeout),
            max_reply_bytes: MAX_GAME_BYTES as u64,
        };
        let reply =
            call.send_with(&mut self.cookies.borrow_mut()).map_err(|error| self.failure(error))?;
        match reply.status().as_u16() {
            200..=299 => Ok(reply.into_body()),
            300..=399 if token.is_some() => Err(FetchError::Redirected),
            status @ (401 | 403) if token.is_some() => Err(FetchError::WrongToken(status)),
            404 => Err(FetchError::NotFound(format!("{} on {}", printable(path), base))),
            429 => {
                let wait = reply.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
                Err(FetchError::RateLimited { wait_seconds: wait.and_then(|it| it.parse().ok()) })
            }
            status => Err(FetchError::Status(status)),
        }
    }

    fn failure(&self, error: CallError) -> FetchError {
        match error {
            CallError::Timeout => FetchError::Timeout,
            CallError::TooLarge => FetchError::TooLarge,
            CallError::Cut => FetchError::Cut,
            CallError::Other(cause) => FetchError::Unreachable { url: self.api.to_string(), cause },
        }
    }
}

fn whole(body: Vec<u8>) -> Result<Vec<u8>, FetchError> {
    let is_cut = serde_json::from_slice::<IgnoredAny>(&body).is_err_and(|error| error.is_eof());
    if is_cut { Err(FetchError::Cut) } else { Ok(body) }
}
