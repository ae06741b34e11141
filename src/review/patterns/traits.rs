//! What a game has that others may share: its positions, its start, its first race and its course.

use serde::{Deserialize, Serialize};

use crate::board::{Canonical, Grid};
use crate::record::turn::{Pose, Turn};
use crate::review::judge::Judge;
use crate::review::seat::Seat;

/// Food is contested by the heads within this many moves, on the turn before it is eaten.
const CONTESTED: usize = 3;
/// The turns on which the middle game and the endgame begin.
const PHASES: [u32; 2] = [25, 100];
/// The same where the board fills up in about fifty turns.
const CONSTRICTOR_PHASES: [u32; 2] = [8, 25];
/// A mean over many games needs only rough figures.
const PHASE_NODES: u64 = 500;

#[derive(Default, Serialize, Deserialize)]
pub(in crate::review) struct Traits {
    /// The turn of the first of its `positions`.
    pub(super) first_turn: u32,
    /// For each turn of its life, up to a gap in the file.
    pub(super) positions: Vec<u64>,
    /// In words, such as "a corner".
    pub(super) start: Option<String>,
    /// Whether it took the first contested food, and how many snakes were near that.
    pub(super) first_food: Option<(bool, usize)>,
    /// The later phases that it lived to see, each with its first turn and the chance there.
    pub(super) phases: Vec<(u32, f64)>,
}

impl Traits {
    pub fn of(seat: &Seat) -> Self {
        let Seat { game, player, .. } = *seat;
        let first_turn = game.life(player).next().map_or(0, |index| seat.turn(index));
        let life = game.life(player).map(|index| &game.turns[index]).zip(first_turn..=u32::MAX);
        let life = life.take_while(|(turn, number)| turn.number == *number);
        let mut judge = Judge::new(seat, PHASE_NODES, &());
        let phases = if game.mode.constrictor { CONSTRICTOR_PHASES } else { PHASES };
        let phase = |turn| Some((turn, judge.share_at(game.index(player, Some(turn)).ok()?)?));
        Self {
            first_turn,
            positions: life.map(|(turn, _)| position(&game.grid, turn, player)).collect(),
            start: start(&game.grid, &game.turns[0], player),
            first_food: first_food(seat),
            phases: phases.into_iter().filter(|_| game.roster.len() > 1).map_while(phase).collect(),
        }
    }
}

fn position(grid: &Grid, turn: &Turn, player: usize) -> u64 {
    let kind = |pose: &Pose| Canonical::snake(pose.length, pose.player == player);
    Canonical::of(grid, turn.poses.iter().map(|it| (kind(it), it.cells.iter().copied()))).key
}

/// One of the engine's usual starts, a cell in from a corner or from the middle of a side.
fn start(grid: &Grid, turn: &Turn, player: usize) -> Option<String> {
    let from_centre = |pose: &Pose| {
        let (x, y) = grid.xy(pose.head());
        (2 * x + 1 - grid.width() as i64, 2 * y + 1 - grid.height() as i64)
    };
    let ((x, y), edge) =
        (from_centre(turn.pose(player).filter(|_| turn.number == 0)?), grid.width() as i64 - 3);
    let place = match (x.abs().min(y.abs()), x.abs().max(y.abs()) == edge) {
        (0, true) => "the middle of a side",
        (near, true) if near == edge => "a corner",
        _ => return None,
    };
    let rival =
        match turn.poses.iter().find(|it| it.player != player).filter(|_| turn.poses.len() == 2) {
            Some(rival) if from_centre(rival) == (-x, -y) => " with the rival opposite",
            Some(_) => " with the rival next to it",
            None => "",
        };
    Some(format!("{place}{rival}"))
}

fn first_food(seat: &Seat) -> Option<(bool, usize)> {
    let Seat { game, player, .. } = *seat;
    game.life(player).filter(|_| !game.mode.constrictor).find_map(|index| {
        let (turn, next) = (&game.turns[index], game.turn_after(index)?);
        let mut eaters = next.poses.iter().filter(|it| turn.food.contains(&it.head()));
        eaters.find_map(|eater| {
            let is_near = |pose: &&Pose| game.grid.distance(pose.head(), eater.head()) <= CONTESTED;
            let near = turn.poses.iter().filter(is_near).count();
            turn.pose(player)
                .filter(|it| near > 1 && is_near(it))
                .map(|_| (eater.player == player, near))
        })
    })
}
