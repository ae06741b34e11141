//! `kingsnake explain`

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::inputs::{preset, read_weights};
use super::output::{show, show_json};
use crate::board::TextBoard;
use crate::brain::{Effort, STRONGEST};
use crate::wire::{MAX_REQUEST_BYTES, MoveReply, Request};

#[derive(clap::Args)]
pub struct Args {
    /// A /move request or a text board; - for standard input
    file: PathBuf,
    /// The preset to ask
    #[arg(long, value_name = "PRESET", default_value = STRONGEST)]
    snake: String,
    /// A TOML file that overrides weights
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The budget for looking ahead
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    nodes: u64,
    /// Print JSON, as /move does with thoughts
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let brain = preset(&args.snake, &read_weights(args.weights.as_deref())?)?;
    let position = read_position(&args.file).with_context(|| format!("{:?}", args.file))?;
    let decision =
        brain.decide(&position.board, position.you, &mut Effort::nodes(args.nodes).explained());
    let (direction, why) = (decision.direction, decision.why(&position.board));
    if args.json {
        show_json(&MoveReply { direction, why: Some(why) })
    } else {
        show(format_args!("{position}\n{why}\nmove: {direction}\n"))
    }
}

fn read_position(file: &std::path::Path) -> Result<TextBoard> {
    let source: Box<dyn Read> = if file.as_os_str() == "-" {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(file)?)
    };
    let mut text = String::new();
    source.take(MAX_REQUEST_BYTES as u64).read_to_string(&mut text)?;
    ensure!(text.len() < MAX_REQUEST_BYTES, "larger than 2 MB");
    if !text.trim_start_matches('\u{feff}').trim_start().starts_with('{') {
        return Ok(text.parse()?);
    }
    let request = Request::parse(text.as_bytes())?;
    Ok(TextBoard::new(request.frame.board, request.you))
}
