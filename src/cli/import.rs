//! `kingsnake import`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use indicatif::ProgressBar;

use super::output::show;
use crate::arena::replace_file;
use crate::client::ArenaApi;
use crate::record::import::{game_id, import};

#[derive(clap::Args)]
pub struct Args {
    /// A game's id, or any link that holds it
    #[arg(value_name = "URL-OR-ID")]
    game: String,
    /// Where to save it [default: ID.jsonl]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The arena's API
    #[arg(long, value_name = "URL", default_value = "https://arena.battlesnake.com/api")]
    base_url: String,
    /// How long each request may take
    #[arg(long, value_name = "MS", default_value_t = 15_000, value_parser = value_parser!(u32).range(1..))]
    timeout_ms: u32,
}

pub fn run(args: Args) -> Result<()> {
    let id = game_id(&args.game)?;
    let arena = ArenaApi::new(&args.base_url, Duration::from_millis(args.timeout_ms.into()));
    let spinner = ProgressBar::new_spinner();
    let game = import(&arena, id, |turns| spinner.set_message(format!("{turns} turns")));
    spinner.finish_and_clear();
    let (game, path) = (game?, args.output.unwrap_or_else(|| format!("{id}.jsonl").into()));
    replace_file(&path, &game.log)?;
    game.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    show(format_args!("Saved {} turns to {path:?}\n", game.turns))
}
