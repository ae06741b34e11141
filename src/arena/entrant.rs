//! Whoever fills a seat.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ArenaError;
use crate::board::Direction;
use crate::brain::{Brain, Effort};
use crate::search::Table;
use crate::wire::Frame;

/// One seat of one game.
pub(crate) trait Controller: Send {
    fn start(&mut self, _frame: &Frame, _seat: usize) -> Result<(), ArenaError> {
        Ok(())
    }

    /// `None` for a late or bad reply.
    fn choose(&mut self, frame: &Frame, seat: usize) -> Option<Direction>;

    fn end(&mut self, _frame: &Frame, _seat: usize) {}

    /// Whether it is told how long its last move took. Timings would make a log unrepeatable.
    fn reports_latency(&self) -> bool {
        false
    }
}

/// How much a built-in snake may think about a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// Exactly repeatable.
    Nodes(u64),
    Time(Duration),
}

/// A snake that can take a seat in any number of games.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub name: String,
    /// Differs between entrants that play differently, so that their results are not mixed.
    pub signature: String,
    pub seat: Arc<dyn Fn() -> Box<dyn Controller> + Send + Sync>,
}

impl Entrant {
    pub fn built_in(name: &str, brain: Brain, limit: Limit) -> Self {
        let signature = format!("{name} {limit:?} {:08x}", brain.checksum());
        let seat = move || -> Box<dyn Controller> {
            match limit {
                Limit::Nodes(nodes) => Box::new(ByNodes(brain.clone(), Effort::nodes(nodes))),
                Limit::Time(time) => Box::new(ByTime { brain: brain.clone(), time, table: None }),
            }
        };
        Self { name: name.into(), signature, seat: Arc::new(seat) }
    }
}

struct ByNodes(Brain, Effort<'static>);

impl Controller for ByNodes {
    fn choose(&mut self, frame: &Frame, seat: usize) -> Option<Direction> {
        Some(self.0.decide(&frame.board, seat, &mut self.1).direction)
    }
}

struct ByTime {
    brain: Brain,
    time: Duration,
    table: Option<Table>,
}

impl Controller for ByTime {
    fn choose(&mut self, frame: &Frame, seat: usize) -> Option<Direction> {
        let table = self.table.take().unwrap_or_else(|| Table::new(Table::DEFAULT_BYTES));
        let (start, time) = (Instant::now(), self.time);
        let mut effort = Effort::until(table, move |_| start.elapsed() >= time);
        let direction = self.brain.decide(&frame.board, seat, &mut effort).direction;
        self.table = effort.into_table();
        (start.elapsed().as_millis() <= frame.game.timeout_ms.into()).then_some(direction)
    }
}
