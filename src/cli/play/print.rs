//! What `play` prints.

use std::fmt::Write;

use crate::board::{letter, picture};
use crate::matches::LocalGame;
use crate::rules::Ladder;

pub struct Printer {
    /// Whether each turn is drawn.
    pub draws: bool,
    /// Whether a drawing replaces the last one.
    pub in_place: bool,
    pub in_colour: bool,
    pub seed: i128,
}

impl Printer {
    pub fn drawing(&self, game: &LocalGame) -> String {
        let board = &game.frame.board;
        let clear = if self.in_place { "\x1b[H\x1b[J" } else { "" };
        let cells = picture(board, |seat, text| self.paint(seat, text));
        let mut text = format!("{clear}turn {}\n{cells}", board.turn);
        for (seat, snake) in board.living() {
            let (mark, name) = (self.paint(Some(seat), letter(seat).into()), name(game, seat));
            _ = writeln!(
                text,
                "{mark} {name}: health {}, length {}",
                snake.health(),
                snake.length()
            );
        }
        text + "\n"
    }

    pub fn result(&self, game: &LocalGame, ladder: Option<Ladder>) -> String {
        let (board, result) = (&game.frame.board, game.result());
        let mut seats = Vec::from_iter(0..board.snakes.len());
        seats.sort_by_key(|&seat| result.place(seat));
        let ladder = ladder.map(|ladder| format!("{ladder}, ")).unwrap_or_default();
        let mut text =
            format!("Game over after {} turns ({ladder}seed {})\n", board.turn, self.seed);
        for seat in seats {
            let fate = board.snakes[seat].death().map_or("alive", |death| death.cause.name());
            let (name, faults) =
                (self.paint(Some(seat), name(game, seat)), &game.seats[seat].faults);
            _ = write!(text, "{}. {name}: {fate}, {} late", result.place(seat), faults.late);
            if let Some(first) = &faults.first_error {
                _ = write!(text, ", {} errors (the first: {first})", faults.errors);
            }
            text.push('\n');
        }
        text
    }

    fn paint(&self, seat: Option<usize>, text: String) -> String {
        match seat {
            Some(seat) if self.in_colour => format!("\x1b[1;{}m{text}\x1b[0m", 31 + seat % 6),
            _ => text,
        }
    }
}

fn name(game: &LocalGame, seat: usize) -> String {
    game.seats[seat].entrant.side_name().to_string()
}
