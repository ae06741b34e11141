//! The size and shape of a board.

use std::fmt;
use std::sync::Arc;

use super::{Cell, CellSet, Direction, MAX_SIDE};

/// A rectangle of cells, whose opposite edges may be joined. Cloning is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    wrapped: bool,
    places: Arc<[Place]>,
}

/// What would otherwise cost a division and four comparisons.
#[derive(PartialEq, Eq)]
struct Place {
    x: u8,
    y: u8,
    neighbours: [Cell; 4],
}

const OFF_BOARD: Cell = Cell::from_index(u16::MAX as usize);

impl Grid {
    /// `None` unless both sides are 1 to [`MAX_SIDE`].
    pub(crate) fn new(width: usize, height: usize, wrapped: bool) -> Option<Self> {
        if [width, height].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return None;
        }
        let mut grid = Self { width, height, wrapped, places: Arc::new([]) };
        let place = |cell: Cell| {
            let (x, y) = ((cell.index() % width) as i64, (cell.index() / width) as i64);
            let neighbours = Direction::ALL.map(|direction| {
                let (dx, dy) = direction.offset();
                let (mut x, mut y) = (x + dx, y + dy);
                if wrapped {
                    (x, y) = (x.rem_euclid(width as i64), y.rem_euclid(height as i64));
                }
                grid.cell(x, y).unwrap_or(OFF_BOARD)
            });
            Place { x: x as u8, y: y as u8, neighbours }
        };
        grid.places = grid.cells().map(place).collect();
        Some(grid)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether a snake that leaves by one edge comes back by the opposite one.
    pub fn is_wrapped(&self) -> bool {
        self.wrapped
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// All cells, row by row from the bottom.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.area()).map(Cell::from_index)
    }

    /// The cells of one colour of a chessboard.
    pub(crate) fn black_cells<const WORDS: usize>(&self) -> CellSet<WORDS> {
        self.cells().filter(|&cell| matches!(self.xy(cell), (x, y) if (x + y) % 2 == 0)).collect()
    }

    /// The cell at these coordinates, if they are on the board.
    pub fn cell(&self, x: i64, y: i64) -> Option<Cell> {
        let on_board = (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y);
        on_board.then(|| Cell::from_index(y as usize * self.width + x as usize))
    }

    /// The coordinates of `cell`.
    #[inline(always)]
    pub fn xy(&self, cell: Cell) -> (i64, i64) {
        let place = &self.places[cell.index()];
        (place.x.into(), place.y.into())
    }

    /// Where a move from `cell` lands, or `None` in a wall.
    #[inline(always)]
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let next = self.places[cell.index()].neighbours[direction.index()];
        (next != OFF_BOARD).then_some(next)
    }

    /// The moves from `cell` that stay on the board, each with where it lands.
    #[inline(always)]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> + use<> {
        let neighbours = self.places[cell.index()].neighbours;
        Direction::ALL.into_iter().zip(neighbours).filter(|&(_, next)| next != OFF_BOARD)
    }

    /// The move that leads from one cell to the other, if they are neighbours.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        self.neighbours(from).find(|&(_, next)| next == to).map(|(direction, _)| direction)
    }

    /// The number of moves between two cells on an empty board.
    #[inline(always)]
    pub fn distance(&self, from: Cell, to: Cell) -> usize {
        let ((x1, y1), (x2, y2)) = (self.xy(from), self.xy(to));
        let (dx, dy) = (x1.abs_diff(x2) as usize, y1.abs_diff(y2) as usize);
        if self.wrapped { dx.min(self.width - dx) + dy.min(self.height - dy) } else { dx + dy }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}{}", self.width, self.height, if self.wrapped { " wrapped" } else { "" })
    }
}
