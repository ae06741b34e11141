//! From the JSON objects of a file to its games. A server's log may mix several, in any order.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::log_reader::{LogReader, fault_at};
use super::{Game, ReadError};
use crate::board::Direction;
use crate::wire::{
    Frame, LogContext, LogEntry, LogFault, LogLine, MAX_LINES, Notice, game_id_in_header,
    log_lines, reread_turn,
};

const CUT_OFF: &str = "cut off in mid-line";

/// Deals the lines out to their games. A long log comes piece by piece, and a piece is let go once it is
/// read. Only the lines that must wait for the end of the file are kept as text.
#[derive(Default)]
pub(super) struct Sorter<'a> {
    context: LogContext,
    /// In the pieces so far.
    objects: usize,
    line_breaks: usize,
    games: Vec<Sorted<'a>>,
    /// The index in `games`, by the game's id.
    ids: HashMap<String, usize>,
    /// The game of the last line.
    current: usize,
    /// The line of the first object that holds no part of a game.
    stranger: Option<usize>,
}

#[derive(Default)]
struct Sorted<'a> {
    reader: LogReader<'a>,
    /// With no header, the requests wait here to be put in order. A board takes kilobytes, so they
    /// wait as text.
    requests: BTreeMap<u32, Saved<'a>>,
    last_turn: u32,
    result: Option<(usize, Cow<'a, str>)>,
}

struct Saved<'a> {
    number: usize,
    json: Cow<'a, str>,
    bodies: u64,
    reply: Option<Direction>,
}

/// Gives a line the lifetime of the sorter.
type Keep<'piece, 'a> = fn(&'piece str) -> Cow<'a, str>;

impl<'a> Sorter<'a> {
    pub fn is_empty(&self) -> bool {
        self.objects == 0
    }

    /// A piece that more will follow.
    pub fn take_piece(&mut self, text: &str) -> Result<(), ReadError> {
        let cut = self.take_lines(text, |json| json.to_owned().into())?;
        cut.map_or(Ok(()), |line| Err(fault_at(line, CUT_OFF)))
    }

    /// With the last piece. Never empty, and in the order in which the games first appear.
    pub fn into_games(mut self, text: &'a str) -> Result<Vec<Game>, ReadError> {
        let cut = self.take_lines(text, Cow::from)?;
        // A request by itself says whose move it is, where a line of a log names any snake.
        if (self.objects, cut) == (1, None)
            && let Some(Ok(line)) = log_lines(text, &mut LogContext::default()).next()
            && let Ok((request, you)) = Notice::of_saved_request(line.json.as_bytes())
        {
            let mut game = Game::of_frame(&request.frame, you);
            if you.is_none() && request.you_id.is_some() {
                game.warnings.push("its `you` is not among the living snakes".into());
            }
            return Ok(vec![game]);
        }
        self.finish(cut)
    }

    /// Returns the line in which the text is cut off, if it is.
    fn take_lines<'piece>(
        &mut self,
        text: &'piece str,
        keep: Keep<'piece, 'a>,
    ) -> Result<Option<usize>, ReadError> {
        let (first, mut counted) = (self.line_breaks + 1, (0, 0));
        let mut number = |offset: usize| {
            let (from, breaks) = if offset < counted.0 { (0, 0) } else { counted };
            counted = (offset, breaks + text[from..offset].matches('\n').count());
            first + counted.1
        };
        let (mut context, mut cut) = (self.context, None);
        for line in log_lines(text, &mut context) {
            match line {
                Ok(line) if self.objects == MAX_LINES => {
                    return Err(fault_at(number(line.offset), format!("over {MAX_LINES} lines")));
                }
                Ok(line) => {
                    let number = number(line.offset);
                    self.objects += 1;
                    self.take(line, number, keep).map_err(|cause| fault_at(number, cause))?;
                }
                Err(LogFault::CutOff { offset }) => cut = Some(number(offset)),
                Err(LogFault::Invalid { offset, lines_down, error }) => {
                    return Err(fault_at(number(offset) + lines_down, error));
                }
            }
        }
        (self.context, self.line_breaks) = (context, number(text.len()) - 1);
        Ok(cut)
    }

    fn take<'piece>(
        &mut self,
        line: LogLine<'piece>,
        number: usize,
        keep: Keep<'piece, 'a>,
    ) -> Result<(), String> {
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
                self.stranger.get_or_insert(number);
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
        self.games[self.current].take(line, number, keep)
    }

    fn finish(self, cut: Option<usize>) -> Result<Vec<Game>, ReadError> {
        let mut games = Vec::new();
        let cut_off = |line| fault_at(line, CUT_OFF);
        for (index, sorted) in self.games.into_iter().enumerate() {
            let cut = cut.filter(|_| index == self.current).map(cut_off);
            games.extend(sorted.in_order()?.finish(cut)?);
        }
        let stranger = self.stranger.map(|line| fault_at(line, "board: missing"));
        match games.is_empty() {
            true => Err(cut.map(cut_off).or(stranger).unwrap_or(ReadError::Empty)),
            false => Ok(games),
        }
    }
}

impl<'a> Sorted<'a> {
    fn take<'piece>(
        &mut self,
        line: LogLine<'piece>,
        number: usize,
        keep: Keep<'piece, 'a>,
    ) -> Result<(), String> {
        match &line.entry {
            LogEntry::EngineFrame => self.reader.take_engine_frame(number, keep(line.json)),
            _ if self.reader.has_header() => return self.reader.take(line),
            LogEntry::Turn(turn) => self.save(&turn.as_sent.frame, number, keep(line.json)),
            LogEntry::Reply(direction) => {
                self.requests.entry(self.last_turn).and_modify(|it| it.reply = Some(*direction));
            }
            LogEntry::Result(_) => self.result = Some((number, keep(line.json))),
            _ => return self.reader.take(line),
        }
        Ok(())
    }

    /// A turn that comes again with another board is from a game that began anew.
    fn save(&mut self, frame: &Frame, number: usize, json: Cow<'a, str>) {
        let (turn, bodies) = (frame.board.turn(), frame.board.snakes_hash());
        let known = self.requests.get(&turn);
        let reply = known.filter(|it| it.bodies == bodies).and_then(|it| it.reply);
        if known.is_some_and(|it| it.bodies != bodies) {
            let last = self.requests.split_off(&turn).into_keys().next_back().unwrap_or(turn);
            self.reader.warn_of_disorder(turn, last);
        }
        self.requests.insert(turn, Saved { number, json, bodies, reply });
        self.last_turn = turn;
    }

    fn in_order(mut self) -> Result<LogReader<'a>, ReadError> {
        for Saved { number, json, reply, .. } in self.requests.into_values() {
            let taken = reread_turn(&json).map_or(Ok(()), |line| self.reader.take(line));
            taken.map_err(|cause| fault_at(number, cause))?;
            reply.inspect(|&direction| self.reader.take_reply(direction));
        }
        if let Some((number, json)) = &self.result
            && let Some(Ok(line)) = log_lines(json, &mut LogContext::default()).next()
        {
            self.reader.take(line).map_err(|cause| fault_at(*number, cause))?;
        }
        Ok(self.reader)
    }
}
