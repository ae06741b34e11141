//! What a network is told of one snake: numbers, the cells around its head, and a few categories.

use super::fields::fields;
use super::terms::{TERMS, Terms};
use super::view::{View, from_middle, offset};
use crate::board::{Board, Cell, CellSet, Grid, Snake};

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
        /// Where the nearest other food is, and whether it gets there first.
        second_food,
        /// How many segments longer than the nearest rival it is, and how far away that is.
        neighbour,
        /// How many segments longer than the shortest other snake it is, and than the middle one.
        leads,
        /// Where the middle of the cells with no hazard is.
        safety,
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
    /// The cell in the middle of those with no hazard.
    pub safety: Cell,
}

/// Offsets are told apart up to this far.
const REACH: i64 = 5;
const OFFSETS: usize = (2 * REACH as usize + 1).pow(2);
const MOST_LEAD: i64 = 4;
const LEADS: usize = 2 * MOST_LEAD as usize + 1;
// Where each category's values start.
const WALLS: usize = 12;
const TAIL: usize = WALLS + OFFSETS;
const LEAD: usize = TAIL + OFFSETS;
const RIVALS: usize = LEAD + LEADS;
const FOOD: usize = RIVALS + 3 * OFFSETS;
const RIVAL_TAIL: usize = FOOD + OFFSETS;
const MIDDLE: usize = RIVAL_TAIL + OFFSETS;
/// The next six are counts, each with so many values.
const COUNTS: usize = MIDDLE + OFFSETS;
const VALUES: usize = 32;
const SECOND_FOOD: usize = COUNTS + 6 * VALUES;
const NEIGHBOUR: usize = SECOND_FOOD + 2 * OFFSETS;
const OTHER_LEADS: usize = NEIGHBOUR + LEADS * LEADS;
const SAFETY: usize = OTHER_LEADS + LEADS * LEADS;
pub(crate) const CATEGORIES: usize = SAFETY + OFFSETS;

/// An offset on the board, as one of [`OFFSETS`] in `view`.
#[inline(always)]
fn place(view: View, offset: (i64, i64)) -> usize {
    let (right, ahead) = view.turned(offset);
    let clipped = |way: i64| way.clamp(-REACH, REACH) + REACH;
    (clipped(ahead) * (2 * REACH + 1) + clipped(right)) as usize
}

impl Categories<u16> {
    /// Those of the snake at `index` among `snakes`, whose nearest rival is `nearest`.
    #[inline(always)]
    pub(super) fn of<const WORDS: usize>(
        board: &Board<WORDS>,
        snakes: &[&Snake<WORDS>],
        (index, nearest): (usize, &Snake<WORDS>),
        view: View,
        Reach { cells, within_seven, food_moves, tail_moves, health, safety }: Reach<WORDS>,
    ) -> Self {
        let (grid, snake) = (&board.grid, snakes[index]);
        let to = |cell: Cell| place(view, offset(grid, snake.head(), cell));
        let lead_over = |rival: &Snake<WORDS>| {
            let segments = snake.length() as i64 - rival.length() as i64;
            (segments.clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD) as usize
        };
        let (mut rivals, mut least, mut middle, mut most) = ([0; 3], LEADS - 1, 0, 0);
        for (category, step) in rivals.iter_mut().zip(1..snakes.len()) {
            let other = index + step;
            let rival = snakes[if other < snakes.len() { other } else { other - snakes.len() }];
            let order = (snake.length().cmp(&rival.length()) as isize + 1) as usize;
            *category = RIVALS + order * OFFSETS + to(rival.head());
            let lead = lead_over(rival);
            (least, middle, most) = (least.min(lead), middle.max(lead.min(most)), most.max(lead));
        }
        let ours = board.food & cells;
        let nearest_of = |food: CellSet<WORDS>| {
            let ranked =
                food.iter().map(|cell| (grid.distance(snake.head(), cell), to(cell), cell));
            ranked.min().map(|(_, place, cell)| (place, cell))
        };
        let (food, mut other_food) =
            (nearest_of(if ours.is_empty() { board.food } else { ours }), board.food);
        food.inspect(|&(_, cell)| other_food.remove(cell));
        let size = usize::from(grid.area() < 100) + 2 * usize::from(is_large(grid));
        let kind = size + 3 * usize::from(grid.is_wrapped()) + 6 * usize::from(board.mode.snail);
        let count = |nth: usize, value: usize| COUNTS + nth * VALUES + value.min(VALUES - 1);
        let moves = |moves: u64, are_known: bool, flag: bool| {
            moves.min(15) as usize * usize::from(are_known) + 16 * usize::from(flag)
        };
        let own = snake.cells();
        let [own, others] = [(cells & own).len(), ((cells & board.occupied()) - own).len()];
        let gap = grid.distance(snake.head(), nearest.head()) / 2;
        let all = Categories {
            // Constrictor's networks know only the ladder's board.
            board: if board.mode.constrictor { 0 } else { kind },
            walls: WALLS + place(view, from_middle(grid, snake.head())),
            tail: TAIL + to(snake.tail()),
            lead: LEAD + least,
            first_rival: rivals[0],
            second_rival: rivals[1],
            third_rival: rivals[2],
            food: food.map_or(0, |(place, _)| FOOD + place),
            rival_tail: RIVAL_TAIL + to(nearest.tail()),
            middle: MIDDLE + to(snake.segment(snake.span() / 2)),
            within_seven: count(0, within_seven as usize / 3),
            tail_moves: count(
                1,
                moves(tail_moves, cells.contains(snake.tail()), snake.stacked() > 0),
            ),
            food_moves: count(
                2,
                moves(food_moves, !ours.is_empty(), cells.contains(nearest.tail())),
            ),
            health: count(3, if health < 32 { health / 2 } else { 16 + (health - 32) / 5 }),
            length: count(4, snake.length() / 2),
            bodies: count(5, own.min(14) / 3 * 6 + others.min(17) / 3),
            second_food: nearest_of(other_food).map_or(0, |(place, cell)| {
                SECOND_FOOD + usize::from(ours.contains(cell)) * OFFSETS + place
            }),
            neighbour: NEIGHBOUR + lead_over(nearest) * LEADS + gap.min(LEADS - 1),
            leads: OTHER_LEADS + most * LEADS + middle,
            safety: SAFETY + to(safety),
        };
        Self::from(all.into_array().map(|value| value as u16))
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
