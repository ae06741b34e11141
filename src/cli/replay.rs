//! `kingsnake replay`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::adviser::AdviserArgs;
use super::browser::BrowserArgs;
use super::inputs::{one_game, read_games};
use super::output::{progress_bar, remark, show, show_json, warn};
use crate::brain::DEFAULT_NODES;
use crate::brain::Presets;
use crate::matches::brain_checksum;
use crate::record::Game;
use crate::record::collection::Collection;
use crate::review::{RemoteSnake, Reviewer, TurnReview, Watcher};

#[derive(clap::Args)]
pub struct Args {
    /// A recording, log, saved game, request or text board; a folder or a log of several games; - for standard input
    #[arg(value_name = "GAME")]
    path: PathBuf,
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
    /// Write a test into this folder for each loss that had a clearly better move
    #[arg(long, value_name = "DIR", conflicts_with_all = ["turn", "all", "browser"])]
    save_tests: Option<PathBuf>,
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
    let (brain, remote) = &args.adviser.asked.snake(presets)?;
    let reviewer = Reviewer {
        snake: &args.adviser.asked.name(presets),
        brain,
        checksum: Some(&brain_checksum(brain)),
        remote: remote.as_ref().map(|remote| remote as &dyn RemoteSnake),
        nodes: args.nodes,
        in_full: false,
        watcher: &(),
    };
    let (path, id) = (&args.path, args.adviser.game.as_deref());
    let mut collection = read_games(path)?;
    if let Some(folder) = &args.save_tests {
        ensure!(
            folder.is_dir() || folder.symlink_metadata().is_err(),
            "{folder:?} is not a folder"
        );
        collection.games.retain(|found| id.is_none_or(|id| found.game.info.id == id));
        return sum_up(&args, collection, reviewer);
    }
    let needs_one = args.turn.is_some() || args.all || args.browser.is_wanted();
    let is_one = collection.games.len() == 1 && (needs_one || !path.is_dir());
    if is_one || id.is_some() {
        return review(&args, &one_game(collection, path, id)?, reviewer);
    }
    ensure!(!needs_one, "--turn, --all and --browser need one game: name its file, or give --game");
    sum_up(&args, collection, reviewer)
}

fn review(args: &Args, game: &Game, reviewer: Reviewer) -> Result<()> {
    let you = args.adviser.you.as_deref();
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
    let mut review = reviewer.review_each(game, you, args.turn, write_turn)?;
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

fn sum_up(args: &Args, collection: Collection, reviewer: Reviewer) -> Result<()> {
    let bar = progress_bar(0, "games");
    let tally =
        Reviewer { watcher: &bar, ..reviewer }.tally(collection, args.adviser.you.as_deref());
    bar.finish_and_clear();
    for (file, reason) in &tally.skipped {
        warn(format_args!("skipped {file}: {reason}"));
    }
    for game in &tally.games {
        game.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", game.file)));
    }
    ensure!(
        !tally.games.is_empty(),
        "{:?}: no game to review in a .jsonl, .json or .log file",
        args.path
    );
    let saved = args.save_tests.as_ref().map(|folder| tally.save_tests(folder)).transpose()?;
    let shown = if args.json { show_json(&tally) } else { show(tally) };
    if let Some((folder, saved)) = args.save_tests.as_ref().zip(saved) {
        let (written, present) = (saved.written.len(), saved.present.len());
        remark(format_args!("Saved {written} tests to {folder:?}; {present} were there already."));
    }
    shown
}
