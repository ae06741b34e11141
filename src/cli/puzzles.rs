//! `kingsnake puzzles`

use anyhow::{Result, ensure};
use clap::value_parser;

use super::output::{remark, show};
use super::progress::Progress;
use crate::review::puzzles::Mine;

#[derive(clap::Args)]
pub struct Args {
    /// How many of each theme
    #[arg(long, value_name = "N", default_value_t = 18, value_parser = value_parser!(u16).range(1..))]
    each: u16,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1)]
    seed: u32,
    /// Give up after this many games
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
}

pub fn run(args: Args) -> Result<()> {
    let (mut mine, first) = (Mine::new(args.each.into()), u64::from(args.seed));
    let progress = Progress::new(mine.progress().1 as u64, "puzzles");
    mine.dig(first..first + u64::from(args.games), &|mine| {
        progress.update(mine.progress().0 as u64, String::new)
    });
    drop(progress);
    let (found, wanted) = mine.progress();
    remark(format_args!(
        "Found {found}, and left out {} where Kingsnake plays another move.",
        mine.missed
    ));
    show(Vec::from_iter(mine.into_puzzles().iter().map(ToString::to_string)).join("\n"))?;
    ensure!(found == wanted, "{} are still lacking; raise --games", wanted - found);
    Ok(())
}
