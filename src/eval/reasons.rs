//! Splitting a value into a few plain reasons.
//!
//! Each reason stands for some of the terms. Its share is its Shapley value: what those terms add,
//! on average, as the reasons are switched on in every order, starting from a position in which
//! all the snakes are level. That treats the evaluation as a black box, so it holds for any network.

use serde::Serialize;

use super::evaluator::Formula;
use super::terms::{TERMS, Terms};
use super::{Model, sample};
use crate::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reason {
    Space,
    Food,
    Length,
    Heads,
    Hazards,
    Centre,
    /// How many there are: a level game of four is worth less than a level duel.
    Rivals,
    /// What the others leave unexplained.
    Other,
}

impl Reason {
    pub const ALL: [Self; 8] = [
        Self::Space,
        Self::Food,
        Self::Length,
        Self::Heads,
        Self::Hazards,
        Self::Centre,
        Self::Rivals,
        Self::Other,
    ];

    pub fn name(self) -> &'static str {
        ["space", "food", "length", "heads", "hazards", "centre", "rivals", "other"][self as usize]
    }
}

/// A share of a value for each of [`Reason::ALL`].
pub(crate) type Reasons = [f32; Reason::ALL.len()];

/// The reasons that stand for terms come first.
const MEASURED: usize = Reason::Rivals as usize;

const REASON_OF: Terms<Reason> = Terms {
    territory: Reason::Space,
    tails: Reason::Space,
    room: Reason::Space,
    mobility: Reason::Space,
    cramped: Reason::Space,
    wasted: Reason::Space,
    dead_ends: Reason::Space,
    food: Reason::Food,
    food_near: Reason::Food,
    health: Reason::Food,
    hunger: Reason::Food,
    length: Reason::Length,
    lead: Reason::Length,
    hazards: Reason::Hazards,
    escape: Reason::Hazards,
    off_centre: Reason::Centre,
    close: Reason::Heads,
    threat: Reason::Heads,
    even: Reason::Heads,
    apart: Reason::Space,
};

/// Why `board` is worth what it is to the living snake in seat `you`.
pub(crate) fn reasons(board: &Board, you: usize, model: Model) -> Reasons {
    let actual = sample(board, you, model).measures;
    let formula = Formula::pair(board, &model)[usize::from(actual.len() > 2)];
    let (level, reason_of) = (levelled(&actual), REASON_OF.into_array());
    let value_with = |switched_on: usize| {
        let mix = |(actual, level): (&[f32; TERMS], &[f32; TERMS])| {
            std::array::from_fn(|term| match switched_on >> reason_of[term] as usize & 1 {
                1 => actual[term],
                _ => level[term],
            })
        };
        let snakes: Vec<[f32; TERMS]> = actual.iter().zip(&level).map(mix).collect();
        let named: Vec<_> = snakes.iter().copied().map(Terms::from_array).collect();
        formula.value(&snakes, model.learned) + model.style.value(&named, board.grid.area())
    };
    let values: Vec<f32> = (0..1 << MEASURED).map(value_with).collect();
    let mut reasons = Reasons::default();
    let factorial = |n: usize| (1..=n).product::<usize>() as f32;
    for (reason, share) in reasons.iter_mut().enumerate().take(MEASURED) {
        for before in (0..values.len()).filter(|set| set >> reason & 1 == 0) {
            let count = before.count_ones() as usize;
            let orders = factorial(count) * factorial(MEASURED - 1 - count) / factorial(MEASURED);
            *share += orders * (values[before | 1 << reason] - values[before]);
        }
    }
    let extra_rivals = board.living().count() as f32 - 2.0;
    let of_a_level_game = if extra_rivals > 0.0 { Reason::Rivals } else { Reason::Other };
    reasons[of_a_level_game as usize] = values[0] - model.place * extra_rivals;
    reasons
}

/// The position in which every snake has the mean of each term, and no head threatens another.
fn levelled(snakes: &[[f32; TERMS]]) -> Vec<[f32; TERMS]> {
    let mean = |term| snakes.iter().map(|it| it[term]).sum::<f32>() / snakes.len() as f32;
    let mean = Terms::from_array(std::array::from_fn(mean));
    let level = |(index, snake): (usize, &[f32; TERMS])| {
        // These three mean one thing for us and another for a rival.
        let Terms { close, threat, even, .. } = Terms::from_array(*snake);
        let (close, threat) = if index == 0 { (close, threat) } else { (USUALLY_CLOSE, 0.0) };
        Terms { lead: 0.0, close, threat, even, ..mean }.into_array()
    };
    snakes.iter().enumerate().map(level).collect()
}

/// A rival's `close` at five moves.
const USUALLY_CLOSE: f32 = 3.0 / 7.0;
