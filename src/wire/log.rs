//! The lines of a game log, in the shape that the official CLI writes.

use serde_json::value::RawValue;

use super::shape::RawRequest;
use super::{Frame, WireError};

/// One JSON object of a log. Pretty printing may spread it over many lines.
pub(crate) struct LogLine {
    /// Where it starts in the text, in bytes.
    pub offset: usize,
    pub entry: LogEntry,
    /// The value of its `kingsnake` key.
    pub ours: Option<Box<RawValue>>,
}

pub(crate) enum LogEntry {
    Header,
    Turn(Box<Frame>),
    Result,
}

/// Why a log stops being readable.
pub(crate) enum LogFault {
    /// The text ends inside the object that starts at `offset`.
    CutOff { offset: usize },
    /// The fault is `lines_down` lines below `offset`.
    Invalid { offset: usize, lines_down: usize, error: WireError },
}

/// Reads `text` object by object, up to its first fault.
pub(crate) fn log_lines(text: &str) -> impl Iterator<Item = Result<LogLine, LogFault>> {
    let mut rest = text.trim_end();
    let end = rest.len();
    std::iter::from_fn(move || {
        // Logs that were joined end to end may each bring a byte order mark.
        let json = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if json.is_empty() {
            return None;
        }
        let read = first_line(json, end - json.len());
        rest = read.as_ref().map_or("", |&(_, length)| &json[length..]);
        Some(read.map(|(line, _)| line))
    })
}

/// The object that `json` starts with, and its length.
fn first_line(json: &str, offset: usize) -> Result<(LogLine, usize), LogFault> {
    let invalid = |lines_down, error| LogFault::Invalid { offset, lines_down, error };
    let mut stream = serde_json::Deserializer::from_str(json).into_iter::<RawRequest>();
    let mut raw = match json.starts_with('{').then(|| stream.next()).flatten() {
        Some(Ok(raw)) => raw,
        Some(Err(error)) if error.is_eof() => return Err(LogFault::CutOff { offset }),
        Some(Err(error)) => {
            // The position that serde_json adds counts from this object, not from the file's start.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let lines_down = error.line().saturating_sub(1 + usize::from(error.column() == 0));
            return Err(invalid(lines_down, RawRequest::fault(json.as_bytes(), cause)));
        }
        None => return Err(invalid(0, WireError::new("log", "expected a JSON object"))),
    };
    let ours = raw.kingsnake.take();
    let entry = match &raw {
        RawRequest { board: None, ruleset: Some(_), .. } => LogEntry::Header,
        RawRequest { board: None, is_draw, .. } if *is_draw != Default::default() => {
            LogEntry::Result
        }
        _ => LogEntry::Turn(Box::new(Frame::from_raw(raw).map_err(|error| invalid(0, error))?)),
    };
    Ok((LogLine { offset, entry, ours }, stream.byte_offset()))
}
