//! Finding a snake's level, by games against the levels that are nearest to what is known so far.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use serde::Serialize;

use super::breakdown::Breakdown;
use super::result::GameResult;
use super::{Contest, Entrant, MatchError, Seating, SideName};
use crate::rules::Ladder;

/// The log-odds by which a level beats the one below: 73%.
const LOGITS_PER_LEVEL: f64 = 1.0;
/// The levels that a snake may have run from 0 to one above the top, in steps of a tenth.
const STEPS_PER_LEVEL: usize = 10;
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
    pub first_seed: u64,
    pub most_games: u64,
}

/// `docs/coach.md` describes the JSON.
#[derive(Default, Serialize)]
pub(crate) struct Rated {
    pub level: f64,
    pub level_interval: [f64; 2],
    pub games: u64,
    /// The games against each level, and the share of rivals outlasted in them.
    pub against: BTreeMap<usize, Meetings>,
    pub late: u32,
    pub errors: u32,
    pub first_error: Option<String>,
    /// Each with a name for its file.
    #[serde(skip)]
    pub losses: Vec<(String, String)>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Meetings {
    pub games: u64,
    pub outlasted: f64,
}

impl Placement {
    /// Plays on the current thread pool until it knows, or `stop` is set. `on_round` is told what is
    /// known so far, and about how many games it will take.
    pub fn run(
        &self,
        stop: &AtomicBool,
        on_round: &dyn Fn(&Rated, u64),
    ) -> Result<Rated, MatchError> {
        let (mut rated, mut results, top) =
            (Rated::default(), Vec::<GameResult>::new(), self.levels.len());
        rated.estimate(top);
        while rated.games < self.most_games && rated.width() > KNOWN {
            // A weak level's games are quick, and most snakes that ask are nearer to it.
            let level =
                if rated.games == 0 { 3 } else { (rated.level.round() as usize).clamp(1, top) };
            let contest = self.against(level);
            let play = |game: u64| {
                contest.play(
                    self.first_seed + game,
                    game as usize % self.ladder.seats(),
                    true,
                    stop,
                )
            };
            let games = rated.games..self.most_games.min(rated.games + ROUND);
            let played = games.into_par_iter().map(play).collect::<Result<Option<Vec<_>>, _>>()?;
            let Some(played) = played else { break };
            for game in played {
                rated.add(level, &game.result);
                rated.losses.extend(
                    game.loss.map(|log| (format!("level{level}-{}.jsonl", game.result.seed), log)),
                );
                results.push(game.result);
            }
            let name = SideName { name: self.snake.name.clone(), plays: None };
            Breakdown::of(0, &name, &Vec::from_iter(&results)).map_or(Ok(()), Err)?;
            rated.estimate(top);
            let needed = (rated.games as f64 * (rated.width() / KNOWN).powi(2)).ceil() as u64;
            on_round(&rated, needed.clamp(rated.games, self.most_games));
        }
        Ok(rated)
    }

    fn against(&self, level: usize) -> Contest {
        Contest {
            setup: self.ladder.setup(),
            sides: vec![self.snake.clone(), self.levels[level - 1].clone()],
            seating: Seating::OneAgainstRest { seats: self.ladder.seats() },
            timeout_ms: self.timeout_ms,
            first_move: None,
        }
    }
}

impl Rated {
    fn width(&self) -> f64 {
        self.level_interval[1] - self.level_interval[0]
    }

    fn add(&mut self, level: usize, game: &GameResult) {
        let meetings = self.against.entry(level).or_default();
        meetings.games += 1;
        meetings.outlasted +=
            (game.outlasted(0).unwrap_or(0.5) - meetings.outlasted) / meetings.games as f64;
        (self.games, self.late, self.errors) =
            (self.games + 1, self.late + game.late[0], self.errors + game.errors[0]);
        self.first_error = self.first_error.take().or(game.first_error[0].clone());
    }

    /// The median and the 95% interval of the posterior, from a flat prior.
    fn estimate(&mut self, top: usize) {
        let level_at = |step: usize| step as f64 / STEPS_PER_LEVEL as f64;
        let log_likelihood = |step: usize| {
            let against = |(&level, it): (&usize, &Meetings)| {
                let lead = LOGITS_PER_LEVEL * (level_at(step) - level as f64);
                it.games as f64 * (it.outlasted * lead - lead.exp().ln_1p())
            };
            self.against.iter().map(against).sum::<f64>()
        };
        let logs = Vec::from_iter((0..=(top + 1) * STEPS_PER_LEVEL).map(log_likelihood));
        let peak = logs.iter().copied().fold(f64::MIN, f64::max);
        let below = Vec::from_iter(logs.iter().scan(0.0, |sum, log| {
            *sum += (log - peak).exp();
            Some(*sum)
        }));
        let quantile = |share: f64| {
            level_at(below.partition_point(|&sum| sum < share * below[below.len() - 1]))
                .min(top as f64)
        };
        (self.level, self.level_interval) = (quantile(0.5), [0.025, 0.975].map(quantile));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(against: &[(usize, u64, f64)]) -> (f64, [f64; 2]) {
        let against =
            against.iter().map(|&(level, games, outlasted)| (level, Meetings { games, outlasted }));
        let mut rated = Rated { against: against.collect(), ..Rated::default() };
        rated.estimate(10);
        (rated.level, rated.level_interval)
    }

    #[test]
    fn an_even_score_gives_that_level_and_sweeps_end_at_the_ends() {
        assert_eq!(rated(&[(4, 32, 0.5)]), (4.0, [3.3, 4.7]));
        assert_eq!(rated(&[(4, 400, 0.731)]).0, 5.0);
        assert!(rated(&[(1, 12, 0.0)]).1[1] < 1.0);
        assert_eq!(rated(&[(10, 12, 1.0)]), (10.0, [10.0; 2]));
    }
}
