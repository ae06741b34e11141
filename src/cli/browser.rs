//! `--browser`, which `play` and `replay` share.

use anyhow::{Context, Result};

use super::output::remark;
use crate::server::Viewer;
use crate::wire::Frame;

#[derive(clap::Args)]
pub struct BrowserArgs {
    /// Serve the game to the official board viewer, and print the link
    #[arg(long)]
    browser: bool,
    /// Where that viewer is
    #[arg(
        long,
        value_name = "URL",
        requires = "browser",
        default_value = "https://board.battlesnake.com"
    )]
    board_url: String,
}

impl BrowserArgs {
    pub fn is_wanted(&self) -> bool {
        self.browser
    }

    /// `options` go on the end of the link. It is printed where it does not mix with `--json`.
    pub fn start(&self, frame: &Frame, options: &str) -> Result<Option<Viewer>> {
        if !self.browser {
            return Ok(None);
        }
        let viewer = Viewer::start(frame).context("cannot serve the viewer")?;
        remark(format_args!(
            "Watch at {}{options}\nPress Ctrl-C to stop serving it.",
            viewer.link(&self.board_url)
        ));
        Ok(Some(viewer))
    }
}
