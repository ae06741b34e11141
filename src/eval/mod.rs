//! What a position is worth, and why: its terms, their weights and the learned networks.

mod evaluator;
mod measure;
mod network;
mod reasons;
mod scale;
mod style;
mod terms;

pub(crate) use evaluator::{Evaluator, Sample};
pub(crate) use network::{HIDDEN, Network, Networks, SHIPPED_TEXT};
pub(crate) use reasons::{Reason, Reasons, reasons};
pub(crate) use scale::{MOST_ESTIMATED, ODDS_SCALE, Score, chance, score_of};
pub(crate) use style::Style;
pub(crate) use terms::{TERMS, Terms, TermsByMode};

use crate::board::{Board, CellSet, at_narrowest};
use crate::terrain::nearest_first;

/// Everything that a value depends on, but for the board.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub terms: TermsByMode<'a>,
    pub networks: &'a Networks,
    /// How much of the learned correction is added to the terms.
    pub learned: f32,
    /// For how many moves bodies clear in the territory fill.
    pub horizon: u32,
    /// The value of one rival fewer, beyond its effect on winning.
    pub place: f32,
    pub style: Style,
}

/// What the evaluation measures of `board` from the seat `you`.
pub(crate) fn sample(board: &Board, you: usize, model: Model) -> Sample {
    at_narrowest!(board, inspect(board, &nearest_first(board, you), model)).0
}

/// By seat, the cells that each snake alone gets to first. Only `you` and its three nearest rivals
/// have any.
pub(crate) fn territory(board: &Board, you: usize, model: Model) -> Vec<CellSet> {
    let seats = nearest_first(board, you);
    let (_, lanes) = at_narrowest!(board, inspect(board, &seats, model));
    let mut territory = vec![CellSet::EMPTY; board.snakes.len()];
    for (lane, &seat) in seats.iter().enumerate().take(lanes.len()) {
        let others = (0..lanes.len()).filter(|&other| other != lane);
        territory[seat] = others.fold(lanes[lane], |cells, other| cells - lanes[other]);
    }
    territory
}

fn inspect<const WORDS: usize>(
    board: &Board,
    seats: &[usize],
    model: Model,
) -> (Sample, [CellSet; 4]) {
    let board = board.reseated::<WORDS>(seats);
    Evaluator::new(&board, model).inspect(&board)
}
