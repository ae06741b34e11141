//! What a network is told of one snake: numbers, the cells around its head, and a few categories.

use super::terms::{TERMS, Terms};
use super::view::{View, from_middle, offset};
use crate::board::{Board, CellSet, Grid, Snake};

/// A number of 1, for inputs and weights alike.
pub(crate) const ONE: i32 = 1 << 10;
pub(crate) const NUMBERS: usize = 32;
/// Open cells, the snake's own cells, food and hazards. Then the cells that clear soon and later, the
/// rivals' cells, and its body. Then, of every other cell: open ones, its own, the rivals' and hazards.
pub(crate) const PLANES: usize = 12;
/// The side of the window that is centred on the head.
pub(crate) const WINDOW: usize = 7;

/// Everything here is in the snake's own [`View`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Inputs {
    /// See [`numbers`].
    pub numbers: [i16; NUMBERS],
    /// A byte for each row of the window.
    pub planes: [u64; PLANES],
    /// Each is below [`CATEGORIES`], and 0 where it does not apply.
    pub categories: Categories<u16>,
    /// By direction on the board, the network's output for that move.
    pub moves: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Categories<T> {
    /// Whether the board is smaller or larger than the ladders', wrapped, or has snail trails.
    pub board: T,
    /// How near the head is to the walls.
    pub walls: T,
    /// Where the tail is.
    pub tail: T,
    /// How many segments longer than the longest other snake it is.
    pub lead: T,
    /// Where each rival's head is, and whether that rival is shorter, as long or longer.
    pub rivals: [T; 3],
    /// Where the nearest food is, of that which it gets to first if there is any.
    pub food: T,
    /// Where the nearest rival's tail is.
    pub rival_tail: T,
    /// Where the middle of its body is.
    pub middle: T,
    /// How many of its cells are within seven moves.
    pub within_seven: T,
    /// The moves to its tail's cell if it gets there first, and whether it has just eaten.
    pub tail_moves: T,
    /// The moves to the first of its food, and whether it gets to the nearest rival's tail first.
    pub food_moves: T,
    pub health: T,
    pub length: T,
    /// How many of its cells are under its own body, and under others.
    pub bodies: T,
}

/// What the fill has found of one snake.
pub(super) struct Reach<const WORDS: usize> {
    /// Those that it gets to first.
    pub cells: CellSet<WORDS>,
    pub within_seven: u64,
    pub food_moves: u64,
    pub tail_moves: u64,
}

/// Offsets are told apart up to this far.
const REACH: i64 = 5;
const OFFSETS: usize = (2 * REACH as usize + 1).pow(2);
const MOST_LEAD: i64 = 4;
// Where each category's values start.
const WALLS: usize = 12;
const TAIL: usize = WALLS + OFFSETS;
const LEAD: usize = TAIL + OFFSETS;
const RIVALS: usize = LEAD + 2 * MOST_LEAD as usize + 1;
const FOOD: usize = RIVALS + 3 * OFFSETS;
const RIVAL_TAIL: usize = FOOD + OFFSETS;
const MIDDLE: usize = RIVAL_TAIL + OFFSETS;
/// The last six are counts, each with so many values.
const COUNTS: usize = MIDDLE + OFFSETS;
const VALUES: usize = 32;
pub(crate) const CATEGORIES: usize = COUNTS + 6 * VALUES;

/// The first so many planes, categories and values of categories are the basic inputs. The others cost
/// time, so they are measured only for a network that has weights for them.
pub(super) const BASIC_PLANES: usize = 4;
pub(super) const BASIC_CATEGORIES: usize = 8;
pub(super) const BASIC_VALUES: usize = RIVAL_TAIL;

impl<T: Copy> Categories<T> {
    #[inline(always)]
    pub fn into_array(self) -> [T; 16] {
        let Self { board, walls, tail, lead, rivals: [a, b, c], food, rival_tail, middle, .. } =
            self;
        let Self { within_seven, tail_moves, food_moves, health, length, bodies, .. } = self;
        [
            board,
            walls,
            tail,
            lead,
            a,
            b,
            c,
            food,
            rival_tail,
            middle,
            within_seven,
            tail_moves,
            food_moves,
            health,
            length,
            bodies,
        ]
    }

    pub fn from_array([board, walls, tail, lead, a, b, c, food, rest @ ..]: [T; 16]) -> Self {
        let [rival_tail, middle, within_seven, tail_moves, food_moves, health, length, bodies] =
            rest;
        Self {
            board,
            walls,
            tail,
            lead,
            rivals: [a, b, c],
            food,
            rival_tail,
            middle,
            within_seven,
            tail_moves,
            food_moves,
            health,
            length,
            bodies,
        }
    }
}

/// An offset on the board, as one of [`OFFSETS`] in `view`.
#[inline(always)]
fn place(view: View, offset: (i64, i64)) -> usize {
    let (right, ahead) = view.turned(offset);
    let clipped = |way: i64| way.clamp(-REACH, REACH) + REACH;
    (clipped(ahead) * (2 * REACH + 1) + clipped(right)) as usize
}

