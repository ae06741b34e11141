//! The flags that `explain`, `replay` and `test` share: whose seat to take, and which snake to ask there.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Mutex, Once};

use anyhow::{Context, Result, anyhow, ensure};

use super::output::warn;
use super::presets::{load_brain, preset_and_file};
use crate::board::Direction;
use crate::brain::Brain;
use crate::brain::Presets;
use crate::client::remote_entrant;
use crate::matches::{Entrant, Fault};
use crate::record::printable;
use crate::review::RemoteSnake;
use crate::url::Url;
use crate::wire::Frame;

#[derive(clap::Args)]
pub struct AdviserArgs {
    /// Which game, by id, where a file or a folder holds several
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// Whose seat to take, by id, name or letter [default: the file's own, a Kingsnake, or the first]
    #[arg(long, value_name = "NAME")]
    pub you: Option<String>,
    #[command(flatten)]
    pub asked: SnakeArgs,
}

#[derive(clap::Args)]
pub struct SnakeArgs {
    /// The snake to ask: a preset, a weights file, PRESET:FILE, or the URL of any running snake [default: the one that `serve` plays]
    #[arg(long, value_name = "SNAKE")]
    snake: Option<SnakeChoice>,
    /// A TOML file that overrides the preset's weights
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

/// A preset or a URL. As text it is the name, which holds no secret.
#[derive(Clone)]
pub struct SnakeChoice {
    typed: String,
    name: String,
}

impl From<String> for SnakeChoice {
    fn from(typed: String) -> Self {
        Self { name: Url::masked(&typed), typed }
    }
}

impl Deref for SnakeChoice {
    type Target = str;

    fn deref(&self) -> &str {
        &self.name
    }
}

impl SnakeArgs {
    /// Safe to print.
    pub fn name(&self, presets: &Presets) -> String {
        printable(self.snake.as_deref().unwrap_or(presets.first))
    }

    /// The preset, and the running snake that is to be asked in its place.
    pub fn snake(&self, presets: &Presets) -> Result<(Brain, Option<RunningSnake>)> {
        let Some(choice) = self.snake.as_ref().filter(|it| Url::is_meant(&it.typed)) else {
            let (preset, file) = self.snake.as_deref().map_or((None, None), preset_and_file);
            ensure!(
                file.is_none() || self.weights.is_none(),
                "--snake names a weights file, and so does --weights"
            );
            return Ok((load_brain(presets, preset, file.or(self.weights.as_deref()))?, None));
        };
        ensure!(self.weights.is_none(), "--weights cannot change a snake at a URL");
        let entrant = remote_entrant(choice, &Url::parse(&choice.typed).context("--snake")?)?;
        let snake = RunningSnake { entrant: Mutex::new(entrant), first_error: Once::new() };
        Ok((load_brain(presets, None, None)?, Some(snake)))
    }
}

pub struct RunningSnake {
    /// Held for a whole game, since the snake may have one thread.
    entrant: Mutex<Entrant>,
    first_error: Once,
}

impl RunningSnake {
    /// Its move on one turn.
    pub fn ask(&self, frame: Frame, seat: usize) -> Result<Direction> {
        self.answer(frame, seat)?.map_err(|cause| anyhow!("the snake gave no move: {cause}"))
    }

    /// The same, or why it gave none. It fails only if the snake has gone.
    pub fn answer(&self, frame: Frame, seat: usize) -> Result<Result<Direction, String>> {
        let reply = self.replies(&mut [(frame, seat)].into_iter())?.remove(0);
        Ok(reply.map_err(|fault| match fault {
            Fault::Late => "it did not answer in time".into(),
            Fault::Error(cause) => cause,
        }))
    }

    fn replies(
        &self,
        turns: &mut dyn Iterator<Item = (Frame, usize)>,
    ) -> Result<Vec<Result<Direction, Fault>>> {
        let entrant = self.entrant.lock().expect("a call does not panic");
        let (mut snake, mut replies, mut last) = ((entrant.seat)(), Vec::new(), None);
        for (mut frame, seat) in turns {
            // Under the game's own id, a snake that records would write over the lost game.
            frame.game.id.insert_str(0, "replay-");
            if last.is_none() {
                snake.check()?;
                snake.start(&frame, seat);
            }
            replies.push(snake.choose(&frame, seat));
            last = Some((frame, seat));
        }
        last.iter().for_each(|(frame, seat)| snake.end(frame, *seat));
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
