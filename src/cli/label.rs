//! `kingsnake label`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::adviser::{Adviser, AdviserArgs, effort};
use super::inputs::read_games;
use super::output::{progress_bar, show, warn_of_skipped};
use crate::brain::Presets;
use crate::files::Cache;
use crate::record::collection::with_games;
use crate::record::selection::Selection;
use crate::review::TurnLabel;

/// So many games are judged at once, and then printed in order.
const BATCH: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// A position, a game or a folder of games; - for standard input
    path: PathBuf,
    #[command(flatten)]
    adviser: AdviserArgs,
    /// The nodes to search on each turn [default: 100000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Label the turns of every snake, and not only those of one
    #[arg(long, conflicts_with = "you")]
    everyone: bool,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let Adviser::BuiltIn(brain, limit) = args.adviser.asked.adviser(presets, args.nodes)? else {
        bail!("--snake: a snake at a URL gives no chances. Name a built-in one");
    };
    let selection = Selection {
        you: args.adviser.you.as_deref(),
        id: args.adviser.game.as_deref(),
        ..Selection::default()
    };
    let (games, skipped) =
        selection.games(&read_games(&args.path)?, &Cache::default(), |_, _| true, |_, _, _| ());
    warn_of_skipped(&skipped);
    ensure!(!games.is_empty(), "{:?}: no game to label", args.path);
    let bar = progress_bar(games.len() as u64, "games");
    for batch in games.chunks(BATCH) {
        let labelled = with_games(batch, |found, game| {
            let game = game().map_err(|cause| format!("{}: {cause}", found.name()))?;
            let players =
                (0..game.roster.len()).filter(|&it| args.everyone || it == found.value.player);
            Ok::<_, String>(TurnLabel::all(game, &Vec::from_iter(players), &brain, &|| {
                effort(limit)
            }))
        });
        for labels in labelled {
            for label in labels.map_err(anyhow::Error::msg)? {
                let line = serde_json::to_string(&label)?;
                bar.suspend(|| show(line + "\n"))?;
            }
            bar.inc(1);
        }
    }
    Ok(())
}
