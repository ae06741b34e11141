//! `kingsnake puzzles`

use anyhow::{Result, ensure};
use clap::value_parser;

use super::output::show;
use super::progress::Progress;
use crate::review::puzzles::{Mine, Puzzle, UPPER_LEVELS, mine_for_levels};

#[derive(clap::Args)]
pub struct Args {
    /// Find puzzles for levels 6 to 9, in place of the basic ones
    #[arg(long)]
    levels: bool,
    /// How many of each theme [default: 18], or with --levels of each level [default: 40]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    each: Option<u16>,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1)]
    seed: u32,
    /// Give up after this many games
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
}

pub fn run(args: Args) -> Result<()> {
    let seeds = u64::from(args.seed)..u64::from(args.seed) + u64::from(args.games);
    let each = args.each.map_or(if args.levels { 40 } else { 18 }, usize::from);
    let mut mine = Mine::new(each);
    let wanted = if args.levels { each * UPPER_LEVELS.count() } else { mine.progress().1 };
    let progress = Progress::new(wanted as u64, "puzzles");
    let watch = |found: usize| progress.update(found as u64, String::new);
    let puzzles = if args.levels {
        mine_for_levels(each, seeds, &watch)
    } else {
        mine.dig(seeds, &|mine| watch(mine.progress().0));
        mine.into_puzzles()
    };
    drop(progress);
    show(Vec::from_iter(puzzles.iter().map(Puzzle::to_string)).join("\n"))?;
    ensure!(puzzles.len() == wanted, "{} are still lacking; raise --games", wanted - puzzles.len());
    Ok(())
}
