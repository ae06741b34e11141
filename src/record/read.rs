//! From a file in any of our forms to a [`Game`]. The forms are told apart by content.

use std::fs::File;
use std::io;
use std::path::Path;

use super::fate::numbers_end_late;
use super::game::enrolled;
use super::notes::{FORMAT, Notes};
use super::turn::Turn;
use super::{Game, MAX_GAME_BYTES, decode, decode_text, printable, read_bounded};
use crate::board::{MAX_SNAKES, TextBoard, TextError};
use crate::wire::{Frame, LogEntry, LogFault, LogLine, Request, Seating, log_lines};

/// Forty times the arena's longest game. A tiny line can describe a wide board, so the size of a
/// file does not bound the time that it takes.
const MAX_LINES: usize = 200_000;
const MAX_WARNINGS: usize = 10;

/// Why a file is not a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is past the limit on size.
    #[error("larger than {} MB when unpacked", MAX_GAME_BYTES >> 20)]
    TooLarge,
    /// It starts as gzip and does not go on so.
    #[error("a damaged gzip file: {0}")]
    Archive(io::Error),
    /// It holds no board.
    #[error("no turn of a game in it")]
    Empty,
    /// A line of a log or request is at fault.
    #[error("line {line}: {cause}")]
    Line {
        /// From 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// It is not JSON, and fails as a text board.
    #[error("{0} (read as a text board, since it does not start as JSON)")]
    Text(TextError),
}

impl Game {
    /// Reads a recording, a log of the official CLI, a `/move` request or a text board, plain or
    /// gzipped, in UTF-8 or in UTF-16 with a byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        let bytes = decode::unpacked(bytes)?;
        let text = decode_text(&bytes);
        // A power cut can leave zeros at the end of a file.
        let text = text.trim_end_matches(['\0', '\u{1a}']);
        match text.trim_start().chars().next() {
            None => Err(ReadError::Empty),
            Some('{' | '[') => LogReader { text, ..LogReader::default() }.read(),
            Some(_) => {
                let TextBoard { board, you, .. } = text.parse().map_err(ReadError::Text)?;
                Ok(Self::of_frame(&Frame::unnamed(board), Some(you)))
            }
        }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, ReadError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_GAME_BYTES as u64 {
            return Err(ReadError::TooLarge);
        }
        Self::parse(&read_bounded(file)?)
    }
}

#[derive(Default)]
struct LogReader<'a> {
    text: &'a str,
    game: Option<Game>,
    /// The ids in the roster as the file spells them.
    ids: Vec<String>,
    owner_id: Option<String>,
    finished: bool,
    warnings: Vec<String>,
}

impl LogReader<'_> {
    fn read(mut self) -> Result<Game, ReadError> {
        let (mut lines, mut cut) = (0, None);
        for line in log_lines(self.text) {
            match line {
                Ok(line) if lines == MAX_LINES => {
                    return Err(self.fault(line.offset, 0, format!("over {MAX_LINES} lines")));
                }
                Ok(line) => {
                    let offset = line.offset;
                    self.take(line).map_err(|cause| self.fault(offset, 0, cause))?;
                    lines += 1;
                }
                Err(LogFault::CutOff { offset }) => cut = Some(offset),
                Err(LogFault::Invalid { offset, lines_down, error }) => {
                    return Err(self.fault(offset, lines_down, error.to_string()));
                }
            }
        }
        let cut = cut.map(|offset| self.fault(offset, 0, "cut off in mid-line".into()));
        // A request by itself says whose move it is, where a line of a log names any snake.
        if lines == 1
            && let Ok(request) = Request::read(self.text.as_bytes(), Seating::NamedOrFirst)
        {
            return Ok(Game::of_frame(&request.frame, Some(request.you)));
        }
        let Some(mut game) = self.game else { return Err(cut.unwrap_or(ReadError::Empty)) };
        game.owner = self.ids.iter().position(|id| Some(id) == self.owner_id.as_ref());
        game.finished = self.finished;
        game.warnings = self.warnings;
        let last = game.turns[game.turns.len() - 1].number;
        match cut {
            Some(cut) => game.warnings.push(format!("{cut}; read up to turn {last}")),
            None if game.finished || lines == 1 => {}
            None => game.warnings.push(format!("cut off after turn {last}, with no result")),
        }
        Ok(game)
    }

    fn fault(&self, offset: usize, lines_down: usize, cause: String) -> ReadError {
        let line = self.text[..offset].matches('\n').count() + 1 + lines_down;
        ReadError::Line { line, cause }
    }

    fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            ..MAX_WARNINGS => self.warnings.push(warning),
            MAX_WARNINGS => self.warnings.push("more turns are out of order".into()),
            _ => {}
        }
    }

    fn take(&mut self, line: LogLine) -> Result<(), String> {
        let notes = line.ours.map(|notes| serde_json::from_str::<Notes>(notes.get())).transpose();
        let notes =
            notes.map_err(|_| "kingsnake: not the notes of a recording")?.unwrap_or_default();
        if let Some(format) = notes.format.filter(|&format| format > FORMAT) {
            return Err(format!("recording format {format} needs a newer kingsnake"));
        }
        match line.entry {
            LogEntry::Header => self.owner_id = notes.you,
            LogEntry::Result => self.finished = true,
            LogEntry::Turn(frame) => self.take_turn(&frame, notes)?,
        }
        Ok(())
    }

    fn take_turn(&mut self, frame: &Frame, notes: Notes) -> Result<(), String> {
        self.finished = false;
        let number = frame.board.turn();
        let mut game = match self.game.take() {
            Some(game) if game.info.id != printable(&frame.game.id) => {
                return Err("a second game starts here; give each game its own file".into());
            }
            Some(game) if game.grid != *frame.board.grid() => {
                return Err(format!(
                    "the board was {:?}, and is now {:?}",
                    game.grid,
                    frame.board.grid()
                ));
            }
            Some(game) => game,
            None => {
                let game = Game::of_frame(frame, None);
                Game { roster: Vec::new(), turns: Vec::new(), ..game }
            }
        };
        let last = game.turns.last().map(|turn| turn.number);
        match last {
            Some(last) if number == last && !notes.end => {
                self.warn(format!("turn {last} is repeated; kept the later"))
            }
            Some(last) if number < last => {
                self.warn(format!(
                    "restarts at turn {number} after turn {last}; kept the later run"
                ));
            }
            _ => {}
        }
        game.turns.truncate(game.turns.partition_point(|turn| turn.number < number));
        if game.turns.is_empty() {
            game.roster.clear();
            self.ids.clear();
        }
        let mut turn = Turn::pack(frame, &self.enrol(&mut game, frame)?);
        for pose in &mut turn.poses {
            let id = &self.ids[pose.player];
            let answer = notes.answer.as_ref().filter(|_| self.owner_id.as_ref() == Some(id));
            pose.sent = answer.map(|answer| answer.direction).or(notes.moves.get(id).copied());
        }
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
