//! What keeps going wrong in a folder, where that is more than chance.

mod positions;
mod results;
mod traits;
mod versions;

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::loss::Loss;
use crate::record::synopsis::Synopsis;
use crate::rules::Ladder;
use crate::stats::Scores;
pub(super) use traits::Traits;
pub(super) use versions::Difference;

/// How often chance alone may make a pattern of one kind on one ladder.
const FALSE_ALARMS: f64 = 0.005;
/// The share of its rivals that a snake outlasts among equals.
const EVEN: f64 = 0.5;

/// A game with a result.
pub(super) struct Sample<'a> {
    pub file: &'a str,
    pub game: &'a str,
    pub command: &'a str,
    pub synopsis: &'a Synopsis,
    pub traits: &'a Traits,
    pub outlasted: f64,
    /// Of a loss or a draw.
    pub story: Option<&'a Loss>,
}

/// `docs/reference/json.md` describes the JSON.
#[derive(Serialize)]
pub(crate) struct Pattern {
    kind: Kind,
    ladder: Option<Ladder>,
    count: usize,
    /// In places.
    cost: f64,
    summary: String,
    file: String,
    game: String,
    turn: Option<u32>,
    command: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Position,
    Start,
    Draws,
    Food,
    Phase,
}

/// The costliest first. Each ladder is taken by itself.
pub(super) fn find(games: &[Sample]) -> Vec<Pattern> {
    let mut ladders = BTreeMap::<_, Vec<_>>::new();
    games.iter().for_each(|game| ladders.entry(game.synopsis.ladder).or_default().push(game));
    let mut patterns = Vec::new();
    for games in ladders.values() {
        patterns.extend(positions::repeated(games));
        patterns.extend(results::by_start(games));
        patterns.extend(results::by_first_food(games));
        patterns.extend(results::by_phase(games));
    }
    patterns.sort_by(|a, b| b.cost.total_cmp(&a.cost).then(b.count.cmp(&a.count)));
    patterns
}

impl Sample<'_> {
    /// What a fall in the share of the rivals outlasted comes to.
    fn in_places(&self, share: f64) -> f64 {
        share * self.synopsis.rivals.len() as f64
    }

    /// The turn that a reader should open.
    fn key_turn(&self) -> Option<u32> {
        let story = self.story?;
        let last_chance = story.rescue.as_ref().map(|it| &it.mistake);
        story.costliest.as_ref().or(last_chance).map(|it| it.turn).or(story.turn.checked_sub(1))
    }
}

impl Pattern {
    fn new(
        kind: Kind,
        count: usize,
        cost: f64,
        summary: String,
        example: &Sample,
        turn: Option<u32>,
    ) -> Self {
        let command =
            example.command.to_owned() + &turn.map_or(String::new(), |it| format!(" --turn {it}"));
        Self {
            kind,
            ladder: example.synopsis.ladder,
            count,
            cost: (cost.max(0.0) * 10.0).round() / 10.0,
            summary,
            file: example.file.into(),
            game: example.game.into(),
            turn,
            command,
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ladder = self.ladder.map_or(String::new(), |it| format!(" in {it}"));
        let cost = match self.cost {
            0.0 => String::new(),
            1.0 => ", which cost 1 place".into(),
            places => format!(", which cost {places} places"),
        };
        write!(f, "A pattern{ladder}{cost}: {}\n  {}", self.summary, self.command)
    }
}

/// The places that `games` lost against a share of `usual`.
fn cost(games: &[&Sample], usual: f64) -> f64 {
    games.iter().map(|game| game.in_places(usual - game.outlasted)).sum()
}

/// How often at least `least` of `tries` come up, each with this `chance`.
fn binomial_tail(least: usize, tries: usize, chance: f64) -> f64 {
    let ln_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let exactly = |hits: usize| {
        let ways = ln_factorial(tries) - ln_factorial(hits) - ln_factorial(tries - hits);
        (ways + hits as f64 * chance.ln() + (tries - hits) as f64 * (1.0 - chance).ln()).exp()
    };
    (least..=tries).map(exactly).sum()
}

pub(super) fn scores(each: impl Iterator<Item = f64>) -> Scores {
    let mut scores = Scores::default();
    each.for_each(|score| scores.add([score].into_iter()));
    scores
}

/// How often chance makes a gap as large, where it has that variance.
fn by_chance(gap: f64, variance: f64) -> f64 {
    libm::erfc(gap / (2.0 * variance).sqrt()) / 2.0
}
