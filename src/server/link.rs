//! Learning how much of the round trip the network takes.
//!
//! Each request reports the latency of the move before. That, less our own time on the move, is the
//! link's *overhead*. A seat goes by its own reports, so false ones harm only their own game.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::clock::Delivery;
use crate::board::{Cell, Direction};
use crate::rules;
use crate::wire::Request;

/// The worst overhead of this many moves counts.
const WINDOW: usize = 12;
/// What is remembered between games: the latest word of this many seats.
const REMEMBERED_SEATS: usize = 8;
/// A seat's word stands until other seats have reported for this long without it.
const OUTDATED_AFTER: Duration = Duration::from_secs(3);

/// The link as one seat has found it.
#[derive(Default)]
pub(super) struct Link {
    overheads: VecDeque<Duration>,
    is_measured: bool,
    /// The engine has left out the latency of a move that was on time.
    is_unreported: bool,
    previous: Option<Exchange>,
}

struct Exchange {
    turn: u32,
    head: Cell,
    /// What we allowed for.
    overhead: Duration,
    /// Our move, and our time on it.
    answer: Option<(Direction, Duration)>,
}

/// What a request says of the move before it.
enum Report {
    Overhead(Duration),
    Late {
        overhead_at_least: Duration,
    },
    /// Another instance answered it, or this one before a restart.
    LateElsewhere,
    Nothing,
}

/// What the latest seats found, for the first move of the next.
#[derive(Default)]
pub(super) struct Memory {
    /// Oldest first.
    overheads: VecDeque<Overhead>,
}

struct Overhead {
    seat: u64,
    overhead: Duration,
    at: Instant,
}

impl Link {
    /// Takes in the report in `request`, and says what its reply must allow for.
    pub fn hear(
        &mut self,
        request: &Request,
        seat: u64,
        memory: &mut Memory,
        now: Instant,
    ) -> Delivery {
        let board = request.board();
        let (turn, you) = (board.turn(), &board.snakes()[request.you]);
        let overhead = match self.previous.take() {
            Some(repeated) if repeated.turn == turn => repeated.overhead,
            previous => match self.read_report(request, previous.as_ref()) {
                Report::Overhead(overhead) => {
                    self.is_measured = true;
                    let worst = self.add(overhead);
                    memory.note(Overhead { seat, overhead: worst, at: now });
                    worst
                }
                // A timeout hides how slow the link is. The quickest reply finds out in one move.
                Report::Late { overhead_at_least } => {
                    self.add(overhead_at_least);
                    timeout(request)
                }
                Report::LateElsewhere => {
                    self.add((self.worst() + timeout(request) / 5).min(timeout(request)))
                }
                Report::Nothing => {
                    self.worst().max(self.guess(request, previous.is_none(), memory))
                }
            },
        };
        self.previous = Some(Exchange { turn, head: you.head(), overhead, answer: None });
        let repeat = last_move(request);
        Delivery {
            overhead,
            late_is_fatal: rules::open_moves(board, you).all(|(way, _)| way != repeat),
        }
    }

    pub fn answered(&mut self, turn: u32, direction: Direction, took: Duration) {
        if let Some(exchange) = self.previous.as_mut().filter(|exchange| exchange.turn == turn) {
            exchange.answer = Some((direction, took));
        }
    }

    fn read_report(&mut self, request: &Request, previous: Option<&Exchange>) -> Report {
        let (turn, timeout) = (request.board().turn(), timeout(request));
        let is_timeout = |latency| latency >= timeout - timeout / 50;
        let Some(previous) = previous.filter(|previous| previous.turn.checked_add(1) == Some(turn))
        else {
            let was_late = turn > 0 && latency(request).is_some_and(is_timeout);
            return if was_late { Report::LateElsewhere } else { Report::Nothing };
        };
        // A single stall of the engine must not cost more than half of the next moves' time.
        let late = |took| Report::Late {
            overhead_at_least: timeout.saturating_sub(took).min(timeout / 2),
        };
        match (latency(request), previous.answer) {
            (Some(latency), answer) if is_timeout(latency) => {
                late(answer.map_or(timeout, |(_, took)| took))
            }
            (Some(latency), Some((_, took))) => Report::Overhead(latency.saturating_sub(took)),
            // No latency is a timeout to one engine, under a millisecond to another, and usual to
            // a third. The board tells them apart: a late snake goes straight on.
            (None, Some((answer, took))) if has_neck_on(request, previous.head) => {
                if !went_straight(request) || (took <= timeout / 5 && answer == last_move(request))
                {
                    self.is_unreported = true;
                    Report::Nothing
                } else if answer != last_move(request) {
                    late(took)
                } else if self.is_unreported {
                    Report::Nothing
                } else {
                    late(timeout)
                }
            }
            _ => Report::Nothing,
        }
    }

    /// What other games suggest, until this seat has a measurement of its own.
    fn guess(&self, request: &Request, is_first: bool, memory: &Memory) -> Duration {
        let remembered = memory.overhead(timeout(request));
        match latency(request).filter(|_| request.board().turn() > 0) {
            _ if self.is_measured => Duration::ZERO,
            Some(latency) => remembered.min(latency),
            None if is_first => remembered,
            None => Duration::ZERO,
        }
    }

    fn add(&mut self, overhead: Duration) -> Duration {
        self.overheads.truncate(WINDOW - 1);
        self.overheads.push_front(overhead);
        self.worst()
    }

    fn worst(&self) -> Duration {
        self.overheads.iter().copied().max().unwrap_or_default()
    }
}

impl Memory {
    fn note(&mut self, found: Overhead) {
        self.overheads.retain(|old| old.seat != found.seat && found.at - old.at < OUTDATED_AFTER);
        if self.overheads.len() == REMEMBERED_SEATS {
            self.overheads.pop_front();
        }
        self.overheads.push_back(found);
    }

    /// A found that would leave next to no time is taken for a false one.
    fn overhead(&self, timeout: Duration) -> Duration {
        let overheads = self.overheads.iter().map(|found| found.overhead);
        overheads.filter(|&overhead| overhead <= timeout * 3 / 4).max().unwrap_or_default()
    }
}

pub(super) fn timeout(request: &Request) -> Duration {
    Duration::from_millis(request.frame.game.timeout_ms)
}

fn latency(request: &Request) -> Option<Duration> {
    request.frame.snakes[request.you].latency_ms.map(Duration::from_millis)
}

/// The move that led to segment `index` of our body. An engine repeats `up` at first.
fn move_onto(request: &Request, index: usize) -> Direction {
    let board = request.board();
    let mut body = board.snakes()[request.you].body().skip(index);
    let step = body.next().zip(body.next());
    step.and_then(|(to, from)| board.grid().direction(from, to)).unwrap_or(Direction::Up)
}

fn last_move(request: &Request) -> Direction {
    move_onto(request, 0)
}

fn went_straight(request: &Request) -> bool {
    move_onto(request, 0) == move_onto(request, 1)
}

fn has_neck_on(request: &Request, cell: Cell) -> bool {
    request.board().snakes()[request.you].body().nth(1) == Some(cell)
}
