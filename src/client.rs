//! Any snake at a URL, as a player of local games.

use std::time::Duration;

use ureq::http::Response;

use crate::board::Direction;
use crate::http::{Call, CallError};
use crate::matches::{Controller, Entrant, Fault, MatchError};
use crate::record::printable;
use crate::url::Url;
use crate::wire::{self, Customization, Frame};

/// As much of a reply as the public arena reads.
const MAX_REPLY_BYTES: u64 = 64 * 1024;
/// As much of a bad reply as is quoted.
const QUOTED_CHARS: usize = 120;

type Reply = Response<Vec<u8>>;

/// Greets the snake, to learn the version that all its games must have.
pub(crate) fn remote_entrant(name: &str, url: &Url) -> Result<Entrant, MatchError> {
    let remote = Remote { url: url.clone(), greeting: greet(url, None)? };
    let description = format!("{} version {:?}", url.identity(), remote.greeting.version);
    let Greeting { version, look, .. } = remote.greeting.clone();
    let mut entrant = Entrant::external(name, description, move || Box::new(remote.clone()));
    (entrant.look, entrant.is_unversioned) = (look, version.is_empty());
    Ok(entrant)
}

#[derive(Clone)]
struct Remote {
    url: Url,
    greeting: Greeting,
}

/// What a snake's `GET /` says.
#[derive(Clone)]
struct Greeting {
    status: u16,
    version: String,
    look: Customization,
}

/// The official CLI takes JSON under any status. But an error that is new since the `first`
/// greeting is a gateway's, whose snake has gone.
fn greet(url: &Url, first: Option<&Greeting>) -> Result<Greeting, MatchError> {
    let absent = |cause| MatchError::NoSnake { url: url.clone().into(), cause };
    let reply = call(url, None, None).map_err(|error| absent(error.to_string()))?;
    let (status, version) = (reply.status().as_u16(), wire::version_in_info(reply.body()));
    let is_usual = version.is_some() && first.is_none_or(|first| first.status == status);
    if !reply.status().is_success() && !is_usual {
        return Err(absent(quote(url, &reply)));
    }
    Ok(Greeting {
        status,
        version: version.unwrap_or_default(),
        look: wire::look_in_info(reply.body()),
    })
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

impl Remote {
    fn post(&self, route: &str, frame: &Frame, seat: usize) -> Result<Reply, CallError> {
        let timeout = Duration::from_millis(frame.game.timeout_ms);
        call(&self.url.joined(route), Some(&frame.request_json(seat).to_string()), Some(timeout))
    }
}

impl Controller for Remote {
    fn start(&mut self, frame: &Frame, seat: usize) {
        // As for the official engine, a failed `/start` or `/end` does not stop a game.
        let _ = self.post("/start", frame, seat);
    }

    fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault> {
        let reply = self.post("/move", frame, seat).map_err(|error| match error {
            CallError::Timeout => Fault::Late,
            error => Fault::Error(error.to_string()),
        })?;
        let direction = wire::move_in_reply(reply.body()).filter(|_| reply.status().is_success());
        direction.ok_or_else(|| Fault::Error(quote(&self.url, &reply)))
    }

    fn end(&mut self, frame: &Frame, seat: usize) {
        let _ = self.post("/end", frame, seat);
    }

    fn check(&mut self) -> Result<(), MatchError> {
        let (before, now) = (&self.greeting.version, greet(&self.url, Some(&self.greeting))?);
        if now.version == *before {
            return Ok(());
        }
        Err(MatchError::OtherBuild {
            url: self.url.clone().into(),
            before: before.clone(),
            now: now.version,
        })
    }

    fn is_remote(&self) -> bool {
        true
    }
}