impl Categories<u16> {
    /// The basic ones of the snake at `index` among `snakes`, which gets to `cells` first.
    #[inline(always)]
    pub(super) fn of<const WORDS: usize>(
        board: &Board<WORDS>,
        snakes: &[&Snake<WORDS>],
        index: usize,
        view: View,
        cells: CellSet<WORDS>,
    ) -> Self {
        let (grid, snake) = (&board.grid, snakes[index]);
        let (mut rivals, mut lead) = ([0; 3], MOST_LEAD);
        for (category, step) in rivals.iter_mut().zip(1..snakes.len()) {
            let other = index + step;
            let rival = snakes[if other < snakes.len() { other } else { other - snakes.len() }];
            let longer_by = snake.length() as i64 - rival.length() as i64;
            let start = RIVALS + (longer_by.signum() + 1) as usize * OFFSETS;
            *category = (start + place(view, offset(grid, snake.head(), rival.head()))) as u16;
            lead = lead.min(longer_by);
        }
        let food = if (board.food & cells).is_empty() { board.food } else { board.food & cells };
        let mut nearest = (i64::MAX, 0);
        for cell in food.iter() {
            let (x, y) = offset(grid, snake.head(), cell);
            nearest = nearest.min((x.abs() + y.abs(), FOOD + place(view, (x, y))));
        }
        let size = usize::from(grid.area() < 100) + 2 * usize::from(is_large(grid));
        let kind = size + 3 * usize::from(grid.is_wrapped()) + 6 * usize::from(board.mode.snail);
        Self {
            // Constrictor's networks know only the ladder's board.
            board: if board.mode.constrictor { 0 } else { kind as u16 },
            walls: (WALLS + place(view, from_middle(grid, snake.head()))) as u16,
            tail: (TAIL + place(view, offset(grid, snake.head(), snake.tail()))) as u16,
            lead: (LEAD as i64 + MOST_LEAD + lead.max(-MOST_LEAD)) as u16,
            rivals,
            food: nearest.1 as u16,
            ..Self::default()
        }
    }

    /// Fills in those that are not basic.
    #[inline(always)]
    pub(super) fn complete<const WORDS: usize>(
        &mut self,
        board: &Board<WORDS>,
        [snake, rival]: [&Snake<WORDS>; 2],
        view: View,
        Reach { cells, within_seven, food_moves, tail_moves }: Reach<WORDS>,
    ) {
        let (grid, head, middle) = (&board.grid, snake.head(), snake.segment(snake.span() / 2));
        self.rival_tail = (RIVAL_TAIL + place(view, offset(grid, head, rival.tail()))) as u16;
        self.middle = (MIDDLE + place(view, offset(grid, head, middle))) as u16;
        let count =
            |nth: usize, value: usize| (COUNTS + nth * VALUES + value.min(VALUES - 1)) as u16;
        let moves = |moves: u64, are_known: bool, flag: bool| {
            moves.min(15) as usize * usize::from(are_known) + 16 * usize::from(flag)
        };
        let (health, own) = (snake.health().max(0) as usize, snake.cells());
        let [own, others] = [(cells & own).len(), ((cells & board.occupied()) - own).len()];
        self.within_seven = count(0, within_seven as usize / 3);
        self.tail_moves =
            count(1, moves(tail_moves, cells.contains(snake.tail()), snake.stacked() > 0));
        self.food_moves = count(
            2,
            moves(food_moves, !(board.food & cells).is_empty(), cells.contains(rival.tail())),
        );
        self.health = count(3, if health < 32 { health / 2 } else { 16 + (health - 32) / 5 });
        self.length = count(4, snake.length() / 2);
        self.bodies = count(5, own.min(14) / 3 * 6 + others.min(17) / 3);
    }
}

/// From 13x13 on.
#[inline(always)]
pub(super) fn is_large(grid: &Grid) -> bool {
    grid.area() > 150
}

/// What the networks know of a snake beyond its [`Terms`]. Each is scaled to about 0 to 1.
pub(super) struct Details<T> {
    /// 1 beside the nearest other head, falling with distance.
    pub close: T,
    /// 1 if that head is an even number of moves away.
    pub can_meet: T,
    /// 1 if its length is even.
    pub even: T,
    /// How soon a royale shrinks.
    pub shrink: T,
    /// The empty cells of the whole board.
    pub emptiness: T,
    /// The pairs of neighbours among its empty cells, which are many where the space is wide.
    pub links: T,
    /// Its cells that would cut the cells around them in two.
    pub cuts: T,
    /// Its cells that touch another snake's.
    pub border: T,
    /// 1 if its tail is among its cells.
    pub own_tail: T,
    /// -1 to 1: how much longer its cells last than the bodies around them take to clear.
    pub exit: T,
    /// The moves that its cells are good for.
    pub walk: T,
    /// -1 to 1: how much longer that is than the longest walk of another snake.
    pub over_longest: T,
    /// The same, against the shortest.
    pub over_shortest: T,
    /// In constrictor, the cells that it gets when the snake with the shortest walk dies.
    pub inherited: T,
    /// As `over_longest`, with everyone's inherited cells.
    pub over_heirs: T,
}

/// The terms that mean the same for every snake, then the details.
#[inline(always)]
pub(super) fn numbers<T: Copy>(terms: Terms<T>, details: Details<T>) -> [T; NUMBERS] {
    const SHARED: usize = TERMS - 4;
    let Details { close, can_meet, even, shrink, emptiness, links, cuts, border, .. } = details;
    let Details { own_tail, exit, walk, over_longest, over_shortest, inherited, .. } = details;
    let mut numbers = [terms.apart; NUMBERS];
    numbers[..SHARED].copy_from_slice(&terms.into_array()[..SHARED]);
    numbers[SHARED + 1..].copy_from_slice(&[
        close,
        can_meet,
        even,
        shrink,
        emptiness,
        links,
        cuts,
        border,
        own_tail,
        exit,
        walk,
        over_longest,
        over_shortest,
        inherited,
        details.over_heirs,
    ]);
    numbers
}
