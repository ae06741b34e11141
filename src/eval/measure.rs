//! From a position to each snake's [`Terms`] and [`Inputs`]. Our snake is in seat 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, i32x4, u64x4};

use super::inputs::{Categories, Details, Inputs, NUMBERS, ONE, Planes, Reach, numbers};
use super::terms::{TERMS, Terms};
use super::view::View;
use crate::board::{ANY_SIZE, Board, Cell, CellSet, Snake};
use crate::rules;
use crate::simd::{portable, vectorized};
use crate::terrain::{Chambers, Claims, Lanes, Spread, claims};

/// What is measured of the first four living snakes, a lane each.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(crate) struct Measures {
    pub snakes: usize,
    /// By term, then by lane.
    pub(super) terms: [[f32; 4]; TERMS],
    pub inputs: [Inputs; 4],
}

impl Measures {
    pub(super) fn by_snake(&self) -> ArrayVec<Terms, 4> {
        (0..self.snakes).map(|lane| Terms::from(self.terms.map(|it| it[lane]))).collect()
    }
}

/// The parts of a measurement that are the same throughout a search.
pub(super) struct Measurer<const WORDS: usize> {
    pub spread: Spread<WORDS>,
    pub horizon: u32,
    gives_way: [bool; 4],
    /// Only in constrictor.
    pub chambers: Option<Chambers<WORDS>>,
    black: CellSet<WORDS>,
    /// The hazard-free cells that the next shrink of a royale may take.
    rim: CellSet<WORDS>,
    /// The turn on which a royale last shrank.
    shrunk_at: u32,
    /// By cell.
    places: Vec<Place>,
    /// One cell, as a share of the board.
    cell_share: f32,
}

#[derive(Clone, Copy)]
struct Place {
    /// The middle of the cells with no hazard, rounded towards this one so that a turned board has the same.
    safety: Cell,
    /// The health that it takes to get from here to a cell with no hazard.
    escape: f32,
    off_centre: f32,
}

impl<const WORDS: usize> Measurer<WORDS> {
    pub fn new(board: &Board<WORDS>, horizon: u32, gives_way: [bool; 4]) -> Self {
        let (grid, spread) = (&board.grid, Spread::new(board));
        let safe = spread.passable - harmful(board);
        let on_rim = |&cell: &Cell| {
            grid.neighbours(cell).filter(|&(_, next)| safe.contains(next)).count() < 4
        };
        let (mut x_sum, mut y_sum) = (0, 0);
        for (x, y) in safe.iter().map(|cell| grid.xy(cell)) {
            (x_sum, y_sum) = (x_sum + x, y_sum + y);
        }
        let middle = [x_sum, y_sum].map(|sum| sum as f32 / safe.len().max(1) as f32);
        let corner = if grid.is_wrapped() {
            f32::INFINITY
        } else {
            (grid.width() + grid.height()) as f32 / 2.0
        };
        let place = |(cell, escape): (Cell, i32)| {
            let (x, y) = grid.xy(cell);
            let off_centre = ((x as f32 - middle[0]).abs() + (y as f32 - middle[1]).abs()) / corner;
            let towards = |own: i64, middle: f32| own + (middle - own as f32) as i64;
            let safety = grid
                .cell(towards(x, middle[0]), towards(y, middle[1]))
                .filter(|_| !safe.is_empty());
            Place { safety: safety.unwrap_or(cell), escape: escape as f32, off_centre }
        };
        let black = grid.black_cells();
        Self {
            horizon,
            gives_way,
            chambers: board.mode.constrictor.then(|| Chambers::new(grid, black)),
            black,
            shrunk_at: board.turn - board.turn.checked_rem(board.mode.shrink_every).unwrap_or(0),
            rim: safe.only_if(board.mode.royale).iter().filter(on_rim).collect(),
            places: grid.cells().zip(escape_costs(board, safe)).map(place).collect(),
            cell_share: 1.0 / grid.area() as f32,
            spread,
        }
    }

    /// Also gives the `territory`, where that is wanted. One function does both, since each copy of
    /// the fill adds much to a build.
    #[inline(never)]
    pub fn measure(
        &self,
        level: Level,
        board: &Board<WORDS>,
        measures: &mut Measures,
        territory: Option<&mut [CellSet; 4]>,
    ) {
        // A copy for wide sets takes longest to build and is seldom run, so they get fewer.
        if const { WORDS == ANY_SIZE } {
            portable!(simd => self.measure_with(simd, board, measures, territory))
        } else {
            vectorized!(level, WORDS <= 2, simd => self.measure_with(simd, board, measures, territory))
        }
    }

