//! `kingsnake bench`

use anyhow::Result;

use super::output::{show, show_json};
use crate::arena::Speed;

#[derive(clap::Args)]
pub struct Args {
    /// The nodes to search in each position
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    nodes: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let speed = Speed::measure(args.nodes)?;
    if args.json { show_json(&speed) } else { show(speed) }
}
