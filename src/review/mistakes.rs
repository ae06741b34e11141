//! The moves on the way to a loss that the judge rates clearly below its own.

use serde::Serialize;

use super::rounded;
use super::study::Study;
use crate::board::Direction;

/// A smaller gap between two moves' chances may be the search's noise.
pub(super) const CLEARLY_BETTER: f32 = 0.05;
/// With this chance the game was still open, so what came before did not lose it.
pub(super) const LEVEL: f32 = 0.45;
/// Each costs a search, for every loss in a folder.
pub(super) const MAX_TURNS_BACK: usize = 60;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Mistake {
    pub turn: u32,
    pub played: Direction,
    #[serde(rename = "move")]
    pub direction: Direction,
    pub chance: f64,
    pub played_chance: f64,
    /// The moves that are clearly better than the one played, and not clearly worse than the best.
    pub accept: Vec<Direction>,
    /// The engine made the move, since the reply was late or failed.
    pub missed: bool,
    /// What the snake under review plays on that turn, where it was asked.
    pub now: Option<Direction>,
    #[serde(skip)]
    pub(super) index: usize,
}

impl Mistake {
    pub(super) fn at(study: &Study, index: usize) -> Option<Self> {
        let (rating, played) = (study.judged(index), study.played(index)?);
        let is_good = |&way: &Direction| {
            rating.lead(way, played) >= Some(CLEARLY_BETTER)
                && rating.lead(rating.best, way) < Some(CLEARLY_BETTER)
        };
        is_good(&rating.best).then_some(Self {
            turn: study.turn(index),
            played,
            direction: rating.best,
            chance: rounded(rating.chance()?),
            played_chance: rounded(rating.after(played)?),
            accept: Direction::ALL.into_iter().filter(is_good).collect(),
            missed: study.is_missed(index),
            now: None,
            index,
        })
    }

    pub fn cost(&self) -> f64 {
        self.chance - self.played_chance
    }
}

/// The indices of the turns since the game was last level, the last first.
pub(super) fn decline(study: &Study) -> Vec<usize> {
    let mut indices = Vec::new();
    for index in study.last_turns().take(MAX_TURNS_BACK) {
        let rating = study.judged(index);
        let Some(chance) = rating.chance() else { break };
        indices.push(index);
        if study.played(index).and_then(|played| rating.after(played)).unwrap_or(chance) >= LEVEL {
            break;
        }
    }
    indices
}

/// Those of the [`decline`], the last first.
pub(super) fn mistakes(study: &Study) -> Vec<Mistake> {
    decline(study).into_iter().filter_map(|index| Mistake::at(study, index)).collect()
}
