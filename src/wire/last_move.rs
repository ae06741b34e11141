//! What a turn says of the moves that led to it, beyond the living snakes' bodies.

use serde::{Deserialize, Serialize};

use super::Frame;
use super::shape::{RawPoint, RawSnake};
use crate::board::{Cause, Direction, Grid};

/// Why the engine moved a snake straight on, in place of its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Miss {
    Late,
    /// No connection, an error or no move in the reply.
    Failed,
}

/// A death as the engine reported it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StatedDeath {
    pub cause: Cause,
    /// The id of the snake that it ran into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

/// The last move of a snake that is dead, or whose reply failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastMove {
    pub id: String,
    /// The index of the cell that its head left. The dead stay listed, so this tells which turn the
    /// move belongs to.
    pub from: usize,
    /// `None` where the snake lives.
    pub fatal: Option<Direction>,
    pub death: Option<StatedDeath>,
    pub miss: Option<Miss>,
}

impl LastMove {
    /// As if it were dead.
    pub(super) fn of(raw: &RawSnake, frame: &Frame) -> Option<Self> {
        let id = raw.id();
        let timeout = frame.game.timeout_ms;
        let is_late = raw.latency_ms(timeout) >= Some(timeout);
        let miss = if is_late { Some(Miss::Late) } else { raw.error.text().map(|_| Miss::Failed) };
        let ([head, neck], grid) = (raw.body().first_chunk()?, frame.board.grid());
        let fatal = step(neck, head, grid);
        Some(Self {
            from: neck.cell(grid)?.index(),
            fatal,
            death: stated_death(raw, &id),
            miss,
            id,
        })
    }
}

/// The head may be off the board, or across a wrapped edge.
fn step(neck: &RawPoint, head: &RawPoint, grid: &Grid) -> Option<Direction> {
    let offset = (i64::from(head.x) - i64::from(neck.x), i64::from(head.y) - i64::from(neck.y));
    let plain = Direction::ALL.into_iter().find(|direction| direction.offset() == offset);
    plain.or_else(|| grid.direction(neck.cell(grid)?, head.cell(grid)?))
}

fn stated_death(raw: &RawSnake, id: &str) -> Option<StatedDeath> {
    let death = raw.death.as_ref()?;
    let cause = match &*death.cause.text()? {
        "self-collision" => Cause::SnakeSelfCollision,
        name => serde_json::from_value(name.into()).ok()?,
    };
    Some(StatedDeath { cause, by: death.by.text().filter(|killer| killer != id) })
}
