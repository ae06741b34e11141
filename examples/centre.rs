//! The strongest snake, with a priority of your own: a liking for the middle of the board.
//!
//! `cargo run --release --example centre` takes the flags of `kingsnake serve`.

use std::process::ExitCode;

use kingsnake::brain::{Brain, Opinion, Priority, Situation};

struct Centre;

impl Priority for Centre {
    fn name(&self) -> &'static str {
        "centre"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let grid = situation.board().grid();
        let Some(middle) = grid.cell(grid.width() as i64 / 2, grid.height() as i64 / 2) else {
            return;
        };
        for (direction, cell) in situation.legal_moves() {
            opinion.add(direction, -0.25 * grid.distance(cell, middle) as f32);
        }
        opinion.mark([middle], "hotpink", 4);
    }
}

fn main() -> ExitCode {
    kingsnake::cli::serve(|weights| Brain::strongest(weights).with(Centre))
}
