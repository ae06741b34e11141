//! `kingsnake explain`

use std::path::PathBuf;

use anyhow::Result;

use super::adviser::{AdviserArgs, RunningSnake};
use super::inputs::read_game;
use super::output::{show, show_json, warn};
use super::presets::Presets;
use crate::board::{Mode, TextBoard};
use crate::brain::{Effort, Why};
use crate::record::Game;
use crate::wire::MoveReply;

const DEFAULT_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A /move request, text board, recording, log or saved game; - for standard input
    file: PathBuf,
    #[command(flatten)]
    adviser: AdviserArgs,
    /// The turn of a log [default: that snake's last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The budget for looking ahead [default: 1000000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Play for first place alone, as where the game's source is `tournament`
    #[arg(long)]
    tournament: bool,
    /// Print JSON, as /move does with thoughts
    #[arg(long)]
    json: bool,
}

fn ask_remote(args: &Args, snake: &RunningSnake, game: &Game, position: &TextBoard) -> Result<()> {
    let index = game.index(game.player(args.adviser.you.as_deref())?, args.turn)?;
    let direction = snake.ask(game.frame(index), position.you)?;
    if args.json {
        show_json(&MoveReply::<Why> { direction, why: None })
    } else {
        show(format_args!("{position}\nmove: {direction}\n"))
    }
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let ((brain, remote), mut game) = (args.adviser.snake(presets)?, read_game(&args.file)?);
    if args.tournament {
        (game.mode.tournament, game.info.source) = (true, Mode::TOURNAMENT.into());
    }
    let position = game.position(args.adviser.you.as_deref(), args.turn)?;
    if args.nodes.is_some() && (remote.is_some() || !brain.looks_ahead()) {
        warn("--nodes has no effect on a snake that is at a URL or does not look ahead");
    }
    if let Some(snake) = remote {
        return ask_remote(&args, &snake, &game, &position);
    }
    let nodes = args.nodes.unwrap_or(DEFAULT_NODES);
    let decision =
        brain.decide(&position.board, position.you, &mut Effort::nodes(nodes).explained());
    let (direction, why) = (decision.direction, decision.why(&position.board));
    if args.json {
        show_json(&MoveReply { direction, why: Some(why) })
    } else {
        show(format_args!("{}\n\n{position}\n{why}\nmove: {direction}\n", why.sentence))
    }
}
