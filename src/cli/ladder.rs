//! `kingsnake ladder`

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::output::{show, show_json};
use crate::client::ArenaClient;
use crate::record::standings::Standings;
use crate::url::Url;

#[derive(clap::Args)]
pub struct Args {
    /// The snake
    #[arg(value_name = "NAME-OR-ID")]
    snake: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    arena: ArenaArgs,
}

/// Where the public arena is.
#[derive(clap::Args)]
pub struct ArenaArgs {
    /// The arena's API
    #[arg(long, value_name = "URL", default_value = "https://arena.battlesnake.com/api")]
    base_url: String,
    /// How long each request may take
    #[arg(long, value_name = "MS", default_value_t = 15_000, value_parser = value_parser!(u32).range(1..))]
    timeout_ms: u32,
}

impl ArenaArgs {
    pub fn client(&self, token: Option<&str>) -> Result<ArenaClient> {
        let base_url = Url::parse(&self.base_url).context("--base-url")?;
        Ok(ArenaClient::new(base_url, Duration::from_millis(self.timeout_ms.into()), token))
    }
}

pub fn run(args: Args) -> Result<()> {
    let standings = Standings::of(&args.arena.client(None)?, &args.snake)?;
    if args.json { show_json(&standings) } else { show(standings) }
}
