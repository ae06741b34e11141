//! From the lines of one game, in order, to a [`Game`].

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::fate::numbers_end_late;
use super::game::enrolled;
use super::notes::{FORMAT, Notes};
use super::turn::Turn;
use super::{Answer, Game, Origin, ReadError, printable};
use crate::board::{Direction, MAX_SNAKES};
use crate::wire::{EngineGame, Frame, Listed, LogEntry, LogLine, Notice, Sighting};

const MAX_WARNINGS: usize = 10;

pub(crate) const ABORTED: &str = "the arena broke this game off, so it has no result";

pub(super) fn fault_at(line: usize, cause: impl ToString) -> ReadError {
    ReadError::Line { line, cause: cause.to_string() }
}

#[derive(Default)]
pub(super) struct LogReader<'a> {
    game: Option<Game>,
    /// The ids in the roster as the file spells them.
    ids: Vec<String>,
    /// An engine wrote the file, so the `you` of a line is any snake.
    has_header: bool,
    /// From the header or, with none, the `you` that every request so far has had.
    owner_id: Option<String>,
    has_result: bool,
    winner_id: Option<String>,
    forfeit_ids: BTreeSet<String>,
    origin: Origin,
    /// Of the last request.
    sighting: Option<Sighting>,
    aborted: bool,
    warnings: Vec<String>,
    engine_game: EngineGame,
    /// Each with the number of its line. They wait for the end of the file, where their game may be described.
    engine_frames: Vec<(usize, Cow<'a, str>)>,
}

impl<'a> LogReader<'a> {
    pub fn has_header(&self) -> bool {
        self.has_header
    }

    pub fn awaits_turns(&self) -> bool {
        self.has_header && self.game.is_none()
    }

    /// `None` if it has had no turn.
    pub fn finish(mut self, cut: Option<ReadError>) -> Result<Option<Game>, ReadError> {
        if self.game.is_none() {
            self.take_engine_frames()?;
        }
        let Some(mut game) = self.game else { return Ok(None) };
        let player = |id: &Option<String>| self.ids.iter().position(|it| Some(it) == id.as_ref());
        (game.owner, game.origin) = (player(&self.owner_id), self.origin);
        game.aborted = self.aborted;
        game.forfeits = self.forfeit_ids.into_iter().filter_map(|id| player(&Some(id))).collect();
        game.finished = self.has_result || (!self.has_header && game.reaches_an_end());
        game.warnings = self.warnings;
        let last = &game.turns[game.turns.len() - 1];
        let owner_is_dead = game.owner.is_some_and(|owner| last.seat(owner).is_none());
        let has_losers = |&winner: &usize| last.poses.len() > 1 && last.seat(winner).is_some();
        game.named_winner = player(&self.winner_id).filter(|it| self.has_result && has_losers(it));
        let last = last.number;
        if let Some(winner) = game.named_winner {
            let name = &game.roster[winner].name;
            game.warnings.push(format!(
                "it names {name} as the winner, but ends at turn {last}, before the game did"
            ));
        }
        match cut {
            Some(cut) => game.warnings.push(format!("{cut}; read up to turn {last}")),
            None if game.aborted => game.warnings.push(ABORTED.into()),
            None if game.finished
                || (!self.has_header && (owner_is_dead || game.turns.len() == 1)) => {}
            None => game.warnings.push(format!("cut off after turn {last}, with no result")),
        }
        Ok(Some(game))
    }

    /// For a turn that comes after turn `last`, and takes the place of those from its own on.
    pub fn warn_of_disorder(&mut self, turn: u32, last: u32) {
        self.warn(match turn == last {
            true => format!("turn {last} is repeated; kept the later"),
            false => format!("restarts at turn {turn} after turn {last}; kept the later run"),
        });
    }

    fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            ..MAX_WARNINGS => self.warnings.push(warning),
            MAX_WARNINGS => self.warnings.push("more turns are out of order".into()),
            _ => {}
        }
    }

    pub fn take_engine_frame(&mut self, number: usize, json: Cow<'a, str>) {
        self.engine_frames.push((number, json));
    }

    /// Any line but a frame of the engine.
    pub fn take(&mut self, line: LogLine) -> Result<(), String> {
        let notes = line
            .ours
            .map(|notes| Notes::parse(&notes).ok_or("kingsnake: not the notes of a recording"));
        let notes = notes.transpose()?.unwrap_or_default();
        if let Some(format) = notes.format.filter(|&format| format > FORMAT) {
            return Err(format!("recording format {format} needs a newer kingsnake"));
        }
        match line.entry {
            LogEntry::Header => {
                (self.has_header, self.owner_id, self.aborted) = (true, notes.you, notes.aborted);
                let version = notes.origin.version.as_deref().map(printable);
                self.origin = Origin { version, ..notes.origin };
            }
            LogEntry::Result(winner) => {
                (self.has_result, self.winner_id, self.forfeit_ids) =
                    (true, winner, notes.forfeits);
            }
            LogEntry::Reply(direction) => self.take_reply(direction),
            LogEntry::Other | LogEntry::EngineFrame => return Err("board: missing".into()),
            LogEntry::Turn(request) => self.take_request(*request, notes)?,
            LogEntry::EngineGame(game) => self.engine_game = *game,
        }
        Ok(())
    }

    /// The answer to the last request, of the snake that it was for.
    pub fn take_reply(&mut self, direction: Direction) {
        let owner = self.ids.iter().position(|id| Some(id) == self.owner_id.as_ref());
        let Some(turn) = self.game.as_mut().and_then(|game| game.turns.last_mut()) else { return };
        if let Some(pose) = turn.poses.iter_mut().find(|pose| Some(pose.player) == owner) {
            (pose.sent, turn.answer) = (Some(direction), Some(Answer::bare(direction)));
        }
    }

    fn take_engine_frames(&mut self) -> Result<(), ReadError> {
        let frames = std::mem::take(&mut self.engine_frames);
        self.warnings = self.engine_game.assume_the_rest(frames.iter().map(|(_, json)| &**json));
        self.aborted = self.engine_game.is_aborted();
        for (number, json) in frames {
            let frame = self.engine_game.frame(&json).map_err(|error| error.to_string());
            let taken = frame.and_then(|frame| self.take_turn(&frame, Notes::default()));
            taken.map_err(|cause| fault_at(number, cause))?;
        }
        Ok(())
    }

    fn take_request(&mut self, listed: Listed<Notice>, mut notes: Notes) -> Result<(), String> {
        let (mut request, sighting) = listed.living(self.sighting.as_ref());
        self.sighting = Some(sighting);
        if self.has_header {
            request.last_moves.retain(|last| Some(&last.id) != request.you_id.as_ref());
            request.last_moves.extend(notes.last_move.take());
        } else if self.game.is_none() {
            self.owner_id = request.you_id.clone().filter(|id| !id.is_empty());
        } else if self.owner_id.is_some() && self.owner_id == request.you_id {
            // A snake that saves its requests saves `/end` too, which looks like any other.
            let has_won = request.frame.snakes.len() == 1 && self.ids.len() > 1;
            notes.end |= has_won || request.seat().is_none();
        } else {
            self.owner_id = None;
        }
        self.take_turn(&request, notes)
    }

    fn take_turn(&mut self, notice: &Notice, notes: Notes) -> Result<(), String> {
        self.has_result = false;
        let (frame, number) = (&notice.frame, notice.frame.board.turn());
        let mut game = self.game_so_far(frame)?;
        let last = game.turns.last().map(|turn| turn.number);
        if let Some(last) = last.filter(|&last| number < last || (number == last && !notes.end)) {
            self.warn_of_disorder(number, last);
        }
        game.turns.truncate(game.turns.partition_point(|turn| turn.number < number));
        if let Some(before) = game.turns.last_mut() {
            let head_of = |id: &str| {
                Some(before.pose(self.ids.iter().position(|known| known == id)?)?.head())
            };
            Notes::of_last_moves(&notice.last_moves, head_of).annotate(before, &self.ids);
        } else {
            game.roster.clear();
            self.ids.clear();
        }
        let mut turn = Turn::pack(frame, &self.enrol(&mut game, frame)?);
        for pose in &mut turn.poses {
            let is_owner = self.owner_id.as_ref() == Some(&self.ids[pose.player]);
            pose.sent = notes.answer.as_ref().filter(|_| is_owner).map(|answer| answer.direction);
        }
        notes.annotate(&mut turn, &self.ids);
        turn.answer = notes.answer;
        match game.turns.last() {
            Some(before) if notes.end => game.turns.extend(final_turn(&game, before, turn)),
            Some(before) if number - before.number > 1 => {
                self.warn(format!("skips from turn {} to turn {number}", before.number));
                game.turns.push(turn);
            }
            _ => game.turns.push(turn),
        }
        self.game = Some(game);
        Ok(())
    }

    /// The game that `frame` starts or carries on.
    fn game_so_far(&mut self, frame: &Frame) -> Result<Game, String> {
        let grid = frame.board.grid();
        match self.game.take() {
            Some(game) if game.grid != *grid => {
                Err(format!("the board was {:?}, and is now {grid:?}", game.grid))
            }
            Some(game) => Ok(game),
            None => Ok(Game { turns: Vec::new(), ..Game::of_frame(frame, None) }),
        }
    }

    /// The player in each seat of `frame`. Snakes that share an id are told apart by order.
    fn enrol(&mut self, game: &mut Game, frame: &Frame) -> Result<Vec<usize>, String> {
        let mut players = Vec::with_capacity(frame.snakes.len());
        for snake in &frame.snakes {
            let count = self.ids.len();
            let known = (0..count).find(|at| self.ids[*at] == snake.id && !players.contains(at));
            if known.is_none() {
                if count == MAX_SNAKES {
                    return Err(format!("more than {MAX_SNAKES} snakes in the game"));
                }
                self.ids.push(snake.id.clone());
                game.roster.push(enrolled((count, snake)));
            }
            players.push(known.unwrap_or(count));
        }
        Ok(players)
    }
}

/// The official CLI numbers the board of `/end` one turn too high, and the winner has seen it.
fn final_turn(game: &Game, before: &Turn, mut end: Turn) -> Option<Turn> {
    let all_moved = |steps: usize| {
        end.poses.iter().all(|pose| {
            let earlier = before.pose(pose.player);
            earlier.is_some_and(|earlier| game.grid.distance(earlier.head(), pose.head()) == steps)
        })
    };
    match end.number - before.number {
        1 if end.poses.len() == before.poses.len() && all_moved(0) => return None,
        2 if end.poses.is_empty() => end.number -= u32::from(numbers_end_late(&game.info)),
        2 if all_moved(1) => end.number -= 1,
        _ => {}
    }
    Some(end)
}
