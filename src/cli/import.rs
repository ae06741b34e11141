//! `kingsnake import`

use std::collections::HashSet;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use indicatif::ProgressBar;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use super::ladder::ArenaArgs;
use super::output::{progress_bar, remark, show, warn};
use crate::arena::{
    Entries, FetchError, GivenRules, ImportError, Saved, Selection, Site, TOKEN_VARIABLE, Wanted,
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

impl Args {
    fn rules(&self) -> GivenRules<'_> {
        GivenRules { ruleset: self.gametype.as_deref(), map: self.map.as_deref() }
    }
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
    let folder = args.output.as_deref().unwrap_or(Path::new("."));
    let entry = args.games.first().filter(|link| args.games.len() == 1 && Wanted::is_entry(link));
    if let Some(snake) = args.snake.as_ref().or(entry) {
        return save_snakes(&args, site, snake, folder);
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
        ([game], None) => save_one(&args, site, game, Path::new(&game.file_name())),
        ([game], Some(path)) if !is_folder(path) => save_one(&args, site, game, path),
        _ => save_all(&args, site, &wanted, folder),
    }
}

/// A list that cannot be had does not keep the others' games from being saved.
fn save_snakes(args: &Args, site: &Site, snake: &str, folder: &Path) -> Result<()> {
    ensure!(folder.is_dir() || folder.symlink_metadata().is_err(), "{folder:?} is not a folder");
    let spinner = ProgressBar::new_spinner().with_message("reading the ladders");
    spinner.enable_steady_tick(std::time::Duration::from_millis(200));
    let ArenaArgs { ladder, season, .. } = &args.arena;
    let selection =
        Selection { since: args.since, has_custom: ladder.is_empty() && season.is_none(), folder };
    let lists = Entries::find(site, snake, ladder).map(|entries| games_of(entries, &selection));
    spinner.finish_and_clear();
    let (mut wanted, mut faults) = (Vec::new(), Vec::new());
    for list in lists? {
        match list {
            Ok(games) => wanted.extend(games),
            Err(error) if is_rate_limit(&error) => return Err(error.into()),
            Err(error) => faults.push(error),
        }
    }
    let mut seen = HashSet::new();
    wanted.retain(|game| seen.insert(game.id.clone()));
    let last = faults.pop();
    faults.iter().for_each(|error| remark(format_args!("error: {error}")));
    let saved = if wanted.is_empty() && last.is_some() {
        Ok(())
    } else {
        save_all(args, site, &wanted, folder)
    };
    last.map_or(saved, |error| Err(error.into()))
}

fn save_one(args: &Args, site: &Site, wanted: &Wanted, path: &Path) -> Result<()> {
    if args.gametype.is_some() || args.map.is_some() {
        files::check_vacant(path)?;
    }
    if Saved::at(path, wanted)?.is_some() {
        return show(format_args!("The game is in {path:?} already\n"));
    }
    let spinner = ProgressBar::new_spinner();
    let imported =
        wanted.import(site, args.rules(), |turns| spinner.set_message(format!("{turns} turns")));
    spinner.finish_and_clear();
    let imported = imported?;
    files::create(path, &imported.log)?;
    imported.warnings.iter().for_each(warn);
    show(format_args!("Saved {} turns to {path:?}\n", imported.game.turns.len()))
}

fn save_all(args: &Args, site: &Site, wanted: &[Wanted], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    let (mut saved, mut present, mut not_lost, mut failed, mut unanswered) = (0, 0, 0, 0, 0);
    let mut stopped_by = None;
    let bar = progress_bar(wanted.len() as u64, "games");
    for game in bar.wrap_iter(wanted.iter()) {
        let note = |warning| bar.suspend(|| warn(format_args!("game {}: {warning}", game.id)));
        let fail = |error: &dyn Display| {
            bar.suspend(|| remark(format_args!("error: game {}: {error}", game.id)))
        };
        match Saved::in_folder(folder, game)
            .and_then(|saved| saved.map(|it| it.mark(game)).transpose())
        {
            Ok(None) if args.lost && !game.may_be_lost() => {
                not_lost += 1;
                continue;
            }
            Ok(None) => {}
            Ok(Some(warning)) => {
                warning.into_iter().for_each(note);
                present += 1;
                continue;
            }
            Err(error) => {
                fail(&error);
                failed += 1;
                continue;
            }
        }
        let imported = game.import(site, args.rules(), |_| bar.tick());
        unanswered = if imported.as_ref().is_err_and(is_unanswered) { unanswered + 1 } else { 0 };
        match imported {
            Ok(imported) if args.lost && !imported.is_lost => not_lost += 1,
            Ok(imported) => {
                files::create(&folder.join(game.file_name()), &imported.log)?;
                saved += 1;
                imported.warnings.into_iter().for_each(note);
            }
            Err(error) if unanswered == MAX_UNANSWERED || is_rate_limit(&error) => {
                stopped_by = Some(error);
                break;
            }
            Err(error) => {
                failed += 1;
                fail(&error);
            }
        }
    }
    bar.finish_and_clear();
    let not_lost = if args.lost { format!(", {not_lost} not lost") } else { String::new() };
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

fn is_unanswered(error: &ImportError) -> bool {
    matches!(error, ImportError::Fetch(FetchError::Timeout | FetchError::Unreachable { .. }))
}

fn is_rate_limit(error: &ImportError) -> bool {
    matches!(error, ImportError::Fetch(FetchError::RateLimited { .. }))
}
