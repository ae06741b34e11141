//! Boards drawn as text. `docs/reference/formats.md` has the notation.

mod parse;
mod print;

pub(crate) use print::picture;

use super::{Board, Direction, MAX_SNAKES};

/// A board in the text notation, with the seat that is ours.
///
/// ```
/// use kingsnake::board::TextBoard;
///
/// let text: TextBoard = "
///     A: health 80
///     . * . .
///     > > A .
///     . . . .
/// ".parse()?;
/// assert_eq!(text.board.snakes()[text.you].length(), 3);
/// assert_eq!(text.to_string().parse::<TextBoard>()?, text);
/// # Ok::<(), kingsnake::board::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextBoard {
    /// The position.
    pub board: Board,
    /// Our seat.
    pub you: usize,
    /// The moves that a test accepts here, if it is one.
    pub accept: Vec<Direction>,
}

impl TextBoard {
    /// `board`, seen from the seat `you`.
    pub fn new(board: Board, you: usize) -> Self {
        Self { board, you, accept: Vec::new() }
    }
}

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TextError {
    line: usize,
    cause: String,
}

const LETTERS: &[u8; MAX_SNAKES] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ123456";
/// By [`Direction::index`].
const ARROWS: [char; 4] = ['^', 'v', '<', '>'];

/// The character that marks the head of the snake in `seat`.
pub(crate) fn letter(seat: usize) -> char {
    LETTERS[seat].into()
}

#[cfg(test)]
mod tests;
