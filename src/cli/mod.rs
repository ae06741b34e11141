//! The command line.

// `println!` and `eprintln!` panic on a closed pipe. `output` has what to use instead.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod adviser;
mod bench;
mod browser;
mod check_rules;
mod explain;
mod game_args;
mod import;
mod inputs;
mod interrupt;
mod ladder;
mod logging;
mod matches;
mod official;
mod output;
mod play;
mod progress;
mod replay;
mod seats;
mod serve;
mod train;
mod tune;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use crate::brain::{Brain, Weights};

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
    with_arguments(|cli: Cli| match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args, Brain::strongest),
        Command::Explain(args) => explain::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Ladder(args) => ladder::run(args),
        Command::Import(args) => import::run(args),
        Command::CheckRules(args) => check_rules::run(args),
        Command::Play(args) => play::run(args),
        Command::Match(args) => matches::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Train(args) => train::run(args),
        Command::Bench(args) => bench::run(args),
    })
}

/// Runs `kingsnake serve` on this process's arguments, with your own brain at `/`.
pub fn serve(brain: impl FnOnce(&Weights) -> Brain) -> ExitCode {
    with_arguments(|args: serve::Args| serve::run(args, brain))
}

/// Exits with 2 for bad arguments, 130 after Ctrl-C and 1 for any other failure, with one line that says why.
fn with_arguments<Args: Parser>(command: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error)
            if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue) =>
        {
            let message = error.to_string();
            let reason = message.split("\n\n").next().unwrap_or_default();
            output::remark(reason.split_whitespace().collect::<Vec<_>>().join(" "));
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    match command(args) {
        Err(error) if error.is::<interrupt::Interrupted>() => {
            output::remark(error);
            ExitCode::from(130)
        }
        Err(error) if !output::is_closed_pipe(&error) => {
            output::remark(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