    #[inline(always)]
    fn measure_with<S: Simd>(
        &self,
        simd: S,
        board: &Board<WORDS>,
        measures: &mut Measures,
        territory: Option<&mut [CellSet; 4]>,
    ) {
        let snakes: ArrayVec<_, 4> = board.living().map(|(_, snake)| snake).take(4).collect();
        let mut facts = self.facts(board, &snakes);
        measures.snakes = snakes.len();
        let claims = claims(simd, board, &self.spread, self.horizon, self.gives_way);

        let spare = f32x4::simd_from(simd, facts.health) - float(claims.food_moves);
        if (spare.simd_ge(0.0) & spare.simd_lt(AMPLE_HEALTH)).any_true() {
            let cells = [0, 1, 2, 3].map(|lane| claims.cells.lane(lane));
            facts.health = with_sure_meals(board, facts.health, spare.to_array(), cells);
        }
        let doomed = self.count(simd, board, &snakes, (&facts, &claims), measures);
        let (cells, [soon, later]) = (claims.cells, claims.clearing);
        let rivals = cells.of_partner::<1>() | cells.of_partner::<2>() | cells.of_partner::<3>();
        let soon = soon | doomed;
        let (open, hazards) =
            (self.spread.passable - rules::solid_next_turn(board), harmful(board));
        for (lane, (snake, inputs)) in snakes.iter().zip(&mut measures.inputs).enumerate() {
            let rival = snakes[facts.nearest[lane]];
            let view = View::of(board, snake, rival.head());
            let (own, head) = (cells.lane(lane), board.grid.xy(snake.head()));
            let (theirs, food) = (rivals.lane(lane), &board.food);
            let sets = Planes {
                open: &open,
                own: &own,
                food,
                hazards: &hazards,
                clear_soon: &soon,
                clear_later: &later,
                rivals: &theirs,
                body: snake.trunk(),
                wide_open: &open,
                wide_own: &own,
                wide_rivals: &theirs,
                wide_hazards: &hazards,
            };
            let sets = sets.into_array();
            let (sets, windows) = (sets.as_chunks().0, inputs.planes.as_chunks_mut().0);
            let planes = Lanes::of(simd, sets[0]);
            windows[0] = view.turned_windows(self.spread.windows::<S, 1>(&planes, head)).to_array();
            let planes = Lanes::of(simd, sets[1]);
            windows[1] = view.turned_windows(self.spread.windows::<S, 1>(&planes, head)).to_array();
            let planes = Lanes::of(simd, sets[2]);
            windows[2] = view.turned_windows(self.spread.windows::<S, 2>(&planes, head)).to_array();
            let reach = Reach {
                cells: own,
                within_seven: claims.middle[lane],
                food_moves: claims.food_moves[lane],
                tail_moves: claims.tail_moves[lane],
                health: facts.health[lane] as usize,
                safety: self.places[snakes[lane].head().index()].safety,
            };
            inputs.categories = Categories::of(board, &snakes, (lane, rival), view, reach);
            inputs.moves = view.moves();
        }
        if let Some(territory) = territory {
            *territory = [0, 1, 2, 3].map(|lane| cells.lane(lane).resized());
        }
    }

