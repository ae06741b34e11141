//! What is remembered of each move of some early positions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A hundred games of new positions.
const MOST_POSITIONS: usize = 2048;
/// A position that has been met this often has its past halved, so that it follows a change.
const MOST_VISITS: u32 = 32;

/// By the key of a position, and the index that a move has there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Book(BTreeMap<u64, [Entry; 4]>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub games: u8,
    /// Their sum, in percentage points.
    pub gains: i16,
}

impl Book {
    pub fn get(&self, position: u64) -> [Entry; 4] {
        self.0.get(&position).copied().unwrap_or_default()
    }

    pub fn add(&mut self, position: u64, way: usize, gain: i16) {
        while self.0.len() >= MOST_POSITIONS {
            self.0.retain(|_, entries| visits(entries) > 1);
            if self.0.len() >= MOST_POSITIONS / 2 {
                self.0.values_mut().for_each(halve);
            }
        }
        let entries = self.0.entry(position).or_default();
        if visits(entries) >= MOST_VISITS {
            halve(entries);
        }
        let Entry { games, gains } = entries[way];
        entries[way] = Entry { games: games.saturating_add(1), gains: gains.saturating_add(gain) };
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

pub(super) fn visits(entries: &[Entry; 4]) -> u32 {
    entries.iter().map(|it| u32::from(it.games)).sum()
}

fn halve(entries: &mut [Entry; 4]) {
    *entries = entries.map(|Entry { games, gains }| Entry { games: games / 2, gains: gains / 2 });
}
