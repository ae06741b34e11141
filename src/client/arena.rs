//! The public arena's API, as a source of games.

use std::time::Duration;

use ureq::{Agent, Error};

use crate::record::import::GameSource;
use crate::record::{printable, read_bounded};

pub(crate) struct ArenaApi {
    base_url: String,
    agent: Agent,
}

impl ArenaApi {
    /// `timeout` is for each request.
    pub fn new(base_url: &str, timeout: Duration) -> Self {
        let agent = Agent::config_builder()
            .proxy(super::proxy::proxy_for(base_url))
            .timeout_global(Some(timeout))
            .user_agent(concat!("kingsnake/", env!("CARGO_PKG_VERSION")));
        Self { base_url: base_url.trim_end_matches('/').into(), agent: agent.build().into() }
    }
}

impl GameSource for ArenaApi {
    fn get(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        let url = format!("{}{path}", self.base_url);
        let body = match self.agent.get(&url).call() {
            Ok(reply) => read_bounded(reply.into_body().into_reader()).map_err(|it| it.to_string()),
            Err(Error::StatusCode(404)) => return Ok(None),
            Err(Error::StatusCode(status)) => {
                Err(format!("the arena answered with status {status}"))
            }
            Err(Error::Timeout(_)) => Err("no answer in time".into()),
            Err(error) => Err(error.to_string()),
        };
        body.map(Some).map_err(|cause| printable(&format!("{url}: {cause}")))
    }
}
