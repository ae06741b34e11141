//! `kingsnake import`

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use indicatif::{ProgressBar, ProgressFinish};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use super::ladder::ArenaArgs;
use super::output::{progress_bar, remark, show, warn};
use crate::arena::{
    Entries, GivenRules, ImportError, Importer, Saving, Scope, TOKEN_VARIABLE, USUAL_GAMES, Wanted,
    games_of,
};
use crate::board::Mode;
use crate::files;
use crate::record::printable;
use crate::url::Url;

/// After this many games in a row with no answer, the fault is not with those games.
const MAX_UNANSWERED: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Games' ids, or any links that hold them; or the link of an entry's page, for its games
    #[arg(value_name = "URL-OR-ID", required_unless_present = "snake")]
    games: Vec<String>,
    /// Save this snake's ladder games. A token in KINGSNAKE_ARENA_TOKEN adds its custom games
    #[arg(long, value_name = "NAME-OR-ID", conflicts_with = "games")]
    snake: Option<String>,
    /// Save only the games that the snake lost
    #[arg(long)]
    lost: bool,
    /// Save those since a date in UTC, or of the last 24h or 7d [default: the last 100 of each ladder]
    #[arg(long, value_name = "WHEN", value_parser = since)]
    since: Option<Timestamp>,
    /// The file for one game, or the folder for several [default: ID.jsonl in this folder]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The ruleset, where the arena names none
    #[arg(short, long, value_parser = PossibleValuesParser::new(Mode::RULESETS))]
    gametype: Option<String>,
    /// The map, where the arena names no rules
    #[arg(short, long, value_parser = PossibleValuesParser::new(Mode::MAPS))]
    map: Option<String>,
    #[command(flatten)]
    arena: ArenaArgs,
}

pub(super) fn since(text: &str) -> Result<Timestamp, &'static str> {
    let in_utc = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let ago = || {
        let span = text.parse::<Span>().ok().filter(|span| span.is_positive())?;
        let now = TimeZone::UTC.to_datetime(Timestamp::now());
        TimeZone::UTC.to_timestamp(now.checked_sub(span).ok()?).ok()
    };
    text.parse()
        .ok()
        .or_else(in_utc)
        .or_else(ago)
        .ok_or("expected a date such as 2026-12-01, or a time such as 24h or 7d")
}

pub fn run(args: Args) -> Result<()> {
    let token = std::env::var_os(TOKEN_VARIABLE).map(|token| token.to_string_lossy().into_owned());
    let site = &args.arena.site(token.as_deref())?;
    let rules = GivenRules { ruleset: args.gametype.as_deref(), map: args.map.as_deref() };
    let importer = &Importer { site, rules, only_lost: args.lost };
    let folder = args.output.as_deref().unwrap_or(Path::new("."));
    let entry = args.games.first().filter(|link| args.games.len() == 1 && Wanted::is_entry(link));
    if let Some(snake) = args.snake.as_ref().or(entry) {
        return save_snakes(&args, importer, snake, folder);
    }
    let ArenaArgs { ladder, season, .. } = &args.arena;
    if args.lost || args.since.is_some() || !ladder.is_empty() || season.is_some() {
        let message =
            "--lost, --since, --ladder and --season need --snake, or the link of an entry\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let linked = |link: &String| {
        Wanted::linked(link).ok_or_else(|| ImportError::NoId(printable(&Url::masked(link))))
    };
    let wanted = args.games.iter().map(linked).collect::<Result<Vec<_>, _>>()?;
    let is_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(is_separator);
    match (&wanted[..], args.output.as_deref()) {
        ([game], None) => save_one(importer, game, Path::new(&game.file_name())),
        ([game], Some(path)) if !is_folder(path) => save_one(importer, game, path),
        _ => save_all(importer, &wanted, folder),
    }
}

