//! Any snake at a URL, as a player of local games.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;

use crate::arena::{ArenaError, Controller, Entrant};
use crate::board::Direction;
use crate::wire::{self, Frame};

/// As much of a reply as the public arena reads.
const MAX_REPLY_BYTES: u64 = 64 * 1024;
/// For `GET /`, which may have to wake the snake.
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) fn remote_entrant(name: &str, url: &str) -> Entrant {
    let address = url.to_owned();
    let seat = move || -> Box<dyn Controller> {
        Box::new(Remote {
            url: address.clone(),
            agent: Agent::config_builder().max_redirects(0).build().into(),
        })
    };
    Entrant { name: name.into(), signature: url.into(), seat: Arc::new(seat) }
}

struct Remote {
    url: String,
    agent: Agent,
}

impl Remote {
    fn post(&self, route: &str, frame: &Frame, seat: usize) -> Result<Vec<u8>, ureq::Error> {
        let (base, query) = self.url.split_at(self.url.find('?').unwrap_or(self.url.len()));
        let request = self.agent.post(format!("{}/{route}{query}", base.trim_end_matches('/')));
        let timeout = Duration::from_millis(frame.game.timeout_ms);
        let request = request.config().timeout_global(Some(timeout)).build();
        let mut reply =
            request.content_type("application/json").send(frame.request_json(seat).to_string())?;
        reply.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec()
    }
}

impl Controller for Remote {
    fn start(&mut self, frame: &Frame, seat: usize) -> Result<(), ArenaError> {
        let greeting =
            self.agent.get(&self.url).config().timeout_global(Some(GREETING_TIMEOUT)).build();
        greeting
            .call()
            .map_err(|error| ArenaError::Player(format!("no snake at {:?}: {error}", self.url)))?;
        // As for the official engine, a failed `/start` or `/end` does not stop a game.
        let _ = self.post("start", frame, seat);
        Ok(())
    }

    fn choose(&mut self, frame: &Frame, seat: usize) -> Option<Direction> {
        wire::move_in_reply(&self.post("move", frame, seat).ok()?)
    }

    fn end(&mut self, frame: &Frame, seat: usize) {
        let _ = self.post("end", frame, seat);
    }

    fn reports_latency(&self) -> bool {
        true
    }
}
