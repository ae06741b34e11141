//! From a stored game to what a fit reads: each snake's inputs, and what it should make of them.

use arrayvec::ArrayVec;

use super::game::{Game, Label};
use super::inspector::Inspector;
use super::labels::labels_by_turn;
use crate::board::{Board, CellSet, Checkpoint, at_narrowest};
use crate::eval::{Evaluator, Inputs, Model};
use crate::rules;

/// One position: its living snakes.
pub(super) type Example = Box<[Target]>;

#[derive(Clone)]
pub(super) struct Target {
    pub inputs: Inputs,
    /// Its strength by the weighted terms.
    pub baseline: f32,
    /// The share of its rivals that it outlasts.
    pub share: f32,
    /// As in a [`Label`], but by the moves of its own view.
    pub strategy: [u8; 4],
}

/// Which of a game's positions are wanted, and with what labels.
#[derive(Clone, Copy)]
pub(super) struct Sampling {
    /// Those with more than two snakes, or else those with two.
    pub crowds: bool,
    /// Of those, every `step`th from the `first`.
    pub first: usize,
    pub step: usize,
    pub lambda: f32,
}

pub(super) fn examples(
    start: &Board,
    game: &Game,
    model: Model,
    sampling: Sampling,
) -> Vec<Example> {
    at_narrowest!(start, replay(start, game, model, sampling))
}

fn replay<const WORDS: usize>(
    start: &Board,
    game: &Game,
    model: Model,
    sampling: Sampling,
) -> Vec<Example> {
    let seats: ArrayVec<usize, 4> = (0..start.snakes.len()).collect();
    let mut board = start.reseated::<WORDS>(&seats);
    let (mut inspector, mut examples) = (Inspector::new(model), Vec::new());
    let mut met = 0;
    let mut is_wanted = |label: &Label| {
        let fits = (label.iter().flatten().count() > 2) == sampling.crowds;
        met += usize::from(fits);
        fits && met % sampling.step == sampling.first
    };
    let (mut earlier_food, mut on_game) = (board.food, Checkpoint::default());
    for (turn, labels) in game.turns.iter().zip(labels_by_turn(game, sampling.lambda)) {
        let shares = labels.shares;
        board.save(&mut on_game);
        if is_wanted(&turn.label) {
            examples.push(example(inspector.of(&board), &board, &turn.label, shares));
        }
        // A search adds no food, so it meets the board as it was between the last meal and the next food.
        let food = std::mem::replace(&mut board.food, CellSet::EMPTY);
        if !food.is_empty() && (food & earlier_food).is_empty() && is_wanted(&turn.label) {
            examples.push(example(inspector.of(&board), &board, &turn.label, shares));
        }
        (earlier_food, board.food) = (food, food);
        for (line, label) in turn.side_lines.iter().rev().filter(|(_, label)| is_wanted(label)) {
            line.iter().for_each(|moves| rules::play_turn(&mut board, &moves.by_seat()));
            examples.push(example(inspector.of(&board), &board, label, labels.of_side_line(label)));
            board.restore(&on_game);
        }
        turn.play(&mut board);
    }
    examples
}

fn example<const WORDS: usize>(
    evaluator: &mut Evaluator<WORDS>,
    board: &Board<WORDS>,
    label: &Label,
    shares: [f32; 4],
) -> Example {
    let (measures, formula) = evaluator.inspect(board);
    let baselines = formula.baselines(measures);
    let shares = balanced(board.living().map(|(seat, _)| shares[seat]).collect());
    let target = |(lane, (seat, _)): (usize, (usize, _))| {
        let (inputs, mut strategy) = (measures.inputs[lane], [0; 4]);
        for (way, odds) in
            inputs.moves.into_iter().zip(label[seat].iter().flat_map(|it| it.strategy))
        {
            strategy[usize::from(way)] = odds;
        }
        Target { inputs, baseline: baselines[lane], share: shares[lane], strategy }
    };
    board.living().enumerate().map(target).collect()
}

/// Makes the `shares` add up to 1 for each pair of snakes, and keeps each from 0 to 1. Labels with
/// another sum would push every strength one way without end.
pub(super) fn balanced(shares: ArrayVec<f32, 4>) -> ArrayVec<f32, 4> {
    let (total, due) = (shares.iter().sum::<f32>(), shares.len() as f32 / 2.0);
    let balance = |share: f32| match total > due {
        true => share * due / total,
        false => 1.0 - (1.0 - share) * due / (2.0 * due - total),
    };
    shares.into_iter().map(balance).collect()
}
