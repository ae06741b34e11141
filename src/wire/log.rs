//! The lines of a game log: as the official CLI writes them, or as people save them.

use serde_json::value::RawValue;

use super::limits::{MAX_TURN_BYTES, mentions_a_turn};
use super::saved::{Part, parts};
use super::shape::{RawGame, RawRequest};
use super::twins::from_json;
use super::{EngineGame, Listed, Notice, WireError};
use crate::board::Direction;

/// One JSON object of a log. Pretty printing may spread it over many lines.
pub(crate) struct LogLine<'a> {
    /// Where it starts in the text, in bytes.
    pub offset: usize,
    pub json: &'a str,
    pub entry: LogEntry,
    /// The value of its `kingsnake` key.
    pub ours: Option<Box<RawValue>>,
}

pub(crate) enum LogEntry {
    Header,
    Turn(Box<Listed<Notice>>),
    /// With the winner's id.
    Result(Option<String>),
    /// What a snake answered to the request before it.
    Reply(Direction),
    /// An object that holds no part of a game, such as another record of a server's log.
    Other,
    EngineGame(Box<EngineGame>),
    /// It is read by [`EngineGame::frame`], since it gives neither size nor rules.
    EngineFrame,
}

/// Why a log stops being readable.
pub(crate) enum LogFault {
    /// The text ends inside the object that starts at `offset`.
    CutOff { offset: usize },
    /// The fault is `lines_down` lines below `offset`.
    Invalid { offset: usize, lines_down: usize, error: WireError },
}

/// What the text so far shows of the kind of log that it is.
#[derive(Clone, Copy, Default)]
pub(crate) struct LogContext {
    /// Between a header and its result, other text is damage.
    is_in_log: bool,
    /// Other text has come, as in the capture of a console.
    is_capture: bool,
}

/// Reads `text` object by object, up to its first fault. The `context` carries on to the next piece of
/// the same log.
pub(crate) fn log_lines<'a>(
    text: &'a str,
    context: &mut LogContext,
) -> impl Iterator<Item = Result<LogLine<'a>, LogFault>> {
    let mut lines = Lines { text, rest: text.trim_end(), context: *context, ..Lines::default() };
    std::iter::from_fn(move || {
        let line = lines.read().transpose();
        *context = lines.context;
        let line = line?;
        if line.is_err() {
            (lines.rest, lines.waiting) = ("", Vec::new().into_iter());
        }
        Some(line)
    })
}

/// Reads the `json` of a turn's line again.
pub(crate) fn reread_turn(json: &str) -> Option<LogLine<'_>> {
    let part = if json.starts_with('"') { Part::QuotedRequest } else { Part::Request };
    Lines { text: json, ..Lines::default() }.part(part, json).ok()
}

/// The game's id in the first line of a log.
pub(crate) fn game_id_in_header(line: &str) -> Option<String> {
    serde_json::from_str::<RawGame>(line).ok()?.id.text()
}

#[derive(Default)]
struct Lines<'a> {
    text: &'a str,
    rest: &'a str,
    /// The parts of the last object that are still to be read.
    waiting: std::vec::IntoIter<(Part, &'a str)>,
    context: LogContext,
}

