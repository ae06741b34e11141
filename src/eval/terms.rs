//! What the evaluation measures of each snake.

use serde::{Deserialize, Serialize};

use super::fields::fields;

fields! {
    /// Something for each term: its weight, or the snakes' measures. Each measure is scaled to about 0 to 1.
    /// The first sixteen mean the same for every snake.
    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Terms[TERMS] {
        /// Empty cells that it gets to first, as a share of half the board.
        territory,
        /// Cells under a body that it gets to first as they clear, as a share of a quarter of the board.
        tails,
        /// The square root of its share of the board, so that its last cells count most.
        room,
        /// Its cells within three moves, divided by 20.
        mobility,
        /// The share of its length that does not fit in its cells.
        cramped,
        /// Cells that it cannot use, because a walk alternates the colours of a chessboard, divided by 8.
        wasted,
        /// Its cells with only one way in, divided by 4.
        dead_ends,
        /// Food that it gets to first, divided by 4.
        food,
        /// 1 beside that food, falling with distance, and 0 without any.
        food_near,
        /// Its health, divided by 100.
        health,
        /// 0 with health to spare, and 1 where it will not last to food or out of the hazards.
        hunger,
        /// Its length, as a share of a quarter of the board.
        length,
        /// -1 to 1: how much longer it is than the longest other snake, the first segments most.
        lead,
        /// Its cells with hazards, as a share of half the board. In a royale, the rim that the next
        /// shrink may take counts in part.
        hazards,
        /// The health that it takes to leave the hazards, divided by 50.
        escape,
        /// 0 in the middle of the hazard-free cells and 1 in a corner of the board.
        off_centre,
        /// For a rival, 1 beside our head, falling with distance. For us, the same of our own tail.
        close,
        /// For a rival, `close` if it is longer than we are, and its negative if it is shorter.
        /// For us, how soon a royale shrinks.
        threat,
        /// For a rival, 1 if it is an even number of moves away, so that the heads can meet.
        /// For us, 1 if our length is even, as the length of a loop is.
        even,
        /// 1 if its cells touch no other snake's.
        apart,
    }
}

/// The weights of the terms for each kind of board.
#[derive(Clone, Copy)]
pub(crate) struct TermsByMode<'a> {
    pub duel: &'a Terms,
    pub standard: &'a Terms,
    pub royale: &'a Terms,
    pub constrictor: &'a Terms,
    pub other: &'a Terms,
}

/// The default weights. They were set by judgement, and the networks correct them.
impl Terms {
    pub fn standard() -> Self {
        Self {
            territory: 300.0,
            tails: 200.0,
            room: 600.0,
            mobility: 50.0,
            cramped: -400.0,
            food: 100.0,
            food_near: 80.0,
            health: 60.0,
            hunger: -500.0,
            length: 900.0,
            lead: 200.0,
            hazards: -200.0,
            escape: -100.0,
            off_centre: -60.0,
            ..Terms::default()
        }
    }

    pub fn royale() -> Self {
        Self { health: 200.0, ..Self::standard() }
    }

    pub fn constrictor() -> Self {
        Self {
            territory: 1500.0,
            room: 1500.0,
            wasted: -200.0,
            dead_ends: -100.0,
            ..Terms::default()
        }
    }
}
