//! What the webhooks of one snake share.

use std::sync::{Arc, LazyLock};

use super::App;
use crate::brain::Brain;
use crate::wire::Info;

/// One of the snakes that the server plays, each under a path of its own.
pub(super) struct Endpoint {
    pub app: Arc<App>,
    pub preset: &'static str,
    pub brain: Brain,
    /// Its version takes some play to work out, which most presets are never asked for.
    pub info: LazyLock<Info, Box<dyn FnOnce() -> Info + Send>>,
}
