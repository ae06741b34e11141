//! `kingsnake match`

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::inputs::{GameArgs, LimitArgs, entrant, use_threads};
use super::output::{progress_bar, show, show_json};
use crate::arena::{Ledger, Match, Pairing, Sprt};
use crate::brain::STRONGEST;

#[derive(clap::Args)]
pub struct Args {
    /// The side that is measured: PRESET, PRESET:weights.toml or a snake's URL
    #[arg(default_value = STRONGEST)]
    first: String,
    /// Its opponent
    #[arg(default_value = "classic")]
    second: String,
    /// How many games, rounded up to pairs: each seed is played twice, with the seats swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1)]
    seed: u32,
    /// The seats that each side has in a game
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=16))]
    seats: u8,
    #[command(flatten)]
    game: GameArgs,
    /// Milliseconds for a reply
    #[arg(short, long, value_name = "MS", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    #[command(flatten)]
    limit: LimitArgs,
    /// Stop once the first side is shown to be HIGH Elo stronger, or no more than LOW
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,
    /// Keep results and lost games in this folder, and add to those that are there
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Games at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    use_threads(args.jobs)?;
    let side = |seat: &str| entrant(seat, seat, args.limit.limit());
    let pairing = Pairing {
        setup: args.game.setup()?,
        sides: [side(&args.first)?, side(&args.second)?],
        seats_each: args.seats.into(),
        timeout_ms: args.timeout.into(),
    };
    let ledger =
        args.output.map(|folder| Ledger::open(&folder, pairing.conditions())).transpose()?;
    let (first, pairs) = (u64::from(args.seed), u64::from(args.games.div_ceil(2)));
    let bar = progress_bar(2 * pairs, "games");
    let summary = Match { pairing, seeds: first..first + pairs, sprt: args.sprt }
        .run(ledger, &|| bar.inc(1))?;
    drop(bar);
    if args.json { show_json(&summary) } else { show(summary) }
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let bounds =
        text.split_once(',').and_then(|(low, high)| Some((low.parse().ok()?, high.parse().ok()?)));
    let test = bounds.map(|(low, high)| Sprt { low, high });
    test.filter(|test| test.low < test.high)
        .ok_or("expected two Elo values, the lower first, such as 0,20")
}
