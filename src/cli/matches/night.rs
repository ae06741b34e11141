//! `kingsnake match` with more than two sides.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::{Args, play_each, report};
use crate::brain::Presets;
use crate::cli::game_args::Kind;
use crate::cli::inputs::use_threads;
use crate::cli::output::remark;
use crate::cli::seats::{Seat, each_seat};
use crate::matches::{Guest, Night};
use crate::record::printable;
use crate::rules::Ladder;
use crate::table::{Column::Left, table};

pub(super) fn run(args: &Args, presets: &Presets) -> Result<()> {
    let sides = args.sides.len();
    for (flag, is_given) in [
        ("--seats", args.seats > 1),
        ("--one-seat", args.one_seat),
        ("--sprt", args.sprt.is_some()),
    ] {
        ensure!(!is_given, "{flag} needs two sides, not {sides}");
    }
    let night = |Kind { setup, ladder }| {
        let is_plain = setup.ruleset == "standard" && setup.map == "standard";
        let seats = ladder.map_or(if is_plain { 2 } else { sides.min(4) }, Ladder::seats);
        Night::new(
            setup,
            (sides, seats),
            args.limit.timeout_ms(),
            args.seed.into(),
            args.games.into(),
        )
    };
    let nights = args.game.kinds()?.into_iter().map(night).collect::<Result<Vec<_>, _>>()?;
    let seats = each_seat(presets, &args.sides, &args.limit)?;
    let has_url = seats.iter().any(Seat::is_remote);
    args.limit.warn_if_unused(&args.sides, !seats.iter().all(Seat::is_remote));
    // All at once, since each that does not answer takes seconds.
    let greeters = rayon::ThreadPoolBuilder::new().num_threads(sides.min(32)).build()?;
    let greet = |seat: Seat| Guest::new(printable(seat.name()), Box::new(move || seat.entrant()));
    let mut guests = greeters.install(|| Vec::from_par_iter(seats.into_par_iter().map(greet)));
    if has_url {
        remark(check_in(&guests));
    }
    let up = Vec::from_iter(guests.iter().filter_map(Guest::entrant).cloned());
    ensure!(up.len() > 1, "fewer than two snakes are up");
    use_threads(args.jobs.or(has_url.then_some(1)))?;
    let several = nights.len() > 1;
    let open = |night: &Night| {
        let folder = args.folder(night.ladder().filter(|_| several).map(Ladder::name));
        folder.map(|folder| night.ledger(&folder, &guests)).transpose()
    };
    let ledgers = nights.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    let games = Vec::from_iter(nights.iter().map(Night::games));
    let (summaries, ended) = play_each(&games, ledgers, &up, |at, ledger, stop, on_game| {
        nights[at].run(&mut guests, ledger, stop, on_game, &|news| remark(news))
    })?;
    ended.and(report::print(&summaries, several, args.json))
}

fn check_in(guests: &[Guest]) -> String {
    let rows = guests.iter().map(|guest| {
        let state = match guest.check_in() {
            Ok(_) if guest.entrant().is_some_and(|it| !it.is_external()) => "built in".into(),
            Ok(time) => format!("up, in {} ms", time.as_millis()),
            Err(cause) => format!("down, and joins once it answers: {cause}"),
        };
        [guest.name.clone(), state]
    });
    table(["check-in", ""].map(Left), rows)
}
