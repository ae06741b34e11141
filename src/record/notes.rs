//! What our recordings add to the official log, under the `kingsnake` key of a line.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::fate::Outcome;
use super::turn::Turn;
use super::{Answer, Origin};
use crate::board::{Cell, Direction};
use crate::wire::{LastMove, Miss, StatedDeath};

/// Goes up only when an older reader would misread a newer file. New keys do not count.
pub(super) const FORMAT: u32 = 1;
/// Far more than we write. Reading them holds every unknown key in memory.
const MAX_NOTES_BYTES: usize = 1 << 20;

/// The notes of one line. Each kind of line uses a few of them.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    /// The id of the snake whose file this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<String>,
    /// The names that the recorder may give this file: its first, and one for when a later game
    /// needs that. Under any other name it is the user's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<[String; 2]>,
    #[serde(flatten)]
    pub origin: Origin,
    /// The engine broke the game off.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub aborted: bool,
    #[serde(flatten)]
    pub answer: Option<Answer>,
    /// By id, moves that the next turn cannot show because they were fatal.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub moves: BTreeMap<String, Direction>,
    /// By id, how the engine said that those moves killed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub deaths: BTreeMap<String, StatedDeath>,
    /// The ids of the snakes whose reply to this turn came too late.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub late: BTreeSet<String>,
    /// The same for a reply that was an error, or had no move.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub failed: BTreeSet<String>,
    /// On the last line, the ids of the snakes whose servers went away, and which place last for it.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub forfeits: BTreeSet<String>,
    /// The board came with `/end`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub end: bool,
    /// What `/end` showed of the move that killed the recording's snake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<LastMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
}

impl Notes {
    pub fn parse(json: &RawValue) -> Option<Self> {
        let json = Some(json.get()).filter(|json| json.len() <= MAX_NOTES_BYTES)?;
        serde_json::from_str(json).ok()
    }

    pub fn header(you: Option<String>) -> Self {
        Self { format: Some(FORMAT), you, ..Self::default() }
    }

    /// The notes for the turn on which `head_of` finds each id, from what a later turn says.
    pub fn of_last_moves(moves: &[LastMove], head_of: impl Fn(&str) -> Option<Cell>) -> Self {
        let mut notes = Self::default();
        for last in
            moves.iter().filter(|last| head_of(&last.id).map(Cell::index) == Some(last.from))
        {
            notes.moves.extend(last.fatal.map(|direction| (last.id.clone(), direction)));
            notes.deaths.extend(last.death.clone().map(|death| (last.id.clone(), death)));
            match last.miss {
                Some(Miss::Late) => _ = notes.late.insert(last.id.clone()),
                Some(Miss::Failed) => _ = notes.failed.insert(last.id.clone()),
                None => {}
            }
        }
        notes
    }

    /// Adds what they say of each snake to `turn`. `ids` has the id of each player.
    pub(super) fn annotate(&self, turn: &mut Turn, ids: &[String]) {
        let player = |id: &String| ids.iter().position(|known| known == id);
        for pose in &mut turn.poses {
            let id = &ids[pose.player];
            let late = self.late.contains(id).then_some(Miss::Late);
            let failed = self.failed.contains(id).then_some(Miss::Failed);
            let death = self.deaths.get(id).map(|it| (it.cause, it.by.as_ref().and_then(player)));
            pose.sent = self.moves.get(id).copied().or(pose.sent);
            pose.miss = late.or(failed).or(pose.miss);
            pose.stated_death = death.or(pose.stated_death);
        }
    }

    /// The object `official` with these notes in it, as a line of a file.
    pub fn line(&self, official: impl Serialize) -> String {
        #[derive(Serialize)]
        struct Line<Official> {
            #[serde(flatten)]
            official: Official,
            #[serde(skip_serializing_if = "Option::is_none")]
            kingsnake: Option<Value>,
        }
        let kingsnake = Some(json!(self)).filter(|notes| *notes != json!({}));
        serde_json::to_string(&Line { official, kingsnake }).expect("every key is a string") + "\n"
    }
}
