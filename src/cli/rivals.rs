//! `kingsnake rivals`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::inputs::read_games;
use super::output::{show, warn, warn_of_skipped};
use crate::brain::Presets;
use crate::files::{self, Cache};
use crate::record::selection::Selection;
use crate::rivals::{Memory, Observer};

#[derive(clap::Args)]
pub struct Args {
    /// A folder or a file of games to learn from
    #[arg(required_unless_present = "memory")]
    games: Option<PathBuf>,
    /// Start from this memory, as `serve --memory` keeps it
    #[arg(long, value_name = "FILE")]
    memory: Option<PathBuf>,
    /// Your own snake in those games, by name or id [default: as `replay` has it]
    #[arg(long, value_name = "NAME", requires = "games")]
    you: Option<String>,
    /// The built-in snake that is to know them [default: the one that `serve` plays at /]
    #[arg(long, value_name = "PRESET", requires = "games")]
    snake: Option<String>,
    /// Write the memory to this new file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    for path in args.output.iter() {
        files::check_vacant(path).and_then(|()| files::check_writable(path))?;
    }
    let open = |path: &PathBuf| {
        path.metadata().with_context(|| format!("{path:?}"))?;
        anyhow::Ok(Memory::open(path)?)
    };
    let memory = args.memory.as_ref().map(open).transpose()?.unwrap_or_default();
    if let Some(path) = &args.games {
        let preset = args.snake.as_deref().unwrap_or(presets.first);
        let brain = presets.named(Some(preset), presets.brain.weights()).filter(|it| it.learns());
        let brain = brain
            .with_context(|| format!("--snake: {preset:?} is not a built-in snake that learns"))?;
        let selection = Selection { you: args.you.as_deref(), ..Selection::default() };
        let (mut games, skipped) =
            selection.games(&read_games(path)?, &Cache::default(), |_, _| true, |_, _, _| ());
        warn_of_skipped(&skipped);
        ensure!(!games.is_empty(), "{path:?}: no game to learn from");
        if games.iter().any(|it| it.value.seat_is_guess) {
            warn("some of the games do not say which snake is yours. Name it with --you");
        }
        // The latest games count most.
        games.sort_by_key(|it| it.date());
        for found in &games {
            let game = found.game().map_err(anyhow::Error::msg).with_context(|| found.name())?;
            Observer::new(&memory, preset, game.ladder()).replay(&game, found.value.player, &brain);
        }
    }
    args.output.iter().try_for_each(|path| files::create(path, memory.bytes()))?;
    show(memory)
}
