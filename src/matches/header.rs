//! The conditions of a match, and its sides: the first line of its results.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::seating::TABLES;
use super::{Entrant, Match, MatchError};
use crate::files::Conditions;
use crate::record::printable;
use crate::rules::{Ladder, Setup};
use crate::url::Url;

pub(super) const FORMAT: u32 = 1;

/// Its conditions start with a description of each of its snakes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(super) format: u32,
    pub conditions: Conditions,
    #[serde(default)]
    pub snakes: Vec<SideName>,
    pub ladder: Option<Ladder>,
    /// Those that were down when a club night began. Some may have joined `snakes` since.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) awaited: Vec<SideName>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SideName {
    pub name: String,
    /// The snake of a saved position whose place it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plays: Option<String>,
}

impl fmt::Display for SideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plays = self.plays.as_ref().map(|snake| format!(" as {snake}")).unwrap_or_default();
        f.pad(&printable(&format!("{}{plays}", self.name)))
    }
}

impl Header {
    /// It holds all that must be the same for two games' results to add up.
    pub(super) fn of(plan: &Match, entrants: &[Entrant]) -> Self {
        let Match { setup, seating, timeout_ms, opening, .. } = plan;
        let mut facts = vec![seating.to_string(), setup.to_string()];
        facts.push(format!("timeout {timeout_ms} ms"));
        facts.extend(opening.forced.map(|(_, way)| format!("first move {way}")));
        // Constrictor results that do not name their random turns had two.
        if opening.random_turns > 0 || (setup.mode.constrictor && setup.position.is_none()) {
            facts.push(format!("{} random turns", opening.random_turns));
        }
        let (conditions, ladder) = (facts.into_iter().collect(), setup.ladder(seating.seats()));
        let awaited =
            entrants.iter().filter(|it| it.profile().is_none()).map(Entrant::side_name).collect();
        let mut header = Self { format: FORMAT, conditions, snakes: Vec::new(), ladder, awaited };
        entrants.iter().filter(|it| it.profile().is_some()).for_each(|it| header.add(it));
        header
    }

    fn add(&mut self, entrant: &Entrant) {
        let mut facts = Vec::from_iter(self.conditions.facts().map(String::from));
        facts.insert(self.snakes.len(), as_stored(entrant.description()));
        self.conditions = facts.into_iter().collect();
        self.snakes.push(entrant.side_name());
    }

    /// The number of `new` among the sides that are not `taken`. It is added if it is not there.
    pub(super) fn enrol(&mut self, new: &Entrant, taken: &[usize]) -> Result<usize, MatchError> {
        let now = as_stored(new.description());
        let free = self.sides().enumerate().filter(|(side, _)| !taken.contains(side));
        let namesakes = free.filter(|(_, (name, _))| *name == new.name);
        let Some((side, (name, stored))) = namesakes.min_by_key(|(_, (_, it))| *it != now) else {
            self.add(new);
            return Ok(self.snakes.len() - 1);
        };
        let [name, stored, now] = [name, stored, &now].map(printable);
        if stored == now { Ok(side) } else { Err(MatchError::OtherSide(name, stored, now)) }
    }

    /// Fails unless its games can be added to the `stored` ones. A club night takes over their sides.
    pub(super) fn resume(&mut self, stored: Self) -> Result<(), String> {
        if stored.conditions.facts().count() == 1 {
            // 0.1 wrote its conditions as one, with no versions.
            return Err("holds a match from an earlier build, which only --report reads".into());
        } else if let Some(difference) = stored.difference(self).as_deref().map(printable) {
            return Err(format!("holds another match: {difference}. Choose another folder"));
        } else if self.is_night() {
            let more = std::mem::replace(self, stored).awaited;
            let new = Vec::from_iter(more.into_iter().filter(|it| !self.awaited.contains(it)));
            self.awaited.extend(new);
        }
        Ok(())
    }

    /// The sides, and after them those who never came.
    pub(super) fn everyone(&self) -> Vec<SideName> {
        let absent = self.awaited.iter().filter(|it| !self.snakes.contains(it));
        self.snakes.iter().chain(absent).cloned().collect()
    }

    /// Each side's name and description.
    fn sides(&self) -> impl Iterator<Item = (&str, &str)> {
        self.snakes.iter().map(|side| &*side.name).zip(self.conditions.facts())
    }

    fn game_conditions(&self) -> Conditions {
        self.conditions.facts().skip(self.snakes.len()).map(String::from).collect()
    }

    pub fn is_night(&self) -> bool {
        self.game_conditions().as_str().starts_with(TABLES)
    }

    pub(super) fn is_tournament(&self) -> bool {
        self.conditions.as_str().contains(Setup::AS_TOURNAMENT)
    }

    /// Whether every side has a budget in nodes, and so gives the same moves in the same positions.
    pub(super) fn sides_repeat(&self) -> bool {
        self.sides().all(|(_, description)| {
            description.contains("@nodes=") && !description.ends_with(" learning")
        })
    }

    fn difference(&self, wanted: &Self) -> Option<String> {
        match self.is_night() && wanted.is_night() {
            true => (self.game_conditions().against(&wanted.game_conditions()))
                .map(|it| it.replace(TABLES, "snakes in a game: ")),
            false => self.conditions.against(&wanted.conditions),
        }
    }

    /// Whether it is `earlier`, or that with more sides.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        let has_its_sides = self.sides().take(earlier.snakes.len()).eq(earlier.sides());
        has_its_sides && self.difference(earlier).is_none()
    }

    /// Whether `next` is a match of the same snakes on a later ladder.
    pub fn precedes(&self, next: &Self) -> bool {
        let is_same = self.sides().map(|it| it.1).eq(next.sides().map(|it| it.1));
        is_same && self.ladder.is_some() && self.ladder < next.ladder
    }
}

/// One fact, with no secret of any URL in it.
pub(super) fn as_stored(text: &str) -> String {
    let masked = |word: &str| {
        let text = word.trim_end_matches(',');
        Url::parse(text).map_or(word.into(), |url| url.identity() + &word[text.len()..])
    };
    Vec::from_iter(Conditions::one_fact(text).split(' ').map(masked)).join(" ")
}
