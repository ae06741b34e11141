//! One-way streets, on which a snake can tell at a glance that it still lies on a full cycle.
//!
//! A board with two even sides is tiled by 2x2 *blocks*, with a *post* wherever four of them meet;
//! the whole rim counts as one post. From each cell the snake either goes on anticlockwise round
//! its block, along a *wall* from one post to the next, or leaves through a *door* to the next
//! block. The cycles through every cell are exactly the walks round a tree of blocks joined by
//! doors, so a body lies on one as long as neither its doors nor its walls close a ring.

use crate::board::{Cell, Direction, Grid, Snake};

/// The two ways out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Wall,
    Door,
}

/// What is fixed about a cell.
#[derive(Clone, Copy)]
struct Crossing {
    along_wall: Cell,
    /// Where the door leads, and the cell whose door is the same one from the other side.
    door: Option<(Cell, Cell)>,
    block: usize,
    post: usize,
}

/// The streets of a grid, and the trail that one snake has left on them.
pub(super) struct Streets {
    crossings: Vec<Crossing>,
    /// When the snake last left each cell, and how.
    left: Vec<(i32, Exit)>,
    /// When it last touched each block and each post.
    touched: Vec<i32>,
}

/// What [`Streets::undo`] needs to take a move back.
pub(super) struct Trace {
    from: Cell,
    left: (i32, Exit),
    touched: [(usize, i32); 2],
}

const LONG_AGO: i32 = i32::MIN;
const RIM: usize = 0;

impl Streets {
    /// `None` unless both sides are even.
    pub fn new(grid: &Grid) -> Option<Self> {
        let (width, height) = (grid.width() as i64, grid.height() as i64);
        if width % 2 == 1 || height % 2 == 1 {
            return None;
        }
        // Blocks are numbered by their top right cell, and posts by the cell above and right.
        let number = |x: i64, y: i64| (y * width + x) as usize;
        let crossing = |cell: Cell| {
            let (x, y) = grid.xy(cell);
            let (wall, door) = match (x % 2, y % 2) {
                (0, 0) => (Direction::Right, Direction::Down),
                (_, 0) => (Direction::Up, Direction::Right),
                (0, _) => (Direction::Down, Direction::Left),
                _ => (Direction::Left, Direction::Up),
            };
            let beyond = grid.cell(x + door.offset().0, y + door.offset().1);
            let on_rim = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            Some(Crossing {
                along_wall: grid.step(cell, wall)?,
                door: beyond.and_then(|beyond| Some((beyond, grid.step(beyond, wall)?))),
                block: number(x | 1, y | 1),
                post: if on_rim { RIM } else { number(x + x % 2, y + y % 2) },
            })
        };
        Some(Self {
            crossings: grid.cells().map(crossing).collect::<Option<_>>()?,
            left: vec![(LONG_AGO, Exit::Wall); grid.area()],
            touched: vec![LONG_AGO; grid.area()],
        })
    }

    /// The one or two cells that the streets lead to from `cell`, the door first.
    pub fn onward(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let Crossing { along_wall, door, .. } = self.crossings[cell.index()];
        door.map(|(beyond, _)| beyond).into_iter().chain([along_wall])
    }

    /// Whether the trail from the time `since` on, with a move from its end `from` onto `to`,
    /// still lies on a full cycle. At least one onward cell always passes.
    pub fn allows(&self, from: Cell, to: Cell, since: i32) -> bool {
        let Some((_, facing)) = self.crossings[from.index()].door else { return true };
        let exit = self.exit(from, to);
        let (when, how) = self.left[facing.index()];
        if when >= since {
            return how == exit;
        }
        // The trail links all that it touches, so reaching any of that afresh closes a ring.
        let Crossing { block, post, .. } = self.crossings[to.index()];
        self.touched[if exit == Exit::Door { block } else { post }] < since
    }

    /// Makes a body the trail, with its head at time 0. Returns the time from which on it lies on
    /// a full cycle.
    pub fn lay(&mut self, snake: &Snake) -> i32 {
        let tail_time = 1 - snake.span() as i32;
        let mut since = LONG_AGO + 1;
        self.touch(snake.tail(), tail_time);
        for time in tail_time + 1..=0 {
            let [from, to] = [1 - time, -time].map(|index| snake.segment(index as usize));
            let on_street = self.onward(from).any(|onward| onward == to);
            while since < time && !(on_street && self.allows(from, to, since)) {
                since = since.max(tail_time) + 1;
            }
            self.travel(from, to, time);
        }
        since
    }

    fn touch(&mut self, cell: Cell, time: i32) -> [(usize, i32); 2] {
        let Crossing { block, post, .. } = self.crossings[cell.index()];
        [block, post].map(|at| (at, std::mem::replace(&mut self.touched[at], time)))
    }

    /// Extends the trail by a move that lands on `to` at `time`.
    pub fn travel(&mut self, from: Cell, to: Cell, time: i32) -> Trace {
        let leaving = (time - 1, self.exit(from, to));
        let left = std::mem::replace(&mut self.left[from.index()], leaving);
        Trace { from, left, touched: self.touch(to, time) }
    }

    pub fn undo(&mut self, trace: Trace) {
        self.left[trace.from.index()] = trace.left;
        trace.touched.into_iter().for_each(|(at, time)| self.touched[at] = time);
    }

    fn exit(&self, from: Cell, to: Cell) -> Exit {
        if self.crossings[from.index()].along_wall == to { Exit::Wall } else { Exit::Door }
    }
}
