//! A whole game laid out for a viewer: our own page, or the official board.

use serde::Serialize;
use serde_json::{Value, json};

use super::turn::Pose;
use super::{Answer, Game};
use crate::board::{Cell, Direction, letter};
use crate::wire::ViewerFeed;

/// What the page draws. A cell is `y * width + x`, which keeps a long game small.
#[derive(Serialize)]
pub(crate) struct Timeline<'a> {
    /// As in a request, so that the page can ask about a turn without sending the rest.
    game: Value,
    width: usize,
    height: usize,
    you: Option<usize>,
    players: Vec<Value>,
    warnings: &'a [String],
    turns: Vec<DrawnTurn<'a>>,
}

#[derive(Serialize)]
struct DrawnTurn<'a> {
    turn: u32,
    food: Vec<usize>,
    hazards: Vec<(usize, u16)>,
    snakes: Vec<DrawnSnake<'a>>,
    answer: &'a Option<Answer>,
}

#[derive(Serialize)]
struct DrawnSnake<'a> {
    #[serde(flatten)]
    pose: &'a Pose,
    cells: Vec<usize>,
    played: Option<Direction>,
}

impl Game {
    pub(crate) fn timeline(&self) -> Timeline<'_> {
        let eliminations = self.eliminations();
        let indices = |cells: &[Cell]| cells.iter().map(|cell| cell.index()).collect();
        let players = self.roster.iter().enumerate().map(|(player, snake)| {
            json!({
                "id": snake.id,
                "name": snake.name,
                "letter": letter(player),
                "color": snake.look.color_for(player),
                "death": eliminations[player],
            })
        });
        let turns = self.turns.iter().enumerate().map(|(index, turn)| DrawnTurn {
            turn: turn.number,
            food: indices(&turn.food),
            hazards: turn.hazards.iter().map(|&(cell, stack)| (cell.index(), stack)).collect(),
            snakes: Vec::from_iter(turn.poses.iter().map(|pose| DrawnSnake {
                pose,
                cells: indices(&pose.cells),
                played: self.move_played(index, pose.player, eliminations[pose.player]),
            })),
            answer: &turn.answer,
        });
        Timeline {
            game: self.frame(0).game_json(),
            width: self.grid.width(),
            height: self.grid.height(),
            you: self.player(None).ok(),
            players: players.collect(),
            warnings: &self.warnings,
            turns: turns.collect(),
        }
    }

    /// The official viewer's message for each turn.
    pub(crate) fn viewer_messages(&self) -> impl Iterator<Item = String> {
        let (eliminations, mut feed) = (self.eliminations(), ViewerFeed::default());
        let id = |player: usize| &*self.roster[player].id;
        self.turns.iter().enumerate().map(move |(index, turn)| {
            for player in (0..self.roster.len()).filter(|&player| turn.seat(player).is_none()) {
                let known = eliminations[player];
                if known.is_none_or(|elimination| elimination.turn <= turn.number) {
                    let (cause, by) = known.map_or((None, None), |it| (it.cause, it.by));
                    feed.bury(id(player), cause, by.map(id));
                }
            }
            feed.message(&self.frame(index))
        })
    }
}
