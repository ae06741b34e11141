//! What the webhooks of one snake share.

use std::sync::{Arc, LazyLock};

use super::App;
use super::version::Version;
use crate::brain::Brain;
use crate::wire::Customization;

/// One of the snakes that the server plays, each under a path of its own.
pub(super) struct Endpoint {
    pub app: Arc<App>,
    pub preset: &'static str,
    pub brain: Brain,
    pub author: String,
    pub look: Customization,
    /// It takes some play to work out, which most presets are never asked for.
    pub version: LazyLock<Version, Box<dyn FnOnce() -> Version + Send>>,
}
