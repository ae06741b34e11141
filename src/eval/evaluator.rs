//! The value of a position at the end of a line. Our snake is in seat 0.

use std::hash::{DefaultHasher, Hash, Hasher};

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Model;
use super::measure::{Measurer, Measures};
use super::network::Network;
use super::scale::{MOST_ESTIMATED, ODDS_SCALE, Score};
use super::terms::{TERMS, Terms};
use crate::board::{Board, CellSet};

/// The weights and the network for one kind of position.
#[derive(Clone, Copy)]
pub(super) struct Formula<'a> {
    name: &'static str,
    weights: [f32; TERMS],
    network: Option<&'a Network>,
}

impl<'a> Formula<'a> {
    /// The one for `board` with two snakes left, and the one for more.
    pub fn pair<const WORDS: usize>(board: &Board<WORDS>, model: &Model<'a>) -> [Self; 2] {
        let (grid, mode, terms) = (&board.grid, &board.mode, model.terms);
        let ladder = (grid.width(), grid.height(), grid.is_wrapped()) == (11, 11, false);
        if ladder && mode.constrictor {
            [("constrictor_duel", terms.constrictor), ("constrictor", terms.constrictor)]
        } else if mode.constrictor {
            [("other_duel", terms.constrictor), ("other", terms.constrictor)]
        } else if ladder && mode.royale && mode.hazard_damage > 0 {
            [("royale_duel", terms.royale), ("royale", terms.royale)]
        } else if ladder && !mode.snail && board.hazards.cells().is_empty() {
            [("duel", terms.duel), ("standard", terms.standard)]
        } else {
            [("other_duel", terms.other), ("other", terms.other)]
        }
        .map(|(name, terms)| {
            let network = model.networks.get(name).filter(|_| model.learned != 0.0);
            Self { name, weights: terms.into_array(), network }
        })
    }

    /// The value of terms that need not come from a board, before `place` and style.
    pub fn value(&self, snakes: &[[f32; TERMS]], learned: f32) -> f32 {
        let sum = |terms: &[f32; TERMS]| -> f32 {
            terms.iter().zip(self.weights).map(|(term, weight)| term * weight).sum()
        };
        let theirs = snakes[1..].iter().map(sum).sum::<f32>() / (snakes.len() - 1).max(1) as f32;
        let correction = self.network.map_or(0.0, |network| {
            dispatch!(Level::new(), simd => {
                network.read_out(&network.hidden(simd, snakes.len(), |snake, term| snakes[snake][term]))
            })
        });
        sum(&snakes[0]) - theirs + learned * ODDS_SCALE * correction
    }
}

/// A position as the evaluation sees it.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    /// The name of the network that judges it.
    pub network: &'static str,
    /// Ours, then the rivals' from the longest.
    pub measures: Vec<[f32; TERMS]>,
    /// What the weighted terms make of it, in log-odds. The network learns the rest.
    pub baseline: f32,
}

type Inspection = (Sample, [CellSet; 4]);

pub(crate) struct Evaluator<'a, const WORDS: usize> {
    /// The widest instructions that this processor has.
    level: Level,
    measurer: Measurer<WORDS>,
    model: Model<'a>,
    /// For two snakes, and for more.
    formulas: [Formula<'a>; 2],
}

impl<'a, const WORDS: usize> Evaluator<'a, WORDS> {
    pub fn new(board: &Board<WORDS>, model: Model<'a>) -> Self {
        Self {
            level: Level::new(),
            measurer: Measurer::new(board, model.horizon),
            model,
            formulas: Formula::pair(board, &model),
        }
    }

    /// A hash of all that a value depends on, but for the snakes, the food and the turn.
    pub fn fingerprint(&self, board: &Board<WORDS>) -> u64 {
        let mut hasher = DefaultHasher::new();
        let (grid, Model { horizon, learned, place, style, .. }) = (&board.grid, self.model);
        (grid.width(), grid.height(), grid.is_wrapped(), board.mode, horizon).hash(&mut hasher);
        for cell in board.hazards.cells().iter() {
            (cell, board.hazards_at(cell)).hash(&mut hasher);
        }
        [learned, place, style.aggression, style.appetite, style.centre]
            .map(f32::to_bits)
            .hash(&mut hasher);
        for formula in &self.formulas {
            formula.weights.map(f32::to_bits).hash(&mut hasher);
            formula.network.map(|network| network.output.map(f32::to_bits)).hash(&mut hasher);
        }
        hasher.finish()
    }

    #[inline(always)]
    pub fn evaluate(&self, board: &Board<WORDS>) -> Score {
        self.evaluate_or_inspect(board, None)
    }

    /// The measures, and the cells that each of the first four snakes gets to first.
    pub(super) fn inspect(&self, board: &Board<WORDS>) -> Inspection {
        let mut inspection = Inspection::default();
        self.evaluate_or_inspect(board, Some(&mut inspection));
        inspection
    }

    /// One function does both, since each copy of the fill adds much to a build.
    #[inline(never)]
    fn evaluate_or_inspect(&self, board: &Board<WORDS>, wanted: Option<&mut Inspection>) -> Score {
        dispatch!(self.level, simd => self.evaluate_with(simd, board, wanted))
    }

    #[inline(always)]
    fn evaluate_with<S: Simd>(
        &self,
        simd: S,
        board: &Board<WORDS>,
        wanted: Option<&mut Inspection>,
    ) -> Score {
        let measures = self.measurer.measure(simd, board);
        let formula = &self.formulas[usize::from(measures.snakes > 2)];
        let mut value = weighted_sum(&formula.weights, &measures);
        if let Some(inspection) = wanted {
            *inspection = describe(formula, measures, value);
            return 0;
        }
        if let Some(network) = formula.network {
            let hidden =
                network.hidden(simd, measures.snakes, |snake, term| measures.get(snake, term));
            value += self.model.learned * ODDS_SCALE * network.read_out(&hidden);
        }
        if !self.model.style.is_neutral() {
            let snakes = (0..measures.snakes).map(|snake| Terms::from_array(measures.of(snake)));
            value +=
                self.model.style.value(&ArrayVec::<_, 4>::from_iter(snakes), board.grid.area());
        }
        value -= self.model.place * (board.living().count() as i32 - 2) as f32;
        (value as Score).clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
    }
}

/// Our terms less the mean of the rivals', weighted.
#[inline(always)]
fn weighted_sum<S: Simd, const WORDS: usize>(
    weights: &[f32; TERMS],
    measures: &Measures<S, WORDS>,
) -> f32 {
    let (mut even, mut odd) = (measures.terms[0] * weights[0], measures.terms[1] * weights[1]);
    for term in (2..TERMS).step_by(2) {
        even += measures.terms[term] * weights[term];
        odd += measures.terms[term + 1] * weights[term + 1];
    }
    let [ours, a, b, c] = (even + odd).to_array();
    match measures.snakes {
        ..=1 => ours,
        2 => ours - a,
        3 => ours - (a + b) * 0.5,
        _ => ours - (a + b + c) * (1.0 / 3.0),
    }
}

#[cold]
fn describe<S: Simd, const WORDS: usize>(
    formula: &Formula,
    measures: Measures<S, WORDS>,
    value: f32,
) -> Inspection {
    let cells = [0, 1, 2, 3].map(|lane| measures.cells.lane(lane).resized());
    let measures = (0..measures.snakes).map(|snake| measures.of(snake)).collect();
    (Sample { network: formula.name, measures, baseline: value / ODDS_SCALE }, cells)
}
