//! Hints about the games in progress. They are bounded, and no answer needs them.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::clock::Delivery;
use super::link::{Link, Memory};
use crate::board::Direction;
use crate::record::fate::{LastSeen, Outcome};
use crate::wire::{Frame, Notice, Request};

/// A dead snake's seat stays until its `/end`, which may never come. Then the stalest makes way.
const MAX_SEATS: usize = 4096;
/// A seat that has not moved for this long is dead, or its game was abandoned.
const RUNNING_FOR: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Games {
    state: Mutex<State>,
    hasher: RandomState,
}

#[derive(Default)]
struct State {
    /// By [`Games::key`].
    seats: HashMap<u64, Seat>,
    memory: Memory,
}

struct Seat {
    heard: Instant,
    has_moved: bool,
    seen: LastSeen,
    link: Link,
}

impl Games {
    pub fn start(&self, start: &Notice, now: Instant) {
        let key = self.key(&start.frame, start.you_id.as_deref().unwrap_or_default());
        self.lock().put(key, Seat::new(&start.frame, now));
    }

    /// Notes a request for a move, and says what its reply must allow for.
    pub fn asked(&self, request: &Request, now: Instant) -> Delivery {
        let (key, frame) = (self.key_of(request), &request.frame);
        let mut state = self.lock();
        // An earlier turn is from a new game with the same id.
        let known = state.seats.remove(&key).filter(|seat| seat.seen.turn <= frame.board.turn());
        let Seat { seen, mut link, .. } = known.unwrap_or_else(|| Seat::new(frame, now));
        let delivery = link.hear(request, key, &mut state.memory, now);
        let seen = LastSeen::on(frame, Some(seen));
        state.put(key, Seat { heard: now, has_moved: true, seen, link });
        delivery
    }

    pub fn answered(&self, request: &Request, direction: Direction, took: Duration) {
        if let Some(seat) = self.lock().seats.get_mut(&self.key_of(request)) {
            seat.link.answered(request.board().turn(), direction, took);
        }
    }

    pub fn end(&self, end: &Notice) -> Outcome {
        let key = self.key(&end.frame, end.you_id.as_deref().unwrap_or_default());
        Outcome::at_end(self.lock().seats.remove(&key).map(|seat| seat.seen), end)
    }

    /// The number of seats that have moved lately.
    pub fn running(&self, now: Instant) -> usize {
        let is_running = |seat: &&Seat| seat.has_moved && now - seat.heard < RUNNING_FOR;
        self.lock().seats.values().filter(is_running).count()
    }

    /// A hash, which a caller cannot make large. The rules tell apart two games with one id.
    fn key(&self, frame: &Frame, snake_id: &str) -> u64 {
        let (grid, mode) = (frame.board.grid(), frame.board.mode);
        let rules = (grid.width(), grid.height(), grid.is_wrapped(), mode);
        self.hasher.hash_one((&frame.game.id, snake_id, rules))
    }

    fn key_of(&self, request: &Request) -> u64 {
        self.key(&request.frame, &request.frame.snakes[request.you].id)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn put(&mut self, key: u64, seat: Seat) {
        if self.seats.len() >= MAX_SEATS
            && let Some((&stalest, _)) = self.seats.iter().min_by_key(|(_, seat)| seat.heard)
        {
            self.seats.remove(&stalest);
        }
        self.seats.insert(key, seat);
    }
}

impl Seat {
    fn new(frame: &Frame, now: Instant) -> Self {
        Self {
            heard: now,
            has_moved: false,
            seen: LastSeen::on(frame, None),
            link: Link::default(),
        }
    }
}

#[cfg(test)]
mod tests;
