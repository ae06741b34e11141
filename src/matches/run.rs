//! Many games of a contest, on all cores.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::result::Results;
use super::{Contest, Ledger, MatchError, SideName, Sprt, Summary};
use crate::stats::Scores;

pub(crate) struct Match {
    pub contest: Contest,
    /// For each side of `contest`.
    pub names: Vec<SideName>,
    pub seeds: Range<u64>,
    pub sprt: Option<Sprt>,
}

/// Is told how many games are done, and can ask for the summary so far.
pub(crate) type OnGame<'a> = dyn Fn(u64, &dyn Fn() -> Summary) + Sync + 'a;

struct Progress {
    results: Results,
    /// How many of `results` are of this run's seeds.
    done: u64,
    /// The first seed that the sequential test has not seen, and what it has seen.
    untested: u64,
    tested: Scores,
}

impl Match {
    pub fn games(&self) -> u64 {
        (self.seeds.end - self.seeds.start) * self.contest.seating.games_per_seed() as u64
    }

    /// Opens the folder that keeps its results.
    pub fn ledger(&self, folder: &Path) -> Result<Ledger, MatchError> {
        let rotations = self.contest.seating.games_per_seed();
        let is_planned = |(seed, rotation)| self.seeds.contains(&seed) && rotation < rotations;
        Ledger::open(folder, &self.contest.header(self.names.clone()), is_planned)
    }

    /// Plays the games that `ledger` lacks on the current thread pool, until `stop` is set or a
    /// game fails. The summary is of all the games that were finished, also after a failure.
    pub fn run(
        &self,
        mut ledger: Option<Ledger>,
        stop: &AtomicBool,
        on_game: &OnGame,
    ) -> (Summary, Result<(), MatchError>) {
        let results = ledger.as_mut().map(|it| std::mem::take(&mut it.earlier)).unwrap_or_default();
        let done = results.range((self.seeds.start, 0)..(self.seeds.end, 0)).count() as u64;
        let untested = results.keys().next().map_or(u64::MAX, |&(seed, _)| seed);
        let untested = untested.min(self.seeds.start);
        let mut progress = Progress { results, done, untested, tested: Scores::default() };
        self.test(&mut progress);
        let progress = Mutex::new(progress);
        let lock = || progress.lock().expect("no game panics while it holds the lock");
        let rotations = self.contest.seating.games_per_seed();
        let games = self.seeds.clone().flat_map(|seed| (0..rotations).map(move |it| (seed, it)));
        let games = games
            .take_while(|_| !stop.load(Ordering::Relaxed) && !self.is_decided(&lock()))
            .filter(|game| !lock().results.contains_key(game));
        let ended = games.par_bridge().try_for_each(|(seed, rotation)| {
            if let Some(played) = self.contest.play(seed, rotation, ledger.is_some(), stop)? {
                let mut progress = lock();
                ledger.iter().try_for_each(|ledger| ledger.add(&played))?;
                progress.results.insert((seed, rotation), played.result);
                progress.done += 1;
                self.test(&mut progress);
                on_game(progress.done, &|| self.summary(&progress));
            }
            Ok(())
        });
        (self.summary(&lock()), ended)
    }

    fn is_decided(&self, progress: &Progress) -> bool {
        self.sprt.is_some_and(|test| test.is_decided(&progress.tested))
    }

    /// Tests the seeds in order, so that where a match stops does not depend on which game
    /// happened to end first.
    fn test(&self, progress: &mut Progress) {
        while self.sprt.is_some() && !self.is_decided(progress) {
            let Some((&(seed, _), _)) = progress.results.range((progress.untested, 0)..).next()
            else {
                return;
            };
            let games = progress.results.range((seed, 0)..=(seed, usize::MAX)).map(|(_, it)| it);
            let is_whole = games.clone().count() == self.contest.seating.games_per_seed();
            // Only this run's own seeds are worth waiting for.
            let missing = progress.untested..seed.saturating_add((!is_whole).into());
            if missing.start.max(self.seeds.start) < missing.end.min(self.seeds.end) {
                return;
            }
            progress.tested.add(games.filter_map(|game| game.outlasted(0)));
            let Some(next) = seed.checked_add(1) else { return };
            progress.untested = next;
        }
    }

    fn summary(&self, progress: &Progress) -> Summary {
        let end = if self.is_decided(progress) { progress.untested } else { u64::MAX };
        let results = Vec::from_iter(progress.results.range(..(end, 0)).map(|(_, it)| it));
        Summary::of(&self.names, self.contest.ladder(), &results, self.sprt)
    }
}
