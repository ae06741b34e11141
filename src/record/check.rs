//! Replaying a log through our rules, to see that they agree with the engine that wrote it.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::decode::read_text;
use super::infer::{Mismatch, likeliest_moves, mismatches};
use super::turn::Turn;
use super::{Game, ReadError, printable};
use crate::board::{Board, Cell, Direction};
use crate::rules::play_turn;
use crate::wire::{AtMost, MAX_LINES, MAX_TURN_BYTES};

/// For each turn from 0, every snake's move by its id.
pub(crate) type MoveList = Vec<BTreeMap<String, Direction>>;

/// The first turn of a log that does not follow from the one before.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("turn {turn}: {what}")]
pub(crate) struct Disagreement {
    pub turn: u32,
    pub what: String,
}

/// `NAME.moves.json.gz` or `NAME.moves.json` beside the log `NAME.jsonl[.gz]`, if there is one.
pub(crate) fn move_list_beside(log: &Path) -> Option<PathBuf> {
    let unpacked = if log.extension()? == "gz" { log.with_extension("") } else { log.into() };
    let candidates = ["moves.json.gz", "moves.json"].map(|ending| unpacked.with_extension(ending));
    candidates.into_iter().find(|path| path.is_file())
}

pub(crate) fn read_move_list(path: &Path) -> Result<MoveList, ReadError> {
    let text = read_text(File::open(path)?)?;
    if text.len() > MAX_TURN_BYTES {
        return Err(ReadError::TurnTooLarge);
    }
    match serde_json::from_str::<AtMost<MAX_LINES, _>>(&text) {
        Ok(AtMost(turns)) => Ok(turns),
        Err(error) => {
            Err(ReadError::Line { line: error.line(), cause: printable(&error.to_string()) })
        }
    }
}

/// Returns the number of turns played. Moves that `listed` lacks are inferred.
pub(crate) fn check_rules(game: &Game, listed: &MoveList) -> Result<usize, Disagreement> {
    for (index, before) in game.turns[..game.turns.len() - 1].iter().enumerate() {
        let disagreement = |what| Disagreement { turn: before.number + 1, what };
        let Some(after) = game.turn_after(index) else {
            // A recording has nothing between its owner's death and the final board.
            if game.owner.is_some_and(|owner| game.life(owner).next_back() == Some(index)) {
                return Ok(index);
            }
            return Err(disagreement("missing from the log".into()));
        };
        let mut moves = likeliest_moves(game, index);
        for (pose, direction) in before.poses.iter().zip(&mut moves) {
            let id = &game.roster[pose.player].id;
            let given = listed.get(before.number as usize).and_then(|turn| turn.get(id));
            *direction = *given.unwrap_or(direction);
        }
        let mut played = game.board(index);
        play_turn(&mut played, &moves);
        if let Some(what) = difference(game, before, &played, after) {
            return Err(disagreement(what));
        }
    }
    Ok(game.turns.len() - 1)
}

fn difference(game: &Game, before: &Turn, played: &Board, after: &Turn) -> Option<String> {
    let place = |cell: Cell| format!("{},{}", game.grid.xy(cell).0, game.grid.xy(cell).1);
    let logged = after.unpack(&game.grid, game.mode);
    let name = |seat: usize| &game.roster[before.poses[seat].player].name;
    let both = |seat: usize| {
        let seat_after = after.seat(before.poses[seat].player)?;
        Some([&logged.snakes()[seat_after], &played.snakes()[seat]])
    };
    if let Some(newcomer) = after.poses.iter().find(|pose| before.seat(pose.player).is_none()) {
        return Some(format!("{} was not on the board before", game.roster[newcomer.player].name));
    }
    let (subject, [in_log, by_rules]) = match mismatches(before, played, after).first().copied() {
        Some(Mismatch::Died { seat, cause }) => {
            (name(seat).clone(), ["alive".into(), format!("dead ({})", cause.name())])
        }
        Some(Mismatch::Survived { seat }) => {
            (name(seat).clone(), ["dead", "alive"].map(String::from))
        }
        Some(Mismatch::Body { seat }) => {
            let bodies = both(seat)?.map(|snake| Vec::from_iter(snake.body().map(place)).join(" "));
            (format!("the body of {}", name(seat)), bodies)
        }
        Some(Mismatch::Health { seat }) => (
            format!("the health of {}", name(seat)),
            both(seat)?.map(|snake| snake.health().to_string()),
        ),
        Some(Mismatch::Food(cell)) => {
            (format!("the food at {}", place(cell)), ["gone", "uneaten"].map(String::from))
        }
        // Of all hazards, only a snail's trail follows from the moves.
        None => {
            let stacks = |cell| [&logged, played].map(|board| board.hazards_at(cell));
            // On the board that the official CLI sends with `/end`, trails have faded once more.
            let is_end = game.owner.is_some()
                && game.turns.last().is_some_and(|last| last.number == after.number);
            let differs =
                |&cell: &Cell| game.mode.snail && !is_end && stacks(cell)[0] != stacks(cell)[1];
            let cell = game.grid.cells().find(differs)?;
            (format!("the trail at {}", place(cell)), stacks(cell).map(|stack| stack.to_string()))
        }
    };
    Some(format!("{subject} is {in_log} in the log, but {by_rules} by the rules"))
}
