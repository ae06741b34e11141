//! The command line.

// `println!` and `eprintln!` panic on a closed pipe. `output` has what to use instead.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod adviser;
mod bench;
mod browser;
mod check_rules;
mod explain;
mod game_args;
mod hash;
mod import;
mod inputs;
mod interrupt;
mod ladder;
mod logging;
mod matches;
mod official;
mod output;
mod play;
mod presets;
mod progress;
mod replay;
mod seats;
mod serve;
mod train;
mod tune;

use std::cmp::Reverse;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use crate::brain::{Brain, PRESETS, STRONGEST, Weights};
use crate::files;
use crate::url::Url;
use presets::{Presets, read_weights};

/// A strong Battlesnake that a newcomer can read and change. With no command, it serves.
#[derive(Parser)]
#[command(name = "kingsnake", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Answer a game engine's webhooks
    Serve(serve::Args),
    /// Show what the snake makes of a position
    Explain(explain::Args),
    /// Review a game, or sum up how a folder of games was lost
    Replay(replay::Args),
    /// Show where a snake stands on the public arena's ladders
    Ladder(ladder::Args),
    /// Save games from the public arena
    Import(import::Args),
    /// Replay logs through our rules, and report any difference
    CheckRules(check_rules::Args),
    /// Play one game on our own rules
    Play(play::Args),
    /// Play many games between snakes, or report on earlier ones
    Match(matches::Args),
    /// Tune weights by play
    Tune(tune::Args),
    /// Train the evaluation's networks by self-play
    Train(train::Args),
    /// Measure speed
    Bench(bench::Args),
}

/// Runs the `kingsnake` command on this process's arguments.
pub fn run() -> ExitCode {
    run_on(&Presets::built_in())
}

/// Runs the whole `kingsnake` command with your own brain as the preset `name`. It is served at `/`,
/// and is the one that every command takes where none is named.
///
/// # Panics
///
/// If `name` is that of a built-in preset, or is not lower-case letters, digits, `-` and `_`.
pub fn run_with(name: &'static str, brain: Brain) -> ExitCode {
    let is_plain = |it: char| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_');
    let routes = ["start", "move", "end", "dev", "health", "metrics"];
    let is_taken = routes.contains(&name) || PRESETS.iter().any(|(preset, _)| *preset == name);
    assert!(!is_taken, "{name:?} is the name of a built-in preset or route");
    assert!(!name.is_empty() && name.chars().all(is_plain), "{name:?} cannot be part of a URL");
    run_on(&Presets::with_first(name, brain))
}

fn run_on(presets: &Presets) -> ExitCode {
    with_arguments(|cli: Cli| match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args, presets),
        Command::Explain(args) => explain::run(args, presets),
        Command::Replay(args) => replay::run(args, presets),
        Command::Ladder(args) => ladder::run(args),
        Command::Import(args) => import::run(args),
        Command::CheckRules(args) => check_rules::run(args),
        Command::Play(args) => play::run(args, presets),
        Command::Match(args) => matches::run(args, presets),
        Command::Tune(args) => tune::run(args, presets),
        Command::Train(args) => train::run(args, presets),
        Command::Bench(args) => bench::run(args),
    })
}

/// Runs `kingsnake serve` on this process's arguments, with your own brain at `/`.
/// [`run_with`] gives it every other command too.
pub fn serve(brain: impl FnOnce(&Weights) -> Brain) -> ExitCode {
    with_arguments(|args: serve::Args| {
        // A file with keys of the brain's own priorities can be read only once the brain is built.
        let weights =
            read_weights(&Weights::default(), args.weights.as_deref()).unwrap_or_default();
        serve::run(args, &Presets::with_first(STRONGEST, brain(&weights)))
    })
}

/// Exits with 2 for bad arguments, 130 after Ctrl-C and 1 for any other failure, with one line that says why.
fn with_arguments<Args: Parser>(command: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => {
            let mut message = error.to_string();
            if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue) {
                let reason = message.split("\n\n").next().unwrap_or_default();
                message = reason.split_whitespace().collect::<Vec<_>>().join(" ");
            }
            complain(message.trim_end().into());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match files::survive_size_limit().map_err(Into::into).and_then(|()| command(args)) {
        Err(error) if error.is::<interrupt::Interrupted>() => {
            output::remark(error);
            ExitCode::from(130)
        }
        Err(error) if !output::is_closed_pipe(&error) => {
            complain(format!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// An error quotes the argument at fault, which may be a URL in the wrong place.
fn complain(mut message: String) {
    let arguments = std::env::args_os().map(|it| it.to_string_lossy().into_owned());
    let from_scheme = |it: String| Some(it[it[..it.find("://")?].rfind("http")?..].to_owned());
    let mut urls = Vec::from_iter(arguments.filter_map(from_scheme));
    // One may be the start of another.
    urls.sort_by_key(|url| Reverse(url.len()));
    for url in urls.iter().filter(|url| !Url::parse(url).is_ok_and(|it| !it.has_secret())) {
        message = message.replace(url, &Url::masked(url));
    }
    output::remark(message);
}
