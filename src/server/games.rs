//! Hints about the games in progress. They are bounded, they expire, and no answer needs them.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::clock;
use crate::wire::Request;

const MAX_SEATS: usize = 4096;
/// A seat that has not moved for this long is dead, or its game was abandoned.
const EXPIRY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Games {
    /// By a hash of the game's id and the snake's, which a caller cannot make large.
    seats: Mutex<HashMap<u64, Seat>>,
    hasher: RandomState,
}

struct Seat {
    seen: Instant,
    turn: u32,
    widening: Duration,
}

impl Games {
    /// Notes a move, and returns what to add to its margin.
    pub fn widening(&self, request: &Request, now: Instant) -> Duration {
        let (frame, you) = (&request.frame, &request.frame.snakes[request.you]);
        let key = self.hasher.hash_one((&*frame.game.id, &*you.id));
        let mut seats = self.lock();
        if seats.len() >= MAX_SEATS {
            expire(&mut seats, now);
        }
        let widen = |earlier| {
            let timeout = Duration::from_millis(frame.game.timeout_ms);
            clock::widened(earlier, you.latency_ms.map(Duration::from_millis), timeout)
        };
        let widening = match seats.remove(&key).filter(|seat| now - seat.seen < EXPIRY) {
            Some(repeated) if repeated.turn == frame.board.turn => repeated.widening,
            Some(seat) => widen(seat.widening),
            None => widen(Duration::ZERO),
        };
        if seats.len() < MAX_SEATS {
            seats.insert(key, Seat { seen: now, turn: frame.board.turn, widening });
        }
        widening
    }

    pub fn forget(&self, game: &str, snake: &str) {
        self.lock().remove(&self.hasher.hash_one((game, snake)));
    }

    /// The number of seats that have moved lately.
    pub fn running(&self, now: Instant) -> usize {
        let mut seats = self.lock();
        expire(&mut seats, now);
        seats.len()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<u64, Seat>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn expire(seats: &mut HashMap<u64, Seat>, now: Instant) {
    seats.retain(|_, seat| now - seat.seen < EXPIRY);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::text;
    use crate::wire::Frame;

    fn request(game: usize, you: usize, turn: u32, latency_ms: u64) -> Request {
        let mut frame = Frame::unnamed(text("A . B").board);
        (frame.game.id, frame.board.turn) = (game.to_string(), turn);
        frame.snakes[you].latency_ms = Some(latency_ms);
        Request { frame, you, wants_thoughts: false }
    }

    #[test]
    fn a_hint_belongs_to_one_seat_counts_a_repeat_once_and_expires() {
        let (games, now) = (Games::default(), Instant::now());
        let widening = |you, turn, latency, at| {
            games.widening(&request(0, you, turn, latency), at).as_millis()
        };
        assert_eq!([widening(0, 1, 490, now), widening(0, 1, 490, now)], [50, 50]);
        assert_eq!([widening(1, 2, 10, now), widening(0, 2, 10, now)], [0, 49]);
        assert_eq!(widening(0, 3, 10, now + EXPIRY), 0);
    }

    #[test]
    fn games_that_never_end_take_bounded_memory() {
        let (games, now) = (Games::default(), Instant::now());
        for game in 0..MAX_SEATS + 10 {
            assert_eq!(games.widening(&request(game, 0, 1, 490), now).as_millis(), 50);
        }
        assert_eq!([games.running(now), games.running(now + EXPIRY)], [MAX_SEATS, 0]);
    }
}
