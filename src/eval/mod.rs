//! What a position is worth, and why: its terms, their weights and the learned networks.

mod documented;
mod evaluator;
mod fields;
mod formula;
mod inputs;
mod layout;
mod measure;
mod network;
mod network_file;
mod networks;
mod payoff;
mod reasons;
mod scale;
mod space;
mod style;
mod term_network;
mod terms;
mod view;

pub(crate) use documented::{Meanings, documented};
pub(crate) use evaluator::{Evaluator, Prospects, shares_outlasted, softmax};
pub(crate) use inputs::{Inputs, ONE, PLANES, WINDOW};
pub(crate) use layout::{BLOCK, Layers, MAX_BLOCKS, Row, SECOND, own_and_rivals};
pub(crate) use network::{Network, STEP};
pub(crate) use networks::{Networks, STANDARD};
pub(crate) use payoff::Payoff;
pub(crate) use reasons::{Reason, Reasons, reasons};
pub(crate) use scale::{ODDS_SCALE, SATURATED, Score, UNITS_PER_POINT, chance, score_of};
pub(crate) use style::Style;
pub(crate) use terms::{Terms, TermsByMode};

use crate::board::{Board, CellSet, at_narrowest};
use crate::terrain::nearest_first;

/// Everything that a value depends on, but for the board.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub terms: TermsByMode<'a>,
    pub networks: &'a Networks,
    /// How much of what the network makes of a snake is added to its terms.
    pub learned: f32,
    /// For how many moves bodies clear in the territory fill.
    pub horizon: u32,
    pub style: Style,
    /// By seat, whether the snake leaves to an equal any cell that both would reach at once.
    pub gives_way: [bool; 4],
}

/// The names of the networks that judge a game on `board`: with two snakes left, and with more.
pub(crate) fn networks_for(board: &Board, model: Model) -> [&'static str; 2] {
    formula::Formula::pair(board, &model).map(|formula| formula.name)
}

/// Those of the first four seats, with no search.
pub(crate) fn prospects(board: &Board, model: Model) -> Prospects {
    fn of<const WORDS: usize>(board: &Board, model: Model) -> Prospects {
        let board = board.reseated::<WORDS>(&Vec::from_iter(0..board.snakes.len()));
        Evaluator::new(&board, model).prospects(&board)
    }
    at_narrowest!(board, of(board, model))
}

/// By seat, the cells that each snake alone gets to first. Only `you` and its three nearest rivals
/// have any.
pub(crate) fn territory(board: &Board, you: usize, model: Model) -> Vec<CellSet> {
    let seats = nearest_first(board, you);
    let lanes = at_narrowest!(board, claims(board, &seats, model));
    let mut territory = vec![CellSet::EMPTY; board.snakes.len()];
    for (lane, &seat) in seats.iter().enumerate().take(lanes.len()) {
        let others = (0..lanes.len()).filter(|&other| other != lane);
        territory[seat] = others.fold(lanes[lane], |cells, other| cells - lanes[other]);
    }
    territory
}

fn claims<const WORDS: usize>(board: &Board, seats: &[usize], model: Model) -> [CellSet; 4] {
    let board = board.reseated::<WORDS>(seats);
    Evaluator::new(&board, model).territory(&board)
}

#[cfg(test)]
mod tests;
