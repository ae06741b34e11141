//! Any snake at a URL, as a player of local games.

use std::sync::OnceLock;
use std::time::Duration;

use ureq::http::Response;

use crate::board::Direction;
use crate::http::{Call, CallError};
use crate::matches::{Absence, Fault, Profile, Remote};
use crate::record::printable;
use crate::url::Url;
use crate::wire::{self, Frame};

/// As much of a reply as the public arena reads.
const MAX_REPLY_BYTES: u64 = 64 * 1024;
/// As much of a bad reply as is quoted.
const QUOTED_CHARS: usize = 120;

type Reply = Response<Vec<u8>>;

pub(crate) struct Client {
    url: Url,
    /// What its first `GET /` said. All its games must be of that version.
    first: OnceLock<Greeting>,
}

struct Greeting {
    status: u16,
    version: String,
    profile: Profile,
}

fn call(url: &Url, json: Option<&str>, timeout: Option<Duration>) -> Result<Reply, CallError> {
    Call { url, json, token: None, timeout, max_reply_bytes: MAX_REPLY_BYTES }.send()
}

/// A bad reply in one line.
fn quote(url: &Url, reply: &Reply) -> String {
    let text = url.scrub(&String::from_utf8_lossy(reply.body()));
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    let start = printable(&String::from_iter(line.chars().take(QUOTED_CHARS)));
    let fault = match reply.status() {
        status if status.is_success() => "a reply with no move".into(),
        status => format!("http status: {}", status.as_u16()),
    };
    if start.is_empty() { fault } else { format!("{fault}: {start}") }
}

impl Client {
    pub fn new(url: Url) -> Self {
        Self { url, first: OnceLock::new() }
    }

    fn post(&self, route: &str, frame: &Frame, seat: usize) -> Result<Reply, CallError> {
        let timeout = Duration::from_millis(frame.game.timeout_ms);
        call(&self.url.joined(route), Some(&frame.request_json(seat).to_string()), Some(timeout))
    }
}

impl Remote for Client {
    /// The official CLI takes JSON under any status. But an error that is new since the first
    /// greeting is a gateway's, whose snake has gone.
    fn greet(&self) -> Result<(), Absence> {
        let url = &self.url;
        let down = |cause| Absence::Down { url: url.clone().into(), cause };
        let reply = call(url, None, None).map_err(|error| down(error.to_string()))?;
        let (status, version) = (reply.status().as_u16(), wire::version_in_info(reply.body()));
        let is_usual = version.is_some() && self.first.get().is_none_or(|it| it.status == status);
        if !reply.status().is_success() && !is_usual {
            return Err(down(quote(url, &reply)));
        }
        let now = version.unwrap_or_default();
        let first = self.first.get_or_init(|| {
            let profile = Profile {
                description: format!("{} version {now:?}", url.identity()),
                look: wire::look_in_info(reply.body()),
                is_unversioned: now.is_empty(),
            };
            Greeting { status, version: now.clone(), profile }
        });
        if first.version == now {
            return Ok(());
        }
        Err(Absence::OtherBuild { url: url.clone().into(), before: first.version.clone(), now })
    }

    fn profile(&self) -> Option<&Profile> {
        self.first.get().map(|first| &first.profile)
    }

    fn notify(&self, webhook: &str, frame: &Frame, seat: usize) {
        _ = self.post(webhook, frame, seat);
    }

    fn choose(&self, frame: &Frame, seat: usize) -> Result<Direction, Fault> {
        let reply = self.post("/move", frame, seat).map_err(|error| match error {
            CallError::Timeout => Fault::Late,
            error => Fault::Error(error.to_string()),
        })?;
        let direction = wire::move_in_reply(reply.body()).filter(|_| reply.status().is_success());
        direction.ok_or_else(|| Fault::Error(quote(&self.url, &reply)))
    }
}
