//! The quickest route to food that leaves the body on a full cycle.

use arrayvec::ArrayVec;

use super::streets::Streets;
use crate::board::{Board, Cell};
use crate::terrain::Clearing;

/// The search for a quicker route than the sure one gives up after this many steps.
const MOST_STEPS: usize = 20_000;
/// Two routes along the streets between the same cells differ by a multiple of this many moves.
const DETOUR: usize = 4;

/// A route to food. It may be empty if the body does not lie on a full cycle.
pub(super) fn route(board: &Board, you: usize, mut streets: Streets) -> Vec<Cell> {
    if board.food.is_empty() {
        return Vec::new();
    }
    let snake = &board.snakes[you];
    let sound_since = streets.lay(snake);
    let mut search = Search {
        board,
        clearing: Clearing::new(board, you, false),
        to_food: moves_to_food(board, &streets),
        streets,
        length: snake.length() as i32,
        path: Vec::new(),
        tried: vec![0; board.grid.area()],
        steps: 0,
    };
    let is_sound_by = |arrival: &i32| arrival - snake.length() as i32 >= sound_since;
    let sure = is_sound_by(&1).then(|| search.route(snake.head(), None)).flatten();
    let soonest = search.to_food[snake.head().index()];
    let too_late = sure.as_ref().map_or(board.grid.area(), Vec::len) as i32;
    let quicker = (soonest..too_late)
        .step_by(DETOUR)
        .filter(is_sound_by)
        .find_map(|arrival| search.route(snake.head(), Some(arrival)));
    quicker.or(sure).unwrap_or_default()
}

/// From each cell, along empty streets.
fn moves_to_food(board: &Board, streets: &Streets) -> Vec<i32> {
    let mut moves = vec![None; board.grid.area()];
    let mut reached: Vec<(Cell, i32)> = board.food.iter().map(|food| (food, 0)).collect();
    reached.iter().for_each(|(food, _)| moves[food.index()] = Some(0));
    let mut next = 0;
    while let Some(&(cell, from_here)) = reached.get(next) {
        next += 1;
        for (_, before) in board.grid.neighbours(cell) {
            if moves[before.index()].is_none() && streets.onward(before).any(|to| to == cell) {
                moves[before.index()] = Some(from_here + 1);
                reached.push((before, from_here + 1));
            }
        }
    }
    moves.into_iter().map(Option::unwrap_or_default).collect()
}

/// A depth-first search over the moves that the streets allow. The next move is at time 1.
struct Search<'a> {
    board: &'a Board,
    clearing: Clearing,
    streets: Streets,
    to_food: Vec<i32>,
    length: i32,
    path: Vec<Cell>,
    /// For each cell, a bit for each time at which it has been tried. Other ways to the same
    /// cell at the same time seldom fare better.
    tried: Vec<u64>,
    steps: usize,
}

impl Search<'_> {
    /// With no `arrival`, the body is on a full cycle after every move, so there is no dead end.
    /// With one, the route eats on exactly that move, and only the body of that time must be.
    fn route(&mut self, head: Cell, arrival: Option<i32>) -> Option<Vec<Cell>> {
        self.tried.fill(0);
        self.go_on(head, arrival).then(|| std::mem::take(&mut self.path))
    }

    fn go_on(&mut self, from: Cell, arrival: Option<i32>) -> bool {
        let time = self.path.len() as i32 + 1;
        let onward = self.streets.onward(from).filter(|&to| self.may_move(from, to, time, arrival));
        let mut onward: ArrayVec<Cell, 2> = onward.collect();
        onward.sort_by_key(|to| self.to_food[to.index()]);
        onward.into_iter().any(|to| {
            let moment = 1 << (time as usize / DETOUR % 64);
            if self.tried[to.index()] & moment != 0 || self.steps >= MOST_STEPS {
                return false;
            }
            self.tried[to.index()] |= moment;
            self.steps += 1;
            self.path.push(to);
            let trace = self.streets.travel(from, to, time);
            let found = self.board.food.contains(to) || self.go_on(to, arrival);
            self.streets.undo(trace);
            if !found {
                self.path.pop();
            }
            found
        })
    }

    fn may_move(&self, from: Cell, to: Cell, time: i32, arrival: Option<i32>) -> bool {
        let on_time = arrival.is_none_or(|arrival| match self.to_food[to.index()] {
            0 => time == arrival,
            moves => time + moves <= arrival,
        });
        // All of the route counts as body, so it never circles and must come to the food.
        let since = (arrival.unwrap_or(time) - self.length).min(0);
        on_time
            && self.clearing.opens(to, None) <= time as usize
            && self.streets.allows(from, to, since)
    }
}
