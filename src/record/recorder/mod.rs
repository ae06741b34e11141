//! Writing games as they are played, on a thread of its own so that no move waits for a disk.
//!
//! Nothing is kept per game: each line opens its file, is appended, and closes it again.

mod files;
mod names;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{fs, io};

use atomic_write_file::AtomicWriteFile;
use files::Slots;

use super::fate::Outcome;
use super::folder::{GameFile, games_in};
use super::notes::Notes;
use super::{Answer, Game, Origin};
use crate::wire::{LastMove, Notice, Request};

/// Lines that may wait for the disk. Past this they are dropped.
const QUEUE: usize = 1024;
/// The same for their memory, since one turn can take a hundred times that of a usual one.
const QUEUE_BYTES: usize = 16 << 20;

pub(crate) struct Recorder {
    folder: PathBuf,
    queue: mpsc::SyncSender<Job>,
    backlog: Arc<Backlog>,
}

#[derive(Default)]
struct Backlog {
    /// The memory of the jobs in the queue.
    bytes: AtomicUsize,
    /// The turns that found no room, since the last warning.
    dropped: AtomicUsize,
}

enum Job {
    Move { turn: Game, answer: Answer },
    End { turn: Game, snake_id: String, last_move: Option<LastMove> },
    Flush(mpsc::Sender<()>),
}

impl Job {
    fn bytes(&self) -> usize {
        match self {
            Self::Move { turn, .. } | Self::End { turn, .. } => turn.heap_bytes(),
            Self::Flush(_) => 0,
        }
    }
}

impl Recorder {
    /// Fails unless `folder` can be made and written to.
    pub fn start(folder: &Path, max_bytes: u64) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        // A draft that is never committed touches no file that is there.
        match AtomicWriteFile::open(folder.join(".kingsnake-probe")) {
            // A full disk costs recordings, not games.
            Err(error) if error.kind() == io::ErrorKind::StorageFull => {}
            draft => draft?.discard()?,
        }
        let (queue, jobs) = mpsc::sync_channel(QUEUE);
        let backlog = Arc::new(Backlog::default());
        let writer = Writer { folder: folder.into(), max_bytes, bytes: 0, failing: false };
        let thread = std::thread::Builder::new().name("recorder".into());
        let shared = Arc::clone(&backlog);
        thread.spawn(move || writer.run(&jobs, &shared))?;
        Ok(Self { folder: folder.into(), queue, backlog })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A request with no game id, such as a board editor sends, is not part of a game.
    /// `origin` is for the first line, where this turn starts a recording.
    pub fn record_move(&self, request: &Request, answer: Answer, origin: Origin) {
        if !request.frame.game.id.is_empty() {
            self.send(Job::Move {
                turn: Game { origin, ..Game::of_frame(&request.frame, Some(request.you)) },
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
        let bytes = job.bytes();
        let waiting = self.backlog.bytes.fetch_add(bytes, Ordering::Relaxed);
        if waiting + bytes > QUEUE_BYTES || self.queue.try_send(job).is_err() {
            self.backlog.bytes.fetch_sub(bytes, Ordering::Relaxed);
            self.backlog.dropped.fetch_add(1, Ordering::Relaxed);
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
    fn run(mut self, jobs: &mpsc::Receiver<Job>, backlog: &Backlog) {
        let pruned = self.prune();
        self.report(pruned);
        for job in jobs {
            backlog.bytes.fetch_sub(job.bytes(), Ordering::Relaxed);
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
            let written = written.map(|bytes| self.bytes += bytes as u64);
            // Pruning comes even after a failure, since it may be what makes room.
            let pruned = if self.bytes > self.max_bytes { self.prune() } else { Ok(()) };
            self.report(written.and(pruned));
            if let turns @ 1.. = backlog.dropped.swap(0, Ordering::Relaxed) {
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

    /// Returns the bytes written, as does [`Self::write_end`].
    fn write_move(&self, turn: &Game, answer: Answer) -> io::Result<usize> {
        let (frame, you) = (turn.frame(0), turn.owner.unwrap_or_default());
        let snake_id = &frame.snakes[you].id;
        let slots = Slots { folder: &self.folder, game_id: &turn.info.id, snake_id };
        let line = Notes { answer: Some(answer), ..Notes::default() }.line(frame.request_json(you));
        match slots.continued_by(&frame, false) {
            Some(recording) => recording.append(&line),
            None => slots.begin(&frame, turn.origin.clone(), &line),
        }
    }

    fn write_end(
        &self,
        turn: &Game,
        snake_id: &str,
        last_move: Option<LastMove>,
    ) -> io::Result<usize> {
        let end =
            Notice { frame: turn.frame(0), you_id: Some(snake_id.into()), last_moves: Vec::new() };
        let slots = Slots { folder: &self.folder, game_id: &turn.info.id, snake_id };
        let Some(recording) = slots.continued_by(&end.frame, true) else { return Ok(0) };
        let (frame, outcome) =
            (&end.frame, Some(Outcome::at_end(Some(recording.last_seen()), &end)));
        let board = frame.request_json(turn.owner.unwrap_or(0));
        let lines = Notes { end: true, last_move, ..Notes::default() }.line(board)
            + &Notes { outcome, ..Notes::default() }.line(frame.result_json());
        recording.append(&lines)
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
                match fs::remove_file(&oldest.path) {
                    Ok(()) => tracing::info!(
                        file = oldest.name,
                        bytes = oldest.bytes,
                        "pruned the oldest recording, to stay within --record-max-mb"
                    ),
                    // It was renamed just now, or another server pruned it.
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    Err(error) => return Err(error),
                }
                self.bytes -= oldest.bytes;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
