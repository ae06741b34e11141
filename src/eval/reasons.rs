//! Splitting a value into a few plain reasons.
//!
//! Each reason stands for some of the terms and of a network's inputs. Its share is its Shapley
//! value: what those add, on average, as the reasons are switched on in every order, starting from
//! a position in which all the snakes are level.

use fearless_simd::Level;
use serde::Serialize;

use super::evaluator::chances_of;
use super::formula::Formula;
use super::inputs::{Categories, Details, Inputs, Planes, numbers};
use super::measure::Measures;
use super::network::{Network, Units};
use super::terms::Terms;
use super::{Evaluator, Model, ODDS_SCALE, Payoff, Style, score_of};
use crate::board::{Board, at_narrowest};
use crate::terrain::nearest_first;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reason {
    Space,
    Food,
    Length,
    Heads,
    Hazards,
    Centre,
    /// Those that are outlasted already. In a tournament, also how many are left.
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

const REASON_OF_DETAIL: Details<Reason> = Details {
    close: Reason::Heads,
    can_meet: Reason::Heads,
    even: Reason::Space,
    shrink: Reason::Hazards,
    emptiness: Reason::Space,
    links: Reason::Space,
    cuts: Reason::Space,
    border: Reason::Space,
    own_tail: Reason::Space,
    exit: Reason::Space,
    walk: Reason::Space,
    over_longest: Reason::Space,
    over_shortest: Reason::Space,
    inherited: Reason::Space,
    over_heirs: Reason::Space,
};

const REASON_OF_PLANE: Planes<Reason> = Planes {
    open: Reason::Space,
    own: Reason::Space,
    food: Reason::Food,
    hazards: Reason::Hazards,
    clear_soon: Reason::Space,
    clear_later: Reason::Space,
    rivals: Reason::Space,
    body: Reason::Space,
    wide_open: Reason::Space,
    wide_own: Reason::Space,
    wide_rivals: Reason::Space,
    wide_hazards: Reason::Hazards,
};

const REASON_OF_CATEGORY: Categories<Reason> = Categories {
    board: Reason::Space,
    walls: Reason::Centre,
    tail: Reason::Space,
    lead: Reason::Length,
    first_rival: Reason::Heads,
    second_rival: Reason::Heads,
    third_rival: Reason::Heads,
    food: Reason::Food,
    rival_tail: Reason::Space,
    middle: Reason::Space,
    within_seven: Reason::Space,
    tail_moves: Reason::Space,
    food_moves: Reason::Food,
    health: Reason::Food,
    length: Reason::Length,
    bodies: Reason::Space,
    second_food: Reason::Food,
    neighbour: Reason::Length,
    leads: Reason::Length,
    safety: Reason::Centre,
};

/// Why `board` is worth what it is to the living snake in seat `you`, by the `payoff` of a search
/// that may have begun with more snakes.
pub(crate) fn reasons(board: &Board, you: usize, model: Model, payoff: Payoff) -> Reasons {
    let (actual, formula) = at_narrowest!(board, inspect(board, you, model));
    let (level, reason_of) = (levelled(&actual), REASON_OF.into_array());
    let parts = formula.network.map(|network| Parts::of(network, &actual));
    let chance_with = |switched_on: usize| {
        let is_on = |reason: Reason| switched_on >> reason as usize & 1 == 1;
        let pick = |term: usize| if is_on(reason_of[term]) { &actual } else { &level }.terms[term];
        let mixed = Measures { terms: std::array::from_fn(pick), ..actual };
        let units = parts.as_ref().map_or([Units::ZERO; 4], |parts| parts.units(switched_on));
        let mut strengths = formula.judge(Level::new(), &mixed, &units).strengths;
        let lead_so_far = if is_on(Reason::Length) { model.style.lead_so_far } else { 0.0 };
        let style = Style { lead_so_far, ..model.style };
        strengths[0] += style.value(&mixed.by_snake(), board.grid.area()) / ODDS_SCALE;
        let chance = chances_of(&strengths[..mixed.snakes], board.mode.tournament)[0];
        payoff.alive(board.living().count(), chance)
    };
    let values: Vec<f32> =
        (0..1 << MEASURED).map(|set| score_of(chance_with(set)) as f32).collect();
    let mut reasons = Reasons::default();
    let factorial = |n: usize| (1..=n).product::<usize>() as f32;
    for (reason, share) in reasons.iter_mut().enumerate().take(MEASURED) {
        for before in (0..values.len()).filter(|set| set >> reason & 1 == 0) {
            let count = before.count_ones() as usize;
            let orders = factorial(count) * factorial(MEASURED - 1 - count) / factorial(MEASURED);
            *share += orders * (values[before | 1 << reason] - values[before]);
        }
    }
    let is_even = score_of(payoff.level(board.living().count())) == 0;
    let of_a_level_game = if is_even { Reason::Other } else { Reason::Rivals };
    reasons[of_a_level_game as usize] = values[0];
    reasons
}

fn inspect<'a, const WORDS: usize>(
    board: &Board,
    you: usize,
    model: Model<'a>,
) -> (Measures, Formula<'a>) {
    let board = board.reseated::<WORDS>(&nearest_first(board, you));
    let mut evaluator = Evaluator::new(&board, model);
    let (measures, formula) = evaluator.inspect(&board);
    (measures.clone(), *formula)
}

