//! `kingsnake replay`

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::browser::BrowserArgs;
use super::inputs::{SeatArgs, read_game};
use super::output::{progress_bar, show, show_json};
use crate::record::review::{DEFAULT_NODES, Reviewer, Tally, Watcher};

#[derive(clap::Args)]
pub struct Args {
    /// A recording, log, /move request or text board; a folder of logs; - for standard input
    game: PathBuf,
    #[command(flatten)]
    seat: SeatArgs,
    /// Show this turn alone, with its board and scores
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The budget for each turn
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    nodes: u64,
    /// Print JSON, as /dev/replay does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    browser: BrowserArgs,
}

impl Watcher for ProgressBar {
    fn progress(&self, done: usize, all: usize) {
        self.set_length(all as u64);
        self.set_position(done as u64);
    }
}

pub fn run(args: Args) -> Result<()> {
    let brain = &args.seat.brain()?;
    if args.game.is_dir() {
        return sum_up(&args);
    }
    let (game, you) = (read_game(&args.game)?, args.seat.you.as_deref());
    let index = game.index(game.player(you)?, args.turn)?;
    let opening = args.turn.map_or("&autoplay=true".into(), |_| format!("&turn={index}"));
    let viewer = args.browser.start(&game.frame(0), &opening)?;
    if let Some(viewer) = &viewer {
        game.viewer_messages().for_each(|message| viewer.send(message));
    }
    let bar = progress_bar(0, "turns");
    let in_full = args.json || args.turn.is_some() || game.turns.len() == 1;
    let reviewer =
        Reviewer { snake: &args.seat.snake, brain, nodes: args.nodes, in_full, watcher: &bar };
    let review = reviewer.review(&game, you, args.turn)?;
    drop(bar);
    print(&review, args.json)?;
    Ok(viewer.map_or(Ok(()), |viewer| viewer.finish())?)
}

fn sum_up(args: &Args) -> Result<()> {
    let folder = &args.game;
    ensure!(
        args.turn.is_none() && !args.browser.is_wanted(),
        "--turn and --browser need one game, not a folder"
    );
    let tally = Tally::of(folder, args.seat.you.as_deref(), args.nodes, &progress_bar(0, "games"));
    let tally = tally.with_context(|| format!("{folder:?}"))?;
    for (file, reason) in &tally.skipped {
        eprintln!("warning: skipped {file}: {reason}");
    }
    ensure!(!tally.games.is_empty(), "{folder:?}: no game to review in a .jsonl or .jsonl.gz file");
    print(&tally, args.json)
}

fn print(report: &(impl Display + serde::Serialize), json: bool) -> Result<()> {
    if json { show_json(report) } else { show(report) }
}
