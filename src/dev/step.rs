//! A turn that was played for the page: in a line, as a what-if, or in a game of its own.

use serde::Serialize;
use serde_json::{Value, json};

use crate::board::{Board, Direction, Snake};
use crate::brain::{Brain, Effort};
use crate::review::{Watcher, watched_effort};
use crate::rules::{is_over, play_listed_turn};

/// A move for each seat, or none where its snake is dead.
pub(super) type Moves = Vec<Option<Direction>>;

/// The position after a turn, in the shape of a timeline's turns, and how it came about.
#[derive(Serialize)]
pub(super) struct Step {
    turn: u32,
    food: Vec<usize>,
    hazards: Vec<(usize, u16)>,
    snakes: Vec<Value>,
    moves: Moves,
    deaths: Vec<Value>,
    pub over: bool,
}

impl Step {
    /// Plays `moves` on `board`, with no new food and no shrinking.
    pub fn play(board: &mut Board, moves: Moves) -> Self {
        let before = board.clone();
        play_listed_turn(board, &moves);
        Self::between(&before, moves, board)
    }

    pub fn between(before: &Board, moves: Moves, after: &Board) -> Self {
        let cells = |snake: &Snake| {
            Vec::from_iter(snake.body().take(snake.span()).map(|cell| cell.index()))
        };
        let snakes = after.living().map(|(seat, snake)| {
            let (health, length) = (snake.health(), snake.length());
            json!({"player": seat, "health": health, "length": length, "cells": cells(snake)})
        });
        let deaths = before.living().filter_map(|(seat, snake)| {
            let death = after.snakes[seat].death()?;
            Some(json!({
                "player": seat,
                "cause": death.cause,
                "by": death.by.filter(|&by| usize::from(by) != seat),
                "move": moves[seat],
                "cells": cells(snake),
            }))
        });
        let hazards = after.hazards.cells().iter();
        Self {
            turn: after.turn,
            food: after.food.iter().map(|cell| cell.index()).collect(),
            hazards: hazards.map(|cell| (cell.index(), after.hazards_at(cell))).collect(),
            snakes: snakes.collect(),
            deaths: deaths.collect(),
            moves,
            over: is_over(after),
        }
    }
}

/// What `choose` says for each living snake.
pub(super) fn moves_on(board: &Board, mut choose: impl FnMut(usize) -> Direction) -> Moves {
    let seats = board.snakes.iter().enumerate();
    seats.map(|(seat, snake)| snake.is_alive().then(|| choose(seat))).collect()
}

/// The move of `brain` for `seat`, as it would make it in a game.
pub(super) fn choice(
    brain: &Brain,
    board: &Board,
    seat: usize,
    nodes: u64,
    watcher: &dyn Watcher,
) -> Direction {
    let mut effort = if nodes == 0 { Effort::none() } else { watched_effort(nodes, watcher) };
    brain.decide(board, seat, &mut effort).direction()
}