/// The position in which every snake has the mean of each term, and no head threatens another.
fn levelled(actual: &Measures) -> Measures {
    let mean =
        |term: [f32; 4]| [term[..actual.snakes].iter().sum::<f32>() / actual.snakes as f32; 4];
    // These three mean one thing for us and another for a rival.
    let Terms { mut close, mut threat, even, .. } = Terms::from(actual.terms);
    close[1..].fill(USUALLY_CLOSE);
    threat[1..].fill(0.0);
    let means = Terms::from(actual.terms.map(mean));
    Measures {
        terms: Terms { lead: [0.0; 4], close, threat, even, ..means }.into_array(),
        ..*actual
    }
}

/// A network's first layer is a sum, so it comes apart by reason.
struct Parts<'a> {
    network: &'a Network,
    snakes: usize,

    /// By reason, each snake's units if it had only that reason's inputs.
    alone: [[Units; 4]; MEASURED],
    /// The same with no inputs.
    blank: Units,
}

impl<'a> Parts<'a> {
    fn of(network: &'a Network, measures: &Measures) -> Self {
        let with = |reason: Reason| {
            let (inputs, mut units) =
                (measures.inputs.map(|it| only(it, reason)), [Units::ZERO; 4]);
            network.first_layer(Level::new(), &inputs, &mut units);
            units
        };
        let alone = std::array::from_fn(|index| with(Reason::ALL[index]));
        Self { network, snakes: measures.snakes, alone, blank: with(Reason::Other)[0] }
    }

    /// Each snake has its own part for the reasons that are on, and the mean for the others.
    fn units(&self, switched_on: usize) -> [Units; 4] {
        let unit = |lane: usize, unit: usize| {
            let blank = i32::from(self.blank.0[unit]);
            let part = |(reason, units): (usize, &[Units; 4])| {
                let own = |units: &Units| i32::from(units.0[unit]) - blank;
                match switched_on >> reason & 1 {
                    1 => own(&units[lane]),
                    _ => units[..self.snakes].iter().map(own).sum::<i32>() / self.snakes as i32,
                }
            };
            (blank + self.alone.iter().enumerate().map(part).sum::<i32>()) as i16
        };
        std::array::from_fn(|lane| self.network.units(|at| unit(lane, at)))
    }
}

/// The inputs that `reason` stands for.
fn only(inputs: Inputs, reason: Reason) -> Inputs {
    fn kept<T: Copy + Default, const N: usize>(all: [T; N], of: [Reason; N], it: Reason) -> [T; N] {
        std::array::from_fn(|index| if of[index] == it { all[index] } else { T::default() })
    }
    let categories = kept(inputs.categories.into_array(), REASON_OF_CATEGORY.into_array(), reason);
    Inputs {
        numbers: kept(inputs.numbers, numbers(REASON_OF, REASON_OF_DETAIL), reason),
        planes: kept(inputs.planes, REASON_OF_PLANE.into_array(), reason),
        categories: Categories::from(categories),
        ..inputs
    }
}

/// A rival's `close` at five moves.
const USUALLY_CLOSE: f32 = 3.0 / 7.0;
