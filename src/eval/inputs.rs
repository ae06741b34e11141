//! What a network is told of one snake: numbers, the cells around its head, and a few categories.

use super::fields::fields;
use super::terms::{TERMS, Terms};
use super::view::{View, from_middle, offset};
use crate::board::{Board, CellSet, Grid, Snake};

/// A number of 1, for inputs and weights alike.
pub(crate) const ONE: i32 = 1 << 10;
pub(crate) const NUMBERS: usize = 32;
/// The side of the window that is centred on the head.
pub(crate) const WINDOW: usize = 7;

/// Everything here is in the snake's own [`View`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Inputs {
    /// See [`numbers`].
    pub numbers: [i16; NUMBERS],
    /// In the order of [`Planes`], a byte for each row of the window.
    pub planes: [u64; PLANES],
    /// Each is below [`CATEGORIES`], and 0 where it does not apply.
    pub categories: Categories<u16>,
    /// By direction on the board, the network's output for that move.
    pub moves: [u8; 4],
}

fields! {
    /// The sets of cells that a window shows. They are read four at a time.
    struct Planes[PLANES] {
        open,
        /// Those that the snake gets to first.
        own,
        food,
        hazards,
        clear_soon,
        clear_later,
        /// Those that a rival gets to first.
        rivals,
        body,
        /// These four show every other cell of a window twice as wide.
        wide_open,
        wide_own,
        wide_rivals,
        wide_hazards,
    }
}

fields! {
    struct Categories[CATEGORY_KINDS] {
        /// Whether the board is smaller or larger than the ladders', wrapped, or has snail trails.
        board,
        /// How near the head is to the walls.
        walls,
        /// Where the tail is.
        tail,
        /// How many segments longer than the longest other snake it is.
        lead,
        /// Where each rival's head is, and whether that rival is shorter, as long or longer.
        first_rival,
        second_rival,
        third_rival,
        /// Where the nearest food is, of that which it gets to first if there is any.
        food,
        /// Where the nearest rival's tail is.
        rival_tail,
        /// Where the middle of its body is.
        middle,
        /// How many of its cells are within seven moves.
        within_seven,
        /// The moves to its tail's cell if it gets there first, and whether it has just eaten.
        tail_moves,
        /// The moves to the first of its food, and whether it gets to the nearest rival's tail first.
        food_moves,
        health,
        length,
        /// How many of its cells are under its own body, and under others.
        bodies,
    }
}

/// What the fill has found of one snake.
pub(super) struct Reach<const WORDS: usize> {
    /// Those that it gets to first.
    pub cells: CellSet<WORDS>,
    pub within_seven: u64,
    pub food_moves: u64,
    pub tail_moves: u64,
    pub health: usize,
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
            first_rival: rivals[0],
            second_rival: rivals[1],
            third_rival: rivals[2],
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
        Reach { cells, within_seven, food_moves, tail_moves, health }: Reach<WORDS>,
    ) {
        let (grid, head, middle) = (&board.grid, snake.head(), snake.segment(snake.span() / 2));
        self.rival_tail = (RIVAL_TAIL + place(view, offset(grid, head, rival.tail()))) as u16;
        self.middle = (MIDDLE + place(view, offset(grid, head, middle))) as u16;
        let count =
            |nth: usize, value: usize| (COUNTS + nth * VALUES + value.min(VALUES - 1)) as u16;
        let moves = |moves: u64, are_known: bool, flag: bool| {
            moves.min(15) as usize * usize::from(are_known) + 16 * usize::from(flag)
        };
        let own = snake.cells();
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

fields! {
    /// What the networks know of a snake beyond its [`Terms`]. Each is scaled to about 0 to 1.
    struct Details[DETAILS] {
        /// 1 beside the nearest other head, falling with distance.
        close,
        /// 1 if that head is an even number of moves away.
        can_meet,
        /// 1 if its length is even.
        even,
        /// How soon a royale shrinks.
        shrink,
        /// The empty cells of the whole board.
        emptiness,
        /// The pairs of neighbours among its empty cells, which are many where the space is wide.
        links,
        /// Its cells that would cut the cells around them in two.
        cuts,
        /// Its cells that touch another snake's.
        border,
        /// 1 if its tail is among its cells.
        own_tail,
        /// -1 to 1: how much longer its cells last than the bodies around them take to clear.
        exit,
        /// The moves that its cells are good for.
        walk,
        /// -1 to 1: how much longer that is than the longest walk of another snake.
        over_longest,
        /// The same, against the shortest.
        over_shortest,
        /// In constrictor, the cells that it gets when the snake with the shortest walk dies.
        inherited,
        /// As `over_longest`, with everyone's inherited cells.
        over_heirs,
    }
}

/// The terms that mean the same for every snake, then the details.
#[inline(always)]
pub(super) fn numbers<T: Copy>(terms: Terms<T>, details: Details<T>) -> [T; NUMBERS] {
    const SHARED: usize = TERMS - 4;
    let mut numbers = [terms.apart; NUMBERS];
    numbers[..SHARED].copy_from_slice(&terms.into_array()[..SHARED]);
    numbers[SHARED + 1..].copy_from_slice(&details.into_array());
    numbers
}
