//! `kingsnake fit`, and what `train` shares with it.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::inputs::use_threads;
use super::output::Commentary;
use super::presets::load_brain;
use crate::brain::{Presets, Weights};
use crate::eval::{BLOCK, MAX_BLOCKS, Networks};
use crate::files;
use crate::training::{Fit, Fitted, LEAST_LAMBDA, read_games};

#[derive(clap::Args)]
pub struct Args {
    /// Folders that `train --data` has filled, or `.games` files of theirs
    #[arg(value_name = "GAMES", required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write
    #[arg(short, long, value_name = "FILE", default_value = "fitted.toml")]
    output: PathBuf,
    #[command(flatten)]
    fit: FitArgs,
}

#[derive(clap::Args)]
pub struct FitArgs {
    /// Start from these weights and networks, and not the defaults
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Use no shipped network. One that --weights lacks starts from its `duel` or `standard`, or at random
    #[arg(long)]
    from_nothing: bool,
    /// Train only these networks, such as `standard`
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = Networks::names())]
    only: Vec<String>,
    /// The units of the first layer: 128, 256, 384 or 512 [default: as many as each network has]
    #[arg(long, value_name = "N", value_parser = width)]
    units: Option<usize>,
    /// The times that training goes through its positions
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    passes: u32,
    /// The size of the first steps of gradient descent [default: as for each shipped network]
    #[arg(long, value_name = "X", value_parser = learning_rate)]
    learning_rate: Option<f32>,
    /// How much of a turn's training target comes from later turns. With 1, only the game's result counts [default: as for each shipped network, 0.95 to 0.99]
    #[arg(long, value_name = "X", value_parser = lambda)]
    lambda: Option<f32>,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 2_000_000)]
    seed: u64,
    /// Threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

fn width(text: &str) -> Result<usize, &'static str> {
    let is_known = |width: &usize| (1..=MAX_BLOCKS).any(|blocks| *width == blocks * BLOCK);
    text.parse().ok().filter(is_known).ok_or("expected 128, 256, 384 or 512")
}

fn learning_rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|&it| it > 0.0 && it <= 0.1).ok_or("expected more than 0, up to 0.1")
}

fn lambda(text: &str) -> Result<f32, String> {
    let lambda = text.parse().ok().filter(|it| (LEAST_LAMBDA..=1.0).contains(it));
    lambda.ok_or_else(|| format!("expected {LEAST_LAMBDA} to 1"))
}

impl FitArgs {
    /// Also sets the number of threads.
    pub fn prepare(&self, presets: &Presets) -> Result<(Fit, Weights)> {
        use_threads(self.jobs)?;
        let Self { units: width, passes, learning_rate, lambda, seed, from_nothing, .. } = *self;
        let weights = load_brain(presets, None, self.weights.as_deref())?.weights().clone();
        let only = self.only.clone();
        Ok((Fit { only, width, passes, learning_rate, lambda, seed, from_nothing }, weights))
    }
}

pub fn in_words(Fitted { network, positions, loss }: &Fitted) -> String {
    let (value, policy) = (loss.value, loss.policy);
    format!(
        "{network}: {positions} positions, mean squared error {value:.5} in chances, error {policy:.4} in guessing moves"
    )
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    files::check_vacant(&args.output).and_then(|()| files::check_writable(&args.output))?;
    let (fit, mut weights) = args.fit.prepare(presets)?;
    let fits = fit.run(read_games(&args.games)?.iter(), &mut weights, &mut Default::default())?;
    ensure!(!fits.is_empty(), "those games have no position to learn from");
    let changes = weights.changes_from(presets.brain.weights());
    files::create(&args.output, format!("# Written by `kingsnake fit`.\n{changes}"))?;
    let mut commentary = Commentary::default();
    fits.iter().for_each(|fitted| commentary.show(format_args!("{}\n", in_words(fitted))));
    commentary.finish()
}
