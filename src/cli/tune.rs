//! `kingsnake tune`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::value_parser;

use super::game_args::{GameArgs, Kind};
use super::output::show;
use super::presets::load_brain;
use super::progress::Progress;
use super::seats::{LimitArgs, Seat, Snake, greeted, use_threads_for};
use crate::brain::Presets;
use crate::matches::Tuning;

/// The rival that is the other version of the tuned snake.
const ITSELF: &str = "self";

#[derive(clap::Args)]
pub struct Args {
    /// The weights to tune, or tables of them, such as lookahead.duel [default: those of your own
    /// priorities, or else the game's table]
    #[arg(value_name = "KEY")]
    keys: Vec<String>,
    /// The weights file to write after each round; a run resumes from it
    #[arg(short, long, value_name = "FILE", default_value = "tuned.toml")]
    output: PathBuf,
    /// Start from these weights, and not the defaults
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// A rival to play, or `self` for the snake that is being tuned. Repeat it for several
    #[arg(long, value_name = "SNAKE", default_value = ITSELF)]
    against: Vec<String>,
    /// Rounds in all, of eight games on each ladder
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1_000_000)]
    seed: u64,
    /// The snakes that each version plays in a game
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "ladder", value_parser = value_parser!(u8).range(1..=16))]
    seats: u8,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limit: LimitArgs,
    /// Games at once [default: one for each core, or 1 with a snake at a URL]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    if let Some(snake) = args.keys.iter().find_map(|key| Snake::recognised(key, presets)) {
        bail!(
            "{:?} is a snake, and no weight. `tune` changes the weights of the built-in snake: \
             put --against before a rival for it to play, or --weights before a file to start from",
            snake.label()
        );
    }
    let others = Vec::from_iter(args.against.iter().filter(|&seat| seat != ITSELF).cloned());
    ensure!(
        args.limit.timeout.is_none() || !others.is_empty(),
        "--timeout needs a rival in --against"
    );
    let others = greeted(args.limit.load(presets, &Seat::each_of(&others)?)?.0)?;
    use_threads_for(&others, args.jobs)?;
    let mut others = others.into_iter();
    let rival = |seat: &String| if seat == ITSELF { None } else { others.next() };
    let rivals = args.against.iter().map(rival).collect();
    let kinds = args.game.kinds()?;
    let seats_each = |kind: &Kind| kind.ladder.map_or(args.seats.into(), |it| it.seats() / 2);
    let brain = load_brain(presets, None, args.weights.as_deref())?;
    let has_own_weights = brain.weights().priorities.values().any(|own| !own.is_empty());
    let keys =
        if args.keys.is_empty() && has_own_weights { vec!["priorities".into()] } else { args.keys };
    let tuning = Tuning {
        games: kinds.iter().map(|kind| (kind.setup.clone(), seats_each(kind))).collect(),
        rivals,
        timeout_ms: args.limit.timeout_ms(),
        limit: args.limit.limit(),
        hash_bytes: args.limit.hash,
        brain,
        usual: presets.brain.weights().clone(),
        keys,
        rounds: args.rounds.into(),
        seed: args.seed,
    };
    let progress = Progress::new(tuning.rounds, "rounds");
    let tuned = tuning.run(&args.output, &|round| progress.update(round, String::new))?;
    drop(progress);
    for (kind, keys) in kinds.iter().zip(tuned) {
        let ladder = kind.ladder.map(|ladder| format!(" on {ladder}")).unwrap_or_default();
        let keys = if keys.is_empty() { "nothing".into() } else { keys.join(", ") };
        show(format_args!("Tuned {keys}{ladder}\n"))?;
    }
    show(format_args!(
        "The weights are in {:?}. Confirm them with `kingsnake match`.\n",
        args.output
    ))
}
