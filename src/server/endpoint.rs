//! What the webhooks of one snake share.

use std::sync::Arc;

use super::App;
use crate::brain::Brain;
use crate::wire::Info;

/// One of the snakes that the server plays, each under a path of its own.
pub(super) struct Endpoint {
    pub app: Arc<App>,
    pub preset: &'static str,
    pub brain: Brain,
    pub info: Info,
}
