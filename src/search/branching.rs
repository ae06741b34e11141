//! The shape of the tree: which moves a node tries, and how deep each is followed.

use super::options::{CHOOSERS, Choices, Options};
use super::parameters::Parameters;
use super::prover::{MAX_PLY, Moves, Prover, TURN};
use crate::board::{CellSet, FULL_HEALTH};
use crate::rules;

/// The parameters that every node reads, as whole numbers.
#[derive(Hash)]
pub(super) struct Rounded {
    reach: i32,
    reach_per_turn: i32,
    clash_depth: i32,
    pub reduction: i32,
    /// In sixty-fourths.
    pub share_kept: i32,
}

impl Rounded {
    pub fn of(parameters: &Parameters) -> Self {
        let whole = |number: f32| number.round() as i32;
        Self {
            reach: whole(parameters.reach),
            reach_per_turn: whole(parameters.reach_per_turn),
            clash_depth: whole(parameters.clash_depth),
            reduction: whole(parameters.reduction),
            share_kept: whole(64.0 * (1.0 - parameters.reduction_share)).clamp(0, 64),
        }
    }
}

impl<const WORDS: usize> Prover<'_, WORDS> {
    /// Quiescence: past the depth, a line goes on for a little while heads are about to meet.
    #[inline(always)]
    pub fn is_leaf(&self, depth: i32, ply: usize) -> bool {
        let clash = || {
            let head = self.board.snakes[0].head();
            self.board.rivals(0).any(|rival| self.board.grid.distance(head, rival.head()) == 2)
        };
        ply >= MAX_PLY || depth <= -self.rounded.clash_depth || (depth <= 0 && !clash())
    }

    /// What everyone can play here, and in `moves` the move of each rival that has no choice.
    ///
    /// A proof must allow for a move that new food would make safe, and for a body that hunger
    /// takes off the board, so both count as open.
    #[inline(always)]
    pub fn choices(&self, depth: i32, moves: &mut Moves) -> Choices {
        let mut solid = CellSet::EMPTY;
        for (_, snake) in self.board.living() {
            solid |= rules::held_next_turn(snake).only_if(snake.health() > self.low_health);
        }
        self.choices_among(solid, FULL_HEALTH, depth, moves)
    }

    /// As [`Self::choices`], but with only the moves that do not kill at once as things stand.
    pub fn open_choices(&self, depth: i32, moves: &mut Moves) -> Choices {
        self.choices_among(rules::solid_next_turn(&self.board), 0, depth, moves)
    }

    #[inline(always)]
    fn choices_among(
        &self,
        solid: CellSet<WORDS>,
        least_health: i32,
        depth: i32,
        moves: &mut Moves,
    ) -> Choices {
        let board = &self.board;
        // In constrictor a wall stands until its snake dies, so no rival is too far to matter.
        let reach = match board.mode.constrictor {
            true => i32::MAX,
            false => self.rounded.reach + self.rounded.reach_per_turn * depth / TURN,
        };
        let (mut options, mut far) = ([Options::ANY; CHOOSERS], [false; CHOOSERS]);
        let mut all_choose = true;
        for (seat, snake) in board.living() {
            let health = snake.health().max(least_health);
            if seat < CHOOSERS {
                let merit = self.history[snake.head().index()][seat];
                options[seat] = Options::of(board, snake, solid, health, merit);
                far[seat] =
                    board.grid.distance(board.snakes[0].head(), snake.head()) as i32 > reach;
            } else {
                moves[seat] = Options::of(board, snake, solid, health, [0; 4]).as_slice()[0];
                all_choose = false;
            }
        }
        Choices::new(options, far, all_choose)
    }

    /// Fractional depth: a turn with few choices uses up little, so narrow lines go further.
    #[inline(always)]
    pub fn cost(&self, choices: &Choices) -> i32 {
        const BY_WIDTH: [i32; 10] = [0, 1, 3, 4, 5, 6, 7, 7, 8, TURN];
        BY_WIDTH[(choices.options[0].len() * choices.replies).min(9)]
    }

    /// Late move reductions: the depth for a first look at a move or reply that comes after `tried`
    /// others. Most are worse than those, and one that is not gets the full depth afterwards.
    #[inline(always)]
    pub fn reduced(&self, depth: i32, tried: usize) -> Option<i32> {
        let reduction = self.rounded.reduction;
        (tried > 0 && depth > 0 && reduction > 0)
            .then(|| depth - reduction * (tried.min(3) as i32 + 1) / 2)
    }
}
