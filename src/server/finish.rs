//! What a seat remembers of its game, so that `/end` tells its ladder and its place.

use crate::record::fate::Outcome;
use crate::rivals::Observer;
use crate::rules::{Fate, GameResult, Ladder, open_moves};
use crate::wire::{Frame, Notice, Sighting};

/// How a game ended for one of our seats.
pub(super) struct Finish {
    pub outcome: Outcome,
    pub ladder: Option<Ladder>,
    pub place: Option<usize>,
    pub observer: Option<Observer>,
}

/// The rivals on the last board that a seat was asked about.
#[derive(Default)]
pub(super) struct Rivals {
    turn: u32,
    /// A checksum of each id, and whether it could die on the next turn with no fault of its own.
    living: Vec<(u32, bool)>,
}

impl Rivals {
    pub fn on(frame: &Frame, you: usize) -> Self {
        let board = &frame.board;
        let exits = Vec::from_iter(
            board
                .snakes()
                .iter()
                .map(|it| Vec::from_iter(open_moves(board, it).map(|(_, cell)| cell))),
        );
        let is_at_risk = |seat: usize| {
            let is_threat = |other: usize| {
                let is_as_long = board.snakes()[other].length() >= board.snakes()[seat].length();
                other != seat
                    && is_as_long
                    && exits[other].iter().any(|cell| exits[seat].contains(cell))
            };
            exits[seat].is_empty() || (0..exits.len()).any(is_threat)
        };
        let rivals = (0..exits.len()).filter(|&seat| seat != you);
        let living = rivals.map(|seat| (checksum(&frame.snakes[seat].id), is_at_risk(seat)));
        Self { turn: board.turn(), living: living.collect() }
    }

    /// Our place in a game that we lost on the turn after these were seen. `None` where one of them
    /// may have died on that turn too, and `end` does not show whether it did.
    pub fn place_after_loss(&self, end: &Notice, sighting: &Sighting) -> Option<usize> {
        let our_death = self.turn.saturating_add(1);
        let is_last_turn = end.frame.board.turn() <= our_death;
        let (with_us, later) = (Fate::died_after(self.turn), Fate::died_after(our_death));
        let mut fates = vec![with_us];
        for &(rival, is_at_risk) in &self.living {
            let survives = end.frame.snakes.iter().any(|snake| checksum(&snake.id) == rival);
            let mut dead = end.last_moves.iter().map(|last| &last.id);
            let listed = dead.find(|id| checksum(id) == rival && sighting.lists(id));
            fates.push(match listed {
                _ if survives => Fate::SURVIVED,
                _ if is_last_turn => with_us,
                Some(id) if sighting.death_of(id).is_some_and(|turn| turn <= our_death) => with_us,
                None if is_at_risk => return None,
                _ => later,
            });
        }
        Some(GameResult { fates }.place(0)).filter(|&place| place > 1)
    }
}

fn checksum(id: &str) -> u32 {
    crc32fast::hash(id.as_bytes())
}
