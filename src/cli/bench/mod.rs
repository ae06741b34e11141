//! `kingsnake bench`

mod tour;

use anyhow::Result;

use super::output::{show, show_json};
use crate::bench::Speed;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    other: Option<Other>,
    /// The nodes to search in each position
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    nodes: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Other {
    /// Measure the tour's players at classic Snake
    Tour(tour::Args),
}

pub fn run(args: Args) -> Result<()> {
    if let Some(Other::Tour(args)) = args.other {
        return tour::run(args);
    }
    let speed = Speed::measure(args.nodes);
    if args.json { show_json(&speed) } else { show(speed) }
}
