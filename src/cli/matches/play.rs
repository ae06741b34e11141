//! Playing the matches of one command, with their check-in and their progress.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::cli::interrupt::{self, Interrupted};
use crate::cli::output::{remark, warn};
use crate::cli::progress::Progress;
use crate::matches::{Entrant, Event, Run, Sprt, Summary};
use crate::record::printable;
use crate::table::{Column::Left, table};

/// Greets the entrants of a club night and shows who is up. They are greeted all at once, since each
/// that does not answer takes seconds.
pub fn check_in(entrants: &[Entrant]) -> Result<()> {
    let row = |entrant: &Entrant| {
        let start = Instant::now();
        let state = match entrant.greet() {
            Ok(()) if entrant.remote().is_none() => "built in".into(),
            Ok(()) => format!("up, in {} ms", start.elapsed().as_millis()),
            Err(cause) => format!("down, and joins once it answers: {cause}"),
        };
        [printable(&entrant.name), state]
    };
    if entrants.iter().any(|entrant| entrant.remote().is_some()) {
        let greeters =
            rayon::ThreadPoolBuilder::new().num_threads(entrants.len().min(32)).build()?;
        let rows = greeters.install(|| Vec::from_par_iter(entrants.par_iter().map(row)));
        remark(table(["check-in", ""].map(Left), rows));
    }
    let up = entrants.iter().filter(|entrant| entrant.profile().is_some());
    ensure!(up.count() > 1, "fewer than two snakes are up");
    Ok(())
}

/// Plays `runs` in turn, until one fails. The summaries are of those that were reached.
pub fn play_each(
    runs: Vec<Run>,
    entrants: &[Entrant],
    sprt: Option<Sprt>,
) -> Result<(Vec<Summary>, Result<()>)> {
    let stop = interrupt::watch()?;
    let held: u64 = runs.iter().map(|run| run.results.count(&(0..u64::MAX))).sum();
    let (mut summaries, mut games) = (Vec::new(), 0);
    for run in runs {
        let (done, planned) = run.progress();
        let (done, progress) = (AtomicU64::new(done), Progress::new(planned, "games"));
        let (results, ended) = run.play(&stop, &|event| match event {
            Event::Played(results) => {
                progress
                    .update(done.fetch_add(1, Relaxed) + 1, || results.summary(sprt).headline());
            }
            Event::News(news) => remark(printable(&news)),
        });
        summaries.push(results.summary(sprt));
        games += results.count(&(0..u64::MAX));
        match ended {
            // The same Ctrl-C may have stopped a rival's server.
            _ if stop.load(Relaxed) => return Ok((summaries, Err(Interrupted.into()))),
            Err(error) => return Ok((summaries, Err(error.into()))),
            Ok(()) => {}
        }
    }
    if games == held {
        warn(format_args!(
            "nothing was played: the folder holds these games already, and this is the old result of its {held}. Raise --games, or choose another folder"
        ));
    }
    let is_unversioned =
        |it: &&Entrant| held > 0 && it.profile().is_some_and(|it| it.is_unversioned);
    for entrant in entrants.iter().filter(is_unversioned) {
        warn(format_args!(
            "{} gives no `version` at GET /, so if you have changed it, the folder's earlier games are those of the old snake",
            printable(&entrant.name)
        ));
    }
    Ok((summaries, Ok(())))
}
