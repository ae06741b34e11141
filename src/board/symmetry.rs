//! Telling that two positions are the same, however the board is turned or mirrored.

use super::{Board, Cell, Direction, Grid, mix_hash};

/// The moves within which food is part of a position.
const NEAR: usize = 4;

/// A position as one of its snakes has it, whoever has which seat.
#[derive(Clone, Copy)]
pub(crate) struct Canonical {
    pub key: u64,
    /// The one of the eight symmetries of a square that gives the `key`.
    symmetry: usize,
}

impl Canonical {
    /// Of `pieces`, such as snakes, in any order. Each is a number that tells its kind, and its cells.
    pub fn of(
        grid: &Grid,
        pieces: impl Iterator<Item = (u64, impl Iterator<Item = Cell>)>,
    ) -> Self {
        let (right, top) = (grid.width() as i64 - 1, grid.height() as i64 - 1);
        let mut keys = [0u64; 8];
        for (kind, cells) in pieces {
            let mut hashes = [mix_hash(grid.area() as u64, kind); 8];
            for (x, y) in cells.map(|cell| grid.xy(cell)) {
                for (symmetry, hash) in hashes.iter_mut().enumerate() {
                    let (x, y) = turned(symmetry, (2 * x - right, 2 * y - top));
                    *hash = mix_hash(*hash, ((x + 128) << 8 | (y + 128)) as u64);
                }
            }
            keys.iter_mut().zip(hashes).for_each(|(key, hash)| *key = key.wrapping_add(hash));
        }
        let symmetries = keys.into_iter().zip(0..if right == top { 8 } else { 4 });
        let (key, symmetry) = symmetries.min().expect("a board can be left as it is");
        Self { key, symmetry }
    }

    /// The kind of a snake.
    pub fn snake(length: usize, is_own: bool) -> u64 {
        (length as u64) << 20 | u64::from(is_own) << 16
    }

    /// The [`Direction::index`] that a move on the board has in the position of the `key`.
    pub fn index(self, direction: Direction) -> usize {
        let offset = turned(self.symmetry, direction.offset());
        Direction::ALL.iter().position(|it| it.offset() == offset).expect("a turned move is one")
    }
}

fn turned(symmetry: usize, (x, y): (i64, i64)) -> (i64, i64) {
    let x = if symmetry & 1 == 0 { x } else { -x };
    let y = if symmetry & 2 == 0 { y } else { -y };
    if symmetry & 4 == 0 { (x, y) } else { (y, x) }
}

impl<const WORDS: usize> Board<WORDS> {
    /// The position as the snake in `seat` has it. Far food does not count, since it falls at random.
    pub(crate) fn canonical(&self, seat: usize) -> Canonical {
        let snakes = self.living().map(|(at, snake)| {
            (
                Canonical::snake(snake.length(), at == seat),
                Vec::from_iter(snake.body().take(snake.span())),
            )
        });
        let is_near = |&food: &Cell| self.grid.distance(self.snakes[seat].head(), food) <= NEAR;
        let food = self.food.iter().filter(is_near).map(|cell| (0, vec![cell]));
        Canonical::of(&self.grid, snakes.chain(food).map(|(kind, cells)| (kind, cells.into_iter())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::text;

    #[test]
    fn a_turned_position_has_the_same_key_and_its_moves_turn_with_it() {
        let board = text("> A .\n. . .\n. > B").board;
        let turned = text("v . .\nA . v\n. . B").board;
        let [first, second] = [&board, &turned].map(|it| it.canonical(0));
        assert_eq!(first.key, second.key);
        assert_eq!(first.index(Direction::Right), second.index(Direction::Down));
        assert_eq!(first.index(Direction::Down), second.index(Direction::Right));
        assert_ne!(first.key, board.canonical(1).key);
    }
}