impl<'a> Lines<'a> {
    fn read(&mut self) -> Result<Option<LogLine<'a>>, LogFault> {
        loop {
            if let Some((part, json)) = self.waiting.next() {
                return self.part(part, json).map(Some);
            }
            // Objects may stand in a list, and joined logs may each bring a byte order mark.
            let is_gap = |c: char| c.is_whitespace() || matches!(c, '[' | ',' | ']' | '\u{feff}');
            let json = self.rest.trim_start_matches(is_gap);
            if json.is_empty() {
                return Ok(None);
            } else if !json.starts_with('{') && self.context.is_in_log {
                return Err(self.invalid(json, WireError::new("log", "expected a JSON object")));
            } else if !json.starts_with('{') {
                (self.rest, self.context.is_capture) =
                    (json.find('{').map_or("", |at| &json[at..]), true);
                continue;
            }
            let mut stream = serde_json::Deserializer::from_str(json).into_iter::<RawRequest>();
            let fault = match stream.next().transpose().map(Option::unwrap_or_default) {
                Ok(raw) if raw.is_line_of_log() => {
                    let (json, rest) = json.split_at(stream.byte_offset());
                    self.rest = rest;
                    self.check_size(json)?;
                    let line = self.line(raw, json)?;
                    match line.entry {
                        LogEntry::Header => self.context.is_in_log = !self.context.is_capture,
                        LogEntry::Result(_) => self.context.is_in_log = false,
                        _ => {}
                    }
                    return Ok(Some(line));
                }
                Ok(_) => None,
                Err(error) if let Some(rest) = self.after_stray_brace(json, &error) => {
                    self.rest = rest;
                    continue;
                }
                Err(error) => Some(self.unreadable(json, &error)),
            };
            let mut stream = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
            let found = stream.next().and_then(|object| parts(object.ok()?));
            let (json, rest) = json.split_at(stream.byte_offset());
            self.rest = rest;
            match (found, fault) {
                (Some(found), _) => self.waiting = found.into_iter(),
                (None, Some(fault)) => return Err(fault),
                (None, None) => {
                    let (offset, entry) = (self.offset(json), LogEntry::Other);
                    return Ok(Some(LogLine { offset, json, entry, ours: None }));
                }
            }
        }
    }

    /// Where to go on in a capture, after a brace that starts neither JSON nor a damaged turn.
    fn after_stray_brace(&self, json: &'a str, error: &serde_json::Error) -> Option<&'a str> {
        let is_json = json[1..].trim_start().starts_with('"');
        if !self.context.is_capture || !is_json {
            return self.context.is_capture.then(|| &json[1..]);
        }
        let (line, rest) = json.split_once('\n').unwrap_or((json, ""));
        (error.line() == 1 && !mentions_a_turn(line)).then_some(rest)
    }

    fn part(&self, part: Part, json: &'a str) -> Result<LogLine<'a>, LogFault> {
        self.check_size(json)?;
        let entry = match part {
            Part::Request => {
                let raw = from_json(json.as_bytes()).map_err(|it| self.unreadable(json, &it))?;
                return self.line(raw, json);
            }
            Part::QuotedRequest => {
                let unquoted: String = serde_json::from_str(json).unwrap_or_default();
                let fault =
                    |cause| self.invalid(json, RawRequest::fault(unquoted.as_bytes(), cause));
                return self.line(from_json(unquoted.as_bytes()).map_err(fault)?, json);
            }
            Part::EngineGame => {
                let game = EngineGame::bare(json).map_err(|error| self.invalid(json, error))?;
                LogEntry::EngineGame(game.into())
            }
            Part::EngineFrame => LogEntry::EngineFrame,
        };
        Ok(LogLine { offset: self.offset(json), json, entry, ours: None })
    }

    fn line(&self, raw: RawRequest, json: &'a str) -> Result<LogLine<'a>, LogFault> {
        let entry = match &raw {
            RawRequest { board: None, ruleset: Some(_), .. } => LogEntry::Header,
            RawRequest { board: None, .. } => match raw.reply() {
                Some(direction) => LogEntry::Reply(direction),
                None => LogEntry::Result(raw.winner_id.text()),
            },
            _ => {
                LogEntry::Turn(Listed::from_raw(&raw).map_err(|it| self.invalid(json, it))?.into())
            }
        };
        Ok(LogLine { offset: self.offset(json), json, entry, ours: raw.kingsnake })
    }

    fn check_size(&self, json: &str) -> Result<(), LogFault> {
        if json.len() <= MAX_TURN_BYTES {
            return Ok(());
        }
        let cause = format!("larger than {} MB", MAX_TURN_BYTES >> 20);
        Err(self.invalid(json, WireError::new("turn", cause)))
    }

    /// Where `json`, a slice of the text, starts in it.
    fn offset(&self, json: &str) -> usize {
        json.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn invalid(&self, json: &str, error: WireError) -> LogFault {
        LogFault::Invalid { offset: self.offset(json), lines_down: 0, error }
    }

    fn unreadable(&self, json: &str, error: &serde_json::Error) -> LogFault {
        let offset = self.offset(json);
        if error.is_eof() {
            return LogFault::CutOff { offset };
        }
        // The position that serde_json adds counts from this object, not from the file's start.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let lines_down = error.line().saturating_sub(1 + usize::from(error.column() == 0));
        LogFault::Invalid { offset, lines_down, error: RawRequest::fault(json.as_bytes(), cause) }
    }
}

impl RawRequest {
    fn is_line_of_log(&self) -> bool {
        let is_header = self.ruleset.is_some() && self.frames.is_none();
        self.board.is_some()
            || is_header
            || self.is_draw != Default::default()
            || self.reply().is_some()
    }

    fn reply(&self) -> Option<Direction> {
        Direction::named(&self.direction.text()?)
    }
}
