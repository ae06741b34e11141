//! `kingsnake explain`

use std::path::PathBuf;

use anyhow::Result;

use super::inputs::{SeatArgs, read_game};
use super::output::{show, show_json};
use crate::brain::Effort;
use crate::wire::MoveReply;

#[derive(clap::Args)]
pub struct Args {
    /// A /move request, text board, recording or log; - for standard input
    file: PathBuf,
    #[command(flatten)]
    seat: SeatArgs,
    /// The turn of a log [default: that snake's last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The budget for looking ahead
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    nodes: u64,
    /// Print JSON, as /move does with thoughts
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let brain = args.seat.brain()?;
    let position = read_game(&args.file)?.position(args.seat.you.as_deref(), args.turn)?;
    let decision =
        brain.decide(&position.board, position.you, &mut Effort::nodes(args.nodes).explained());
    let (direction, why) = (decision.direction, decision.why(&position.board));
    if args.json {
        show_json(&MoveReply { direction, why: Some(why) })
    } else {
        show(format_args!("{position}\n{why}\nmove: {direction}\n"))
    }
}
