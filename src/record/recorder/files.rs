//! Which file a turn belongs in. Ids can repeat, so a turn goes where it follows the last line.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::record::fate::LastSeen;
use crate::record::folder::recording_name;
use crate::wire::{Frame, Notice};

/// The games with one id that can be told apart at once.
const SLOTS: u128 = 16;

/// The files that one snake's games with one id may have.
pub(super) struct Slots<'a> {
    folder: &'a Path,
    first_name: String,
}

/// A recording that has no result yet.
pub(super) struct Unfinished {
    pub path: PathBuf,
    last: Frame,
}

impl<'a> Slots<'a> {
    pub fn new(folder: &'a Path, game_id: &str, snake_id: &str) -> Self {
        Self { folder, first_name: recording_name(game_id, snake_id) }
    }

    /// The recording that `next` carries on, or repeats the last turn of.
    pub fn continued_by(&self, next: &Frame, is_end: bool) -> Option<Unfinished> {
        let open = self.paths().filter_map(Unfinished::open);
        let fits = open.filter_map(|recording| Some((recording.fit(next, is_end)?, recording)));
        fits.max_by_key(|&(fit, _)| fit).map(|(_, recording)| recording)
    }

    /// A path for a new game. If all are taken, the oldest recording moves to a name of its own.
    pub fn vacant(&self) -> io::Result<PathBuf> {
        let mut oldest = None;
        for path in self.paths() {
            let Ok(modified) = fs::metadata(&path).and_then(|facts| facts.modified()) else {
                return Ok(path);
            };
            oldest = oldest.into_iter().chain([(modified, path)]).min();
        }
        let (_, path) = oldest.ok_or(io::ErrorKind::NotFound)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        fs::rename(&path, self.path(SLOTS + now.as_nanos()))?;
        Ok(path)
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        (1..=SLOTS).map(|number| self.path(number))
    }

    /// The checksum stays last, where it marks the file as a recording.
    fn path(&self, number: u128) -> PathBuf {
        match self.first_name.rsplit_once('-').filter(|_| number > 1) {
            Some((stem, checksum)) => self.folder.join(format!("{stem}-{number}-{checksum}")),
            None => self.folder.join(&self.first_name),
        }
    }
}

impl Unfinished {
    fn open(path: PathBuf) -> Option<Self> {
        let mut file = File::open(&path).ok()?;
        let end = whole_length(&mut file).ok()?;
        let start = line_start(&mut file, end.checked_sub(1)?).ok()?;
        let mut line = Vec::new();
        file.seek(SeekFrom::Start(start)).ok()?;
        file.take(end - start).read_to_end(&mut line).ok()?;
        Some(Self { path, last: Notice::parse(&line).ok()?.frame })
    }

    pub fn last_seen(&self) -> LastSeen {
        LastSeen::on(&self.last, self.first().map(|first| LastSeen::on(&first, None)))
    }

    fn first(&self) -> Option<Frame> {
        let line = BufReader::new(File::open(&self.path).ok()?).lines().nth(1)?.ok()?;
        Some(Notice::parse(line.as_bytes()).ok()?.frame)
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

/// The length of `file` without what a crash left of its last line.
pub(super) fn whole_length(file: &mut File) -> io::Result<u64> {
    line_start(file, file.metadata()?.len())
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
