//! Any snake at a URL, as a player of local games.

use std::time::Duration;

use ureq::http::Response;
use ureq::{Agent, Body, Error};

use super::proxy::proxy_for;
use crate::arena::{ArenaError, Controller, Entrant, Fault};
use crate::board::Direction;
use crate::record::printable;
use crate::wire::{self, Frame};

/// As much of a reply as the public arena reads.
const MAX_REPLY_BYTES: u64 = 64 * 1024;
/// For `GET /`, which may have to wake the snake.
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);

/// Greets the snake, to learn the version that all its games must have.
pub(crate) fn remote_entrant(name: &str, url: &str) -> Result<Entrant, ArenaError> {
    let version = Remote::new(url, "").greet()?;
    let (description, url) = (format!("{url} version {version:?}"), url.to_owned());
    Ok(Entrant::external(name, description, move || Box::new(Remote::new(&url, &version))))
}

struct Remote {
    url: String,
    version: String,
    agent: Agent,
}

impl Remote {
    fn new(url: &str, version: &str) -> Self {
        let agent = Agent::config_builder().max_redirects(0).proxy(proxy_for(url)).build().into();
        Self { url: url.into(), version: version.into(), agent }
    }

    /// Returns the snake's version.
    fn greet(&self) -> Result<String, ArenaError> {
        let request = self.agent.get(&self.url).config().timeout_global(Some(GREETING_TIMEOUT));
        let info = request.build().call().and_then(body).map_err(|error| ArenaError::NoSnake {
            url: self.url.clone(),
            cause: printable(&error.to_string()),
        })?;
        Ok(wire::version_in_info(&info))
    }

    fn post(&self, route: &str, frame: &Frame, seat: usize) -> Result<Vec<u8>, Error> {
        let (base, query) = self.url.split_at(self.url.find('?').unwrap_or(self.url.len()));
        let request = self.agent.post(format!("{}/{route}{query}", base.trim_end_matches('/')));
        let timeout = Duration::from_millis(frame.game.timeout_ms);
        let request = request.config().timeout_global(Some(timeout)).build();
        body(request.content_type("application/json").send(frame.request_json(seat).to_string())?)
    }
}

fn body(mut reply: Response<Body>) -> Result<Vec<u8>, Error> {
    reply.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec()
}

impl Controller for Remote {
    fn start(&mut self, frame: &Frame, seat: usize) -> Result<(), ArenaError> {
        self.check()?;
        // As for the official engine, a failed `/start` or `/end` does not stop a game.
        let _ = self.post("start", frame, seat);
        Ok(())
    }

    fn choose(&mut self, frame: &Frame, seat: usize) -> Result<Direction, Fault> {
        match self.post("move", frame, seat) {
            Ok(reply) => {
                wire::move_in_reply(&reply).ok_or(Fault::Error("a reply with no move".into()))
            }
            Err(Error::Timeout(_)) => Err(Fault::Late),
            Err(error) => Err(Fault::Error(printable(&error.to_string()))),
        }
    }

    fn end(&mut self, frame: &Frame, seat: usize) {
        let _ = self.post("end", frame, seat);
    }

    fn check(&mut self) -> Result<(), ArenaError> {
        let now = self.greet()?;
        if now == self.version {
            return Ok(());
        }
        Err(ArenaError::OtherBuild { url: self.url.clone(), before: self.version.clone(), now })
    }

    fn is_remote(&self) -> bool {
        true
    }
}
