//! The command line.

// `println!` and `eprintln!` panic on a closed pipe. `output` has what to use instead.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod adviser;
mod bench;
mod browser;
mod check_rules;
mod explain;
mod fit;
mod game_args;
mod hash;
mod help;
mod import;
mod inputs;
mod interrupt;
mod label;
mod ladder;
mod learning;
mod logging;
mod matches;
mod networks;
mod official;
mod output;
mod play;
mod presets;
mod progress;
mod puzzles;
mod rate;
mod replay;
mod rivals;
mod seats;
mod serve;
mod test;
mod train;
mod tune;
mod weights;

use std::cmp::Reverse;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::brain::{Brain, PRESETS, Presets};
use crate::files;
use crate::url::Url;

/// A strong Battlesnake, and tools for anyone who writes one. With no command, it serves.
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
    /// Run the snake as a web server, for the arena or the official CLI to call
    Serve(serve::Args),
    /// Show which move the snake chooses in a position, and why
    Explain(explain::Args),
    /// Review a game, or sum up how a folder of games was lost
    Replay(replay::Args),
    /// Show what the snake knows of its rivals, or teach it from games
    Rivals(rivals::Args),
    /// Find a snake's level, by games against the built-in levels
    Rate(rate::Args),
    /// Ask a snake about the built-in puzzles, or about your own positions
    Test(test::Args),
    /// Find new puzzles by playing games, and print them
    Puzzles(puzzles::Args),
    /// Show where a snake stands on the public arena's ladders
    Ladder(ladder::Args),
    /// Save games from the public arena
    Import(import::Args),
    /// Check that Kingsnake's rules agree with logs of the official CLI
    CheckRules(check_rules::Args),
    /// Play one game on this machine
    Play(play::Args),
    /// Play many games between snakes, or report on earlier ones
    Match(matches::Args),
    /// Search for better weights by playing games
    Tune(tune::Args),
    /// Print every weight with its default, range and meaning, as a file for --weights
    Weights,
    /// Print the snake's judgement of every turn of some games, as JSON lines
    Label(label::Args),
    /// Train the snake's neural networks on games against itself
    Train(train::Args),
    /// Train the networks on games that `train` has stored, and play no new ones
    Fit(fit::Args),
    /// List the networks in use, or save them as files
    Networks(networks::Args),
    /// Measure speed
    Bench(bench::Args),
    /// Print a script that completes commands and flags in your shell
    Completions { shell: clap_complete::Shell },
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
    run_on(&Presets { first: name, brain })
}

fn run_on(presets: &Presets) -> ExitCode {
    with_arguments(|cli| match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args, presets),
        Command::Explain(args) => explain::run(args, presets),
        Command::Replay(args) => replay::run(args, presets),
        Command::Rivals(args) => rivals::run(args, presets),
        Command::Rate(args) => rate::run(args, presets),
        Command::Test(args) => test::run(args, presets),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Ladder(args) => ladder::run(args),
        Command::Import(args) => import::run(args),
        Command::CheckRules(args) => check_rules::run(args),
        Command::Play(args) => play::run(args, presets),
        Command::Match(args) => matches::run(args, presets),
        Command::Tune(args) => tune::run(args, presets),
        Command::Weights => weights::run(presets),
        Command::Label(args) => label::run(args, presets),
        Command::Train(args) => train::run(args, presets),
        Command::Fit(args) => fit::run(args, presets),
        Command::Networks(args) => networks::run(args, presets),
        Command::Bench(args) => bench::run(args),
        Command::Completions { shell } => {
            // Written straight to a closed pipe, it would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kingsnake", &mut script);
            output::show(String::from_utf8_lossy(&script))
        }
    })
}

/// Exits with 2 for bad arguments, 130 after Ctrl-C and 1 for any other failure, with one line that says why.
fn with_arguments(command: impl FnOnce(Cli) -> anyhow::Result<()>) -> ExitCode {
    let matches = help::grouped(Cli::command()).try_get_matches();
    let args = match matches.and_then(|it| Cli::from_arg_matches(&it)) {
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
