//! `kingsnake explain`

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::adviser::{Adviser, AdviserArgs, effort};
use super::inputs::read_game;
use super::output::{show, show_json};
use crate::board::{Mode, TextBoard};
use crate::brain::Presets;
use crate::wire::MoveReply;

#[derive(clap::Args)]
pub struct Args {
    /// A /move request, text board, recording, log or saved game; - for standard input
    file: PathBuf,
    #[command(flatten)]
    adviser: AdviserArgs,
    /// The turn of a log [default: that snake's last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The nodes to search [default: 100000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Play for first place alone, as where the game's source is `tournament`
    #[arg(long)]
    tournament: bool,
    /// Print JSON, as /move does with thoughts
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let adviser = args.adviser.asked.adviser(presets, args.nodes)?;
    let (id, you) = (args.adviser.game.as_deref(), args.adviser.you.as_deref());
    let mut game = read_game(&args.file, id, you)?;
    if args.tournament {
        (game.mode.tournament, game.info.source) = (true, Mode::TOURNAMENT.into());
    }
    let you = game.player(you)?;
    let index = game.index(you, args.turn)?;
    let position = TextBoard {
        accept: game.accept.clone(),
        ..TextBoard::new(game.lettered_board(index), you)
    };
    let reply = match adviser {
        Adviser::Running(snake) => {
            let seat = game.turns[index].seat(you).unwrap_or_default();
            let answer = snake.answer(game.frame(index), seat)?;
            let direction = answer.map_err(|cause| anyhow!("the snake gave no move: {cause}"))?;
            MoveReply { direction, why: None }
        }
        Adviser::BuiltIn(brain, limit) => {
            let effort = effort(limit).believing(game.beliefs(index, you));
            let decision = brain.decide(&position.board, you, &mut effort.explained());
            let played = game.move_played(index, you, game.eliminations()[you]);
            MoveReply {
                direction: decision.direction,
                why: Some(decision.thoughts(&position.board, played)),
            }
        }
    };
    if args.json {
        return show_json(&reply);
    }
    let (direction, is_test) = (reply.direction, !position.accept.is_empty());
    let verdict = match position.accept.contains(&direction) {
        _ if !is_test => "",
        true => ", which is accepted",
        false => ", which is not accepted",
    };
    match reply.why {
        Some(why) => show(format_args!("{}\n\n{position}\n{why}\n", why.sentence))?,
        None => show(format_args!("{position}\n"))?,
    }
    show(format_args!("move: {direction}{verdict}\n"))
}
