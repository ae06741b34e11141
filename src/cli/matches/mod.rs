//! `kingsnake match`

mod play;
mod report;
mod roster;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;

use super::game_args::{FromArgs, GameArgs, Kind, Position, RULE_FLAGS};
use super::learning::Learning;
use super::output::warn;
use super::seats::{LimitArgs, Seat, fill, greeted, use_threads_for};
use crate::board::Direction;
use crate::brain::Presets;
use crate::matches::{Entrant, Match, Opening, Seating, Sprt, Tries};
use crate::rules::{Ladder, Setup};

/// With the flags for the rules, these are the ones that `--report` has no use for.
const PLAYING_FLAGS: [&str; 22] = [
    "keep_all",
    "random_turns",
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
    "learning",
    "tournament",
];

#[derive(clap::Args)]
pub struct Args {
    /// The snake to measure, then its rivals. NAME=SNAKE gives one a name [default: kingsnake and classic]
    #[arg(value_name = "SNAKE")]
    sides: Vec<String>,
    /// A file with more snakes, one on each line, such as ana=http://127.0.0.1:8001
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How many games on each ladder, rounded up so that all entrants play equally often
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 1)]
    seed: u32,
    /// The snakes that each of two entrants plays in a game
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["ladder", "from"], value_parser = value_parser!(u8).range(1..=16))]
    seats: u8,
    /// In games of four, let the first entrant play one snake against three of the second, as it would
    /// in the arena
    #[arg(long, conflicts_with_all = ["seats", "from"])]
    one_seat: bool,
    /// Open each game with this many turns of random moves, and not from the arena's own starts
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "from", value_parser = value_parser!(u32).range(..=100))]
    random_turns: u32,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    from: FromArgs,
    /// Play on from each of these first moves, such as up,left, to see which does better
    #[arg(long = "try", value_name = "MOVES", value_delimiter = ',', requires = "from", conflicts_with = "sprt", value_parser = direction)]
    tries: Vec<Direction>,
    #[command(flatten)]
    limit: LimitArgs,
    /// Whether built-in snakes learn their rivals from game to game [default: on where they think by time, off with nodes]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    learning: Option<Learning>,
    /// Stop once the first entrant is shown to be HIGH Elo stronger, or no more than LOW, each with 5% error
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,
    /// Keep the results and the first entrant's losses in this folder, and carry on from what is there. With more than two entrants, every game is kept
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Keep every game in DIR/games, and not only the first entrant's losses
    #[arg(long, requires = "output")]
    keep_all: bool,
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
    let position = args.from.position(&args.game)?;
    let mut entrants = args.limit.entrants(presets, &args.seats(presets, position.is_some())?)?;
    let learners =
        entrants.iter_mut().filter(|it| Learning::is_on(args.learning, it.nodes().is_none()));
    if learners.map(Entrant::learn).filter(|&can| can).count() == 0
        && args.learning == Some(Learning::On)
    {
        warn(
            "--learning changes nothing here: only built-in snakes that search, other than the levels, can learn",
        );
    }
    let is_night = position.is_none() && entrants.len() > 2;
    let matches = match position {
        Some(position) => {
            ensure!(position.table.len() > 1, "a match needs a position with two snakes or more");
            entrants = fill(&entrants, position.table.len())?;
            entrants
                .iter_mut()
                .zip(&position.plays)
                .for_each(|(it, of)| it.plays = Some(of.clone()));
            args.matches_from(position, &entrants)?
        }
        None => {
            let of_kind = |kind: Kind| {
                args.match_of(args.seating(&kind, entrants.len()), kind.setup, entrants.len())
            };
            args.game.kinds()?.into_iter().map(of_kind).collect::<Result<_>>()?
        }
    };
    if is_night {
        play::check_in(&entrants)?;
    } else {
        entrants = greeted(entrants)?;
    }
    use_threads_for(&entrants, args.jobs)?;
    let several = matches.len() > 1;
    let runs = matches.iter().map(|it| {
        let ladder = it.setup.ladder(it.seating.seats()).filter(|_| several).map(Ladder::name);
        let inside = it.opening.forced.map(|(_, way)| way.name()).or(ladder);
        let folder = args.output.as_ref().map(|top| inside.map_or(top.clone(), |it| top.join(it)));
        it.open(&entrants, folder.as_deref())
    });
    let (summaries, ended) =
        play::play_each(runs.collect::<Result<_, _>>()?, &entrants, args.sprt)?;
    if args.tries.is_empty() {
        return ended.and(report::print(&summaries, several, args.json));
    }
    let tries = Tries::of(&args.tries, &summaries, is_one_game(&matches[0].setup, &entrants));
    ended.and(report::print_tries(&tries, &summaries, args.json))
}

