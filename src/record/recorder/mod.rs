//! Writing games as they are played, on a thread of its own so that no move waits for a disk.
//!
//! Nothing is kept per game: each line opens its file, is appended, and closes it again.

mod files;

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use files::{Slots, whole_length};

use super::fate::Outcome;
use super::folder::{GameFile, games_in};
use super::notes::Notes;
use super::{Answer, Game};
use crate::wire::{LastMove, Notice, Request};

/// Lines that may wait for the disk. Past this they are dropped.
const QUEUE: usize = 1024;

pub(crate) struct Recorder {
    folder: PathBuf,
    queue: mpsc::SyncSender<Job>,
    dropped: Arc<AtomicUsize>,
}

enum Job {
    Move { turn: Game, answer: Answer },
    End { turn: Game, snake_id: String, last_move: Option<LastMove> },
    Flush(mpsc::Sender<()>),
}

impl Recorder {
    /// Fails unless `folder` can be made and written to.
    pub fn start(folder: &Path, max_bytes: u64) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let probe = folder.join(format!(".kingsnake-probe-{}", std::process::id()));
        match File::create(&probe) {
            // A full disk costs recordings, not games.
            Err(error) if error.kind() == io::ErrorKind::StorageFull => {}
            created => created.and_then(|_| fs::remove_file(&probe))?,
        }
        let (queue, jobs) = mpsc::sync_channel(QUEUE);
        let dropped = Arc::new(AtomicUsize::new(0));
        let writer = Writer { folder: folder.into(), max_bytes, bytes: 0, failing: false };
        let thread = std::thread::Builder::new().name("recorder".into());
        let count = Arc::clone(&dropped);
        thread.spawn(move || writer.run(&jobs, &count))?;
        Ok(Self { folder: folder.into(), queue, dropped })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A request with no game id, such as a board editor sends, is not part of a game.
    pub fn record_move(&self, request: &Request, answer: Answer) {
        if !request.frame.game.id.is_empty() {
            self.send(Job::Move {
                turn: Game::of_frame(&request.frame, Some(request.you)),
                answer,
            });
        }
    }

    pub fn record_end(&self, end: &Notice) {
        if let Some(snake_id) = end.you_id.as_deref().map(super::printable) {
            let last_move = end.last_moves.iter().find(|last| last.id == snake_id).cloned();
            self.send(Job::End {
                turn: Game::of_frame(&end.frame, end.seat()),
                snake_id,
                last_move,
            });
        }
    }

    /// Waits, for `patience` at most, until all lines so far are written.
    pub fn flush(&self, patience: Duration) {
        let (done, wait) = mpsc::channel();
        let queue = self.queue.clone();
        // Sending blocks while the queue is full, which must not outlast our patience either.
        std::thread::spawn(move || queue.send(Job::Flush(done)).is_ok());
        if wait.recv_timeout(patience).is_err() {
            tracing::warn!("some recorded turns were not written in time");
        }
    }

    fn send(&self, job: Job) {
        if self.queue.try_send(job).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }
}

struct Writer {
    folder: PathBuf,
    max_bytes: u64,
    /// The size of our recordings in the folder.
    bytes: u64,
    failing: bool,
}

impl Writer {
    fn run(mut self, jobs: &mpsc::Receiver<Job>, dropped: &AtomicUsize) {
        let pruned = self.prune();
        self.report(pruned);
        for job in jobs {
            let written = match job {
                Job::Move { turn, answer } => self.write_move(&turn, answer),
                Job::End { turn, snake_id, last_move } => {
                    self.write_end(&turn, &snake_id, last_move)
                }
                Job::Flush(done) => {
                    _ = done.send(());
                    continue;
                }
            };
            // Pruning comes even after a failure, since it may be what makes room.
            let pruned = if self.bytes > self.max_bytes { self.prune() } else { Ok(()) };
            self.report(written.and(pruned));
            if let turns @ 1.. = dropped.swap(0, Ordering::Relaxed) {
                tracing::warn!(turns, "the disk is too slow: turns were not recorded");
            }
        }
    }

    /// One warning for each spell of trouble, not one for each move.
    fn report(&mut self, result: io::Result<()>) {
        if let Some(error) = result.as_ref().err().filter(|_| !self.failing) {
            tracing::warn!(%error, folder = %self.folder.display(), "cannot record; playing on");
        }
        self.failing = result.is_err();
    }

    fn write_move(&mut self, turn: &Game, answer: Answer) -> io::Result<()> {
        let (frame, you) = (turn.frame(0), turn.owner.unwrap_or_default());
        let snake_id = &frame.snakes[you].id;
        let slots = Slots::new(&self.folder, &turn.info.id, snake_id);
        let path = match slots.continued_by(&frame, false) {
            Some(recording) => recording.path,
            None => {
                // Someone may have cleared the folder away since the start.
                fs::create_dir_all(&self.folder)?;
                slots.vacant()?
            }
        };
        let header = || Notes::header(Some(snake_id.clone())).line(frame.game_json());
        let notes = Notes { answer: Some(answer), ..Notes::default() };
        self.append(&path, header, &notes.line(frame.request_json(you)))
    }

    fn write_end(
        &mut self,
        turn: &Game,
        snake_id: &str,
        last_move: Option<LastMove>,
    ) -> io::Result<()> {
        let end =
            Notice { frame: turn.frame(0), you_id: Some(snake_id.into()), last_moves: Vec::new() };
        let slots = Slots::new(&self.folder, &turn.info.id, snake_id);
        let Some(recording) = slots.continued_by(&end.frame, true) else { return Ok(()) };
        let (frame, outcome) =
            (&end.frame, Some(Outcome::at_end(Some(recording.last_seen()), &end)));
        let board = frame.request_json(turn.owner.unwrap_or(0));
        let lines = Notes { end: true, last_move, ..Notes::default() }.line(board)
            + &Notes { outcome, ..Notes::default() }.line(frame.result_json());
        let header = || Notes::header(Some(snake_id.into())).line(frame.game_json());
        self.append(&recording.path, header, &lines)
    }

    fn append(&mut self, path: &Path, header: impl Fn() -> String, lines: &str) -> io::Result<()> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let length = whole_length(&mut file)?;
        file.set_len(length)?;
        let text = if length == 0 { header() + lines } else { lines.into() };
        file.seek(SeekFrom::Start(length))?;
        let written = file.write_all(text.as_bytes());
        match written {
            Ok(()) => self.bytes += text.len() as u64,
            Err(_) if length == 0 => _ = fs::remove_file(path),
            Err(_) => _ = file.set_len(length),
        }
        written
    }

    /// Deletes our oldest recordings, to a tenth below the bound so that this runs seldom.
    fn prune(&mut self) -> io::Result<()> {
        let mut recordings = games_in(&self.folder)?;
        recordings.retain(GameFile::is_recording);
        self.bytes = recordings.iter().map(|file| file.bytes).sum();
        if self.bytes > self.max_bytes {
            while self.bytes > self.max_bytes - self.max_bytes / 10
                && let Some(oldest) = recordings.pop()
            {
                fs::remove_file(&oldest.path)?;
                self.bytes -= oldest.bytes;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
