//! Certain deaths: the moves after which no open moves of the rivals let us live.
//!
//! One line that we live through ends the search, so it costs little unless the death is certain.

use super::Moves;
use super::budget::{Budget, Stopped};
use super::luck::Luck;
use super::options::{CHOOSERS, Options, bystanders_moves, options, solid};
use crate::board::{Board, Cause, Checkpoint, Direction};

/// The turns to look ahead, in steps. A death further off is left to the tree.
pub(super) const HORIZONS: [usize; 5] = [2, 4, 6, 8, 12];
/// By this turn, new food is too likely for starving to count as certain.
const FOOD_LIKELY_BY: usize = 9;

/// We die whatever the rivals do.
#[derive(Clone)]
pub(super) struct CertainDeath {
    /// The longest that there is.
    pub line: Vec<Moves>,
    /// The fewest rivals that any line leaves alive.
    pub fewest_rivals: usize,
    /// No luck could save us.
    pub is_proven: bool,
}

struct Survival<'a, 'b, const WORDS: usize> {
    board: Board<WORDS>,
    luck: Luck,
    budget: &'a mut Budget<'b>,
    /// By ply.
    checkpoints: Vec<Checkpoint<WORDS>>,
    line: Vec<Moves>,
    death: CertainDeath,
}

/// `None` if we may live for so many `turns` after the move `first`.
pub(super) fn certain_death<const WORDS: usize>(
    board: &Board<WORDS>,
    luck: Luck,
    first: Direction,
    turns: usize,
    budget: &mut Budget,
) -> Result<Option<CertainDeath>, Stopped> {
    let death = CertainDeath { line: Vec::new(), fewest_rivals: usize::MAX, is_proven: true };
    let (board, checkpoints) = (board.clone(), vec![Checkpoint::default(); turns]);
    let mut search = Survival { board, luck, budget, checkpoints, line: Vec::new(), death };
    Ok((!search.may_live(Some(first))?).then_some(search.death))
}

impl<const WORDS: usize> Survival<'_, '_, WORDS> {
    fn may_live(&mut self, first: Option<Direction>) -> Result<bool, Stopped> {
        let (board, ply) = (&self.board, self.line.len());
        let (solid, mut moves) = (solid(board), bystanders_moves(board));
        let mut all: [Options; CHOOSERS] =
            std::array::from_fn(|_| [Direction::Up].into_iter().collect());
        for (seat, snake) in board.living().take_while(|&(seat, _)| seat < CHOOSERS) {
            all[seat] = options(board, snake, &solid);
        }
        if let Some(first) = first {
            all[0] = [first].into_iter().collect();
        }
        board.save(&mut self.checkpoints[ply]);
        for number in 0..all.iter().map(Options::len).product() {
            let mut rest: usize = number;
            for (way, options) in moves.iter_mut().zip(&all) {
                (*way, rest) = (options[rest % options.len()], rest / options.len());
            }
            self.budget.spend(1)?;
            self.death.is_proven &= self.luck.play(&mut self.board, &moves).against_us;
            self.line.push(moves);
            if self.lives_on()? {
                return Ok(true);
            }
            self.line.pop();
            let death = self.board.snakes[0].death();
            self.board.restore(&self.checkpoints[ply]);
            // No other reply would change a death that took no rival's help.
            if all[0].len() == 1 && death.is_some_and(|it| it.by.is_none_or(|seat| seat == 0)) {
                break;
            }
        }
        Ok(false)
    }

    fn lives_on(&mut self) -> Result<bool, Stopped> {
        let (turns, rivals) = (self.line.len(), self.board.rivals(0).count());
        let Some(death) = self.board.snakes[0].death() else {
            return Ok(rivals == 0 || turns == self.checkpoints.len() || self.may_live(None)?);
        };
        if turns > self.death.line.len() {
            self.death.line.clone_from(&self.line);
        }
        self.death.fewest_rivals = self.death.fewest_rivals.min(rivals);
        Ok(turns >= FOOD_LIKELY_BY && matches!(death.cause, Cause::OutOfHealth | Cause::Hazard))
    }
}
