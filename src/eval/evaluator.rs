//! The value of a position at the end of a line. Our snake is in seat 0.

use std::f32::consts::{LN_2, LOG2_E};
use std::hash::{DefaultHasher, Hash, Hasher};

use fearless_simd::Level;

use super::Model;
use super::formula::Formula;
use super::measure::{Measurer, Measures};
use super::network::{Outputs, Units};
use super::scale::ODDS_SCALE;
use super::terms::Terms;
use crate::board::{Board, CellSet};
use crate::terrain::Chambers;

/// What the evaluation expects of each of the first four seats. A dead one has zeros.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prospects {
    /// The share of the living rivals that it outlasts, or in a tournament the chance of winning.
    pub chances: [f32; 4],
    /// The term of that name.
    pub territory: [f32; 4],
    /// Whether there are two snakes, and their cells do not touch.
    pub are_apart: bool,
    /// The logit of each move, by [`Direction::index`](crate::board::Direction::index).
    pub policies: [[f32; 4]; 4],
}

pub(crate) struct Evaluator<'a, const WORDS: usize> {
    /// The widest instructions that this processor has.
    level: Level,
    measurer: Measurer<WORDS>,
    model: Model<'a>,
    /// For two snakes, and for more.
    formulas: [Formula<'a>; 2],
    /// Kept from leaf to leaf, since clearing them costs time.
    measures: Measures,
    units: [Units; 4],
}

impl<'a, const WORDS: usize> Evaluator<'a, WORDS> {
    pub fn new(board: &Board<WORDS>, model: Model<'a>) -> Self {
        Self {
            level: Level::new(),
            measurer: Measurer::new(board, model.horizon, model.gives_way),
            model,
            formulas: Formula::pair(board, &model),
            measures: Measures::default(),
            units: [Units::ZERO; 4],
        }
    }

    /// A hash of all that a value depends on, but for the board.
    pub fn fingerprint(&self) -> u64 {
        let (mut hasher, Model { horizon, learned, style, gives_way, .. }) =
            (DefaultHasher::new(), self.model);
        (horizon, gives_way).hash(&mut hasher);
        [learned, style.aggression, style.appetite, style.centre, style.lead_so_far]
            .map(f32::to_bits)
            .hash(&mut hasher);
        self.formulas.hash(&mut hasher);
        hasher.finish()
    }

    #[inline(never)]
    pub fn prospects(&mut self, board: &Board<WORDS>) -> Prospects {
        let (Outputs { mut strengths, logits }, mut prospects) =
            (self.judge(board), Prospects::default());
        let snakes = self.measures.snakes;
        let chances = chances_of(&strengths[..snakes], board.mode.tournament);
        let Terms { territory, apart, .. } = Terms::from(self.measures.terms);
        prospects.are_apart = snakes == 2 && apart[0] == 1.0;
        for (lane, (seat, _)) in board.living().take_while(|&(seat, _)| seat < 4).enumerate() {
            (prospects.chances[seat], prospects.territory[seat]) = (chances[lane], territory[lane]);
            let moves = self.measures.inputs[lane].moves;
            prospects.policies[seat] = moves.map(|way| logits[lane][usize::from(way) & 3]);
        }
        // The rivals do not share our tastes, so their chances stay as they are.
        if !self.model.style.is_neutral() && board.snakes[0].is_alive() {
            let taste = self.model.style.value(&self.measures.by_snake(), board.grid.area());
            strengths[0] += taste / ODDS_SCALE;
            prospects.chances[0] = chances_of(&strengths[..snakes], board.mode.tournament)[0];
        }
        prospects
    }

    /// Only in constrictor.
    pub fn chambers(&self) -> Option<&Chambers<WORDS>> {
        self.measurer.chambers.as_ref()
    }

    /// What is measured of `board`, and the formula that judges it.
    pub fn inspect(&mut self, board: &Board<WORDS>) -> (&Measures, &Formula<'a>) {
        self.measurer.measure(self.level, board, &mut self.measures, None);
        (&self.measures, self.formula())
    }

    /// The cells that each of the first four living snakes gets to first.
    pub(super) fn territory(&mut self, board: &Board<WORDS>) -> [CellSet; 4] {
        let mut cells = [CellSet::EMPTY; 4];
        self.measurer.measure(self.level, board, &mut self.measures, Some(&mut cells));
        cells
    }

