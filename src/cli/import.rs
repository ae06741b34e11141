//! `kingsnake import`

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;
use indicatif::ProgressBar;

use super::ladder::ArenaArgs;
use super::output::{progress_bar, remark, show, warn};
use crate::board::Mode;
use crate::client::ArenaClient;
use crate::files;
use crate::record::Game;
use crate::record::arena_api::{FetchError, TOKEN_VARIABLE};
use crate::record::import::{GivenRules, ImportError, Wanted};

/// After this many games in a row with no answer, the fault is not with those games.
const MAX_UNANSWERED: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Games' ids, or any links that hold them
    #[arg(value_name = "URL-OR-ID", required_unless_present = "snake")]
    games: Vec<String>,
    /// Save this snake's recent finished games. It needs a token in KINGSNAKE_ARENA_TOKEN
    #[arg(long, value_name = "NAME-OR-ID", conflicts_with = "games")]
    snake: Option<String>,
    /// Save only the games that the snake lost
    #[arg(long, conflicts_with = "games")]
    lost: bool,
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

pub fn run(args: Args) -> Result<()> {
    let token = std::env::var_os(TOKEN_VARIABLE).map(|token| token.to_string_lossy().into_owned());
    let arena = &args.arena.client(token.as_deref())?;
    let wanted = match &args.snake {
        Some(snake) => Wanted::played_by(arena, snake)?,
        None => args.games.iter().map(|link| Wanted::linked(link)).collect::<Result<_, _>>()?,
    };
    let is_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(is_separator);
    match (&wanted[..], args.output.as_deref()) {
        ([game], None) if args.snake.is_none() => save_one(&args, arena, game, &file_name(game)),
        ([game], Some(path)) if args.snake.is_none() && !is_folder(path) => {
            save_one(&args, arena, game, path)
        }
        (_, folder) => save_all(&args, arena, &wanted, folder.unwrap_or(Path::new("."))),
    }
}

fn file_name(game: &Wanted) -> PathBuf {
    format!("{}.jsonl", game.id).into()
}

fn save_one(args: &Args, arena: &ArenaClient, wanted: &Wanted, path: &Path) -> Result<()> {
    let is_this_game = |old: Game| old.info.id == wanted.id && old.finished;
    let has_rules = args.gametype.is_some() || args.map.is_some();
    if !has_rules && path.is_file() && Game::open(path).is_ok_and(is_this_game) {
        return show(format_args!("The game is in {path:?} already\n"));
    }
    files::check_vacant(path).and_then(|()| files::check_writable(path))?;
    let spinner = ProgressBar::new_spinner();
    let imported =
        wanted.import(arena, args.rules(), |turns| spinner.set_message(format!("{turns} turns")));
    spinner.finish_and_clear();
    let imported = imported?;
    files::create(path, &imported.log)?;
    imported.warnings.iter().for_each(warn);
    show(format_args!("Saved {} turns to {path:?}\n", imported.game.turns.len()))
}

fn save_all(args: &Args, arena: &ArenaClient, wanted: &[Wanted], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    let (mut saved, mut present, mut not_lost, mut failed, mut unanswered) = (0, 0, 0, 0, 0);
    let mut stopped_by = None;
    let bar = progress_bar(wanted.len() as u64, "games");
    for game in bar.wrap_iter(wanted.iter()) {
        let path = folder.join(file_name(game));
        if path.exists() || path.with_extension("jsonl.gz").exists() {
            present += 1;
            continue;
        } else if args.lost && !game.may_be_lost() {
            not_lost += 1;
            continue;
        }
        let imported = game.import(arena, args.rules(), |_| bar.tick());
        unanswered = if imported.as_ref().is_err_and(is_unanswered) { unanswered + 1 } else { 0 };
        match imported {
            Ok(imported) if args.lost && !imported.is_lost => not_lost += 1,
            Ok(imported) => {
                files::create(&path, &imported.log)?;
                saved += 1;
                for warning in imported.warnings {
                    bar.suspend(|| warn(format_args!("game {}: {warning}", game.id)));
                }
            }
            Err(error) if unanswered == MAX_UNANSWERED || is_rate_limit(&error) => {
                stopped_by = Some(error);
                break;
            }
            Err(error) => {
                failed += 1;
                bar.suspend(|| remark(format_args!("error: game {}: {error}", game.id)));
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
