//! Many games between two sides: each seed twice, with the seats swapped.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::ledger::GameResult;
use super::stats::Summary;
use super::{ArenaError, Entrant, Ledger, LocalGame, Sprt};
use crate::rules::Setup;

/// Constrictor has no chance in it but a few dozen starts. Without a random opening, a match would
/// repeat the same games, and its intervals would be far too narrow.
const RANDOM_TURNS: u32 = 2;

/// Two sides and the game that they play.
pub(crate) struct Pairing {
    pub setup: Setup,
    pub sides: [Entrant; 2],
    pub seats_each: usize,
    pub timeout_ms: u64,
}

impl Pairing {
    /// Everything that must be the same for two games' results to add up.
    pub fn conditions(&self) -> String {
        let Self { setup, sides: [first, second], seats_each, timeout_ms } = self;
        let Setup { grid, mode, ruleset, map } = setup;
        format!(
            "{} v {}, {seats_each} each, {timeout_ms} ms, {grid:?} {ruleset} {map}, food {} {}, hazards {} {}",
            first.signature,
            second.signature,
            mode.food_chance,
            mode.minimum_food,
            mode.hazard_damage,
            mode.shrink_every,
        )
    }

    /// Plays one game, and adds its lines to `log` if there is one.
    pub fn play(
        &self,
        seed: u64,
        swapped: bool,
        mut log: Option<&mut String>,
    ) -> Result<GameResult, ArenaError> {
        let side_of = |seat: usize| (seat + usize::from(swapped)) % 2;
        let seats: Vec<_> =
            (0..2 * self.seats_each).map(|seat| &self.sides[side_of(seat)]).collect();
        let mut game = LocalGame::start(&self.setup, &seats, seed, self.timeout_ms)?;
        loop {
            log.iter_mut().for_each(|log| log.push_str(&game.log_lines()));
            if game.is_over() {
                break;
            }
            if self.setup.mode.constrictor && game.frame.board.turn < RANDOM_TURNS {
                game.step_at_random();
            } else {
                game.step();
            }
        }
        let board = &game.frame.board;
        let survives = |side| f64::from(board.living().any(|(seat, _)| side_of(seat) == side));
        let seats_of = |side| (0..seats.len()).filter(move |&seat| side_of(seat) == side);
        let places = |side| seats_of(side).map(|seat| game.place(seat) as f64).sum::<f64>();
        let deaths = |side| seats_of(side).filter_map(|seat| board.snakes[seat].death());
        Ok(GameResult {
            seed,
            swapped,
            turns: board.turn,
            score: (1.0 + survives(0) - survives(1)) / 2.0,
            mean_place: [0, 1].map(|side| places(side) / self.seats_each as f64),
            late: [0, 1].map(|side| seats_of(side).map(|seat| game.late[seat]).sum()),
            deaths: [0, 1].map(|side| deaths(side).map(|death| death.cause).collect()),
        })
    }
}

pub(crate) struct Match {
    pub pairing: Pairing,
    pub seeds: Range<u64>,
    pub sprt: Option<Sprt>,
}

struct Progress {
    outcomes: BTreeMap<(u64, bool), GameResult>,
    ledger: Option<Ledger>,
    /// The first seed whose pair of games the test has not seen.
    untested: u64,
    /// The test has decided, on the seeds below `untested`.
    decided: bool,
}

impl Match {
    /// Plays the games that `ledger` lacks on the current thread pool, and sums up all of them.
    pub fn run(
        &self,
        mut ledger: Option<Ledger>,
        on_game: &(dyn Fn() + Sync),
    ) -> Result<Summary, ArenaError> {
        let keep_logs = ledger.is_some();
        let earlier = ledger.iter_mut().flat_map(|ledger| std::mem::take(&mut ledger.earlier));
        let outcomes = earlier.map(|outcome| ((outcome.seed, outcome.swapped), outcome)).collect();
        let mut progress =
            Progress { outcomes, ledger, untested: self.seeds.start, decided: false };
        self.test(&mut progress);
        let progress = Mutex::new(progress);
        let lock = || progress.lock().expect("no game panics while it holds the lock");
        let games = self.seeds.clone().flat_map(|seed| [(seed, false), (seed, true)]);
        let games = games.take_while(|_| !lock().decided);
        games.par_bridge().try_for_each(|(seed, swapped)| -> Result<(), ArenaError> {
            if !lock().outcomes.contains_key(&(seed, swapped)) {
                let mut log = String::new();
                let outcome = self.pairing.play(seed, swapped, keep_logs.then_some(&mut log))?;
                let mut progress = lock();
                progress.ledger.iter_mut().try_for_each(|ledger| ledger.add(&outcome, &log))?;
                progress.outcomes.insert((seed, swapped), outcome);
                self.test(&mut progress);
            }
            on_game();
            Ok(())
        })?;
        let progress = lock();
        Ok(self.summary(&progress, if progress.decided { progress.untested } else { u64::MAX }))
    }

    /// Tests the pairs in the order of their seeds, so that where a match stops does not depend
    /// on which game happened to end first.
    fn test(&self, progress: &mut Progress) {
        let is_played = |progress: &Progress, swapped| {
            progress.outcomes.contains_key(&(progress.untested, swapped))
        };
        while self.sprt.is_some()
            && !progress.decided
            && is_played(progress, false)
            && is_played(progress, true)
        {
            progress.untested += 1;
            progress.decided = self
                .summary(progress, progress.untested)
                .sprt
                .is_some_and(|test| test.passed.is_some());
        }
    }

    fn summary(&self, progress: &Progress, below_seed: u64) -> Summary {
        let outcomes: Vec<_> =
            progress.outcomes.range(..(below_seed, false)).map(|(_, it)| it).collect();
        Summary::of(
            self.pairing.sides.each_ref().map(|side| side.name.clone()),
            &outcomes,
            self.sprt,
        )
    }
}
