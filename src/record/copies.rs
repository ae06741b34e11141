//! Which files hold one game. A copy may be packed, cut off or in another form, and games that
//! differ may share an id, so this goes by the ids and by the turns.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use super::Game;
use super::fate::Outcome;
use super::turn::Pose;

/// What one file shows of one snake's game.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Footprint {
    /// The game's and the snake's.
    ids: (String, String),
    /// `None` where the file stops short of it.
    outcome: Option<Outcome>,
    /// Each turn of the snake's life by its number, with a hash of all the bodies.
    turns: Vec<(u32, u32)>,
    /// All the turns that it has, which show when the others died.
    length: usize,
    /// It has our answers, which only a recording knows.
    has_answers: bool,
}

impl Footprint {
    pub fn of(game: &Game, player: usize, outcome: Outcome) -> Self {
        let hash = |pose: &Pose| BuildHasherDefault::<DefaultHasher>::new().hash_one(&pose.cells);
        let turns = game.life(player).map(|index| &game.turns[index]);
        // A sum, since each form lists the snakes in an order of its own.
        let turns = turns
            .map(|it| (it.number, it.poses.iter().map(hash).fold(0, u64::wrapping_add) as u32));
        Self {
            ids: (game.info.id.clone(), game.roster[player].id.clone()),
            outcome: Some(outcome).filter(|&outcome| outcome != Outcome::Unfinished),
            turns: turns.collect(),
            length: game.turns.len(),
            has_answers: game.turns.iter().any(|turn| turn.answer.is_some()),
        }
    }

    /// For two with the same ids.
    fn agrees_with(&self, other: &Self) -> bool {
        let agrees = |&(number, hash): &(u32, u32)| {
            let index = other.turns.binary_search_by_key(&number, |&(number, _)| number).ok()?;
            Some(other.turns[index].1 == hash)
        };
        let mut shared = self.turns.iter().filter_map(agrees).peekable();
        let (game_id, _) = &self.ids;
        (!game_id.is_empty() || shared.peek().is_some())
            && self.outcome.zip(other.outcome).is_none_or(|(ours, theirs)| ours == theirs)
            && shared.all(|agrees| agrees)
    }
}

/// For each file, the index of another that has as much of its game or more, and counts for both.
pub(crate) fn originals(files: &[&Footprint]) -> Vec<Option<usize>> {
    let mut fullest_first = Vec::from_iter(files.iter().enumerate());
    fullest_first.sort_by_key(|(_, it)| {
        Reverse((it.outcome.is_some(), it.turns.len(), it.length, it.has_answers))
    });
    let (mut counted, mut originals) = (HashMap::<_, Vec<usize>>::new(), vec![None; files.len()]);
    for (index, file) in fullest_first {
        let namesakes = counted.entry(&file.ids).or_default();
        originals[index] = namesakes.iter().copied().find(|&other| file.agrees_with(files[other]));
        if originals[index].is_none() {
            namesakes.push(index);
        }
    }
    originals
}
