//! Stacks of hazards.

use super::{Cell, CellSet, Grid};

/// How many hazards lie on each cell, and the set of cells that have any.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hazards<const WORDS: usize> {
    cells: CellSet<WORDS>,
    stacks: Vec<u16>,
}

impl<const WORDS: usize> Hazards<WORDS> {
    pub fn none(grid: &Grid) -> Self {
        Self { cells: CellSet::EMPTY, stacks: vec![0; grid.area()] }
    }

    #[inline(always)]
    pub fn cells(&self) -> CellSet<WORDS> {
        self.cells
    }

    #[inline(always)]
    pub fn stack(&self, cell: Cell) -> u16 {
        self.stacks[cell.index()]
    }

    pub fn add(&mut self, cell: Cell, count: u16) {
        self.set(cell, self.stack(cell).saturating_add(count));
    }

    pub fn set(&mut self, cell: Cell, count: u16) {
        self.stacks[cell.index()] = count;
        if count > 0 { self.cells.insert(cell) } else { self.cells.remove(cell) }
    }

    /// Unlike a derived `clone_from`, this reuses the allocation.
    pub fn copy_from(&mut self, other: &Self) {
        self.cells = other.cells;
        self.stacks.clone_from(&other.stacks);
    }

    pub fn resized<const OTHER: usize>(&self) -> Hazards<OTHER> {
        Hazards { cells: self.cells.resized(), stacks: self.stacks.clone() }
    }
}
