//! The flags that `explain` and `replay` share: whose seat to take, and which snake to ask there.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::presets::Presets;
use crate::arena::Entrant;
use crate::board::Direction;
use crate::brain::Brain;
use crate::client::remote_entrant;
use crate::record::review::RemoteSnake;
use crate::wire::Frame;

#[derive(clap::Args)]
pub struct AdviserArgs {
    /// Whose seat to take, by id, name or letter [default: the file's own, a Kingsnake, or the first]
    #[arg(long, value_name = "NAME")]
    pub you: Option<String>,
    /// The snake to ask: a preset, or the URL of any running snake [default: the one that `serve` plays]
    #[arg(long, value_name = "PRESET-OR-URL")]
    pub snake: Option<String>,
    /// A TOML file that overrides the preset's weights
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl AdviserArgs {
    /// The preset, and the running snake that is to be asked in its place.
    pub fn snake(&self, presets: &Presets) -> Result<(Brain, Option<Entrant>)> {
        let url = self.snake.as_deref().filter(|snake| snake.contains("://"));
        ensure!(
            url.is_none() || self.weights.is_none(),
            "--weights cannot change a snake at a URL"
        );
        let name = self.snake.as_deref().filter(|_| url.is_none());
        let brain = presets.brain(name, self.weights.as_deref())?;
        Ok((brain, url.map(|url| remote_entrant(url, url)).transpose()?))
    }
}

impl RemoteSnake for Entrant {
    fn moves(&self, turns: &mut dyn Iterator<Item = (Frame, usize)>) -> Vec<Option<Direction>> {
        let (mut snake, mut moves, mut last) = ((self.seat)(), Vec::new(), None);
        for (mut frame, seat) in turns {
            // Under the game's own id, a snake that records would write over the lost game.
            frame.game.id.insert_str(0, "replay-");
            if last.is_none() && snake.start(&frame, seat).is_err() {
                break;
            }
            moves.push(snake.choose(&frame, seat).ok());
            last = Some((frame, seat));
        }
        last.iter().for_each(|(frame, seat)| snake.end(frame, *seat));
        moves
    }
}
