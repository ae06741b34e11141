//! From a board to text.

use std::fmt::{self, Write};

use super::{ARROWS, TextBoard, letter};
use crate::board::{Board, FULL_HEALTH, Mode, Snake};

impl fmt::Display for TextBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        write_settings(f, board)?;
        if self.you != 0 {
            writeln!(f, "you: {}", letter(self.you))?;
        }
        if !self.accept.is_empty() {
            let names: Vec<_> = self.accept.iter().map(|direction| direction.name()).collect();
            writeln!(f, "accept: {}", names.join(" "))?;
        }
        let drawing = Drawing::of(board);
        for (seat, snake) in board.living() {
            let mut facts = Vec::new();
            if snake.health() != FULL_HEALTH {
                facts.push(format!("health {}", snake.health()));
            }
            if snake.stacked() > 0 {
                facts.push(format!("length {}", snake.length()));
            }
            if drawing.left_out.contains(&seat) {
                let cells = snake.body().take(snake.span()).map(|cell| board.grid.xy(cell));
                let cells: Vec<_> = cells.map(|(x, y)| format!("{x},{y}")).collect();
                facts.push(format!("body {}", cells.join(" ")));
            }
            if !facts.is_empty() {
                writeln!(f, "{}: {}", letter(seat), facts.join(", "))?;
            }
        }
        f.write_str(&drawing.rows(board, |_, token| token))
    }
}

fn write_settings(f: &mut fmt::Formatter<'_>, board: &Board) -> fmt::Result {
    let (mode, usual) = (board.mode, Mode::default());
    let (ruleset, map) = mode.names(board.grid.is_wrapped());
    let mut setting = |key: &str, value: &dyn fmt::Display, differs: bool| {
        if differs { writeln!(f, "{key}: {value}") } else { Ok(()) }
    };
    setting("ruleset", &ruleset, ruleset != "standard")?;
    setting("map", &map, map != "standard")?;
    setting("source", &Mode::TOURNAMENT, mode.tournament)?;
    setting("turn", &board.turn, board.turn != 0)?;
    setting("damage", &mode.hazard_damage, mode.hazard_damage != usual.hazard_damage)?;
    setting("shrink", &mode.shrink_every, mode.shrink_every != usual.shrink_every)?;
    setting("food-chance", &mode.food_chance, mode.food_chance != usual.food_chance)?;
    setting("minimum-food", &mode.minimum_food, mode.minimum_food != usual.minimum_food)
}

/// The rows of the board alone. `paint` may colour each token, given the seat that covers it.
pub(crate) fn picture(board: &Board, paint: impl Fn(Option<usize>, String) -> String) -> String {
    Drawing::of(board).rows(board, paint)
}

struct Drawing {
    /// For each cell, the seat that covers it and its mark.
    marks: Vec<Option<(usize, char)>>,
    /// Seats whose bodies have gaps or overlaps, which arrows cannot show.
    left_out: Vec<usize>,
}

impl Drawing {
    fn of(board: &Board) -> Self {
        let mut drawing = Self { marks: vec![None; board.grid.area()], left_out: Vec::new() };
        for (seat, snake) in board.living() {
            match drawing.with_snake(board, seat, snake) {
                Some(marks) => drawing.marks = marks,
                None => drawing.left_out.push(seat),
            }
        }
        drawing
    }

    fn with_snake(
        &self,
        board: &Board,
        seat: usize,
        snake: &Snake,
    ) -> Option<Vec<Option<(usize, char)>>> {
        let mut marks = self.marks.clone();
        for index in 0..snake.span() {
            let cell = snake.segment(index);
            let mark = match index {
                0 => letter(seat),
                _ => ARROWS[board.grid.direction(cell, snake.segment(index - 1))?.index()],
            };
            if marks[cell.index()].replace((seat, mark)).is_some() {
                return None;
            }
        }
        Some(marks)
    }

    fn rows(&self, board: &Board, paint: impl Fn(Option<usize>, String) -> String) -> String {
        let token = |cell: crate::board::Cell| {
            let mut token = String::from_iter(self.marks[cell.index()].map(|(_, mark)| mark));
            if board.food.contains(cell) {
                token.push('*');
            }
            match board.hazards_at(cell) {
                0 if token.is_empty() => token.push('.'),
                0 => {}
                1 => token.push('~'),
                stack => _ = write!(token, "~{stack}"),
            }
            token
        };
        let tokens: Vec<String> = board.grid.cells().map(token).collect();
        let column = tokens.iter().map(String::len).max().unwrap_or(1);
        let width = board.grid.width();
        let mut text = String::new();
        for (tokens, marks) in tokens.chunks(width).zip(self.marks.chunks(width)).rev() {
            let painted = tokens
                .iter()
                .zip(marks)
                .map(|(token, mark)| paint(mark.map(|(seat, _)| seat), format!("{token:column$}")));
            text += painted.collect::<Vec<_>>().join(" ").trim_end();
            text.push('\n');
        }
        text
    }
}
