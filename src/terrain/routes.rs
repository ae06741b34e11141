//! Routes to food, by Dijkstra on two grids: turns, and health.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Clearing;
use crate::board::{Board, Cell};
use crate::rules;

/// What a route spends least of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Turns,
    Health,
}

/// A way from a head to food.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// From the first step to the food.
    pub cells: Vec<Cell>,
    /// Health spent before the last step. That one is free, since health may reach 0 on food.
    pub cost: i32,
}

/// The best route by `measure` from `head` to any food. Its first step must pass `may_start`.
pub(crate) fn route_to_food(
    board: &Board,
    clearing: &Clearing,
    head: Cell,
    measure: Measure,
    may_start: impl Fn(Cell) -> bool,
) -> Option<Route> {
    routes_to_food(board, clearing, head, measure, may_start).next()
}

/// The same to each food that is not behind another, best first.
pub(crate) fn routes_to_food(
    board: &Board,
    clearing: &Clearing,
    head: Cell,
    measure: Measure,
    may_start: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Route> {
    let rank = move |turns: usize, cost: i32| match measure {
        Measure::Turns => (turns as i32, cost),
        Measure::Health => (cost, turns as i32),
    };
    let mut best = vec![((i32::MAX, 0), head); board.grid.area()];
    best[head.index()].0 = (0, 0);
    let mut queue = BinaryHeap::from([Reverse(((0, 0), head, 0, 0))]);
    let next_route = move || loop {
        let Reverse((ranked, cell, turns, cost)) = queue.pop()?;
        if ranked > best[cell.index()].0 {
            continue;
        }
        if cell != head && board.food.contains(cell) {
            let back = std::iter::successors(Some(cell), |cell| Some(best[cell.index()].1));
            let mut cells: Vec<Cell> = back.take_while(|&cell| cell != head).collect();
            cells.reverse();
            return Some(Route { cells, cost });
        }
        for (_, next) in board.grid.neighbours(cell) {
            if clearing.opens(next, None) > turns + 1 || (cell == head && !may_start(next)) {
                continue;
            }
            let step = if board.food.contains(next) { 0 } else { rules::step_cost(board, next) };
            let cost = cost.saturating_add(step.max(0));
            let ranked = rank(turns + 1, cost);
            if ranked < best[next.index()].0 {
                best[next.index()] = (ranked, cell);
                queue.push(Reverse((ranked, next, turns + 1, cost)));
            }
        }
    };
    std::iter::from_fn(next_route).take(board.food.len())
}
