//! How much a sender may send. `docs/reference/formats.md` lists the limits.

use std::fmt;
use std::ops::Deref;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// The largest request that we read, in bytes.
pub(crate) const MAX_REQUEST_BYTES: usize = 2 << 20;
/// The largest turn in a file: room for any request, as our recorder spells it out.
pub(crate) const MAX_TURN_BYTES: usize = 8 << 20;
/// The largest game that we read, unpacked.
pub(crate) const MAX_GAME_BYTES: usize = 256 * 1024 * 1024;
/// The most JSON objects in a file: forty times the arena's longest game. A tiny one can describe
/// a wide board, so the size of a file does not bound the time that it takes.
pub(crate) const MAX_LINES: usize = 200_000;
/// Four times the cells of the largest board.
pub(super) const MAX_FOOD: usize = 10_000;
/// Ids and names end up in logs and tables, so they are cut to this length.
pub(super) const MAX_TEXT_CHARS: usize = 256;

/// Every turn has this key, in one case or another. In a request that is held as a string, a
/// backslash follows it.
const KEY_OF_A_TURN: &[u8] = b"\"snakes";

fn is_key(bytes: &[u8]) -> bool {
    bytes[0] == b'"' && bytes.eq_ignore_ascii_case(KEY_OF_A_TURN)
}

pub(crate) fn mentions_a_turn(text: &str) -> bool {
    text.as_bytes().windows(KEY_OF_A_TURN.len()).any(is_key)
}

/// Finds a turn that is too large while a file is still arriving, with no parsing. A whole game
/// may be one JSON object, so it goes by the distance from each turn to the next.
#[derive(Default)]
pub(crate) struct TurnGauge {
    searched: usize,
    last_turn: usize,
}

impl TurnGauge {
    /// `text` is all that has arrived so far.
    pub fn is_past_limit(&mut self, text: &str) -> bool {
        let from = self.searched.saturating_sub(KEY_OF_A_TURN.len() - 1);
        let mut fresh = text.as_bytes()[from..].windows(KEY_OF_A_TURN.len());
        if let Some(offset) = fresh.rposition(is_key) {
            self.last_turn = from + offset;
        }
        self.searched = text.len();
        self.searched - self.last_turn > MAX_TURN_BYTES
    }
}

/// A list that is refused at `LIMIT` items, before the rest of it takes up memory.
pub(crate) struct AtMost<const LIMIT: usize, T>(pub Vec<T>);

impl<const LIMIT: usize, T> Deref for AtMost<LIMIT, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, const LIMIT: usize, T: Deserialize<'de>> Deserialize<'de> for AtMost<LIMIT, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, const LIMIT: usize, T: Deserialize<'de>> Visitor<'de> for AtMost<LIMIT, T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == LIMIT {
                return Err(A::Error::custom(format!("more than {LIMIT} in the list")));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}