/// A list that cannot be had does not keep the others' games from being saved.
fn save_snakes(args: &Args, importer: &Importer, snake: &str, folder: &Path) -> Result<()> {
    ensure!(folder.is_dir() || folder.symlink_metadata().is_err(), "{folder:?} is not a folder");
    let spinner = ProgressBar::new_spinner().with_message("reading the ladders");
    let spinner = spinner.with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(200));
    let scope = Scope { reads_on: args.since.is_some(), ..args.arena.scope() };
    let mut entries = Entries::find(importer.site, snake, scope)?;
    let (mut wanted, mut faults) = (Vec::new(), Vec::new());
    for list in games_of(&mut entries, args.since) {
        match list {
            Ok(games) => wanted.extend(games),
            Err(error) if error.is_rate_limit() => return Err(error.into()),
            Err(error) => faults.push(error),
        }
    }
    let mut seen = HashSet::new();
    wanted.retain(|game| seen.insert(game.id.clone()));
    let is_all_older = wanted.is_empty() && faults.is_empty();
    let older = args.since.filter(|_| is_all_older).map(|since| older_games(&mut entries, since));
    drop(spinner);
    let last = faults.pop();
    faults.iter().for_each(|error| remark(format_args!("error: {error}")));
    let saved = if wanted.is_empty() && last.is_some() {
        Ok(())
    } else {
        save_all(importer, &wanted, folder)
    };
    older.into_iter().try_for_each(|line| show(line?))?;
    last.map_or(saved, |error| Err(error.into()))
}

/// A line for a snake that has played nothing `since`.
fn older_games(entries: &mut Entries, since: Timestamp) -> Result<String> {
    let lists = games_of(entries, None).into_iter().collect::<Result<Vec<_>, _>>()?;
    let count = HashSet::<_>::from_iter(lists.iter().flatten().map(|game| &game.id)).len();
    let bound = if lists.iter().any(|list| list.len() == USUAL_GAMES) { "at least " } else { "" };
    let older = match count {
        0 => "no older one".into(),
        1 => "1 older game".into(),
        _ => format!("{bound}{count} older games"),
    };
    Ok(format!("It has no game since {} UTC, and {older}.\n", since.strftime("%F %R")))
}

fn save_one(importer: &Importer, wanted: &Wanted, path: &Path) -> Result<()> {
    let spinner = ProgressBar::new_spinner();
    let saving =
        importer.save(wanted, path, &|turns| spinner.set_message(format!("{turns} turns")));
    spinner.finish_and_clear();
    let (saving, warnings) = saving?;
    warnings.iter().for_each(warn);
    match saving {
        Saving::Saved { turns } => show(format_args!("Saved {turns} turns to {path:?}\n")),
        // Other rules would make another file.
        _ if importer.rules.is_given() => Ok(files::check_vacant(path)?),
        _ => show(format_args!("The game is in {path:?} already\n")),
    }
}

fn save_all(importer: &Importer, wanted: &[Wanted], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    let (mut saved, mut present, mut not_lost, mut failed, mut unanswered) = (0, 0, 0, 0, 0);
    let mut stopped_by = None;
    let bar = progress_bar(wanted.len() as u64, "games");
    for game in bar.wrap_iter(wanted.iter()) {
        match importer.save(game, &game.path_in(folder), &|_| bar.tick()) {
            Ok((saving, warnings)) => {
                for warning in warnings {
                    bar.suspend(|| warn(format_args!("game {}: {warning}", game.id)));
                }
                match saving {
                    Saving::Saved { .. } => (saved, unanswered) = (saved + 1, 0),
                    Saving::AlreadyThere => present += 1,
                    Saving::NotLost => not_lost += 1,
                }
            }
            Err(error) => {
                unanswered = if error.is_unanswered() { unanswered + 1 } else { 0 };
                let is_unwritten = matches!(error, ImportError::Unwritten(_));
                if unanswered == MAX_UNANSWERED || error.is_rate_limit() || is_unwritten {
                    stopped_by = Some(error);
                    break;
                }
                failed += 1;
                bar.suspend(|| remark(format_args!("error: game {}: {error}", game.id)));
            }
        }
    }
    bar.finish_and_clear();
    let not_lost =
        if importer.only_lost { format!(", {not_lost} not lost") } else { String::new() };
    let all = wanted.len();
    show(format_args!(
        "Saved {saved} of {all} games to {folder:?}: {present} already there{not_lost}\n"
    ))?;
    match stopped_by {
        Some(error) => Err(error.into()),
        None if failed > 0 => bail!("{failed} of {all} games were not saved; run this again"),
        None => Ok(()),
    }
}
