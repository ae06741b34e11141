//! Plays as the solo player does where no rival can get at us: there is none, or we are walled in.

use super::tour::favour;
use crate::board::{CellSet, Direction, Snake};
use crate::brain::{Opinion, Priority, Situation};

/// More than any estimate. Being points, it still gives way to a proof.
const POINTS: f32 = 100.0;

pub struct Alone;

impl Priority for Alone {
    fn name(&self) -> &'static str {
        "alone"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let no_rival = situation.rivals().next().is_none();
        if no_rival || is_walled_in(situation) {
            let next = situation.solo_move();
            favour(next, POINTS, situation, opinion);
            opinion.note(|| if no_rival { "no rival" } else { "walled in" }.into());
        }
    }
}

/// Whether no rival can enter our room, and its walls stand for longer than we can last in it.
fn is_walled_in(situation: &Situation) -> bool {
    let grid = situation.board().grid();
    let room =
        Direction::ALL.iter().fold(CellSet::EMPTY, |all, &way| all | *situation.room_cells(way));
    let inside = room.iter().chain([situation.you().head()]);
    let beside = inside.flat_map(|cell| grid.neighbours(cell)).map(|(_, cell)| cell);
    let walls = beside.collect::<CellSet>() - room;
    // A rival's death takes its body off the board, and only in a duel does that end the game.
    let crowded = situation.rivals().count() > 1;
    let may_breach = |rival: &Snake| {
        let reach = if crowded { rival.cells() } else { CellSet::single(rival.head()) };
        !(reach & (room | walls)).is_empty()
    };
    let stands_for_good = |wall| situation.opens(wall).is_none();
    let trapped = || situation.legal_moves().all(|(direction, _)| situation.is_tunnel(direction));
    !situation.rivals().any(may_breach) && (walls.iter().all(stands_for_good) || trapped())
}
