//! `kingsnake replay`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::adviser::AdviserArgs;
use super::browser::BrowserArgs;
use super::inputs::read_game;
use super::output::{progress_bar, show, show_json, warn};
use super::presets::Presets;
use crate::record::printable;
use crate::record::review::{DEFAULT_NODES, RemoteSnake, Reviewer, TurnReview, Watcher};

#[derive(clap::Args)]
pub struct Args {
    /// A recording, log, saved game, request or text board; a folder of games; - for standard input
    game: PathBuf,
    #[command(flatten)]
    adviser: AdviserArgs,
    /// Show this turn alone, with its board and scores
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// List every turn on which the snake would now play differently
    #[arg(long, conflicts_with_all = ["turn", "json"])]
    all: bool,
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

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let (brain, remote) = &args.adviser.snake(presets)?;
    let reviewer = Reviewer {
        snake: &printable(args.adviser.snake.as_deref().unwrap_or(presets.first)),
        brain,
        remote: remote.as_ref().map(|remote| remote as &dyn RemoteSnake),
        nodes: args.nodes,
        in_full: false,
        watcher: &(),
    };
    if args.game.is_dir() { sum_up(&args, reviewer) } else { review(&args, reviewer) }
}

fn review(args: &Args, reviewer: Reviewer) -> Result<()> {
    let (game, you) = (read_game(&args.game)?, args.adviser.you.as_deref());
    let index = game.index(game.player(you)?, args.turn)?;
    let opening = args.turn.map_or("&autoplay=true".into(), |_| format!("&turn={index}"));
    let viewer = args.browser.start(&game.frame(0), &opening)?;
    if let Some(viewer) = &viewer {
        game.viewer_messages().for_each(|message| viewer.send(message));
    }
    let bar = progress_bar(0, "turns");
    let in_full = args.json || args.turn.is_some() || game.turns.len() == 1;
    // A turn's reasons take tens of kilobytes, so JSON writes them at once and lets them go.
    let mut lead = "{\n  \"turns\": [";
    let write_turn = |turn: &mut TurnReview| {
        if args.json {
            let (lead, json) = (std::mem::replace(&mut lead, ","), serde_json::to_string(turn)?);
            turn.reasons = None;
            bar.suspend(|| show(format_args!("{lead}\n    {json}")))?;
        }
        anyhow::Ok(())
    };
    let reviewer = Reviewer { in_full, watcher: &bar, ..reviewer };
    let mut review = reviewer.review_each(&game, you, args.turn, write_turn)?;
    bar.finish_and_clear();
    let (asked, answered) =
        (review.turns.len(), review.turns.iter().filter_map(|turn| turn.direction).count());
    if args.json {
        review.turns.clear();
        let rest = serde_json::to_string_pretty(&review)?;
        show(format_args!("\n  ],{}\n", rest.trim_start_matches('{')))?;
    } else {
        show(review.in_words(args.all))?;
    }
    let (snake, missed) = (reviewer.snake, asked - answered);
    let silence = format!("{snake} gave no move on {missed} of {asked} turns");
    ensure!(answered > 0, silence);
    if missed > 0 {
        warn(silence);
    }
    Ok(viewer.map_or(Ok(()), |viewer| viewer.finish())?)
}

fn sum_up(args: &Args, reviewer: Reviewer) -> Result<()> {
    let folder = &args.game;
    ensure!(
        args.turn.is_none() && !args.all && !args.browser.is_wanted(),
        "--turn, --all and --browser need one game, not a folder"
    );
    let tally = Reviewer { watcher: &progress_bar(0, "games"), ..reviewer }
        .tally(folder, args.adviser.you.as_deref())
        .with_context(|| format!("{folder:?}"))?;
    for (file, reason) in &tally.skipped {
        warn(format_args!("skipped {file}: {reason}"));
    }
    for game in &tally.games {
        game.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", game.file)));
    }
    ensure!(!tally.games.is_empty(), "{folder:?}: no game to review in a .jsonl or .json file");
    if args.json { show_json(&tally) } else { show(tally) }
}
