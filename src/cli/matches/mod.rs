//! `kingsnake match`

mod night;
mod report;
mod roster;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;

use super::game_args::{FromArgs, GameArgs, Kind, Position, RULE_FLAGS};
use super::interrupt::{self, Interrupted};
use super::output::warn;
use super::progress::Progress;
use super::seats::{LimitArgs, fill, use_threads_for};
use crate::board::Direction;
use crate::brain::Presets;
use crate::matches::{
    Contest, Entrant, Ledger, Match, MatchError, OnGame, Seating, SideName, Sprt, Summary, Tries,
};
use crate::rules::{Ladder, Setup};

/// With the flags for the rules, these are the ones that `--report` has no use for.
const PLAYING_FLAGS: [&str; 19] = [
    "roster",
    "game",
    "tries",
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
    /// PRESET[:weights.toml][@nodes=N|@ms=N], perhaps after NAME= [default: kingsnake and classic]
    #[arg(value_name = "SEAT")]
    sides: Vec<String>,
    /// A file with more seats, one a line
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How many games on each ladder, rounded up so that all sides have as many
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
    /// Play on from each of these first moves, such as up,left, to see which does better
    #[arg(long = "try", value_name = "MOVES", value_delimiter = ',', requires = "from", conflicts_with = "sprt", value_parser = direction)]
    tries: Vec<Direction>,
    #[command(flatten)]
    limit: LimitArgs,
    /// Stop once the first side is shown to be HIGH Elo stronger by place, or no more than LOW
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,
    /// Keep results and lost games in this folder, or with more than two sides all games, and add to those that are there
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

pub fn run(mut args: Args, presets: &Presets) -> Result<()> {
    if !args.report.is_empty() {
        return report::on_folders(&args.report, args.sprt, args.json);
    }
    args.sides.extend(args.roster.as_deref().map(roster::read).transpose()?.unwrap_or_default());
    roster::check_names(&args.sides)?;
    let matches = match args.from.position(&args.game)? {
        Some(position) => args.matches_from(presets, position)?,
        None if args.sides.len() > 2 => return night::run(&args, presets),
        None => args.matches(presets)?,
    };
    let sides = &matches[0].contest.sides;
    use_threads_for(sides, args.jobs)?;
    let several = matches.len() > 1;
    let open = |it: &Match| {
        let ladder = it.contest.ladder().filter(|_| several).map(Ladder::name);
        let folder = args.folder(it.contest.first_move.map(Direction::name).or(ladder));
        folder.map(|folder| it.ledger(&folder)).transpose()
    };
    let ledgers = matches.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    let games = Vec::from_iter(matches.iter().map(Match::games));
    let (summaries, ended) = play_each(&games, ledgers, sides, |at, ledger, stop, on_game| {
        matches[at].run(ledger, stop, on_game)
    })?;
    if args.tries.is_empty() {
        return ended.and(report::print(&summaries, several, args.json));
    }
    let tries = Tries::of(&args.tries, &summaries, is_one_game(&matches[0].contest));
    ended.and(report::print_tries(&tries, &summaries, args.json))
}

/// Runs matches of so many `games` in turn, until one fails. The summaries are of those that were reached.
fn play_each(
    games: &[u64],
    ledgers: Vec<Option<Ledger>>,
    sides: &[Entrant],
    mut run: impl FnMut(
        usize,
        Option<Ledger>,
        &AtomicBool,
        &OnGame,
    ) -> (Summary, Result<(), MatchError>),
) -> Result<(Vec<Summary>, Result<()>)> {
    let (stop, has_played) = (interrupt::watch()?, AtomicBool::new(false));
    let held: usize = ledgers.iter().flatten().map(Ledger::held).sum();
    let mut summaries = Vec::new();
    for (at, ledger) in ledgers.into_iter().enumerate() {
        let progress = Progress::new(games[at], "games");
        let (summary, outcome) = run(at, ledger, &stop, &|done, summary| {
            has_played.store(true, Ordering::Relaxed);
            progress.update(done, || summary().headline());
        });
        summaries.push(summary);
        let failure = match outcome {
            // The same Ctrl-C may have stopped a rival's server.
            _ if stop.load(Ordering::Relaxed) => Interrupted.into(),
            Err(error @ (MatchError::NoSnake { .. } | MatchError::OtherBuild { .. })) => {
                anyhow::Error::new(error).context("the games in flight were dropped")
            }
            Err(error) => error.into(),
            Ok(()) => continue,
        };
        return Ok((summaries, Err(failure)));
    }
    if held > 0 {
        report::warn_of_old_results(held, has_played.into_inner(), sides);
    }
    Ok((summaries, Ok(())))
}

/// Whether every seed would give the same game.
fn is_one_game(Contest { setup, sides, .. }: &Contest) -> bool {
    setup.position.is_some() && !setup.has_chance() && sides.iter().all(|side| side.repeats)
}

impl Args {
    /// That of `-o`, or one `inside` it.
    fn folder(&self, inside: Option<&str>) -> Option<PathBuf> {
        self.output.as_ref().map(|top| inside.map_or(top.clone(), |name| top.join(name)))
    }

    fn matches(&self, presets: &Presets) -> Result<Vec<Match>> {
        let kinds = self.game.kinds()?;
        let defaults =
            [presets.first, "classic"].into_iter().skip(self.sides.len()).map(String::from);
        let seats = Vec::from_iter(self.sides.iter().cloned().chain(defaults));
        let sides = self.limit.entrants(presets, &seats)?;
        let of_kind = |kind: Kind| {
            let seating = self.seating(kind.ladder);
            self.match_of(kind.setup, sides.clone(), seating, Vec::new())
        };
        kinds.into_iter().map(of_kind).collect()
    }

    fn seating(&self, ladder: Option<Ladder>) -> Seating {
        match ladder.map(Ladder::seats) {
            None | Some(4) if self.one_seat => Seating::OneAgainstRest { seats: 4 },
            seats => {
                Seating::HeadToHead { seats_each: seats.map_or(self.seats.into(), |it| it / 2) }
            }
        }
    }

    /// Each snake of the position is a side, and keeps its seat: the question is who wins there.
    fn matches_from(
        &self,
        presets: &Presets,
        Position { setup, table, plays }: Position,
    ) -> Result<Vec<Match>> {
        ensure!(table.len() > 1, "a match needs a position with two snakes or more");
        let twice = (0..self.tries.len()).find(|&at| self.tries[..at].contains(&self.tries[at]));
        twice.map_or(Ok(()), |at| Err(anyhow!("--try has {} twice", self.tries[at])))?;
        let seats = if self.sides.is_empty() { &[presets.first.into()] } else { &self.sides[..] };
        let sides = fill(&self.limit.entrants(presets, seats)?, table.len())?;
        let first_moves =
            self.tries.iter().copied().map(Some).chain(self.tries.is_empty().then_some(None));
        let after = |first_move| {
            let mut it = self.match_of(
                setup.clone(),
                sides.clone(),
                Seating::Fixed(table.clone()),
                plays.clone(),
            )?;
            it.contest.first_move = first_move;
            if is_one_game(&it.contest) {
                it.seeds.end = it.seeds.start + 1;
            }
            Ok(it)
        };
        let matches = first_moves.map(after).collect::<Result<Vec<_>>>()?;
        if is_one_game(&matches[0].contest) {
            warn(
                "with no food to come and budgets in nodes, every game from here is the same game, so it is played and counted once. Give budgets in ms for games that differ",
            );
        }
        Ok(matches)
    }

    fn match_of(
        &self,
        setup: Setup,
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
        let contest = Contest {
            setup,
            sides,
            seating,
            timeout_ms: self.limit.timeout_ms(),
            first_move: None,
        };
        contest.check_room()?;
        Ok(Match { contest, names, seeds, sprt: self.sprt })
    }
}

fn direction(text: &str) -> Result<Direction, &'static str> {
    Direction::named(&text.trim().to_ascii_lowercase()).ok_or("expected up, down, left or right")
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let bounds =
        text.split_once(',').and_then(|(low, high)| Some((low.parse().ok()?, high.parse().ok()?)));
    let test = bounds.map(|(low, high)| Sprt { low, high });
    test.filter(|test| test.low < test.high && (test.high - test.low).is_finite())
        .ok_or("expected two Elo values, the lower first, such as 0,20")
}
