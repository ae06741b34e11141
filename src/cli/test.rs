//! `kingsnake test`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::adviser::{Adviser, SnakeArgs, effort};
use super::output::{progress_bar, remark, show, show_json, warn};
use super::seats::Snake;
use crate::brain::Presets;
use crate::review::Exam;
use crate::review::puzzles::{Theme, UPPER_LEVELS};

#[derive(clap::Args)]
pub struct Args {
    /// Text boards or /move requests that list accepted or forbidden moves, or folders of them [default: the built-in puzzles]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Pose the puzzles of this level, from 6 to 9, in place of the basic ones
    #[arg(long, value_name = "N", conflicts_with = "paths", value_parser = level)]
    level: Option<usize>,
    /// Pose only the puzzles of this theme, such as pockets
    #[arg(long, value_name = "NAME", conflicts_with = "paths", value_parser = Theme::named)]
    theme: Option<Theme>,
    #[command(flatten)]
    asked: SnakeArgs,
    /// The nodes to search [default: 100000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    for path in args.paths.iter().filter(|path| !path.exists()) {
        if let Some(snake) = Snake::recognised(&path.to_string_lossy(), presets) {
            bail!(
                "{:?} is a snake, and no file of positions. To test it, put --snake before it",
                snake.label()
            );
        }
    }
    let adviser = args.asked.adviser(presets, args.nodes)?;
    let exam = if args.paths.is_empty() {
        Exam::of_puzzles(args.level, args.theme)
    } else {
        Exam::of_paths(&args.paths)
    };
    exam.skipped.iter().for_each(|file| warn(format_args!("skipped {file}")));
    exam.broken.iter().for_each(|file| remark(format_args!("error: {file}")));
    ensure!(exam.len() > 0 || !args.paths.is_empty(), "that level has no puzzle of that theme");
    ensure!(
        exam.len() > 0,
        "no text board with an `accept:` line to ask about, and no request with \"accept\" or \"forbid\""
    );
    let bar = progress_bar(exam.len() as u64, "positions");
    let marks = exam.sit(|position, (frame, seat)| {
        bar.inc(1);
        match &adviser {
            Adviser::Running(snake) => snake.answer(frame, seat),
            Adviser::BuiltIn(brain, limit) => {
                Ok(Ok(brain.decide(&position.board, position.you, &mut effort(*limit)).direction()))
            }
        }
    })?;
    bar.finish_and_clear();
    // A reader that has gone does not turn a failure into a pass.
    let shown = if args.json { show_json(&marks) } else { show(&marks) };
    ensure!(marks.failed == 0, "{} of {} positions failed", marks.failed, exam.len());
    ensure!(exam.broken.is_empty(), "{} of the files could not be read", exam.broken.len());
    shown
}

fn level(text: &str) -> Result<usize, &'static str> {
    let level = text.parse().ok().filter(|it| UPPER_LEVELS.contains(it));
    level.ok_or("expected 6, 7, 8 or 9. For a lower level, leave --level out")
}
