//! Which file a turn belongs in. Ids can repeat, so a turn goes where it follows the last line.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::SystemTime;

use super::names::{own_header, recording_name};
use crate::record::fate::LastSeen;
use crate::record::{Notes, Origin};
use crate::wire::{Frame, MAX_TURN_BYTES, Notice};

/// The games with one id that can be told apart at once.
const SLOTS: usize = 16;

/// The files that one snake's games with one id may have.
pub(super) struct Slots<'a> {
    pub folder: &'a Path,
    pub game_id: &'a str,
    pub snake_id: &'a str,
}

/// A name that is free, or that a recording of ours has.
struct Slot {
    name: String,
    header: Option<Notes>,
}

/// A recording that has no result yet.
pub(super) struct Unfinished {
    /// It stays open, so that what is added cannot go to another file that takes its name.
    file: File,
    /// Without what a crash left of its last line.
    length: u64,
    last: Frame,
}

impl Slots<'_> {
    /// The recording that `next` carries on, or repeats the last turn of.
    pub fn continued_by(&self, next: &Frame, is_end: bool) -> Option<Unfinished> {
        let taken = self.slots().filter(|slot| slot.header.is_some());
        let open = taken.filter_map(|slot| Unfinished::open(&self.folder.join(slot.name)));
        let fits = open.filter_map(|recording| Some((recording.fit(next, is_end)?, recording)));
        fits.max_by_key(|&(fit, _)| fit).map(|(_, recording)| recording)
    }

    /// Starts a recording with its header and `line`. Returns the bytes written.
    pub fn begin(&self, first: &Frame, origin: Origin, line: &str) -> io::Result<usize> {
        // Someone may have cleared the folder away since the start.
        fs::create_dir_all(self.folder)?;
        let name = self.vacant()?;
        let path = self.folder.join(&name);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let names = Some([name, self.name(now.as_nanos())]);
        let header = Notes { names, origin, ..Notes::header(Some(self.snake_id.into())) };
        let text = header.line(first.game_json()) + line;
        let written = File::create_new(&path)?.write_all(text.as_bytes());
        written.inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok(text.len())
    }

    /// A name for a new game. If all are taken, the oldest recording moves to its second name.
    fn vacant(&self) -> io::Result<String> {
        let mut movable = Vec::new();
        for Slot { name, header } in self.slots() {
            let Some(header) = header else { return Ok(name) };
            let second = header.names.map(|[_, second]| second);
            // The name comes from a file, so it is checked that it leads nowhere else.
            let second = second.filter(|it| Path::new(it).file_name() == Some(it.as_ref()));
            if let Some(second) = second.filter(|second| self.is_free(second)) {
                movable.push((fs::metadata(self.folder.join(&name))?.modified()?, name, second));
            }
        }
        let (_, name, second) = movable.into_iter().min().ok_or(io::ErrorKind::AlreadyExists)?;
        fs::rename(self.folder.join(&name), self.folder.join(second))?;
        Ok(name)
    }

    /// The names that a user's files have are passed over.
    fn slots(&self) -> impl Iterator<Item = Slot> {
        let slot = |name: String| {
            let header = own_header(&self.folder.join(&name));
            (header.is_some() || self.is_free(&name)).then_some(Slot { name, header })
        };
        (1..).map(|number| self.name(number)).filter_map(slot).take(SLOTS)
    }

    fn is_free(&self, name: &str) -> bool {
        fs::symlink_metadata(self.folder.join(name)).is_err()
    }

    fn name(&self, number: u128) -> String {
        recording_name(self.game_id, self.snake_id, number)
    }
}

impl Unfinished {
    fn open(path: &Path) -> Option<Self> {
        let mut file = File::options().read(true).write(true).open(path).ok()?;
        let end = file.metadata().ok()?.len();
        let length = line_start(&mut file, end).ok()?;
        let start = line_start(&mut file, length.checked_sub(1)?).ok()?;
        let last = Notice::parse(&line_at(&file, start).ok()?).ok()?.frame;
        Some(Self { file, length, last })
    }

    /// Adds `lines` whole, or not at all. Returns the bytes written.
    pub fn append(mut self, lines: &str) -> io::Result<usize> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length))?;
        let written = self.file.write_all(lines.as_bytes());
        written.inspect_err(|_| _ = self.file.set_len(self.length))?;
        Ok(lines.len())
    }

    pub fn last_seen(&self) -> LastSeen {
        LastSeen::on(&self.last, self.first().map(|first| LastSeen::on(&first, None)))
    }

    fn first(&self) -> Option<Frame> {
        let header = line_at(&self.file, 0).ok()?;
        Some(Notice::parse(&line_at(&self.file, header.len() as u64).ok()?).ok()?.frame)
    }

    /// How well `next` follows the last turn, or `None` if it is from another game.
    fn fit(&self, next: &Frame, is_end: bool) -> Option<(bool, bool, Reverse<u32>)> {
        let (before, after) = (&self.last.board, &next.board);
        let gap = after.turn().checked_sub(before.turn())?;
        let has_all =
            |earlier: &Frame| next.snakes.iter().all(|it| seat_of(earlier, &it.id).is_some());
        let is_same_game = self.last.game_json() == next.game_json()
            && before.grid() == after.grid()
            && (gap > 0 || is_end || before == after)
            && (has_all(&self.last) || self.first().is_some_and(|first| has_all(&first)));
        // A body is the trail of its head.
        let leaves_trails = next.snakes.iter().zip(after.snakes()).all(|(identity, snake)| {
            let was = seat_of(&self.last, &identity.id).map(|seat| before.snakes()[seat].head());
            snake.body().nth(gap as usize).is_none_or(|cell| Some(cell) == was)
        });
        is_same_game.then_some((leaves_trails, gap == 1, Reverse(gap)))
    }
}

fn seat_of(frame: &Frame, id: &str) -> Option<usize> {
    frame.snakes.iter().position(|snake| snake.id == id)
}

fn line_at(mut file: &File, start: u64) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    BufReader::new(file.take(MAX_TURN_BYTES as u64)).read_until(b'\n', &mut line)?;
    Ok(line)
}

/// Where the line begins that holds the byte at `offset`.
fn line_start(file: &mut File, offset: u64) -> io::Result<u64> {
    let (mut end, mut buffer) = (offset, [0; 4096]);
    while end > 0 {
        let start = end.saturating_sub(buffer.len() as u64);
        let block = &mut buffer[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(block)?;
        if let Some(newline) = block.iter().rposition(|&byte| byte == b'\n') {
            return Ok(start + newline as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}
