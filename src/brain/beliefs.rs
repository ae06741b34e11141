//! What a snake knows of one turn beyond the board: its game's id, and what it has learnt of its rivals.

use serde::{Deserialize, Serialize};

use super::Opinion;
use crate::board::{Board, Direction, letter};
use crate::eval::UNITS_PER_POINT;
use crate::search::{Parameters, Rival};

/// Their row in the table of scores.
pub(super) const MEMORY: &str = "memory";

/// The default is a snake among strangers, which never draws its move. `docs/reference/formats.md` describes the JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Beliefs {
    #[serde(skip)]
    pub seed: Option<u32>,
    /// By seat.
    pub rivals: Vec<Rival>,
    /// By move, hundredths of a point for how it turned out in earlier games.
    pub openings: [i16; 4],
    /// The percentage of its contempt for a draw that it drops, since the rival has proved as strong.
    pub respect: u8,
}

impl Beliefs {
    /// For the game with this id. A request with no id is part of no game.
    pub fn in_game(self, id: &str) -> Self {
        Self { seed: (!id.is_empty()).then(|| crc32fast::hash(id.as_bytes())), ..self }
    }

    /// For a board on which the snakes have these `seats`.
    pub fn reseated(&self, seats: &[usize]) -> Self {
        let rival = |seat| {
            *seats
                .iter()
                .position(|&it| it == seat)
                .and_then(|at| self.rivals.get(at))
                .unwrap_or(&Rival::STRANGER)
        };
        let count = seats.iter().max().map_or(0, |last| last + 1);
        Self { rivals: (0..count).map(rival).collect(), ..*self }
    }

    /// Those that also hold in other positions of the game.
    pub fn lasting(&self) -> Self {
        let rivals = self.rivals.iter().map(|&rival| Rival { repeats: [0; 4], ..rival });
        Self { rivals: rivals.collect(), openings: [0; 4], ..*self }
    }

    pub fn is_empty(&self) -> bool {
        self.openings == [0; 4]
            && self.respect == 0
            && self.rivals.iter().all(|it| *it == Rival::STRANGER)
    }

    pub(super) fn applied_to(&self, parameters: &Parameters) -> Parameters {
        let kept = 1.0 - f32::from(self.respect.min(100)) / 100.0;
        Parameters {
            contempt: parameters.contempt.min(kept * parameters.contempt),
            ..parameters.clone()
        }
    }

    /// Their row in the table of scores, if there are any.
    pub(super) fn opinion(&self, board: &Board, explained: bool) -> Option<Opinion> {
        let mut opinion = (!self.is_empty()).then(|| Opinion::new(MEMORY, 1.0, explained))?;
        for way in Direction::ALL {
            opinion.add(way, f32::from(self.openings[way.index()]) / UNITS_PER_POINT);
        }
        let known = board.living().filter_map(|(seat, _)| {
            let rival = self.rivals.get(seat).filter(|it| **it != Rival::STRANGER)?;
            let in_twenty = |percent: u8| (u32::from(percent.min(100)) + 2) / 5;
            let usual = Direction::ALL.into_iter().find(|way| rival.repeats[way.index()] > 50);
            let usual = usual.map_or(String::new(), |way| format!(", and usually goes {way} here"));
            Some(format!(
                "{} gives way in {} of 20{usual}",
                letter(seat),
                20 - in_twenty(rival.dares_equal)
            ))
        });
        opinion.note(|| Vec::from_iter(known).join("; "));
        Some(opinion)
    }
}
