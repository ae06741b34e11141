//! `kingsnake match`

mod report;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::game_args::{FromArgs, GameArgs, Kind, Position, RULE_FLAGS};
use super::interrupt::{self, Interrupted};
use super::output::warn;
use super::presets::Presets;
use super::progress::Progress;
use super::seats::{LimitArgs, fill, use_threads_for};
use crate::arena::{ArenaError, Contest, Entrant, Match, Seating, SideName, Sprt};
use crate::rules::Ladder;

/// With the flags for the rules, these are the ones that `--report` has no use for.
const PLAYING_FLAGS: [&str; 16] = [
    "sides",
    "games",
    "seed",
    "seats",
    "one_seat",
    "ladder",
    "from",
    "turn",
    "you",
    "timeout",
    "nodes",
    "think_ms",
    "output",
    "jobs",
    "hash",
    "tournament",
];

#[derive(clap::Args)]
pub struct Args {
    /// The side that is measured, then its rivals: each a snake's URL, or
    /// PRESET[:weights.toml][@nodes=N|@ms=N] [default: kingsnake and classic]
    #[arg(value_name = "SEAT")]
    sides: Vec<String>,
    /// How many games on each ladder, rounded up so that all sides have had all seats
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1)]
    seed: u32,
    /// The seats that each of two sides has in a game
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["ladder", "from"], value_parser = value_parser!(u8).range(1..=16))]
    seats: u8,
    /// Give the first of two sides one seat and the second the other three, as in the arena. A
    /// ladder of duels keeps its two
    #[arg(long, conflicts_with_all = ["seats", "from"])]
    one_seat: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    from: FromArgs,
    /// Milliseconds for a reply
    #[arg(short, long, value_name = "MS", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    #[command(flatten)]
    limit: LimitArgs,
    /// Stop once the first side is shown to be HIGH Elo stronger by place, or no more than LOW
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,
    /// Keep results and lost games in this folder, and add to those that are there
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Games at once [default: one for each core, or 1 with a snake at a URL]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Play nothing, and report on these folders. Those of the same conditions are added up
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = PLAYING_FLAGS, conflicts_with_all = RULE_FLAGS)]
    report: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    if !args.report.is_empty() {
        return report::on_folders(&args.report, args.sprt, args.json);
    }
    let matches = match args.from.position(&args.game)? {
        Some(position) => vec![args.match_from(presets, position)?],
        None => args.matches(presets)?,
    };
    use_threads_for(&matches[0].contest.sides, args.jobs)?;
    let several = matches.len() > 1;
    let open = |it: &Match| {
        let ladder = it.contest.ladder().filter(|_| several);
        let folder =
            args.output.iter().map(|top| ladder.map_or(top.clone(), |it| top.join(it.name())));
        folder.map(|folder| it.ledger(&folder)).next().transpose()
    };
    let ledgers = matches.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    let stop = interrupt::watch()?;
    let (mut summaries, mut ended) = (Vec::new(), Ok(()));
    for (next, ledger) in matches.iter().zip(ledgers) {
        let progress = Progress::new(next.games(), "games");
        let (summary, outcome) = next.run(ledger, &stop, &|done, summary| {
            progress.update(done, || summary().headline());
        });
        ended = match outcome {
            // The same Ctrl-C may have stopped a rival's server.
            _ if stop.load(Ordering::Relaxed) => Err(Interrupted.into()),
            Err(error @ (ArenaError::NoSnake { .. } | ArenaError::OtherBuild { .. })) => {
                Err(error).context("the games in flight were dropped")
            }
            other => other.map_err(Into::into),
        };
        summaries.push(summary);
        if ended.is_err() {
            break;
        }
    }
    ended.and(report::print(&summaries, several, args.json))
}

impl Args {
    fn matches(&self, presets: &Presets) -> Result<Vec<Match>> {
        let kinds = self.game.kinds()?;
        let defaults =
            [presets.first, "classic"].into_iter().skip(self.sides.len()).map(String::from);
        let seats = Vec::from_iter(self.sides.iter().cloned().chain(defaults));
        ensure!(
            seats.len() == 2 || self.seats == 1,
            "--seats needs two sides, not {}",
            seats.len()
        );
        ensure!(
            seats.len() == 2 || !self.one_seat,
            "--one-seat needs two sides, not {}",
            seats.len()
        );
        let sides = self.limit.entrants(presets, &seats, self.timeout)?;
        let of_kind = |kind: Kind| {
            let seating = self.seating(&kind, sides.len());
            self.match_of(kind, sides.clone(), seating, Vec::new())
        };
        kinds.into_iter().map(of_kind).collect()
    }

    fn seating(&self, Kind { setup, ladder }: &Kind, sides: usize) -> Seating {
        let is_plain = setup.ruleset == "standard" && setup.map == "standard";
        match (sides, ladder.map(Ladder::seats)) {
            (2, None | Some(4)) if self.one_seat => Seating::OneAgainstRest { seats: 4 },
            (2, seats) => {
                Seating::HeadToHead { seats_each: seats.map_or(self.seats.into(), |it| it / 2) }
            }
            (_, Some(2)) => Seating::RoundRobin { sides },
            (_, None) if is_plain => Seating::RoundRobin { sides },
            (_, seats) => Seating::MixedTables { sides, seats: seats.unwrap_or(sides.min(4)) },
        }
    }

    /// Each snake of the position is a side, and keeps its seat: the question is who wins there.
    fn match_from(
        &self,
        presets: &Presets,
        Position { setup, table, plays }: Position,
    ) -> Result<Match> {
        ensure!(table.len() > 1, "a match needs a position with two snakes or more");
        let seats = if self.sides.is_empty() { &[presets.first.into()] } else { &self.sides[..] };
        let sides = fill(&self.limit.entrants(presets, seats, self.timeout)?, table.len())?;
        if !setup.has_chance() && sides.iter().all(|side| side.repeats) {
            warn(
                "with no food to come and budgets in nodes, every game from here is the same game",
            );
        }
        self.match_of(Kind { setup, ladder: None }, sides, Seating::Fixed(table), plays)
    }

    fn match_of(
        &self,
        kind: Kind,
        sides: Vec<Entrant>,
        seating: Seating,
        plays: Vec<String>,
    ) -> Result<Match> {
        ensure!(
            sides.len() == 2 || self.sprt.is_none(),
            "--sprt needs two sides, not {}",
            sides.len()
        );
        let mut plays = plays.into_iter();
        let names =
            sides.iter().map(|side| SideName { name: side.name.clone(), plays: plays.next() });
        let (names, first) = (names.collect(), u64::from(self.seed));
        let seeds = first..first + seating.seeds_for(self.games.into());
        let contest =
            Contest { setup: kind.setup, sides, seating, timeout_ms: self.timeout.into() };
        contest.check_room()?;
        Ok(Match { contest, names, seeds, sprt: self.sprt })
    }
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let bounds =
        text.split_once(',').and_then(|(low, high)| Some((low.parse().ok()?, high.parse().ok()?)));
    let test = bounds.map(|(low, high)| Sprt { low, high });
    test.filter(|test| test.low < test.high && (test.high - test.low).is_finite())
        .ok_or("expected two Elo values, the lower first, such as 0,20")
}
