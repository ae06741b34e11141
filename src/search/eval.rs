//! The value of a position at the end of a line. Our snake is in seat 0.

use std::hash::{DefaultHasher, Hash, Hasher};

use multiversion::multiversion;

use super::measure::Surveyor;
use super::network::{Network, Networks};
use super::score::{MOST_ESTIMATED, ODDS_SCALE, Score};
use super::seating;
use super::terms::TERMS;
use super::weights::SearchWeights;
use crate::board::Board;

/// How one kind of position is judged.
#[derive(Clone, Copy)]
struct Judge<'a> {
    name: &'static str,
    terms: [f32; TERMS],
    network: Option<&'a Network>,
}

pub(super) struct Evaluator<'a, const WORDS: usize> {
    surveyor: Surveyor<WORDS>,
    weights: &'a SearchWeights,
    duel: Judge<'a>,
    crowd: Judge<'a>,
}

impl<'a, const WORDS: usize> Evaluator<'a, WORDS> {
    pub fn new(board: &Board<WORDS>, weights: &'a SearchWeights, networks: &'a Networks) -> Self {
        let (grid, mode) = (&board.grid, &board.mode);
        let ladder = (grid.width(), grid.height(), grid.is_wrapped()) == (11, 11, false);
        let [duel, crowd] = if mode.constrictor {
            [("constrictor_duel", weights.constrictor), ("constrictor", weights.constrictor)]
        } else if ladder && mode.royale && mode.hazard_damage > 0 {
            [("royale_duel", weights.royale), ("royale", weights.royale)]
        } else if ladder && !mode.snail && board.hazards.cells().is_empty() {
            [("duel", weights.duel), ("standard", weights.standard)]
        } else {
            [("other_duel", weights.other), ("other", weights.other)]
        }
        .map(|(name, terms)| {
            let network = networks.get(name).filter(|_| weights.learned != 0.0);
            Judge { name, terms: terms.to_array(), network }
        });
        Self { surveyor: Surveyor::new(board, weights.horizon), weights, duel, crowd }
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
        (weights.horizon, weights.reach, weights.reach_per_turn).hash(&mut hasher);
        [weights.draw, weights.trade, weights.place, weights.learned]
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
        evaluate_with_best_instructions(self, board)
    }

    #[inline(always)]
    fn judge(&self, snakes: usize) -> &Judge<'a> {
        if snakes <= 2 { &self.duel } else { &self.crowd }
    }
}

/// Compiled once for each of these processors, and chosen at run time.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx512dq+avx2+bmi1+bmi2+popcnt+lzcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"
))]
fn evaluate_with_best_instructions<const WORDS: usize>(
    evaluator: &Evaluator<'_, WORDS>,
    board: &Board<WORDS>,
) -> Score {
    let mut measures = [[0.0; TERMS]; 4];
    let snakes = evaluator.surveyor.measure(board, &mut measures);
    let (judge, measures) = (evaluator.judge(snakes), &measures[..snakes]);
    let mut value = weighted_sum(&judge.terms, measures);
    if let Some(network) = judge.network {
        value +=
            evaluator.weights.learned * ODDS_SCALE * network.read_out(&network.hidden(measures));
    }
    value -= evaluator.weights.place * (board.living().count() as f32 - 2.0);
    (value as Score).clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
}

/// Our terms less the mean of the rivals', weighted.
#[inline(always)]
fn weighted_sum(weights: &[f32; TERMS], measures: &[[f32; TERMS]]) -> f32 {
    let share = [0.0, 0.0, -1.0, -1.0 / 2.0, -1.0 / 3.0][measures.len()];
    let mut lanes = [0.0; 4];
    for (seat, terms) in measures.iter().enumerate() {
        let mut sums = [0.0; 4];
        for term in 0..TERMS {
            sums[term % 4] += weights[term] * terms[term];
        }
        for lane in 0..4 {
            lanes[lane] += sums[lane] * if seat == 0 { 1.0 } else { share };
        }
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

/// A position as a network sees it.
#[derive(Clone)]
pub(crate) struct Sample {
    /// The name of the network that judges it.
    pub network: &'static str,
    pub measures: Vec<[f32; TERMS]>,
    /// What the weighted terms make of it, in log-odds. The network learns the rest.
    pub baseline: f32,
}

pub(crate) fn sample(board: &Board, you: usize, weights: &SearchWeights) -> Sample {
    fn measured<const WORDS: usize>(board: &Board<WORDS>, weights: &SearchWeights) -> Sample {
        let networks = Networks::default();
        let evaluator = Evaluator::new(board, weights, &networks);
        let mut measures = [[0.0; TERMS]; 4];
        let snakes = evaluator.surveyor.measure(board, &mut measures);
        let (judge, measures) = (evaluator.judge(snakes), measures[..snakes].to_vec());
        let baseline = weighted_sum(&judge.terms, &measures) / ODDS_SCALE;
        Sample { network: judge.name, measures, baseline }
    }
    let seats = seating(board, you);
    if board.grid.area() <= 128 {
        measured::<2>(&board.reseated(&seats), weights)
    } else {
        measured::<{ crate::board::ANY_SIZE }>(&board.reseated(&seats), weights)
    }
}
