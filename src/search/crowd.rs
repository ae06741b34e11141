//! Searching among several rivals: first guess their moves, then answer the guess.

use super::matrix::Odds;
use super::options::CHOOSERS;
use super::outcome::has_right_of_way;
use super::root::{Plan, deepen};
use super::{Query, Report, Table, Value};
use crate::board::Board;
use crate::terrain;

/// The rounds that are searched from each rival's seat.
const GUESS_ROUNDS: u32 = 2;
/// A move that halves a rival's chances is this many halvings less likely.
const SHARPNESS: i32 = 3;
/// What any move gets on top, where the best gets 1: rivals do not think as we do.
const SURPRISE: f32 = 0.05;

/// What a move gets by which an equal rival that counts on us to yield may meet our head.
const RIGHT_OF_WAY: f32 = 2.0;

pub(super) fn search<const WORDS: usize>(
    query: &Query,
    table: &mut Table,
    stop: &mut dyn FnMut(u64) -> bool,
) -> Option<Report> {
    let seats = terrain::nearest_first(query.board, query.you);
    if seats.len() <= 2 || query.weights.trust <= 0.0 {
        return deepen::<WORDS>(query, Plan::UNLIMITED, table, stop);
    }
    let mut spent = 0;
    let mut run = |query: &Query, plan| {
        let report = deepen::<WORDS>(query, plan, table, &mut |nodes| stop(spent + nodes))?;
        let settled_nodes = spent + report.settled_nodes;
        spent += report.nodes;
        Some(Report { nodes: spent, settled_nodes, ..report })
    };
    // This stands in if the budget runs out while guessing.
    let first_look = run(query, Plan { rounds: 1, odds: None })?;
    let mut odds: Odds = [[1.0; 4]; CHOOSERS];
    for (row, &rival) in odds.iter_mut().zip(&seats).skip(1) {
        let theirs =
            Query { you: rival, bias: [Some(0); 4], exact: true, thorough: false, ..*query };
        let Some(report) = run(&theirs, Plan { rounds: GUESS_ROUNDS, odds: None }) else {
            return Some(first_look);
        };
        *row = guess(&report, query.board, query.you, rival);
    }
    run(query, Plan { odds: Some(odds), ..Plan::UNLIMITED }).or(Some(first_look))
}

/// How likely `rival` is to make each move, given what a search from its seat found.
fn guess(report: &Report, board: &Board, you: usize, rival: usize) -> [f32; 4] {
    let chances = report.values.map(|value| value.map_or(0.0, Value::chance));
    let best = chances.into_iter().fold(f32::MIN_POSITIVE, f32::max);
    let mut odds = chances.map(|chance| (chance / best).powi(SHARPNESS) + SURPRISE);
    let (you, rival) = (&board.snakes[you], &board.snakes[rival]);

    if rival.length() == you.length() && has_right_of_way(rival.head(), you.head()) {
        for (direction, cell) in board.grid.neighbours(rival.head()) {
            if board.grid.distance(cell, you.head()) == 1 {
                odds[direction.index()] = RIGHT_OF_WAY;
            }
        }
    }
    odds
}
