//! The moves that a snake has, and the replies that the rivals have together.

use crate::board::{Board, CellSet, Direction, Snake};
use crate::rules;

/// We and our three nearest rivals choose among moves. Any others take their first open move.
pub(super) const CHOOSERS: usize = 4;

/// The moves worth trying for one snake, best first. There is always at least one.
#[derive(Clone, Copy)]
pub(super) struct Options {
    moves: [Direction; 4],
    count: u8,
}

impl Options {
    /// For a snake whose move does not matter.
    pub const ANY: Self = Self { moves: Direction::ALL, count: 1 };

    /// The moves that are open among `solid` cells at that `health`, by falling `merit`.
    #[inline(always)]
    pub fn of<const WORDS: usize>(
        board: &Board<WORDS>,
        snake: &Snake<WORDS>,
        solid: CellSet<WORDS>,
        health: i32,
        merit: [i32; 4],
    ) -> Self {
        let solid = solid | rules::held_next_turn(snake);
        // A key holds a merit above its direction, so that a sorting network needs no branch.
        let mut keys = [i32::MIN; 4];
        let mut count = 0;
        for direction in Direction::ALL {
            let to = board.grid.step(snake.head(), direction);
            let open = to.is_some_and(|to| rules::is_open(board, &solid, health, to));
            let key = merit[direction.index()] << 2 | direction.index() as i32;
            keys[direction.index()] = if open { key } else { i32::MIN };
            count += u8::from(open);
        }
        if count == 0 {
            return Self::trapped(board, snake);
        }
        for (high, low) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (keys[high], keys[low]) = (keys[high].max(keys[low]), keys[high].min(keys[low]));
        }
        Self { moves: keys.map(|key| Direction::ALL[key as usize & 3]), count }
    }

    /// The moves that do not kill `snake` at once as things stand, in no order.
    #[inline(always)]
    pub fn open<const WORDS: usize>(
        board: &Board<WORDS>,
        snake: &Snake<WORDS>,
        solid: CellSet<WORDS>,
    ) -> Self {
        Self::of(board, snake, solid, snake.health(), [0; 4])
    }

    /// A snake that must die does most harm by staying on the board, where it still blocks.
    #[cold]
    fn trapped<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>) -> Self {
        let inward = board.grid.neighbours(snake.head()).next();
        Self { moves: [inward.map_or(Direction::Up, |(direction, _)| direction); 4], count: 1 }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Direction] {
        &self.moves[..self.len()]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.count).min(4)
    }

    /// Moves `hint` to the front, if it is among the options.
    #[inline(always)]
    pub fn prefer(&mut self, hint: Option<Direction>) {
        for index in (1..self.len()).rev() {
            if Some(self.moves[index]) == hint {
                self.moves.swap(index, index - 1);
            }
        }
    }
}

/// What can be played in one turn.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    /// By seat.
    pub options: [Options; CHOOSERS],
    /// Rivals too far away to matter much. Each of their moves is tried, but not with every
    /// move of the others.
    pub far: [bool; CHOOSERS],
    pub replies: usize,
    /// Whether the replies are all that the rivals have, as a proof of a win needs.
    pub complete: bool,
    /// A reply by which equal heads meet is left out. It proves no loss, and yet spoils a win.
    pub may_meet: bool,
}

impl Choices {
    #[inline(always)]
    pub fn new(options: [Options; CHOOSERS], far: [bool; CHOOSERS], all_choose: bool) -> Self {
        let (mut all, mut near, mut widest) = (1, 1, 1);
        for seat in 1..CHOOSERS {
            all *= options[seat].len();
            near *= if far[seat] { 1 } else { options[seat].len() };
            widest = widest.max(options[seat].len());
        }
        let replies = near.max(widest);
        Self { options, far, replies, complete: all_choose && replies == all, may_meet: false }
    }

    /// Takes the move by which it would meet us away from a rival that has another.
    pub fn leave_out(&mut self, seat: usize, direction: Direction) {
        let options = &mut self.options[seat];
        options.prefer(Some(direction));
        options.moves.rotate_left(1);
        options.count -= 1;
        *self = Self { may_meet: true, ..Self::new(self.options, self.far, false) };
    }

    /// Writes the next reply into the rivals' places in `moves`. `at` counts like an odometer,
    /// from all zeros, except that the far rivals' wheels turn every time.
    #[inline(always)]
    pub fn next_reply(&self, at: &mut [u8; CHOOSERS], moves: &mut [Direction]) {
        let mut carry = true;
        for seat in 1..CHOOSERS {
            let Options { moves: options, count } = self.options[seat];
            moves[seat] = options[usize::from(at[seat]) & 3];
            let next = at[seat] + u8::from(carry | self.far[seat]);
            at[seat] = if next == count { 0 } else { next };
            carry &= self.far[seat] | (next == count);
        }
    }
}
