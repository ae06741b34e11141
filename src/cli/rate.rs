//! `kingsnake rate`

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde::Serialize;

use super::inputs::ladder_named;
use super::interrupt::{self, Interrupted};
use super::output::{progress_bar, show, show_json, warn};
use super::seats::{LimitArgs, Seat, greeted, use_threads_for};
use crate::brain::{Brain, LEVELS, Limit, Presets, Weights};
use crate::files;
use crate::matches::{Entrant, Faults, Placement, Rated};
use crate::record::collection::Collection;
use crate::record::printable;
use crate::review::{CommonestLoss, Technique};
use crate::rules::Ladder;

#[derive(clap::Args)]
pub struct Args {
    /// The snake to rate
    #[arg(value_name = "SNAKE")]
    snake: String,
    /// duels, standard, royale or constrictor
    #[arg(long, default_value = "duels", value_parser = ladder_named)]
    ladder: Ladder,
    /// Stop after this many games, even if the interval is still wide
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Exit with 1 if the estimate is below this level
    #[arg(long, value_name = "LEVEL", value_parser = level_number)]
    at_least: Option<f64>,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    limit: LimitArgs,
    /// Keep the lost games in this new folder [default: one among the temporary files]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Games at once [default: one for each core, or 1 with a snake at a URL]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    snake: String,
    ladder: Ladder,
    #[serde(flatten)]
    rated: Rated,
    /// Where its losses are kept, if it had any.
    folder: Option<String>,
    commonest_loss: Option<CommonestLoss>,
    /// Opens one such game.
    command: Option<String>,
    /// What to build next. `None` at the top level.
    next: Option<Technique>,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let snake = greeted(args.limit.entrants(presets, &Seat::each_of(&[&args.snake])?)?)?.remove(0);
    if let Some(folder) = &args.output {
        fs::create_dir_all(folder).with_context(|| format!("{folder:?}"))?;
        let is_empty =
            fs::read_dir(folder).with_context(|| format!("{folder:?}"))?.next().is_none();
        ensure!(
            is_empty,
            "{folder:?} has files in it, which would be taken for this run's. Choose another --output"
        );
    }
    use_threads_for(std::slice::from_ref(&snake), args.jobs)?;
    let level = |(name, number): (&str, usize)| {
        let brain = Brain::level(number, &Weights::default());
        let nodes = brain.own_nodes().unwrap_or(LimitArgs::DEFAULT_NODES);
        Entrant::built_in(name, brain, Limit::Nodes(nodes), None)
    };
    let placement = Placement {
        snake,
        levels: LEVELS.into_iter().zip(1..).map(level).collect(),
        ladder: args.ladder,
        timeout_ms: args.limit.timeout_ms(),
        seeds: args.seed.into()..u64::from(args.seed) + u64::from(args.games),
    };
    let (stop, bar) = (interrupt::watch()?, progress_bar(args.games.into(), "games{msg}"));
    let rated = placement.run(&stop, &|so_far, games| {
        bar.set_length(games);
        bar.set_position(so_far.games);
        bar.set_message(format!(
            ", level {:.1} to {:.1}",
            so_far.level_interval[0], so_far.level_interval[1]
        ));
    });
    bar.finish_and_clear();
    ensure!(!stop.load(Ordering::Relaxed), Interrupted);
    let rated = rated?;
    let folder =
        (!rated.losses.is_empty()).then(|| keep(&rated, args.output.as_deref())).transpose()?;
    let commonest_loss = folder
        .as_deref()
        .map(Collection::of_folder)
        .transpose()?
        .and_then(|it| CommonestLoss::of(&it));
    let command = folder.as_ref().zip(commonest_loss.as_ref()).and_then(|(folder, loss)| {
        shlex::try_join(["kingsnake", "replay", &folder.join(&loss.file).to_string_lossy()]).ok()
    });
    if let Some(error) = &rated.faults.first_error {
        warn(format_args!("the snake's first error: {error}"));
    }
    let folder = folder.map(|it| it.to_string_lossy().into());
    let (level, Faults { late, errors, .. }) = (rated.level, &rated.faults);
    let next = Technique::next(
        level,
        commonest_loss.as_ref(),
        [*late, *errors].map(|it| it >= rated.games),
    );
    let report = Report {
        next,
        snake: placement.snake.name,
        ladder: args.ladder,
        rated,
        folder,
        commonest_loss,
        command,
    };
    // A reader that has gone does not turn a failure into a pass.
    let shown = if args.json { show_json(&report) } else { show(report) };
    let least = args.at_least.unwrap_or_default();
    ensure!(level >= least, "its level is {level:.1}, and --at-least asks for {least}");
    shown
}

/// Returns the folder.
fn keep(rated: &Rated, asked: Option<&Path>) -> Result<PathBuf> {
    let folder = match asked {
        Some(folder) => folder.into(),
        None => tempfile::Builder::new()
            .prefix("kingsnake-rate-")
            .tempdir()
            .context("a temporary folder")?
            .keep(),
    };
    rated.losses.iter().try_for_each(|(name, log)| files::create(&folder.join(name), log))?;
    Ok(folder)
}

fn level_number(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.0..=LEVELS.len() as f64).contains(it))
        .ok_or("expected a level from 0 to 10")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rated { level, level_interval: [low, high], games, against, faults, .. } = &self.rated;
        let (snake, ladder) = (printable(&self.snake), self.ladder);
        writeln!(
            f,
            "{snake} plays {ladder} at level {level:.1} (95%: {low:.1} to {high:.1}), from {games} games."
        )?;
        for (level, it) in against {
            writeln!(
                f,
                "  against level{level}: outlasted {:.0}% in {} games",
                it.outlasted * 100.0,
                it.games
            )?;
        }
        let Faults { late, errors, .. } = faults;
        if late + errors > 0 {
            writeln!(f, "{late} of its replies were late, and {errors} were errors.")?;
        }
        if let Some((loss, command)) = self.commonest_loss.as_ref().zip(self.command.as_ref()) {
            writeln!(f, "{loss} To see one:\n  {}", printable(command))?;
        }
        self.next.iter().try_for_each(|next| writeln!(f, "{next}"))
    }
}
