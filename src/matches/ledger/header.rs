//! The conditions of a match, and its sides.

use serde::{Deserialize, Serialize};

use crate::files::Conditions;
use crate::matches::{Entrant, SideName};
use crate::rules::Ladder;
use crate::url::Url;

pub(super) const FORMAT: u32 = 1;
/// How the seating of a night starts, among the conditions.
pub(super) const TABLES: &str = "tables of ";

/// The first line of the results. Its conditions start with one for each of its snakes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(super) format: u32,
    pub conditions: Conditions,
    pub snakes: Vec<SideName>,
    pub ladder: Option<Ladder>,
}

impl Header {
    pub(in crate::matches) fn new(
        conditions: impl Iterator<Item = String>,
        snakes: Vec<SideName>,
        ladder: Option<Ladder>,
    ) -> Self {
        // As it would be read back, so that the two compare.
        Self { format: FORMAT, conditions: conditions.collect(), snakes, ladder }.without_secrets()
    }

    /// Whether `next` is a match of the same snakes on a later ladder.
    pub fn precedes(&self, next: &Self) -> bool {
        let is_same = self
            .conditions
            .facts()
            .take(self.snakes.len())
            .eq(next.conditions.facts().take(next.snakes.len()));
        is_same && self.ladder.is_some() && self.ladder < next.ladder
    }

    /// One with no sides yet, which others can join.
    pub(in crate::matches) fn of_night(
        seats: usize,
        game: [String; 2],
        ladder: Option<Ladder>,
    ) -> Self {
        Self::new([format!("{TABLES}{seats}")].into_iter().chain(game), Vec::new(), ladder)
    }

    pub(in crate::matches) fn add(&mut self, entrant: &Entrant) {
        let mut facts = Vec::from_iter(self.conditions.facts().map(String::from));
        facts.insert(self.snakes.len(), Conditions::one_fact(&entrant.signature()));
        let name = SideName { name: entrant.name.clone(), plays: None };
        let snakes = self.snakes.iter().cloned().chain([name]).collect();
        *self = Self::new(facts.into_iter(), snakes, self.ladder);
    }

    /// Each side's name and signature.
    pub(super) fn sides(&self) -> impl Iterator<Item = (&str, &str)> {
        self.snakes.iter().map(|side| &*side.name).zip(self.conditions.facts())
    }

    /// The conditions but for the sides', where it is a night's.
    pub(super) fn of_the_game(&self) -> Option<Conditions> {
        let facts = self.conditions.facts().skip(self.snakes.len());
        Some(facts.map(String::from).collect::<Conditions>())
            .filter(|it| it.as_str().starts_with(TABLES))
    }

    /// Whether it is `earlier`, or that with more sides.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        let is_same_night =
            self.of_the_game().is_some_and(|game| Some(game) == earlier.of_the_game());
        self == earlier
            || (is_same_night && self.sides().take(earlier.snakes.len()).eq(earlier.sides()))
    }

    /// b1a71a9 and a164073 stored each URL whole.
    pub(super) fn without_secrets(mut self) -> Self {
        let names = Url::names(&Vec::from_iter(self.snakes.iter().map(|it| &*it.name)));
        for (snake, name) in self.snakes.iter_mut().zip(names) {
            if Url::parse(&snake.name).is_ok() {
                snake.name = name;
            }
        }
        let masked = |word: &str| {
            let text = word.trim_end_matches(',');
            Url::parse(text).map_or(word.into(), |url| url.identity() + &word[text.len()..])
        };
        let text = Vec::from_iter(self.conditions.as_str().split(' ').map(masked)).join(" ");
        Self { conditions: [text].into_iter().collect(), ..self }
    }
}
