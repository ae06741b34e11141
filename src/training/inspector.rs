//! An evaluator for the boards of a whole game.

use crate::board::Board;
use crate::eval::{Evaluator, Model};

/// An evaluator holds for one set of hazards, so this makes it again when they change.
pub(super) struct Inspector<'a, const WORDS: usize> {
    model: Model<'a>,
    made: Option<(Board<WORDS>, Evaluator<'a, WORDS>)>,
}

impl<'a, const WORDS: usize> Inspector<'a, WORDS> {
    pub fn new(model: Model<'a>) -> Self {
        Self { model, made: None }
    }

    pub fn of(&mut self, board: &Board<WORDS>) -> &mut Evaluator<'a, WORDS> {
        let shrinks = |board: &Board<WORDS>| {
            board.turn.checked_div(board.mode.shrink_every).filter(|_| board.mode.royale)
        };
        self.made.take_if(|(it, _)| board.hazards != it.hazards || shrinks(board) != shrinks(it));
        &mut self.made.get_or_insert_with(|| (board.clone(), Evaluator::new(board, self.model))).1
    }
}
