//! Finding a snake's level, by games against the levels that tell the most about it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::levels::expected_share;
use super::{Entrant, Faults, Match, MatchError, Results, Seating};
use crate::brain::LEVELS;
use crate::rules::Ladder;

/// Games against one level before the next is chosen. It is fixed, so that the cores change nothing.
const ROUND: u64 = 4;
/// It knows once the 95% interval is no wider.
const KNOWN: f64 = 1.5;

pub(crate) struct Placement {
    pub snake: Entrant,
    /// From level 1.
    pub levels: Vec<Entrant>,
    pub ladder: Ladder,
    pub timeout_ms: u64,
    /// One for each game that it may take.
    pub seeds: Range<u64>,
}

/// `docs/reference/json.md` describes the JSON.
#[derive(Default, Serialize)]
pub(crate) struct Rated {
    pub level: f64,
    pub level_interval: [f64; 2],
    pub games: u64,
    pub against: BTreeMap<usize, Meetings>,
    /// Each log with a name for its file.
    #[serde(skip)]
    pub losses: Vec<(String, String)>,
    #[serde(flatten)]
    pub faults: Faults,
}

/// The games against one level, and the share of rivals outlasted in them.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Meetings {
    pub games: u64,
    pub outlasted: f64,
}

impl Placement {
    /// Plays on the current thread pool until it knows, or `stop` is set. `tell` hears what is known
    /// so far, and about how many games it will take.
    pub fn run(&self, stop: &AtomicBool, tell: &dyn Fn(&Rated, u64)) -> Result<Rated, MatchError> {
        let (mut rated, most) = (Rated::default(), self.seeds.end - self.seeds.start);
        loop {
            let level = rated.estimate(self.ladder);
            let width = rated.level_interval[1] - rated.level_interval[0];
            if rated.games >= most || width <= KNOWN || stop.load(Ordering::Relaxed) {
                return Ok(rated);
            }
            let needed = (rated.games as f64 * (width / KNOWN).powi(2)).ceil() as u64;
            tell(&rated, needed.max(ROUND).min(most));
            let Results { games, losses, .. } = self.round(level, rated.games, stop)?;
            let named = |(seed, log)| (format!("level{level}-{seed}.jsonl"), log);
            rated.losses.extend(losses.into_iter().map(named));
            for game in games.values() {
                let it = rated.against.entry(level).or_default();
                it.games += 1;
                it.outlasted += (game.outlasted(0).unwrap_or(0.5) - it.outlasted) / it.games as f64;
                rated.games += 1;
                rated.faults.add(game, 0);
            }
            rated.faults.check(&self.snake.side_name())?;
        }
    }

    fn round(&self, level: usize, played: u64, stop: &AtomicBool) -> Result<Results, MatchError> {
        // A seed deals the starts at random, so the seats need not rotate.
        let table = Seating::Fixed((0..self.ladder.seats()).map(|seat| seat.min(1)).collect());
        let Range { start, end } = self.seeds;
        let games = ROUND.min(end - start - played);
        let mut plan = Match::new(self.ladder.setup(), table, start + played, games);
        plan.timeout_ms = self.timeout_ms;
        let mut run = plan.open(&[self.snake.clone(), self.levels[level - 1].clone()], None)?;
        run.keeps_logs = true;
        let (results, ended) = run.play(stop, &|_| {});
        ended.map(|()| results)
    }
}

impl Rated {
    /// Takes the median and the 95% interval of the posterior, from a flat prior over the tenths from
    /// level 0 to one above the top. Returns the level nearby whose games are hardest to foretell.
    fn estimate(&mut self, ladder: Ladder) -> usize {
        let levels = Vec::from_iter((0..=10 * (LEVELS.len() + 1)).map(|it| it as f64 / 10.0));
        let log_likelihood = |&level: &f64| {
            let against = |(&rival, &Meetings { games, outlasted })| {
                let share = expected_share(ladder, level, rival);
                games as f64 * (outlasted * share.ln() + (1.0 - outlasted) * (1.0 - share).ln())
            };
            self.against.iter().map(against).sum::<f64>()
        };
        let peak = levels.iter().map(log_likelihood).fold(f64::MIN, f64::max);
        let weights = Vec::from_iter(levels.iter().map(|it| (log_likelihood(it) - peak).exp()));
        let mean = |of: &dyn Fn(f64) -> f64| {
            let sum = levels.iter().zip(&weights).map(|(&level, weight)| of(level) * weight);
            sum.sum::<f64>() / weights.iter().sum::<f64>()
        };
        let quantile = |share: f64| {
            let at = levels.partition_point(|&most| mean(&|it| f64::from(it <= most)) < share);
            levels[at].min(LEVELS.len() as f64)
        };
        (self.level, self.level_interval) = (quantile(0.5), [0.025, 0.975].map(quantile));
        let variance = |&rival: &usize| {
            let share = |level| expected_share(ladder, level, rival);
            mean(&|level| share(level).powi(2)) - mean(&share).powi(2)
        };
        let near = (1..=LEVELS.len()).filter(|&it| (it as f64 - self.level).abs() <= 1.5);
        near.max_by(|a, b| variance(a).total_cmp(&variance(b))).unwrap_or(1)
    }
}
