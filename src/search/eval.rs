//! The value of a position at the end of a line. Our snake is in seat 0.

use std::hash::{DefaultHasher, Hash, Hasher};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::measure::{Measures, Surveyor};
use super::network::{Network, Networks};
use super::score::{MOST_ESTIMATED, ODDS_SCALE, Score};

use super::terms::TERMS;
use super::weights::SearchWeights;
use crate::board::{Board, CellSet};
use crate::terrain::nearest_first;

/// How one kind of position is judged.
#[derive(Clone, Copy)]
struct Judge<'a> {
    name: &'static str,
    terms: [f32; TERMS],
    network: Option<&'a Network>,
}

pub(super) struct Evaluator<'a, const WORDS: usize> {
    /// The widest instructions that this processor has.
    level: Level,
    surveyor: Surveyor<WORDS>,
    weights: &'a SearchWeights,
    duel: Judge<'a>,
    crowd: Judge<'a>,
}

impl<'a, const WORDS: usize> Evaluator<'a, WORDS> {
    pub fn new(board: &Board<WORDS>, weights: &'a SearchWeights, networks: &'a Networks) -> Self {
        let (grid, mode) = (&board.grid, &board.mode);
        let ladder = (grid.width(), grid.height(), grid.is_wrapped()) == (11, 11, false);
        let [duel, crowd] = if ladder && mode.constrictor {
            [("constrictor_duel", weights.constrictor), ("constrictor", weights.constrictor)]
        } else if mode.constrictor {
            [("other_duel", weights.constrictor), ("other", weights.constrictor)]
        } else if ladder && mode.royale && mode.hazard_damage > 0 {
            [("royale_duel", weights.royale), ("royale", weights.royale)]
        } else if ladder && !mode.snail && board.hazards.cells().is_empty() {
            [("duel", weights.duel), ("standard", weights.standard)]
        } else {
            [("other_duel", weights.other), ("other", weights.other)]
        }
        .map(|(name, terms)| {
            let network = networks.get(name).filter(|_| weights.learned != 0.0);
            Judge { name, terms: terms.into_array(), network }
        });
        Self {
            level: Level::new(),
            surveyor: Surveyor::new(board, weights.horizon),
            weights,
            duel,
            crowd,
        }
    }

    /// A hash of all that a value depends on, but for the snakes, the food and the turn.
    pub fn fingerprint(&self, board: &Board<WORDS>) -> u64 {
        let mut hasher = DefaultHasher::new();
        let (grid, weights) = (&board.grid, self.weights);
        (grid.width(), grid.height(), grid.is_wrapped(), board.mode).hash(&mut hasher);
        board
            .hazards
            .cells()
            .iter()
            .for_each(|cell| (cell, board.hazards_at(cell)).hash(&mut hasher));
        (
            weights.horizon,
            weights.reach,
            weights.reach_per_turn,
            weights.clash_depth,
            weights.reduction,
        )
            .hash(&mut hasher);
        [weights.draw, weights.trade, weights.give_way, weights.place, weights.learned]
            .map(f32::to_bits)
            .hash(&mut hasher);
        for judge in [&self.duel, &self.crowd] {
            judge.terms.map(f32::to_bits).hash(&mut hasher);
            judge.network.map(|network| network.output.map(f32::to_bits)).hash(&mut hasher);
        }
        hasher.finish()
    }

    #[inline(always)]
    pub fn evaluate(&self, board: &Board<WORDS>) -> Score {
        self.evaluate_and_show(board, None)
    }

    #[inline(never)]
    fn evaluate_and_show(
        &self,
        board: &Board<WORDS>,
        seen: Option<&mut (Sample, Territory)>,
    ) -> Score {
        dispatch!(self.level, simd => self.evaluate_with(simd, board, seen))
    }

    #[inline(always)]
    fn evaluate_with<S: Simd>(
        &self,
        simd: S,
        board: &Board<WORDS>,
        seen: Option<&mut (Sample, Territory)>,
    ) -> Score {
        let measures = self.surveyor.measure(simd, board);
        let judge = self.judge(measures.snakes);
        let mut value = weighted_sum(&judge.terms, &measures);
        if let Some(seen) = seen {
            *seen = describe(judge, measures, value);
            return 0;
        }
        if let Some(network) = judge.network {
            let hidden =
                network.hidden(simd, measures.snakes, |snake, term| measures.get(snake, term));
            value += self.weights.learned * ODDS_SCALE * network.read_out(&hidden);
        }
        value -= self.weights.place * (board.living().count() as i32 - 2) as f32;
        (value as Score).clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
    }

    #[inline(always)]
    fn judge(&self, snakes: usize) -> &Judge<'a> {
        if snakes <= 2 { &self.duel } else { &self.crowd }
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

/// A position as the evaluation sees it.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    /// The name of the network that judges it.
    pub network: &'static str,
    pub measures: Vec<[f32; TERMS]>,
    /// What the weighted terms make of it, in log-odds. The network learns the rest.
    pub baseline: f32,
}

/// The cells that we alone get to first, and those that only rivals do.
pub(crate) type Territory = [CellSet; 2];

pub(super) fn inspect<const WORDS: usize>(
    board: &Board,
    you: usize,
    weights: &SearchWeights,
) -> (Sample, Territory) {
    let (board, networks) =
        (board.reseated::<WORDS>(&nearest_first(board, you)), Networks::default());
    let mut seen = Default::default();
    Evaluator::new(&board, weights, &networks).evaluate_and_show(&board, Some(&mut seen));
    seen
}

#[cold]
fn describe<S: Simd, const WORDS: usize>(
    judge: &Judge,
    measures: Measures<S, WORDS>,
    value: f32,
) -> (Sample, Territory) {
    let terms = |snake| std::array::from_fn(|term| measures.get(snake, term));
    let [ours, a, b, c] = [0, 1, 2, 3].map(|lane| measures.cells.lane(lane).resized());
    let measures = (0..measures.snakes).map(terms).collect();
    (
        Sample { network: judge.name, measures, baseline: value / ODDS_SCALE },
        [ours - (a | b | c), (a | b | c) - ours],
    )
}
