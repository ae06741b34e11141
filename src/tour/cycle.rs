//! The zigzag: a fixed cycle through every cell.

use std::sync::OnceLock;

use crate::board::{Cell, Grid, MAX_SIDE};

/// A Hamiltonian cycle that crosses the board row by row and comes home along column 0.
pub(super) struct Cycle {
    cells: Vec<Cell>,
    places: Vec<u16>,
}

impl Cycle {
    /// The cycle for a grid of this size, built on first use. There is none where both sides are
    /// odd or one is under 2.
    pub fn of(grid: &Grid) -> Option<&'static Self> {
        static BY_SIZE: [[OnceLock<Option<Cycle>>; MAX_SIDE]; MAX_SIDE] =
            [const { [const { OnceLock::new() }; MAX_SIDE] }; MAX_SIDE];
        BY_SIZE[grid.width() - 1][grid.height() - 1].get_or_init(|| Self::build(grid)).as_ref()
    }

    fn build(grid: &Grid) -> Option<Self> {
        let (width, height) = (grid.width() as i64, grid.height() as i64);
        if width < 2 || height < 2 || width * height % 2 == 1 {
            return None;
        }
        let turned = height % 2 == 1;
        let (columns, rows) = if turned { (height, width) } else { (width, height) };
        let across = (0..rows).flat_map(|row| {
            (1..columns).map(move |step| (if row % 2 == 0 { step } else { columns - step }, row))
        });
        let home = (0..rows).rev().map(|row| (0, row));
        let cells: Vec<Cell> = across
            .chain(home)
            .map(
                |(column, row)| {
                    if turned { grid.cell(row, column) } else { grid.cell(column, row) }
                },
            )
            .collect::<Option<_>>()?;
        let mut places = vec![0; cells.len()];
        (0..).zip(&cells).for_each(|(place, cell)| places[cell.index()] = place);
        Some(Self { cells, places })
    }

    pub fn place(&self, cell: Cell) -> usize {
        self.places[cell.index()].into()
    }

    /// One lap, from the cell after `cell` and back to it.
    pub fn lap_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (behind, ahead) = self.cells.split_at(self.place(cell) + 1);
        ahead.iter().chain(behind).copied()
    }

    /// The moves along the cycle from one cell to the other; a whole lap from a cell to itself.
    pub fn moves(&self, from: Cell, to: Cell) -> usize {
        (self.place(to) + self.cells.len() - self.place(from) - 1) % self.cells.len() + 1
    }
}