    #[inline(always)]
    fn formula(&self) -> &Formula<'a> {
        &self.formulas[usize::from(self.measures.snakes > 2)]
    }

    #[inline(always)]
    fn judge(&mut self, board: &Board<WORDS>) -> Outputs {
        let Self { level, measurer, formulas, measures, units, .. } = self;
        let formula = &formulas[usize::from(board.living().count() > 2)];

        measurer.measure(*level, board, measures, None);
        if let Some(network) = formula.network {
            network.first_layer(*level, &measures.inputs[..measures.snakes], units);
        }
        formula.judge(*level, measures, units)
    }
}

/// What snakes of these `strengths` can expect among themselves.
#[inline(always)]
pub(super) fn chances_of(strengths: &[f32], is_tournament: bool) -> [f32; 4] {
    if is_tournament { softmax(strengths) } else { shares_outlasted(strengths) }
}

/// Each of up to four snakes' mean chance against the others. Its odds of outlasting one of them are
/// e to the power of the difference in strength (the Bradley-Terry model).
#[inline(always)]
pub(crate) fn shares_outlasted(strengths: &[f32]) -> [f32; 4] {
    let (odds, mut sums) = (softmax(strengths), [-0.5; 4]);
    for &theirs in &odds[..strengths.len()] {
        sums = std::array::from_fn(|lane| sums[lane] + odds[lane] / (odds[lane] + theirs));
    }
    sums.map(|sum: f32| sum.max(0.0) / (strengths.len().max(2) - 1) as f32)
}

/// Chances in proportion to e to the power of each of up to four logits.
#[inline(always)]
pub(crate) fn softmax(logits: &[f32]) -> [f32; 4] {
    let padded: [f32; 4] = std::array::from_fn(|at| logits.get(at).copied().unwrap_or(f32::MIN));
    let most = padded.into_iter().fold(f32::MIN, f32::max);
    let odds = padded.map(|logit| exp((logit - most).max(-30.0)));
    let odds: [f32; 4] = std::array::from_fn(|at| if at < logits.len() { odds[at] } else { 0.0 });
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

/// For `x` from -30 to 0, to five digits. Unlike a library's, one instruction serves four of these.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, which is then the float's lowest bits.
    const ROUNDING: f32 = (3 << 22) as f32;
    let shifted = x * LOG2_E + ROUNDING;
    let rest = x - (shifted - ROUNDING) * LN_2;
    let taylor =
        [24.0, 6.0, 2.0, 1.0, 1.0].iter().fold(1.0 / 120.0, |sum, it| sum * rest + 1.0 / it);
    f32::from_bits(taylor.to_bits().wrapping_add(shifted.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Networks, Style};
    use crate::search::Parameters;
    use crate::testing::random_board;

    /// What each instruction set that this processor has makes of `board`.
    fn by_each_level<const WORDS: usize>(board: &Board) -> Vec<([f32; 4], [[f32; 4]; 4])> {
        let (parameters, networks) = (Parameters::default(), Networks::default());
        let board = board.reseated::<WORDS>(&Vec::from_iter(0..board.snakes.len()));
        #[cfg_attr(not(target_arch = "x86_64"), allow(unused_mut))]
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        let model = parameters.model(&networks, Style::default());
        let prospects =
            |level| Evaluator { level, ..Evaluator::new(&board, model) }.prospects(&board);
        levels.into_iter().map(prospects).map(|it| (it.chances, it.policies)).collect()
    }

    #[test]
    fn every_instruction_set_gives_the_same_prospects() {
        for seed in 0..200 {
            let snakes = 2 + seed as usize % 3;
            let narrow = by_each_level::<2>(&random_board(11, 11, snakes, seed));
            let wide = by_each_level::<6>(&random_board(19, 19, snakes, seed));
            for found in [narrow, wide] {
                assert!(found.iter().all(|it| *it == found[0]), "seed {seed}: {found:?}");
            }
        }
    }

    #[test]
    fn softmax_gives_odds_of_e_to_the_difference() {
        for step in 0..300 {
            let gap = step as f32 / 10.0;
            let [high, low, none, _] = softmax(&[2.0, 2.0 - gap]);
            assert!((low / high / (-gap).exp() - 1.0).abs() < 1e-4, "{gap}");
            assert!((high + low - 1.0).abs() < 1e-6 && none == 0.0);
        }
    }
}
