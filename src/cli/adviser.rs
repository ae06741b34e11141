//! The flags that `explain`, `replay` and `test` share: whose seat to take, and which snake to ask there.

use std::path::PathBuf;
use std::sync::{Mutex, Once};

use anyhow::{Context, Result, ensure};

use super::output::warn;
use super::seats::Snake;
use crate::board::Direction;
use crate::brain::{Brain, DEFAULT_NODES, Effort, Limit, Presets};
use crate::client::Client;
use crate::matches::{Entrant, Fault, Mind};
use crate::record::printable;
use crate::review::RemoteSnake;
use crate::search::TreeCache;
use crate::wire::{Frame, GameInfo};

#[derive(clap::Args)]
pub struct AdviserArgs {
    /// Which game, by id, where a file or a folder holds several
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// Which snake is yours, by id, name or letter [default: the one that the file names, a Kingsnake, or the first]
    #[arg(long, value_name = "NAME")]
    pub you: Option<String>,
    #[command(flatten)]
    pub asked: SnakeArgs,
}

#[derive(clap::Args)]
pub struct SnakeArgs {
    /// The snake to ask [default: the one that `serve` plays]
    #[arg(long, value_name = "SNAKE")]
    snake: Option<String>,
    /// A file of weights for that snake, if it is a built-in one
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Milliseconds for a reply from a snake at a URL [default: the game's own, or 500]
    #[arg(short, long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
}

/// The snake that `explain` or `test` asks.
pub enum Adviser {
    BuiltIn(Brain, Limit),
    Running(RunningSnake),
}

pub fn effort(limit: Limit) -> Effort<'static> {
    Effort::limited(limit, TreeCache::DEFAULT_BYTES)
}

impl SnakeArgs {
    pub fn is_given(&self) -> bool {
        self.snake.is_some()
    }

    fn parsed(&self, presets: &Presets) -> Result<Snake> {
        Snake::parse(self.snake.as_deref().unwrap_or(presets.first)).context("--snake")
    }

    /// Safe to print.
    pub fn name(&self, presets: &Presets) -> String {
        self.parsed(presets).map_or(String::new(), |snake| printable(snake.label()))
    }

    /// For `replay`: the brain, and the snake that is to be asked in its place. That is one at a URL,
    /// or one with a budget of its own, which the review's does not change.
    pub fn snake(&self, presets: &Presets) -> Result<(Brain, Option<RunningSnake>)> {
        let snake = self.parsed(presets)?;
        let brain = snake.brain(presets, self.weights.as_deref())?;
        if self.timeout.is_some() && snake.url().is_none() {
            warn("--timeout has no effect on a snake that is not at a URL");
        }
        let (entrant, timeout_ms) = match (snake.url(), snake.budget()) {
            (Some(url), _) => {
                (Entrant::elsewhere("", Client::new(url.clone())), self.timeout.map(u64::from))
            }
            (_, Some(limit)) => (Entrant::built_in("", brain.clone(), limit, None), Some(u64::MAX)),
            _ => return Ok((brain, None)),
        };
        entrant.greet()?;
        let (entrant, first_error) = (Mutex::new(entrant), Once::new());
        Ok((brain, Some(RunningSnake { entrant, timeout_ms, first_error })))
    }

    /// `nodes` is the command's `--nodes`.
    pub fn adviser(&self, presets: &Presets, nodes: Option<u64>) -> Result<Adviser> {
        let (snake, (brain, running)) = (self.parsed(presets)?, self.snake(presets)?);
        ensure!(
            snake.budget().and(nodes).is_none(),
            "--snake has a limit after its @, and --nodes gives another"
        );
        let running = running.filter(|_| snake.url().is_some());
        if nodes.is_some() && (running.is_some() || !brain.looks_ahead()) {
            warn("--nodes has no effect on a snake that is at a URL or does not look ahead");
        }
        let limit = snake.budget().unwrap_or(Limit::Nodes(nodes.unwrap_or(DEFAULT_NODES)));
        Ok(running.map_or(Adviser::BuiltIn(brain, limit), Adviser::Running))
    }
}

pub struct RunningSnake {
    /// Held for a whole game, since the snake may have one thread.
    entrant: Mutex<Entrant>,
    /// In place of the game's own.
    timeout_ms: Option<u64>,
    first_error: Once,
}

impl RunningSnake {
    /// Its move on one turn, or why it gave none. It fails only if the snake has gone.
    pub fn answer(&self, frame: Frame, seat: usize) -> Result<Result<Direction, String>> {
        let reply = self.replies(&mut [(frame, seat)].into_iter())?.remove(0);
        Ok(reply.map_err(|fault| match fault {
            Fault::Late => "it did not answer in time; -t gives it longer".into(),
            Fault::Error(cause) => cause,
        }))
    }

    fn replies(
        &self,
        turns: &mut dyn Iterator<Item = (Frame, usize)>,
    ) -> Result<Vec<Result<Direction, Fault>>> {
        let entrant = self.entrant.lock().expect("a call does not panic");
        let (mut replies, mut last) = (Vec::new(), None);
        for (mut frame, seat) in turns {
            // Under the game's own id, a snake that records would write over the lost game.
            frame.game.id.insert_str(0, GameInfo::REPLAY);
            frame.game.timeout_ms = self.timeout_ms.unwrap_or(frame.game.timeout_ms);
            if let (Some(remote), None) = (entrant.remote(), &last) {
                remote.greet()?;
                remote.notify("/start", &frame, seat);
            }
            replies.push(entrant.choose(&frame, seat, &mut Mind::default()));
            last = Some((frame, seat));
        }
        entrant
            .remote()
            .zip(last)
            .inspect(|(remote, (frame, seat))| remote.notify("/end", frame, *seat));
        Ok(replies)
    }

    fn report(&self, error: &str) {
        self.first_error.call_once(|| warn(format_args!("the snake's first error: {error}")));
    }
}

impl RemoteSnake for RunningSnake {
    fn moves(&self, turns: &mut dyn Iterator<Item = (Frame, usize)>) -> Vec<Option<Direction>> {
        let replies = self.replies(turns).inspect_err(|error| self.report(&error.to_string()));
        let direction = |reply: Result<Direction, Fault>| {
            if let Err(Fault::Error(cause)) = &reply {
                self.report(cause);
            }
            reply.ok()
        };
        replies.into_iter().flatten().map(direction).collect()
    }
}
