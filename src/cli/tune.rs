//! `kingsnake tune`

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::inputs::{GameArgs, LimitArgs, read_weights, use_threads};
use super::output::{progress_bar, show};
use crate::arena::Tuning;

#[derive(clap::Args)]
pub struct Args {
    /// The weights to tune, or tables of them, such as lookahead.duel
    #[arg(value_name = "KEY", default_value = "lookahead.duel")]
    keys: Vec<String>,
    /// The weights file to write after each round; a run resumes from it
    #[arg(short, long, value_name = "FILE", default_value = "tuned.toml")]
    output: PathBuf,
    /// Start from these weights, and not the defaults
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Rounds in all, of eight games each
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1_000_000)]
    seed: u64,
    /// The seats that each side has in a game
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=16))]
    seats: u8,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limit: LimitArgs,
    /// Games at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

pub fn run(args: Args) -> Result<()> {
    use_threads(args.jobs)?;
    let tuning = Tuning {
        setup: args.game.setup()?,
        seats_each: args.seats.into(),
        limit: args.limit.limit(),
        start: read_weights(args.weights.as_deref())?,
        keys: args.keys,
        rounds: args.rounds.into(),
        seed: args.seed,
    };
    let bar = progress_bar(tuning.rounds, "rounds");
    tuning.run(&args.output, &|round| bar.set_position(round))?;
    drop(bar);
    show(format_args!(
        "The weights are in {:?}. Confirm them with `kingsnake match`.\n",
        args.output
    ))
}
