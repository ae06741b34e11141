//! Outgoing HTTP.

mod arena;
mod call;
mod proxy;
mod snake;

pub(crate) use arena::ArenaClient;
pub(crate) use snake::remote_entrant;
