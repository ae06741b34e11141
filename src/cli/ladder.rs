//! `kingsnake ladder`

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::output::{show, show_json};
use crate::arena::{Entries, Scope, Site, Standings};
use crate::url::Url;

#[derive(clap::Args)]
pub struct Args {
    /// The snake, or the link of one of its entries
    #[arg(value_name = "NAME-OR-ID")]
    snake: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    arena: ArenaArgs,
}

/// Where the public arena is, and which of its ladders are meant.
#[derive(clap::Args)]
pub struct ArenaArgs {
    /// Only this ladder: a name, or the link of a private one. Repeat it for several
    #[arg(long, value_name = "NAME-OR-LINK")]
    pub ladder: Vec<String>,
    /// Only this season, by the name on the ladder's page, such as Preseason [default: the latest]
    #[arg(long, value_name = "NAME")]
    pub season: Option<String>,
    /// The arena's API; its pages are beside that
    #[arg(long, value_name = "URL", default_value = "https://arena.battlesnake.com/api")]
    base_url: String,
    /// How long each request may take
    #[arg(long, value_name = "MS", default_value_t = 15_000, value_parser = value_parser!(u32).range(1..))]
    timeout_ms: u32,
}

impl ArenaArgs {
    pub fn site(&self, token: Option<&str>) -> Result<Site> {
        let base_url = Url::parse(&self.base_url).context("--base-url")?;
        let timeout = Duration::from_millis(self.timeout_ms.into());
        Ok(Site::new(base_url, timeout, token))
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope { ladders: &self.ladder, season: self.season.as_deref(), reads_on: false }
    }
}

pub fn run(args: Args) -> Result<()> {
    let site = args.arena.site(None)?;
    let standings = Standings::of(&Entries::find(&site, &args.snake, args.arena.scope())?)?;
    if args.json { show_json(&standings) } else { show(standings) }
}
