//! How a snake tends to choose, counted over the turns on which it had the choice.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Direction};
use crate::record::Game;
use crate::rules::{can_enter, open_moves};
use crate::table::{Column, table};

/// Food that is further away is no race yet.
const RACE: usize = 4;

/// `docs/replay.md` says when each counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::review) struct Habits {
    pub equal_heads: Count,
    pub contested_food: Count,
    pub hazards: Count,
    pub late: Count,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::review) struct Count {
    pub count: usize,
    pub total: usize,
}

impl Habits {
    /// By player.
    pub fn in_game(game: &Game) -> Vec<Self> {
        let (mut all, deaths) = (vec![Self::default(); game.roster.len()], game.eliminations());
        for (index, turn) in game.turns.iter().enumerate() {
            let board = game.board(index);
            for (seat, pose) in turn.poses.iter().enumerate() {
                // A fatal move that was only inferred would count our guess, and not its habit.
                let death =
                    deaths[pose.player].filter(|death| !death.inferred || death.by.is_some());
                if let Some(played) = game.move_played(index, pose.player, death) {
                    all[pose.player].see(&board, seat, played);
                }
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

    fn see(&mut self, board: &Board, seat: usize, played: Direction) {
        let (snake, grid) = (&board.snakes[seat], &board.grid);
        let mut choice = |count: fn(&mut Self) -> &mut Count, is_it: &dyn Fn(Cell) -> bool| {
            let moves = || open_moves(board, snake);
            if moves().any(|(_, cell)| is_it(cell)) && !moves().all(|(_, cell)| is_it(cell)) {
                let is_taken = moves().any(|(way, cell)| way == played && is_it(cell));
                *count(self) += Count { count: is_taken.into(), total: 1 };
            }
        };
        choice(|it| &mut it.equal_heads, &|cell| {
            let mut equals = board.rivals(seat).filter(|rival| rival.length() == snake.length());
            equals.any(|rival| can_enter(board, rival, cell))
        });
        let away = |food: Cell| grid.distance(snake.head(), food);
        let is_contested = |&food: &Cell| {
            board.rivals(seat).any(|rival| grid.distance(rival.head(), food) <= away(food))
        };
        let nearest = board.food.iter().min_by_key(|&food| away(food));
        if let Some(food) = nearest.filter(|&food| away(food) <= RACE).filter(is_contested) {
            choice(|it| &mut it.contested_food, &|cell| grid.distance(cell, food) < away(food));
        }
        if board.mode.hazard_damage > 0 && board.hazards_at(snake.head()) == 0 {
            choice(|it| &mut it.hazards, &|cell| board.hazards_at(cell) > 0);
        }
    }

    /// A row for each of these named snakes.
    pub fn table<'a>(snakes: impl Iterator<Item = (&'a str, &'a Self)>) -> String {
        let row = |(name, it): (&str, &Self)| {
            let counts = [it.equal_heads, it.contested_food, it.hazards, it.late];
            let [heads, food, hazards, late] =
                counts.map(|it| format!("{} of {}", it.count, it.total));
            [heads, food, hazards, late, name.into()]
        };
        let [heads, food, hazards, late] =
            ["dares an equal head", "races for food", "enters hazards", "is late"]
                .map(Column::Right);
        table([heads, food, hazards, late, Column::Left("snake")], snakes.map(row))
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, more: Self) {
        (self.count, self.total) = (self.count + more.count, self.total + more.total);
    }
}

impl AddAssign for Habits {
    fn add_assign(&mut self, more: Self) {
        self.equal_heads += more.equal_heads;
        self.contested_food += more.contested_food;
        self.hazards += more.hazards;
        self.late += more.late;
    }
}