    /// Fills in the terms and the inputs' numbers. Returns the body that will go first in constrictor.
    #[inline(always)]
    fn count<S: Simd>(
        &self,
        simd: S,
        board: &Board<WORDS>,
        snakes: &[&Snake<WORDS>],
        (facts, claims): (&Facts, &Claims<S, WORDS>),
        measures: &mut Measures,
    ) -> CellSet<WORDS> {
        let [length, health, escape, distance] = [
            f32x4::simd_from(simd, facts.length),
            facts.health.simd_into(simd),
            facts.escape.simd_into(simd),
            facts.distance.simd_into(simd),
        ];
        let (cells, occupied) = (claims.cells, board.occupied());
        let empty = cells - Lanes::splat(simd, &occupied);
        let space = self.space(simd, board, snakes, (cells, empty));
        let (all, territory) = (float(cells.len()), float(empty.len()));
        let (zero, one) = (f32x4::splat(simd, 0.0), f32x4::splat(simd, 1.0));
        let food = count_among(cells, simd, &board.food);
        // Food that is not in sight is priced as a long walk, since more will appear.
        let to_food = food.simd_gt(0.0).select(float(claims.food_moves), one * 15.0);
        let (close, shrink) = (one * 3.0 / (distance + 2.0), self.shrink_nearness(board));
        let hazards = count_among(cells, simd, &harmful(board))
            + count_among(cells, simd, &self.rim) * (shrink / 4.0);
        let threat = close * (length - facts.length[0]).max(-1.0).min(1.0);
        let present = health.simd_gt(0.0);
        let terms = Terms {
            territory: territory * (2.0 * self.cell_share),
            tails: (all - territory) * (4.0 * self.cell_share),
            room: (all * self.cell_share).sqrt(),
            mobility: float(claims.near) * 0.05,
            cramped: (one - all / length.max(one)).max(zero),
            wasted: (count_among(empty, simd, &self.black) * 2.0 - territory).abs() * 0.125,
            dead_ends: space.dead_ends * 0.25,
            food: food.min(6.0) * 0.25,
            food_near: food.min(one) * 4.0 / (to_food + 3.0),
            health: health * 0.01,
            hunger: one * 5.0 / ((health - to_food - escape).max(zero) + 5.0),
            length: length * (4.0 * self.cell_share),
            lead: squashed(over_others(length), 1.5),
            hazards: hazards * (2.0 * self.cell_share),
            escape: escape * 0.02,
            off_centre: facts.off_centre.simd_into(simd),
            close,
            threat: threat + f32x4::simd_from(simd, [1.0, 0.0, 0.0, 0.0]) * shrink,
            even: facts.even.simd_into(simd),
            apart: (one - space.border).max(zero),
        };
        let (gap, mut own_tail) = (f32x4::simd_from(simd, facts.gap), [0.0; 4]);
        for (lane, snake) in snakes.iter().enumerate() {
            own_tail[lane] = f32::from(cells.lane(lane).contains(snake.tail()));
        }
        let details = Details {
            close: one * 3.0 / (gap + 2.0),
            can_meet: is_even(gap),
            even: is_even(length),
            shrink: one * shrink,
            emptiness: one * (1.0 - occupied.len() as f32 * self.cell_share),
            links: space.links * (2.0 * self.cell_share),
            cuts: space.cuts * 0.125,
            border: space.border * 0.125,
            own_tail: own_tail.simd_into(simd),
            exit: space.exit,
            walk: space.walk * (4.0 * self.cell_share),
            over_longest: squashed(over_others(space.walk), 3.0),
            over_shortest: squashed(-over_others(present.select(-space.walk, one * -1e4)), 3.0),
            inherited: space.inherited * (4.0 * self.cell_share),
            over_heirs: squashed(over_others(space.walk + space.inherited), 6.0),
        };
        let each_term = terms.into_array();
        measures.terms = std::array::from_fn(|term| each_term[term].to_array());
        let mut whole = [[0; 4]; NUMBERS];
        for (whole, number) in whole.iter_mut().zip(numbers(terms, details)) {
            *whole = (number.min(MOST_NUMBER) * ONE as f32).to_int::<i32x4<S>>().to_array();
        }
        for (lane, inputs) in measures.inputs.iter_mut().enumerate().take(snakes.len()) {
            for (number, whole) in inputs.numbers.iter_mut().zip(&whole) {
                *number = whole[lane] as i16;
            }
        }
        space.doomed
    }

    #[inline(always)]
    fn facts(&self, board: &Board<WORDS>, snakes: &[&Snake<WORDS>]) -> Facts {
        let (us, grid) = (&board.snakes[0], &board.grid);
        let mut facts = Facts::NONE;
        for (lane, snake) in snakes.iter().enumerate().take(4) {
            let place = self.places[snake.head().index()];
            let distance =
                grid.distance(us.head(), if lane == 0 { us.tail() } else { snake.head() });
            facts.length[lane] = snake.length() as i32 as f32;
            facts.health[lane] = snake.health() as f32;
            (facts.escape[lane], facts.off_centre[lane]) = (place.escape, place.off_centre);
            facts.distance[lane] = distance as i32 as f32;
            facts.even[lane] = f32::from((if lane == 0 { us.length() } else { distance }) % 2 == 0);
            for (other, rival) in snakes[..lane].iter().enumerate() {
                let gap = grid.distance(snake.head(), rival.head()) as i32 as f32;
                for (lane, other) in [(lane, other), (other, lane)] {
                    let nearest = if gap < facts.gap[lane] { other } else { facts.nearest[lane] };
                    (facts.gap[lane], facts.nearest[lane]) = (gap.min(facts.gap[lane]), nearest);
                }
            }
        }
        facts
    }

