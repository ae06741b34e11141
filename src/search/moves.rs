//! The moves that a snake has, and those of all the snakes as one joint move.

use arrayvec::ArrayVec;

use crate::board::{Board, CellSet, Direction, MAX_SNAKES, Snake};
use crate::rules;

/// We and our three nearest rivals choose among moves. Any others take their first open move.
pub(super) const CHOOSERS: usize = 4;

/// The moves worth trying for one snake. There is always at least one.
pub(super) type Options = ArrayVec<Direction, 4>;

/// Two bits for each seat's move, and two for the side that a royale loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Joint(pub u16);

impl Joint {
    pub const COUNT: usize = 1 << 10;

    #[inline(always)]
    pub fn new([a, b, c, d]: [usize; 4], side: usize) -> Self {
        Self((a | b << 2 | c << 4 | d << 6 | side << 8) as u16)
    }

    /// Every one that the seats' `moves` make. The first seat's changes fastest.
    #[inline(always)]
    pub fn all(moves: &[Options; CHOOSERS]) -> impl Iterator<Item = Self> {
        let with = move |seat: usize| {
            move |Self(bits)| {
                moves[seat].iter().map(move |way| Self(bits | (way.index() as u16) << (2 * seat)))
            }
        };
        with(3)(Self(0)).flat_map(with(2)).flat_map(with(1)).flat_map(with(0))
    }

    #[inline(always)]
    pub fn way(self, seat: usize) -> usize {
        usize::from(self.0 >> (2 * seat)) & 3
    }

    #[inline(always)]
    pub fn direction(self, seat: usize) -> Direction {
        Direction::ALL[self.way(seat)]
    }

    pub fn with_ours(self, direction: Direction) -> Self {
        Self(self.0 & !3 | direction.index() as u16)
    }

    pub fn side(self) -> usize {
        self.way(4)
    }

    /// Whether the snakes make the same moves in both, whatever side a royale loses.
    pub fn has_moves_of(self, other: Self) -> bool {
        (0..CHOOSERS).all(|seat| self.way(seat) == other.way(seat))
    }

    /// The move of every seat on `board`.
    #[inline(always)]
    pub fn moves<const WORDS: usize>(self, board: &Board<WORDS>) -> [Direction; MAX_SNAKES] {
        let mut moves = [Direction::Up; MAX_SNAKES];
        (0..CHOOSERS).for_each(|seat| moves[seat] = self.direction(seat));
        if board.snakes.len() > CHOOSERS {
            let solid = solid(board);
            for (seat, snake) in board.living().filter(|&(seat, _)| seat >= CHOOSERS) {
                moves[seat] = options(board, snake, &solid)[0];
            }
        }
        moves
    }

    /// Plays it, with no shrink.
    #[inline(never)]
    pub fn play<const WORDS: usize>(self, board: &mut Board<WORDS>) {
        rules::play_turn(board, &self.moves(board));
    }
}

/// The cells that are sure to kill on the next move. A snake that must starve blocks nobody.
#[inline(always)]
pub(super) fn solid<const WORDS: usize>(board: &Board<WORDS>) -> CellSet<WORDS> {
    let mut solid = CellSet::EMPTY;
    for (_, snake) in board.living() {
        let mut around = board.grid.neighbours(snake.head());
        if !may_starve(board, snake)
            || around.any(|(_, cell)| rules::health_after(board, snake.health(), cell) > 0)
        {
            solid |= rules::held_next_turn(snake);
        }
    }
    solid
}

/// A quick test that spares most snakes a look at each move's cost.
#[inline(always)]
pub(super) fn may_starve<const WORDS: usize>(board: &Board<WORDS>, snake: &Snake<WORDS>) -> bool {
    snake.health() == 1 || !board.hazards.cells().is_empty()
}

/// The moves that do not kill `snake` at once among `solid` cells.
#[inline(always)]
pub(super) fn options<const WORDS: usize>(
    board: &Board<WORDS>,
    snake: &Snake<WORDS>,
    solid: &CellSet<WORDS>,
) -> Options {
    let (mut moves, mut count) = (Direction::ALL, 0);
    for direction in Direction::ALL {
        let to = board.grid.step(snake.head(), direction);
        moves[count & 3] = direction;
        count += usize::from(to.is_some_and(|to| rules::is_open(board, solid, snake.health(), to)));
    }
    if count == 0 {
        moves[0] = blocking_move(board, snake);
    }
    let mut options = Options::from(moves);
    options.truncate(count.max(1));
    options
}

/// Those of each seat that chooses. A dead one has none.
#[inline(always)]
pub(super) fn all_options<const WORDS: usize>(board: &Board<WORDS>) -> [Options; CHOOSERS] {
    let (solid, mut all) = (solid(board), [const { Options::new_const() }; CHOOSERS]);
    for (seat, snake) in board.living().take_while(|&(seat, _)| seat < CHOOSERS) {
        all[seat] = options(board, snake, &solid);
    }
    all
}

/// Tells `each` of every two seats whose `open` moves lead onto one cell, both ways round.
#[inline(always)]
pub(super) fn meetings<const WORDS: usize>(
    board: &Board<WORDS>,
    open: &[Options; CHOOSERS],
    mut each: impl FnMut([(usize, Direction); 2]),
) {
    let (grid, head) = (&board.grid, |seat: usize| board.snakes[seat].head());
    for seat in (1..CHOOSERS).filter(|&seat| !open[seat].is_empty()) {
        let is_near =
            |&it: &usize| !open[it].is_empty() && grid.distance(head(seat), head(it)) <= 2;
        for other in (0..seat).filter(is_near) {
            for &way in &open[seat] {
                let theirs =
                    grid.step(head(seat), way).and_then(|to| grid.direction(head(other), to));
                if let Some(theirs) = theirs.filter(|it| open[other].contains(it)) {
                    each([(seat, way), (other, theirs)]);
                    each([(other, theirs), (seat, way)]);
                }
            }
        }
    }
}

/// A snake that must die does most harm by a collision, since it then still blocks.
#[cold]
pub(super) fn blocking_move<const WORDS: usize>(
    board: &Board<WORDS>,
    snake: &Snake<WORDS>,
) -> Direction {
    let mut around = board.grid.neighbours(snake.head());
    let collision = around.find(|&(_, cell)| rules::health_after(board, snake.health(), cell) > 0);
    collision.map_or(Direction::Up, |(direction, _)| direction)
}
