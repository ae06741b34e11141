//! `kingsnake train`

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use clap::value_parser;

use super::game_args::GameArgs;
use super::inputs::use_threads;
use super::output::Commentary;
use super::presets::Presets;
use super::progress::Progress;
use crate::arena::{Training, WeightsOutput};

const OPENING: &str = "# Written by `kingsnake train`.";

#[derive(clap::Args)]
pub struct Args {
    /// The weights file to write after each generation
    #[arg(short, long, value_name = "FILE", default_value = "trained.toml")]
    output: PathBuf,
    /// Start from these weights and networks, and not the defaults
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Rounds of playing and fitting
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    generations: u32,
    /// Games in each generation, on each ladder
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The snakes in a game; games take these numbers in turn
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2,4", conflicts_with = "ladder", value_parser = value_parser!(u8).range(2..=4))]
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

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    use_threads(args.jobs)?;
    let output = WeightsOutput::claim(&args.output, "train", OPENING)?;
    let kinds = args.game.kinds()?;
    let setups = kinds.iter().flat_map(|kind| {
        let asked = args.snakes.iter().map(|&snakes| snakes.into()).collect();
        let counts: Vec<usize> = kind.ladder.map_or(asked, |ladder| vec![ladder.seats()]);
        counts.into_iter().map(|snakes| (kind.setup.clone(), snakes))
    });
    let mut training = Training {
        setups: setups.collect(),
        weights: presets.brain(None, args.weights.as_deref())?.weights().clone(),
        nodes: args.nodes.into(),
        games: u64::from(args.games) * kinds.len() as u64,
        seed: args.seed,
        examples: Vec::new(),
    };
    let mut commentary = Commentary::default();
    for generation in 1..=args.generations {
        let (progress, done) = (Progress::new(training.games, "games"), AtomicU64::new(0));
        let status = || format!("generation {generation} of {}", args.generations);
        let fits = training
            .generation(&|| progress.update(done.fetch_add(1, Ordering::Relaxed) + 1, status))?;
        drop(progress);
        output.write(&format!("{OPENING}\n"), &training.weights.to_toml())?;
        for (network, examples, error) in fits {
            commentary.show(format_args!(
                "generation {generation}, {network}: {examples} positions, mean squared error {error:.5}\n"
            ));
        }
    }
    commentary.finish()
}
