//! `kingsnake play`

mod log;
mod print;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail, ensure};

use super::browser::BrowserArgs;
use super::game_args::{FromArgs, GameArgs, Kind};
use super::official;
use super::output::Commentary;
use super::seats::{LimitArgs, Seat, fill, greeted};
use crate::brain::Presets;
use crate::files;
use crate::matches::{Entrant, LocalGame, Opening};
use crate::wire::ViewerFeed;
use log::Log;
use print::Printer;

/// Between drawn turns on a terminal.
const WATCHING_DELAY_MS: u32 = 80;

#[derive(clap::Args)]
pub struct Args {
    /// A snake to play [default: kingsnake and classic]
    #[arg(short, long, value_name = "SNAKE")]
    url: Vec<String>,
    /// More snakes, as for --url
    #[arg(value_name = "SNAKE")]
    seats: Vec<String>,
    /// A name for a snake. The first --name goes with the first snake, and so on
    #[arg(short, long)]
    name: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    from: FromArgs,
    /// Ask snakes at URLs one after another, and not at the same time
    #[arg(short, long)]
    sequential: bool,
    /// The seed for the start and the food [default: the clock]
    #[arg(short = 'r', long, allow_negative_numbers = true, value_parser = seed)]
    seed: Option<i128>,
    /// Write the game's log to this new file, as the official CLI does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw each turn. That is the default where no snake, --output or --browser is given
    #[arg(short, long)]
    viewmap: bool,
    /// Print in colour, as is done anyway on a terminal
    #[arg(short, long)]
    color: bool,
    /// Milliseconds between turns [default: 80 when drawing on a terminal, else 0]
    #[arg(short, long, value_name = "MS")]
    delay: Option<u32>,
    /// The least milliseconds that a turn takes
    #[arg(short = 'D', long, value_name = "MS", default_value_t = 0)]
    duration: u32,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    browser: BrowserArgs,
}

/// The official CLI's seeds are signed, and those of `tune` and `train` are not.
fn seed(text: &str) -> Result<i128, &'static str> {
    let fits = |seed: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(seed);
    text.parse().ok().filter(fits).ok_or("expected a whole number of 64 bits")
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let position = args.from.position(&args.game)?;
    let mut seats = [&args.url[..], &args.seats].concat();
    let is_default = seats.is_empty();
    if is_default {
        let is_alone = args.game.gametype == "solo" || args.game.map == "solo_maze";
        seats = [presets.first, "classic"].map(String::from).into();
        seats.truncate(if is_alone || position.is_some() { 1 } else { 2 });
    }
    ensure!(args.name.len() <= seats.len(), "{} names for {} seats", args.name.len(), seats.len());
    let seats = Seat::each_of(&seats)?;
    args.refuse_official_map(&seats)?;
    let kinds = match &position {
        Some(position) => vec![Kind { setup: position.setup.clone(), ladder: None }],
        None => args.game.kinds()?,
    };
    let is_kept = args.output.is_some() || args.browser.is_wanted();
    ensure!(kinds.len() == 1 || !is_kept, "--output and --browser need one ladder, not all");
    args.output.as_deref().map(files::check_vacant).transpose()?;
    let mut entrants = greeted(args.limit.entrants(presets, &seats)?)?;
    entrants.iter_mut().zip(&args.name).for_each(|(entrant, name)| entrant.name.clone_from(name));
    let table = |kind: &Kind| match (&position, kind.ladder) {
        (Some(position), _) => {
            let mut seats = fill(&entrants, position.table.len())?;
            seats.iter_mut().zip(&position.plays).for_each(|(it, of)| it.plays = Some(of.clone()));
            Ok(position.table.iter().map(|&seat| seats[seat].clone()).collect())
        }
        (None, ladder) => fill(&entrants, ladder.map_or(entrants.len(), |it| it.seats())),
    };
    let tables = kinds.iter().map(table).collect::<Result<Vec<_>>>()?;
    let terminal = std::io::stdout().is_terminal();
    let now = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as i128);
    let printer = Printer {
        draws: args.viewmap || (is_default && !is_kept && kinds.len() == 1),
        in_place: terminal,
        in_colour: terminal || args.color,
        seed: args.seed.unwrap_or_else(now),
    };
    kinds.iter().zip(tables).try_for_each(|(kind, seats)| play(&args, kind, seats, &printer))
}

fn play(args: &Args, kind: &Kind, seats: Vec<Entrant>, printer: &Printer) -> Result<()> {
    let (seats, seed, timeout_ms) = (greeted(seats)?, printer.seed as u64, args.limit.timeout_ms());
    let mut game = LocalGame::new(&kind.setup, seats, seed, timeout_ms, Opening::default())?;
    game.asks_at_once = !args.sequential;
    let mut log = args.output.as_deref().map(Log::create).transpose()?;
    let (viewer, mut feed) =
        (args.browser.start(&game.frame, "&autoplay=true")?, ViewerFeed::default());
    let watched = (printer.draws && printer.in_place).then_some(WATCHING_DELAY_MS);
    let delay = Duration::from_millis(args.delay.or(watched).unwrap_or(0).into());
    let duration = Duration::from_millis(args.duration.into());
    let mut commentary = Commentary::default();
    loop {
        let started = Instant::now();
        viewer.iter().for_each(|viewer| viewer.send(feed.message(&game.frame)));
        log.iter_mut().try_for_each(|log| log.add(&game.log_lines()))?;
        if printer.draws {
            commentary.show(printer.drawing(&game));
        }
        let has_audience = commentary.is_read() || viewer.is_some();
        if game.is_over() || !(has_audience || log.is_some()) {
            break;
        }
        game.step();
        if has_audience {
            sleep(delay.max(duration.saturating_sub(started.elapsed())));
        }
    }
    commentary.show(printer.result(&game, kind.ladder));
    viewer.map_or(Ok(()), |viewer| viewer.finish())?;
    commentary.finish()
}

impl Args {
    fn refuse_official_map(&self, seats: &[Seat]) -> Result<()> {
        let names = [&self.name[..], &Seat::names(seats)[self.name.len()..]].concat();
        let valued = [
            ("-t", self.limit.timeout.map(|ms| ms.to_string())),
            ("-r", self.seed.map(|seed| (seed as i64).to_string())),
            ("-o", self.output.as_ref().map(|path| path.display().to_string())),
            ("-d", self.delay.map(|ms| ms.to_string())),
            ("-D", (self.duration > 0).then(|| self.duration.to_string())),
        ];
        let switches = [
            ("-s", self.sequential),
            ("-v", self.viewmap),
            ("-c", self.color),
            ("--browser", self.browser.is_wanted()),
        ];
        let valued = valued.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
        let switches = switches.into_iter().filter(|it| it.1).map(|(flag, _)| flag.into());
        let flags = Vec::from_iter(valued.flatten().chain(switches));
        if let Some(command) = official::command(&self.game, seats, &names, &flags) {
            bail!(
                "cannot generate the map {:?}. The official CLI has it, and `kingsnake serve` \
                 plays the presets for it:\n{command}",
                self.game.map
            );
        }
        Ok(())
    }
}
