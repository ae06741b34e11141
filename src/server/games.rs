//! Hints about the games in progress. They are bounded, and no answer needs them.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::clock::Delivery;
use super::finish::{Finish, Rivals};
use super::link::{Link, Memory};
use crate::board::Direction;
use crate::record::fate::{LastSeen, Outcome};
use crate::rivals::Observer;
use crate::rules::Ladder;
use crate::wire::{Frame, GameInfo, Listed, Notice, Request, Sighting};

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
    sighting: Option<Sighting>,
    rivals: Rivals,
    /// Known only where the game was seen from its start.
    ladder: Option<Ladder>,
    is_probe: bool,
    /// It learns outside the lock of all the seats.
    observer: Option<Arc<Mutex<Observer>>>,
}

impl Games {
    pub fn start(&self, start: &Notice, now: Instant) {
        let you = start.you_id.as_deref().unwrap_or_default();
        self.lock().put(self.key(&start.frame, you), Seat::new(&start.frame, you, now));
    }

    /// The request without the dead that its game's last one gives away, and what [`Self::asked`] needs.
    pub fn living(&self, listed: Listed<Request>) -> (Request, Sighting) {
        let key = self.key_of(&listed.as_sent);
        let earlier = self.lock().seats.get(&key).and_then(|seat| seat.sighting.clone());
        listed.living(earlier.as_ref())
    }

    /// Notes a request for a move, and says what its reply must allow for.
    pub fn asked(&self, request: &Request, sighting: Sighting, now: Instant) -> Delivery {
        let (key, frame) = (self.key_of(request), &request.frame);
        let (you, rivals) = (&frame.snakes[request.you].id, Rivals::on(frame, request.you));
        let mut state = self.lock();
        // An earlier turn is from a new game with the same id.
        let known = state.seats.remove(&key).filter(|seat| seat.seen.turn <= frame.board.turn());
        let mut seat = known.unwrap_or_else(|| Seat::new(frame, you, now));
        let delivery = seat.link.hear(request, key, &mut state.memory, now);
        let (seen, sighting) = (LastSeen::on(frame, Some(seat.seen)), Some(sighting));
        state.put(key, Seat { heard: now, has_moved: true, seen, sighting, rivals, ..seat });
        delivery
    }

    /// That of a seat which has been [asked](Self::asked). `new` makes it, from the game's ladder.
    pub fn observer(
        &self,
        request: &Request,
        new: impl FnOnce(Option<Ladder>) -> Observer,
    ) -> Option<Arc<Mutex<Observer>>> {
        let mut state = self.lock();
        let Seat { observer, ladder, .. } = state.seats.get_mut(&self.key_of(request))?;
        Some(observer.get_or_insert_with(|| Arc::new(Mutex::new(new(*ladder)))).clone())
    }

    pub fn answered(&self, request: &Request, direction: Direction, took: Duration) {
        if let Some(seat) = self.lock().seats.get_mut(&self.key_of(request)) {
            seat.link.answered(request.board().turn(), direction, took);
        }
    }

    /// `/end` without its dead, and how the game went. A health probe or a replay has no result.
    pub fn end(&self, listed: Listed<Notice>) -> (Notice, Option<Finish>) {
        let Notice { frame, you_id, .. } = &listed.as_sent;
        let seat =
            self.lock().seats.remove(&self.key(frame, you_id.as_deref().unwrap_or_default()));
        let (end, sighting) = listed.living(seat.as_ref().and_then(|seat| seat.sighting.as_ref()));
        let is_short = end.frame.board.turn() <= GameInfo::PROBE_TURNS;
        if end.frame.game.is_replay() || (is_short && seat.as_ref().is_some_and(|it| it.is_probe)) {
            return (end, None);
        }
        let outcome = Outcome::at_end(seat.as_ref().map(|seat| seat.seen), &end);
        let place = match outcome {
            Outcome::Won | Outcome::Drawn => Some(1),
            Outcome::Lost => {
                seat.as_ref().and_then(|it| it.rivals.place_after_loss(&end, &sighting))
            }
            Outcome::Unfinished | Outcome::Ended => None,
        };
        let (ladder, observer) = seat.map_or((None, None), |seat| (seat.ladder, seat.observer));
        let observer = observer.and_then(Arc::into_inner).and_then(|it| it.into_inner().ok());
        (end, Some(Finish { outcome, ladder, place, observer }))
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
    fn new(frame: &Frame, you: &str, now: Instant) -> Self {
        // Later on, two snakes may be what is left of four.
        let is_whole = frame.board.turn() == 0 || frame.snakes.len() > 2;
        let ladder = frame.game.ladder(&frame.board, frame.snakes.len()).filter(|_| is_whole);
        Self {
            heard: now,
            has_moved: false,
            seen: LastSeen::on(frame, None),
            link: Link::default(),
            sighting: None,
            rivals: Rivals::default(),
            ladder,
            is_probe: frame.is_probe(you),
            observer: None,
        }
    }
}

#[cfg(test)]
mod tests;
