//! What chance gave each snake on one turn of self-play.
//!
//! A label that looks far ahead is mostly noise: where the food fell, and which of its likely moves each
//! snake drew. That luck is 0 on average, so taking it off leaves the same label with less noise (a
//! control variate). It also takes off the effect of a move that the search would not have drawn.

use arrayvec::ArrayVec;
use rand::Rng;

use super::inspector::Inspector;
use crate::board::{Board, Direction, at_narrowest};
use crate::eval::{Model, Payoff};
use crate::rules::{self, Spawner};
use crate::search::Outcome;

/// The draws of new food that stand for all that might have fallen.
const SAMPLES: usize = 10;

/// One turn, with the search's view of it.
pub(super) struct PlayedTurn<'a> {
    pub boards: [&'a Board; 2],
    pub moves: [Direction; 4],
    pub outcomes: &'a [Outcome],
    /// By seat and move, in proportion to how likely that was to be drawn.
    pub odds: [[f32; 4]; 4],
}

impl PlayedTurn<'_> {
    /// By seat, as a share of the rivals that it had before the turn.
    pub fn luck(&self, spawner: &Spawner, model: Model, rng: &mut impl Rng) -> [f32; 4] {
        let mut unfed = self.boards[0].clone();
        rules::play_turn(&mut unfed, &self.moves);
        let spawned = |_| {
            let mut board = unfed.clone();
            spawner.clone().after_turn(&mut board, rng);
            board
        };
        let samples = Vec::from_iter((0..SAMPLES).map(spawned));
        at_narrowest!(unfed, luck(self, &unfed, &samples, model))
    }
}

fn luck<const WORDS: usize>(
    turn: &PlayedTurn,
    unfed: &Board,
    samples: &[Board],
    model: Model,
) -> [f32; 4] {
    let [before, after] = turn.boards;
    let (living, seats) =
        (before.living().count(), ArrayVec::<_, 4>::from_iter(0..before.snakes.len()));
    let (payoff, left) = (Payoff::among(living, &before.mode), unfed.living().count());
    let mut inspector = Inspector::<WORDS>::new(model);
    let mut judged = |board: &Board| -> [f32; 4] {
        let board = board.reseated::<WORDS>(&seats);
        let chances =
            if left > 1 { inspector.of(&board).prospects(&board).chances } else { [1.0; 4] };
        std::array::from_fn(|seat| match board.snakes.get(seat).is_some_and(|it| it.is_alive()) {
            true => payoff.alive(left, chances[seat]),
            false => payoff.dead(living, left, 0.5),
        })
    };
    let mean = |odds: &dyn Fn(usize, Direction) -> f32| {
        let (mut sums, mut total) = ([0.0; 4], 0.0);
        for outcome in turn.outcomes {
            let seats = || outcome.iter().enumerate().filter_map(|(seat, it)| Some((seat, (*it)?)));
            let odds: f32 = seats().map(|(seat, (way, _))| odds(seat, way)).product();
            seats().for_each(|(seat, (_, result))| sums[seat] += odds * result);
            total += odds;
        }
        (total > 0.0).then(|| sums.map(|sum| sum / total))
    };
    let of_played = mean(&|seat, way| f32::from(way == turn.moves[seat]));
    let mut luck = of_played.unwrap_or_else(|| judged(unfed));
    let expected = mean(&|seat, way| turn.odds[seat][way.index()]).unwrap_or(luck);
    luck = std::array::from_fn(|seat| luck[seat] - expected[seat]);
    let weighted = samples.iter().map(|it| (it, -1.0 / SAMPLES as f32)).chain([(after, 1.0)]);
    let mut of_unfed = None;
    for (board, weight) in
        weighted.filter(|(it, _)| it.food != unfed.food || it.hazards != unfed.hazards)
    {
        let (without, with) = (*of_unfed.get_or_insert_with(|| judged(unfed)), judged(board));
        luck = std::array::from_fn(|seat| luck[seat] + weight * (with[seat] - without[seat]));
    }
    luck
}
