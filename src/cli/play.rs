//! `kingsnake play`

use std::fmt::Write as _;
use std::fs::File;
use std::io::{IsTerminal, Write as _};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::browser::BrowserArgs;
use super::inputs::{GameArgs, LimitArgs, entrant};
use super::output::show;
use crate::arena::LocalGame;
use crate::board::{letter, picture};
use crate::brain::STRONGEST;
use crate::wire::ViewerFeed;

#[derive(clap::Args)]
pub struct Args {
    /// A seat: PRESET, PRESET:weights.toml or a snake's URL [default: kingsnake and classic]
    #[arg(short, long, value_name = "SEAT")]
    url: Vec<String>,
    /// More seats, as for --url
    #[arg(value_name = "SEAT")]
    seats: Vec<String>,
    /// The name for the seat in the same place
    #[arg(short, long)]
    name: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Milliseconds for a reply
    #[arg(short, long, value_name = "MS", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    /// The seed for the start and the food [default: the clock]
    #[arg(short = 'r', long)]
    seed: Option<u64>,
    /// Write the game's log here, as the official CLI does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw each turn, as is done anyway with no seats, --output or --browser
    #[arg(short, long)]
    viewmap: bool,
    /// Milliseconds between drawn turns [default: 80 on a terminal, else 0]
    #[arg(short, long, value_name = "MS")]
    delay: Option<u32>,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    browser: BrowserArgs,
}

pub fn run(args: Args) -> Result<()> {
    let setup = args.game.setup()?;
    let mut seats = [args.url, args.seats].concat();
    let draw =
        args.viewmap || (seats.is_empty() && args.output.is_none() && !args.browser.is_wanted());
    if seats.is_empty() {
        seats = [STRONGEST, "classic"].map(String::from).into();
        seats.truncate(if setup.mode.solo { 1 } else { 2 });
    }
    ensure!(args.name.len() <= seats.len(), "{} names for {} seats", args.name.len(), seats.len());
    let named = |(at, seat): (usize, &String)| {
        entrant(seat, args.name.get(at).unwrap_or(seat), args.limit.limit())
    };
    let entrants = seats.iter().enumerate().map(named).collect::<Result<Vec<_>>>()?;
    let seed = args
        .seed
        .unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as u64));
    let mut game =
        LocalGame::start(&setup, &entrants.iter().collect::<Vec<_>>(), seed, args.timeout.into())?;
    let create =
        |path: &PathBuf| File::create(path).with_context(|| format!("cannot write {path:?}"));
    let mut log = args.output.as_ref().map(create).transpose()?;
    let terminal = std::io::stdout().is_terminal();
    let delay = Duration::from_millis(args.delay.unwrap_or(if terminal { 80 } else { 0 }).into());
    let (viewer, mut feed) =
        (args.browser.start(&game.frame, "&autoplay=true")?, ViewerFeed::default());
    loop {
        if let Some(viewer) = &viewer {
            viewer.send(feed.message(&game.frame));
        }
        if let Some(log) = &mut log {
            log.write_all(game.log_lines().as_bytes()).context("cannot write the log")?;
        }
        if draw {
            show(drawing(&game, terminal))?;
            std::thread::sleep(delay);
        }
        if game.is_over() {
            show(result(&game, seed))?;
            return Ok(viewer.map_or(Ok(()), |viewer| viewer.finish())?);
        }
        game.step();
    }
}

/// On a terminal, in colour and in place of the last turn.
fn drawing(game: &LocalGame, terminal: bool) -> String {
    let paint = |seat: Option<usize>, text: String| match seat {
        Some(seat) if terminal => format!("\x1b[1;{}m{text}\x1b[0m", 31 + seat % 6),
        _ => text,
    };
    let board = &game.frame.board;
    let clear = if terminal { "\x1b[H\x1b[J" } else { "" };
    let mut text = format!("{clear}turn {}\n{}", board.turn, picture(board, paint));
    for (seat, snake) in board.living() {
        let (mark, name) =
            (paint(Some(seat), letter(seat).into()), game.frame.snakes[seat].name.escape_debug());
        let _ =
            writeln!(text, "{mark} {name}: health {}, length {}", snake.health(), snake.length());
    }
    text + "\n"
}

fn result(game: &LocalGame, seed: u64) -> String {
    let board = &game.frame.board;
    let mut seats: Vec<_> = (0..board.snakes.len()).collect();
    seats.sort_by_key(|&seat| game.place(seat));
    let mut text = format!("Game over after {} turns (seed {seed})\n", board.turn);
    for seat in seats {
        let fate = board.snakes[seat].death().map_or("alive", |death| death.cause.name());
        let name = game.frame.snakes[seat].name.escape_debug();
        let _ = writeln!(text, "{}. {name}: {fate}, {} late", game.place(seat), game.late[seat]);
    }
    text
}
