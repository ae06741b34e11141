//! From a stored game to what a fit reads: each snake's inputs, and what it should make of them.

use arrayvec::ArrayVec;

use super::self_play::{Game, Label};
use crate::board::{Board, CellSet, Mode, at_narrowest};
use crate::eval::{Evaluator, Inputs, Model, Payoff};
use crate::rules::{self, Setup, SetupError, Simulation};

/// How much of a position's label comes from later in the game, and not from its own search: the
/// lambda of temporal-difference learning.
const HINDSIGHT: f32 = 0.9;

/// One position.
pub(super) struct Example {
    pub network: &'static str,
    pub snakes: Box<[Target]>,
}

/// One snake of it.
pub(super) struct Target {
    pub inputs: Inputs,
    /// Its strength by the weighted terms.
    pub baseline: f32,
    /// The share of its rivals that it outlasts.
    pub chance: f32,
    /// As in a [`Label`], but by the moves of its own view.
    pub strategy: [u8; 4],
}

pub(super) fn examples(
    game: &Game,
    (setup, snakes): &(Setup, usize),
    model: Model,
) -> Result<Vec<Example>, SetupError> {
    let simulation = Simulation::start(setup, *snakes, game.seed)?;
    Ok(at_narrowest!(simulation.board(), replay(game, simulation, model)))
}

fn replay<const WORDS: usize>(game: &Game, mut now: Simulation, model: Model) -> Vec<Example> {
    let seats: ArrayVec<usize, 4> = (0..now.board().snakes.len()).collect();
    let mut made_for = now.board().reseated::<WORDS>(&seats);
    let mut evaluator = Evaluator::new(&made_for, model);
    let mut example = |board: &Board, label: &Label| {
        let board = board.reseated::<WORDS>(&seats);
        let shrinks = |board: &Board<WORDS>| board.turn.checked_div(board.mode.shrink_every);
        if board.hazards != made_for.hazards || shrinks(&board) != shrinks(&made_for) {
            (evaluator, made_for) = (Evaluator::new(&board, model), board.clone());
        }
        let (measures, formula) = evaluator.inspect(&board);
        let baselines = formula.baselines(measures);
        // Each pair of snakes shares 1. Labels with another sum would push every strength one way without end.
        let odds = |seat: usize| label.chances[seat] + 1e-4;
        let total: f32 = board.living().map(|(seat, _)| odds(seat)).sum();
        let scale = board.living().count() as f32 / 2.0 / total;
        let target = |(lane, (seat, _)): (usize, (usize, _))| {
            let (inputs, mut strategy) = (measures.inputs[lane], [0; 4]);
            for (way, odds) in inputs.moves.into_iter().zip(label.strategies[seat]) {
                strategy[usize::from(way)] = odds;
            }
            Target {
                inputs,
                baseline: baselines[lane],
                chance: (odds(seat) * scale).min(1.0),
                strategy,
            }
        };
        Example { network: formula.name, snakes: board.living().enumerate().map(target).collect() }
    };
    let (mut examples, mut earlier_food) = (Vec::new(), now.board().food);
    for (turn, label) in game.turns.iter().zip(with_hindsight(game)) {
        examples.push(example(now.board(), &label));
        // A search adds no food, so it meets the board as it was between the last meal and the next food.
        let food = now.board().food;
        if !food.is_empty() && (food & earlier_food).is_empty() {
            examples.push(example(&Board { food: CellSet::EMPTY, ..now.board().clone() }, &label));
        }
        earlier_food = food;
        for (turns, label) in &turn.side_lines {
            let mut board = now.board().clone();
            turns.iter().for_each(|moves| rules::play_turn(&mut board, moves));
            examples.push(example(&board, label));
        }
        now.play_turn(|_, seat| turn.moves[seat]);
    }
    examples
}

/// The labels of the turns, each mixed with the next. The last search has seen how the game ends.
fn with_hindsight(game: &Game) -> Vec<Label> {
    let mut labels = Vec::from_iter(game.turns.iter().map(|turn| turn.label));
    for turn in (1..labels.len()).rev() {
        let (later, label) = (labels[turn], &mut labels[turn - 1]);
        let [before, after] =
            [*label, later].map(|it| it.is_alive.iter().filter(|&&it| it).count());
        let payoff = Payoff::among(before, &Mode::default());
        for (seat, chance) in label.chances.iter_mut().enumerate() {
            let later = match later.is_alive[seat] {
                true => payoff.alive(after, later.chances[seat]),
                false => payoff.dead(before, after, 0.5),
            };
            *chance += HINDSIGHT * (later - *chance);
        }
    }
    labels
}
