//! The strongest snake, with a priority of your own: a liking for the middle of the board.
//!
//! `cargo run --example centre` is the whole `kingsnake` command, with this snake as `mine`.

use std::process::ExitCode;

use kingsnake::brain::{Brain, Opinion, Priority, Situation, Weights};

struct Centre;

impl Priority for Centre {
    fn name(&self) -> &'static str {
        "centre"
    }

    /// A weights file sets this as `pull` under `[priorities.centre]`.
    fn weights(&self) -> &'static [(&'static str, f32)] {
        &[("pull", 0.25)]
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let grid = situation.board().grid();
        let Some(middle) = grid.cell(grid.width() as i64 / 2, grid.height() as i64 / 2) else {
            return;
        };
        for (direction, cell) in situation.legal_moves() {
            opinion.add(direction, -opinion.weight("pull") * grid.distance(cell, middle) as f32);
        }
        opinion.mark([middle], "hotpink", 4);
    }
}

fn main() -> ExitCode {
    kingsnake::cli::run_with("mine", Brain::strongest(&Weights::default()).with(Centre))
}
