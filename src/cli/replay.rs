//! `kingsnake replay`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use jiff::Timestamp;

use super::adviser::AdviserArgs;
use super::browser::BrowserArgs;
use super::import::since;
use super::inputs::{ladder_named, one_game, read_games};
use super::output::{progress_bar, remark, show, warn, warn_of_skipped};
use crate::brain::DEFAULT_NODES;
use crate::brain::Presets;
use crate::files::Cache;
use crate::matches::brain_checksum;
use crate::record::Game;
use crate::record::collection::Collection;
use crate::record::selection::Selection;
use crate::review::{RemoteSnake, Reviewer, TurnReview, Watcher};
use crate::rules::Ladder;

/// The flags that ask about one game.
const ONE_GAME: [&str; 3] = ["turn", "all", "browser"];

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
    /// Search every turn with all of --nodes, and list those on which the snake would play differently
    #[arg(long, conflicts_with = "turn")]
    all: bool,
    /// The nodes to search on the turns that matter; the others get a quick scan [default: 100000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Sum up only the games since a date in UTC, or of the last 24h or 7d
    #[arg(long, value_name = "WHEN", value_parser = since, conflicts_with_all = ONE_GAME)]
    since: Option<Timestamp>,
    /// Sum up only the games of duels, standard, royale or constrictor. Repeat it for several
    #[arg(long, value_parser = ladder_named, conflicts_with_all = ONE_GAME)]
    ladder: Vec<Ladder>,
    /// Sum up only the games against the snake of this name. Repeat it for several
    #[arg(long, value_name = "NAME", conflicts_with_all = ONE_GAME)]
    rival: Vec<String>,
    /// Write a test into this folder for each loss with a mistake that the snake can mend
    #[arg(long, value_name = "DIR", conflicts_with_all = ONE_GAME)]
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
        is_named: args.adviser.asked.is_given(),
        nodes: args.nodes.unwrap_or(DEFAULT_NODES),
        every_turn: args.all,
        with_reasons: false,
        watcher: &(),
        cache: &Cache::of_user(),
    };
    let (path, id, you) = (&args.path, args.adviser.game.as_deref(), args.adviser.you.as_deref());
    let collection = &read_games(path)?;
    if let Some(folder) = &args.save_tests {
        ensure!(
            folder.is_dir() || folder.symlink_metadata().is_err(),
            "{folder:?} is not a folder"
        );
    }
    let selection =
        Selection { you, id, since: args.since, ladders: &args.ladder, rivals: &args.rival };
    if args.save_tests.is_some() || selection.is_narrowed() {
        return sum_up(&args, collection, &selection, reviewer);
    }
    let needs_one = args.turn.is_some() || args.all || args.browser.is_wanted();
    let is_one = || collection.map(|source| source.read(|_| ())).0.len() == 1;
    if id.is_some() || ((needs_one || !path.is_dir()) && is_one()) {
        return review(&args, &one_game(collection, path, id, you)?, reviewer);
    }
    ensure!(!needs_one, "--turn, --all and --browser need one game: name its file, or give --game");
    sum_up(&args, collection, &selection, reviewer)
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
    let with_reasons = args.json || args.turn.is_some() || game.turns.len() == 1;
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
    let reviewer = Reviewer { with_reasons, watcher: &bar, ..reviewer };
    let mut review = reviewer.review(game, you, args.turn, write_turn)?;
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

fn sum_up(
    args: &Args,
    collection: &Collection,
    selection: &Selection,
    reviewer: Reviewer,
) -> Result<()> {
    let bar = progress_bar(0, "games");
    let tally = Reviewer { watcher: &bar, ..reviewer }.tally(collection, selection);
    bar.finish_and_clear();
    warn_of_skipped(&tally.skipped);
    for game in &tally.games {
        game.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", game.file)));
    }
    let filters = [
        ("--you", selection.you.is_some()),
        ("--since", selection.since.is_some()),
        ("--ladder", !selection.ladders.is_empty()),
        ("--rival", !selection.rivals.is_empty()),
    ];
    let among = match Vec::from_iter(filters.iter().filter(|it| it.1).map(|it| it.0)).join(" and ")
    {
        flags if flags.is_empty() => "in a .jsonl, .json or .log file".into(),
        flags => format!("fits {flags}"),
    };
    ensure!(!tally.games.is_empty(), "{:?}: no game to review {among}", args.path);
    let saved = args.save_tests.as_ref().map(|folder| tally.save_tests(folder)).transpose()?;
    // Thousands of games make many megabytes of JSON, which are not gathered first.
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match args.json {
        true => serde_json::to_writer_pretty(&mut out, &tally)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(out)),
        false => write!(out, "{tally}"),
    };
    let shown = written.and_then(|()| out.flush()).context("standard output");
    if let Some((folder, saved)) = args.save_tests.as_ref().zip(saved) {
        let (written, present) = (saved.written.len(), saved.present.len());
        remark(format_args!("Saved {written} tests to {folder:?}; {present} were there already."));
    }
    shown
}
