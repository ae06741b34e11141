//! `kingsnake check-rules`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::inputs::read_game;
use super::output::{remark, show};
use crate::record::check::{check_rules, move_list_beside, read_move_list};

#[derive(clap::Args)]
pub struct Args {
    /// Game logs. Moves come from NAME.moves.json.gz beside a log, or are inferred
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let (mut turns, mut failed) = (0, 0);
    for log in &args.logs {
        match check(log) {
            Ok(agreed) => turns += agreed,
            Err(error) => {
                failed += 1;
                remark(format_args!("{error:#}"));
            }
        }
    }
    let logs = args.logs.len();
    ensure!(failed == 0, "{failed} of {logs} logs did not pass");
    show(format_args!(
        "The rules agree on all {turns} turns of {logs} log{}.\n",
        if logs == 1 { "" } else { "s" }
    ))
}

fn check(log: &Path) -> Result<usize> {
    let game = read_game(log, None, None)?;
    ensure!(game.turns.len() > 1, "{log:?}: a single turn, so there is nothing to check");
    let read = |path: PathBuf| read_move_list(&path).with_context(|| format!("{path:?}"));
    let moves = move_list_beside(log).map(read).transpose()?.unwrap_or_default();
    check_rules(&game, &moves).with_context(|| format!("{log:?}"))
}
