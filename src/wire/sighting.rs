//! Telling the dead from the living, where an engine goes on listing them with no mark.
//!
//! A dead snake's body stays where its last move left it. So a snake is dead if it has made fewer
//! moves since an earlier turn than there were turns, and than another snake has.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::shape::{RawPoint, RawSnake};

/// A snake that circles can be back on the same cells after this many turns.
const SHORTEST_LOOP: u32 = 4;

/// Where each listed snake was on one turn. It is small, whatever was sent.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sighting {
    turn: u32,
    snakes: Vec<Trace>,
}

#[derive(Clone, Debug, PartialEq)]
struct Trace {
    id: u64,
    body: u64,
    front: [Option<RawPoint>; 3],
    length: usize,
    health: Option<i64>,
    /// The turn of its death, once it is known to have stopped.
    died: Option<u32>,
}

impl Sighting {
    /// Snakes that share an id cannot be followed, and are left out.
    pub(super) fn of(turn: u32, listed: &[RawSnake]) -> Self {
        let all = Vec::from_iter(listed.iter().map(Trace::of));
        let is_alone = |trace: &&Trace| all.iter().filter(|it| it.id == trace.id).count() == 1;
        Self { turn, snakes: all.iter().filter(is_alone).cloned().collect() }
    }

    /// Finds the snakes that have stopped since `earlier`.
    pub(super) fn compare(&mut self, earlier: &Self) {
        let Some(turns) = self.turn.checked_sub(earlier.turn) else { return };
        let progress = |now: &Trace| {
            let before = earlier.snakes.iter().find(|before| before.id == now.id)?;
            Some((now.moves_since(before, turns), before.died))
        };
        let most = self.snakes.iter().filter_map(progress).map(|(moves, _)| moves).max();
        for snake in &mut self.snakes {
            snake.died = match progress(snake) {
                Some((0, Some(died))) => Some(died),
                Some((moves, _)) if moves < turns && Some(moves) < most => {
                    Some(earlier.turn + moves)
                }
                _ => None,
            };
        }
    }

    /// The turn on which that snake died, if it has stopped.
    pub fn death_of(&self, id: &str) -> Option<u32> {
        self.trace(id)?.died
    }

    pub fn lists(&self, id: &str) -> bool {
        self.trace(id).is_some()
    }

    fn trace(&self, id: &str) -> Option<&Trace> {
        let id = hash(id);
        self.snakes.iter().find(|trace| trace.id == id)
    }
}

impl Trace {
    fn of(snake: &RawSnake) -> Self {
        let body = snake.body();
        Self {
            id: hash(snake.id()),
            body: hash(body),
            front: [0, 1, 2].map(|at| body.get(at).copied()),
            length: body.len(),
            health: snake.health.number(),
            died: None,
        }
    }

    /// 0, 1, or 2 for more. Its health shows whether it has only come round to the same cells.
    fn moves_since(&self, before: &Self, turns: u32) -> u32 {
        let spent = before.health.zip(self.health).map(|(before, now)| before.saturating_sub(now));
        let took = |moves: i64| turns < SHORTEST_LOOP || spent.is_none_or(|spent| spent <= moves);
        let has_stepped = self.front[1..] == before.front[..2] && self.length <= before.length + 1;
        match self.body == before.body {
            true if took(0) => 0,
            _ if has_stepped && took(1) => 1,
            _ => 2,
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
