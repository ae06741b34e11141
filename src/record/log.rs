//! From the JSON objects of a file to its games. A server's log may mix several, in any order.

use std::collections::{BTreeMap, HashMap};

use super::log_reader::{LogReader, fault_at};
use super::{Game, ReadError};
use crate::board::Direction;
use crate::wire::{
    Frame, LogEntry, LogFault, LogLine, MAX_LINES, Notice, game_id_in_header, log_lines,
    reread_turn,
};

/// Never empty. The games are in the order in which they first appear.
pub(super) fn read_log(text: &str) -> Result<Vec<Game>, ReadError> {
    let mut sorter = Sorter { text, ..Sorter::default() };
    let (mut lines, mut cut, mut last_json) = (0, None, "");
    for line in log_lines(text) {
        match line {
            Ok(line) if lines == MAX_LINES => {
                return Err(fault_at(text, line.offset, 0, format!("over {MAX_LINES} lines")));
            }
            Ok(line) => {
                let offset = line.offset;
                (lines, last_json) = (lines + 1, line.json);
                sorter.take(line).map_err(|cause| fault_at(text, offset, 0, cause))?;
            }
            Err(LogFault::CutOff { offset }) => cut = Some(offset),
            Err(LogFault::Invalid { offset, lines_down, error }) => {
                return Err(fault_at(text, offset, lines_down, error.to_string()));
            }
        }
    }
    // A request by itself says whose move it is, where a line of a log names any snake.
    if (lines, cut) == (1, None)
        && let Ok((request, you)) = Notice::of_saved_request(last_json.as_bytes())
    {
        let mut game = Game::of_frame(&request.frame, you);
        if you.is_none() && request.you_id.is_some() {
            game.warnings.push("its `you` is not among the living snakes".into());
        }
        return Ok(vec![game]);
    }
    sorter.finish(cut)
}

/// Deals the lines out to their games.
#[derive(Default)]
struct Sorter<'a> {
    text: &'a str,
    games: Vec<Sorted<'a>>,
    /// The index in `games`, by the game's id.
    ids: HashMap<String, usize>,
    /// The game of the last line.
    current: usize,
    /// Where the first object is that holds no part of a game.
    stranger: Option<usize>,
}

#[derive(Default)]
struct Sorted<'a> {
    reader: LogReader<'a>,
    /// With no header, the requests wait here to be put in order. A board takes kilobytes, so they
    /// wait as text.
    requests: BTreeMap<u32, Saved<'a>>,
    last_turn: u32,
    result: Option<LogLine<'a>>,
}

struct Saved<'a> {
    offset: usize,
    json: &'a str,
    bodies: u64,
    reply: Option<Direction>,
}

impl<'a> Sorter<'a> {
    fn take(&mut self, line: LogLine<'a>) -> Result<(), String> {
        let awaits_turns = self.games.get(self.current).is_some_and(|it| it.reader.awaits_turns());
        let id = match &line.entry {
            LogEntry::Header => Some(game_id_in_header(line.json).unwrap_or_default()),
            LogEntry::Turn(turn) => Some(turn.as_sent.frame.game.id.clone()),
            // Frames may come before their game's description.
            LogEntry::EngineGame(game) if self.games.is_empty() || !self.ids.is_empty() => {
                game.id()
            }
            LogEntry::Other
                if !self.games.get(self.current).is_some_and(|it| it.reader.has_header()) =>
            {
                self.stranger.get_or_insert(line.offset);
                return Ok(());
            }
            _ => None,
        };
        match id {
            // A header may spell the id otherwise than its turns do, or lack it.
            Some(id) if awaits_turns => _ = self.ids.insert(id, self.current),
            Some(id) => self.current = *self.ids.entry(id).or_insert(self.games.len()),
            None => {}
        }
        if self.current == self.games.len() {
            self.games.push(Sorted::default());
        }
        self.games[self.current].take(line)
    }

    fn finish(self, cut: Option<usize>) -> Result<Vec<Game>, ReadError> {
        let (text, mut games) = (self.text, Vec::new());
        let cut_off = |offset| fault_at(text, offset, 0, "cut off in mid-line".into());
        for (index, sorted) in self.games.into_iter().enumerate() {
            let cut = cut.filter(|_| index == self.current).map(cut_off);
            games.extend(sorted.in_order(text)?.finish(text, cut)?);
        }
        let stranger =
            self.stranger.map(|offset| fault_at(text, offset, 0, "board: missing".into()));
        match games.is_empty() {
            true => Err(cut.map(cut_off).or(stranger).unwrap_or(ReadError::Empty)),
            false => Ok(games),
        }
    }
}

impl<'a> Sorted<'a> {
    fn take(&mut self, line: LogLine<'a>) -> Result<(), String> {
        match &line.entry {
            _ if self.reader.has_header() => return self.reader.take(line),
            LogEntry::Turn(turn) => self.save(&turn.as_sent.frame, line.offset, line.json),
            LogEntry::Reply(direction) => {
                self.requests.entry(self.last_turn).and_modify(|it| it.reply = Some(*direction));
            }
            LogEntry::Result(_) => self.result = Some(line),
            _ => return self.reader.take(line),
        }
        Ok(())
    }

    /// A turn that comes again with another board is from a game that began anew.
    fn save(&mut self, frame: &Frame, offset: usize, json: &'a str) {
        let (turn, bodies) = (frame.board.turn(), frame.board.snakes_hash());
        let known = self.requests.get(&turn);
        let reply = known.filter(|it| it.bodies == bodies).and_then(|it| it.reply);
        if known.is_some_and(|it| it.bodies != bodies) {
            let last = self.requests.split_off(&turn).into_keys().next_back().unwrap_or(turn);
            self.reader.warn_of_disorder(turn, last);
        }
        self.requests.insert(turn, Saved { offset, json, bodies, reply });
        self.last_turn = turn;
    }

    fn in_order(mut self, text: &str) -> Result<LogReader<'a>, ReadError> {
        for Saved { offset, json, reply, .. } in self.requests.into_values() {
            let taken = reread_turn(json).map_or(Ok(()), |line| self.reader.take(line));
            taken.map_err(|cause| fault_at(text, offset, 0, cause))?;
            reply.inspect(|&direction| self.reader.take_reply(direction));
        }
        if let Some(line) = self.result {
            let offset = line.offset;
            self.reader.take(line).map_err(|cause| fault_at(text, offset, 0, cause))?;
        }
        Ok(self.reader)
    }
}
