//! Certain deaths: the moves after which no open moves of the rivals let us live.
//!
//! One line that we live through ends the search, so it costs little unless the death is certain.

use super::chance::ChanceEvents;
use crate::board::{Board, Cause, Checkpoint, Direction};
use crate::search::counter::{NodeCounter, Stopped};
use crate::search::moves::{CHOOSERS, Joint, Options, options, solid};

/// The turns to look ahead, in steps. A death further off is left to the tree.
pub(super) const HORIZONS: [usize; 5] = [2, 4, 6, 8, 12];
/// By this turn, new food is too likely for starving to count as certain.
const FOOD_LIKELY_BY: usize = 9;

/// We die whatever the rivals do.
#[derive(Clone)]
pub(in crate::search) struct CertainDeath {
    /// The longest that there is.
    pub line: Vec<Joint>,
    /// The fewest rivals that any line leaves alive.
    pub fewest_rivals: usize,
    /// No chance could save us.
    pub is_proven: bool,
}

struct Survival<'a, 'b, const WORDS: usize> {
    board: Board<WORDS>,
    chance: ChanceEvents,
    counter: &'a mut NodeCounter<'b>,
    /// By ply.
    checkpoints: Vec<Checkpoint<WORDS>>,
    line: Vec<Joint>,
    death: CertainDeath,
}

/// `None` if we may live for so many `turns` after the move `first`.
pub(super) fn certain_death<const WORDS: usize>(
    board: &Board<WORDS>,
    chance: ChanceEvents,
    first: Direction,
    turns: usize,
    counter: &mut NodeCounter,
) -> Result<Option<CertainDeath>, Stopped> {
    let death = CertainDeath { line: Vec::new(), fewest_rivals: usize::MAX, is_proven: true };
    let (board, checkpoints) = (board.clone(), vec![Checkpoint::default(); turns]);
    let mut search = Survival { board, chance, counter, checkpoints, line: Vec::new(), death };
    Ok((!search.may_live(Some(first))?).then_some(search.death))
}

impl<const WORDS: usize> Survival<'_, '_, WORDS> {
    fn may_live(&mut self, first: Option<Direction>) -> Result<bool, Stopped> {
        let (board, ply) = (&self.board, self.line.len());
        let (solid, mut moves) = (solid(board), [Direction::Up; 4]);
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
            self.counter.spend(1)?;
            let moves = Joint::new(moves.map(Direction::index), 0);
            self.death.is_proven &= self.chance.play(&mut self.board, moves).upper;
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
