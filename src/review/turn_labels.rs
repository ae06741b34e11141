//! A snake's judgement of each turn of a game, for those who train their own.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::board::Direction;
use crate::brain::{Brain, Effort, rounded_chance};
use crate::record::Game;

/// `docs/reference/json.md` describes the JSON.
#[derive(Serialize)]
pub(crate) struct TurnLabel {
    game: String,
    turn: u32,
    you: String,
    #[serde(rename = "move")]
    direction: Direction,
    chances: BTreeMap<Direction, Option<f64>>,
    played: Option<Direction>,
    outlasted: Option<f64>,
    request: Box<RawValue>,
}

impl TurnLabel {
    /// Of each turn and each of the `players` that lives on it, in order. It works on all cores.
    pub fn all(
        game: &Game,
        players: &[usize],
        brain: &Brain,
        effort: &(dyn Fn() -> Effort<'static> + Sync),
    ) -> Vec<Self> {
        let synopses = Vec::from_iter(players.iter().map(|&it| (it, game.synopsis(it))));
        let is_over =
            |index: usize| index > 0 && index + 1 == game.turns.len() && game.reaches_an_end();
        let turns = (0..game.turns.len()).into_par_iter().filter(|&index| !is_over(index));
        let labels = turns.flat_map_iter(|index| {
            synopses.iter().filter_map(move |(player, synopsis)| {
                let seat = game.turns[index].seat(*player)?;
                let decision =
                    brain.decide(&game.lettered_board(index), *player, &mut effort().explained());
                Some(Self {
                    game: game.info.id.clone(),
                    turn: game.turns[index].number,
                    you: synopsis.you.name.clone(),
                    direction: decision.direction(),
                    chances: Direction::ALL
                        .map(|way| (way, decision.chance(way).map(rounded_chance)))
                        .into(),
                    played: game.move_played(index, *player, synopsis.elimination),
                    outlasted: synopsis.outlasted,
                    request: to_raw_value(&game.frame(index).request_json(seat)).ok()?,
                })
            })
        });
        labels.collect()
    }
}