/// Whether every seed would give the same game.
fn is_one_game(setup: &Setup, entrants: &[Entrant]) -> bool {
    setup.position.is_some() && !setup.has_chance() && entrants.iter().all(Entrant::repeats)
}

impl Args {
    /// From a position, one seat is enough, since it fills the others.
    fn seats(&self, presets: &Presets, has_position: bool) -> Result<Vec<Seat>> {
        let mut seats = Seat::each_of(&self.sides)?;
        if let Some(path) = &self.roster {
            seats.extend(roster::read(path, presets)?);
        }
        let usual = &[presets.first, "classic"][..if has_position { 1 } else { 2 }];
        seats.extend(Seat::each_of(usual)?.into_iter().skip(seats.len()));
        Seat::check_names(&seats).map(|()| seats)
    }

    fn seating(&self, Kind { setup, ladder }: &Kind, sides: usize) -> Seating {
        let is_plain = setup.ruleset == "standard" && setup.map == "standard";
        match ladder.map(Ladder::seats) {
            seats if sides > 2 => {
                Seating::Tables { seats: seats.unwrap_or(if is_plain { 2 } else { sides.min(4) }) }
            }
            None | Some(4) if self.one_seat => Seating::OneAgainstRest { seats: 4 },
            seats => {
                Seating::HeadToHead { seats_each: seats.map_or(self.seats.into(), |it| it / 2) }
            }
        }
    }

    /// Each snake of the position is a side, and keeps its seat: the question is who wins there.
    fn matches_from(&self, position: Position, entrants: &[Entrant]) -> Result<Vec<Match>> {
        let twice = (0..self.tries.len()).find(|&at| self.tries[..at].contains(&self.tries[at]));
        twice.map_or(Ok(()), |at| Err(anyhow!("--try has {} twice", self.tries[at])))?;
        let seat = position.table.iter().position(|&side| side == 0);
        let mut plan =
            self.match_of(Seating::Fixed(position.table), position.setup, entrants.len())?;
        if is_one_game(&plan.setup, entrants) {
            plan.games = 1;
            warn(
                "no food comes and the snakes think by nodes, so every game from here is the same. It is played and counted once. Give --think-ms for games that differ",
            );
        }
        let first_moves =
            self.tries.iter().copied().map(Some).chain(self.tries.is_empty().then_some(None));
        let opening = |way| Opening { forced: seat.zip(way), random_turns: 0 };
        Ok(first_moves.map(|way| Match { opening: opening(way), ..plan.clone() }).collect())
    }

    fn match_of(&self, seating: Seating, setup: Setup, sides: usize) -> Result<Match> {
        let for_two = [
            ("--seats", self.seats > 1),
            ("--one-seat", self.one_seat),
            ("--sprt", self.sprt.is_some()),
        ];
        for (flag, is_given) in for_two {
            ensure!(sides == 2 || !is_given, "{flag} needs two entrants, not {sides}");
        }
        let opening = Opening { random_turns: self.random_turns, forced: None };
        let plan = Match::new(setup, seating, self.seed.into(), self.games.into());
        Ok(Match {
            timeout_ms: self.limit.timeout_ms(),
            opening,
            sprt: self.sprt,
            keeps_all: self.keep_all,
            ..plan
        })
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
