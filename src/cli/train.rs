//! `kingsnake train`

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::inputs::{GameArgs, read_weights, use_threads};
use super::output::{progress_bar, show};
use crate::arena::{Training, replace_file};

#[derive(clap::Args)]
pub struct Args {
    /// The weights file to write after each generation
    #[arg(short, long, value_name = "FILE", default_value = "trained.toml")]
    output: PathBuf,
    /// Start from these weights and networks, and not the defaults
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Rounds of playing and fitting
    #[arg(long, value_name = "N", default_value_t = 5)]
    generations: u32,
    /// Games in each generation
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The snakes in a game; games take these numbers in turn
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2,4", value_parser = value_parser!(u8).range(2..=4))]
    snakes: Vec<u8>,
    /// The nodes searched for each label
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(256..))]
    nodes: u32,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 2_000_000)]
    seed: u64,
    #[command(flatten)]
    game: GameArgs,
    /// Games at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

pub fn run(args: Args) -> Result<()> {
    use_threads(args.jobs)?;
    let setup = args.game.setup()?;
    let mut training = Training {
        setups: args.snakes.iter().map(|&snakes| (setup.clone(), snakes.into())).collect(),
        weights: read_weights(args.weights.as_deref())?,
        nodes: args.nodes.into(),
        games: args.games.into(),
        seed: args.seed,
        examples: Vec::new(),
    };
    for generation in 1..=args.generations {
        let bar = progress_bar(training.games, "games");
        let fits = training.generation(&|| bar.inc(1))?;
        drop(bar);
        replace_file(&args.output, &training.weights.to_toml())?;
        for (network, examples, error) in fits {
            show(format_args!(
                "generation {generation}, {network}: {examples} positions, mean squared error {error:.5}\n"
            ))?;
        }
    }
    Ok(())
}
