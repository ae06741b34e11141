//! `kingsnake bench tour`

use std::io::IsTerminal;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::board::{Board, Grid, MAX_SIDE, picture};
use crate::cli::output::{progress_bar, show, show_json};
use crate::rules::classic;
use crate::table::Column::{Left, Right};
use crate::table::table;
use crate::tour::{Algorithm, Tally, tally};

const FRAME: Duration = Duration::from_millis(30);

#[derive(clap::Args)]
pub struct Args {
    /// The board's width and height
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = parse_size)]
    size: Grid,
    /// Games for each player
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Only this player [default: all three, or shortcut with --watch]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Algorithm::ALL.map(Algorithm::name)).map(player_named))]
    player: Option<Algorithm>,
    /// The seed for the starts and the fruit
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show one game in the terminal
    #[arg(long, conflicts_with_all = ["json", "games"])]
    watch: bool,
}

fn parse_size(text: &str) -> Result<Grid, String> {
    let grid =
        |(width, height): (&str, &str)| Grid::new(width.parse().ok()?, height.parse().ok()?, false);
    let expected = || format!("expected a size such as 10x10, with 1 to {MAX_SIDE} cells a side");
    text.split_once('x').and_then(grid).ok_or_else(expected)
}

fn player_named(name: String) -> Algorithm {
    Algorithm::ALL.into_iter().find(|player| player.name() == name).expect("clap checked the name")
}

pub fn run(args: Args) -> Result<()> {
    if args.watch {
        return watch(args.player.unwrap_or(Algorithm::Shortcut), &args.size, args.seed);
    }
    let players = args.player.map_or(Algorithm::ALL.into(), |player| vec![player]);
    let bar = progress_bar(u64::from(args.games) * players.len() as u64, "games");
    let count_game = |board: &Board| {
        if board.turn() == 0 {
            bar.inc(1);
        }
    };
    let measure = |player| tally(player, &args.size, args.games as usize, args.seed, count_game);
    let tallies: Vec<Tally> = players.into_iter().map(measure).collect();
    bar.finish_and_clear();
    if args.json { show_json(&tallies) } else { show(results(&tallies)) }
}

fn watch(player: Algorithm, grid: &Grid, seed: u64) -> Result<()> {
    let terminal = std::io::stdout().is_terminal();
    let mut shown = Ok(());
    let result = tally(player, grid, 1, seed, |board| {
        if shown.is_ok() {
            let clear = if terminal { "\x1b[H\x1b[J" } else { "" };
            let (moves, score) = (board.turn(), classic::score(board));
            let rows = picture(board, |_, token| token);
            shown = show(format_args!("{clear}move {moves}, score {score}\n{rows}\n"));
            std::thread::sleep(if terminal { FRAME } else { Duration::ZERO });
        }
    });
    shown?;
    show(results(&[result]))
}

fn results(tallies: &[Tally]) -> String {
    let columns = [
        Left("player"),
        Right("games"),
        Right("wins"),
        Right("stalled"),
        Right("deaths"),
        Right("mean score"),
        Right("best"),
        Right("worst"),
        Right("mean moves"),
        Right("a game"),
    ];
    let row = |tally: &Tally| {
        [
            tally.player.to_string(),
            tally.games.to_string(),
            tally.wins.to_string(),
            tally.stalled.to_string(),
            tally.deaths.to_string(),
            format!("{:.1}", tally.mean_score),
            tally.best_score.to_string(),
            tally.worst_score.to_string(),
            format!("{:.1}", tally.mean_moves),
            format!("{:.2?}", Duration::from_secs_f64(tally.seconds_per_game)),
        ]
    };
    table(columns, tallies.iter().map(row))
}