    /// 0 just after a royale has shrunk, rising to 1 as it is about to again. It stays there on a
    /// board that has gone past the shrink without it.
    #[inline(always)]
    fn shrink_nearness(&self, board: &Board<WORDS>) -> f32 {
        match board.mode.shrink_every {
            every if every == 0 || !board.mode.royale => 0.0,
            every => board.turn.saturating_sub(self.shrunk_at).min(every - 1) as f32 / every as f32,
        }
    }
}

/// A snake with less than this to spare at a sure meal counts as having most of the rest. Good players
/// seldom cut it so fine, so a network would take such a snake for one that starves.
const AMPLE_HEALTH: f32 = 24.0;

/// By lane, the `health` that a snake counts as having. Its meal is sure if it alone gets first to the food
/// among its `cells`, and no hazard can be in its way.
#[cold]
fn with_sure_meals<const WORDS: usize>(
    board: &Board<WORDS>,
    health: [f32; 4],
    spare: [f32; 4],
    cells: [CellSet<WORDS>; 4],
) -> [f32; 4] {
    std::array::from_fn(|lane| {
        let food = board.food & cells[lane];
        let is_sure = cells.iter().filter(|&&it| !(it & food).is_empty()).count() == 1
            && (cells[lane] & harmful(board)).is_empty();
        let is_short = (0.0..AMPLE_HEALTH).contains(&spare[lane]);
        health[lane]
            + f32::from(is_sure && is_short) * ((AMPLE_HEALTH - spare[lane]) * 0.75).floor()
    })
}

/// A network has met no larger input, and the sums of its integers have room for this.
const MOST_NUMBER: f32 = 4.0;

/// What is read straight off each snake, by lane.
struct Facts {
    length: [f32; 4],
    health: [f32; 4],
    escape: [f32; 4],
    off_centre: [f32; 4],
    /// From our head to a rival's, or to our own tail.
    distance: [f32; 4],
    even: [f32; 4],
    /// The lane of the nearest other head, and the moves to it.
    nearest: [usize; 4],
    gap: [f32; 4],
}

impl Facts {
    const NONE: Self = Self {
        length: [0.0; 4],
        health: [0.0; 4],
        escape: [0.0; 4],
        off_centre: [0.0; 4],
        distance: [0.0; 4],
        even: [0.0; 4],
        nearest: [0; 4],
        gap: [1000.0; 4],
    };
}

/// Each lane less the largest of the others.
#[inline(always)]
fn over_others<S: Simd>(lanes: f32x4<S>) -> f32x4<S> {
    let (first, second) = (lanes.rotate_elements_left::<1>(), lanes.rotate_elements_left::<2>());
    lanes - first.max(second).max(lanes.rotate_elements_left::<3>())
}

/// From -1 to 1, and half way there at `half`.
#[inline(always)]
fn squashed<S: Simd>(lanes: f32x4<S>, half: f32) -> f32x4<S> {
    lanes / (lanes.abs() + half)
}

#[inline(always)]
fn is_even<S: Simd>(lanes: f32x4<S>) -> f32x4<S> {
    (!lanes.to_int::<i32x4<S>>() & 1).to_float()
}

#[inline(always)]
pub(super) fn float<S: Simd>(counts: u64x4<S>) -> f32x4<S> {
    let (low, high) = counts.split();
    low.narrow(high).cast_signed().to_float()
}

#[inline(always)]
fn count_among<S: Simd, const WORDS: usize>(
    cells: Lanes<S, WORDS>,
    simd: S,
    among: &CellSet<WORDS>,
) -> f32x4<S> {
    float((cells & Lanes::splat(simd, among)).len())
}

#[inline(always)]
fn harmful<const WORDS: usize>(board: &Board<WORDS>) -> CellSet<WORDS> {
    board.hazards.cells().only_if(board.mode.hazard_damage > 0)
}

/// For each cell, the health that hazards take on the cheapest way to a `safe` one, up to 100.
fn escape_costs<const WORDS: usize>(board: &Board<WORDS>, safe: CellSet<WORDS>) -> Vec<i32> {
    let mut costs: Vec<i32> =
        board.grid.cells().map(|cell| if safe.contains(cell) { 0 } else { 100 }).collect();
    let mut queue = BinaryHeap::new();
    if safe.len() < board.grid.area() {
        queue.extend(safe.iter().map(|cell| Reverse((0, cell))));
    }
    while let Some(Reverse((cost, cell))) = queue.pop() {
        let onward = cost + rules::step_cost(board, cell).max(1);
        for (_, from) in board.grid.neighbours(cell) {
            if onward < costs[from.index()] {
                costs[from.index()] = onward;
                queue.push(Reverse((onward, from)));
            }
        }
    }
    costs
}
