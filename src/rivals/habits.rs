//! How a snake tends to choose, counted over the turns on which it had the choice.

use std::cmp::Ordering;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cause, Cell, Direction};
use crate::record::Game;
use crate::record::elimination::Elimination;
use crate::rules::{can_enter, open_moves};
use crate::table::{Column, table};

/// Food that is further away is no race yet.
const RACE: usize = 4;

/// `docs/reference/reviews.md` says when each counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Habits {
    pub equal_heads: Count,
    pub longer_heads: Count,
    pub shorter_heads: Count,
    pub contested_food: Count,
    pub hazards: Count,
    pub late: Count,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Count {
    pub count: usize,
    pub total: usize,
}

impl Habits {
    /// By player.
    pub fn in_game(game: &Game) -> Vec<Self> {
        let (mut all, deaths) = (vec![Self::default(); game.roster.len()], game.eliminations());
        for (index, turn) in game.turns.iter().enumerate() {
            let board = game.board(index);
            for (seat, played) in moves_seen(game, index, &deaths) {
                all[turn.poses[seat].player] += Self::of_move(&board, seat, played);
            }
        }
        for (player, habits) in all.iter_mut().enumerate() {
            let replies = game
                .life(player)
                .filter(|&index| game.move_played(index, player, deaths[player]).is_some());
            let late = game.late_turns(player, deaths[player]).len();
            habits.late = Count { count: late, total: replies.count().max(late) };
        }
        all
    }

    pub(super) fn of_move(board: &Board, seat: usize, played: Direction) -> Self {
        let (snake, grid) = (&board.snakes[seat], &board.grid);
        let choice = |is_it: &dyn Fn(Cell) -> bool| {
            let moves = || open_moves(board, snake);
            let has_choice =
                moves().any(|(_, cell)| is_it(cell)) && !moves().all(|(_, cell)| is_it(cell));
            let is_taken = moves().any(|(way, cell)| way == played && is_it(cell));
            Count { count: (has_choice && is_taken).into(), total: has_choice.into() }
        };
        let heads = |length: Ordering| {
            choice(&|cell| {
                let mut those =
                    board.rivals(seat).filter(|it| it.length().cmp(&snake.length()) == length);
                those.any(|rival| can_enter(board, rival, cell))
            })
        };
        let away = |food: Cell| grid.distance(snake.head(), food);
        let is_contested = |&food: &Cell| {
            board.rivals(seat).any(|rival| grid.distance(rival.head(), food) <= away(food))
        };
        let nearest = board.food.iter().min_by_key(|&food| away(food));
        let raced = nearest.filter(|&food| away(food) <= RACE).filter(is_contested);
        let is_safe = board.mode.hazard_damage > 0 && board.hazards_at(snake.head()) == 0;
        Self {
            equal_heads: heads(Ordering::Equal),
            longer_heads: heads(Ordering::Greater),
            shorter_heads: heads(Ordering::Less),
            contested_food: choice(&|cell| {
                raced.is_some_and(|food| grid.distance(cell, food) < away(food))
            }),
            hazards: choice(&|cell| is_safe && board.hazards_at(cell) > 0),
            late: Count::default(),
        }
    }

    /// A row for each of these named snakes.
    pub fn table<'a>(snakes: impl Iterator<Item = (&'a str, &'a Self)>) -> String {
        let row = |(name, it): (&str, &Self)| {
            let Count { count, total } = it.equal_heads;
            let counts =
                [Count { count: total - count, total }, it.contested_food, it.hazards, it.late];
            let [heads, food, hazards, late] =
                counts.map(|it| format!("{} of {}", it.count, it.total));
            [heads, food, hazards, late, name.into()]
        };
        let [heads, food, hazards, late] =
            ["gives way in", "races for food", "enters hazards", "is late"].map(Column::Right);
        table([heads, food, hazards, late, Column::Left("snake")], snakes.map(row))
    }
}

/// The seats whose moves at `index` show, with those moves. `deaths` are by player. Two heads that met show
/// both moves, and any other fatal move that was only inferred would count our guess.
pub(super) fn moves_seen(
    game: &Game,
    index: usize,
    deaths: &[Option<Elimination>],
) -> Vec<(usize, Direction)> {
    let (turn, grid) = (&game.turns[index], &game.grid);
    let meetings = || {
        turn.poses.iter().filter_map(|pose| {
            let death = deaths[pose.player].filter(|it| {
                it.cause == Some(Cause::HeadCollision) && it.turn - 1 == turn.number
            })?;
            Some(([Some(pose.player), death.by], grid.step(pose.head(), death.fatal_move?)?))
        })
    };
    let seen = turn.poses.iter().enumerate().filter_map(|(seat, pose)| {
        let met = meetings().find(|(players, _)| players.contains(&Some(pose.player)));
        let met = met.and_then(|(_, cell)| grid.direction(pose.head(), cell));
        Some((seat, game.move_seen(index, pose.player).or(met).or(pose.sent)?))
    });
    seen.collect()
}

impl AddAssign for Count {
    fn add_assign(&mut self, more: Self) {
        (self.count, self.total) = (self.count + more.count, self.total + more.total);
    }
}

impl AddAssign for Habits {
    fn add_assign(&mut self, more: Self) {
        self.equal_heads += more.equal_heads;
        self.longer_heads += more.longer_heads;
        self.shorter_heads += more.shorter_heads;
        self.contested_food += more.contested_food;
        self.hazards += more.hazards;
        self.late += more.late;
    }
}
