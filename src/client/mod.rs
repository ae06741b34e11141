//! Outgoing HTTP.

mod snake;

pub(crate) use snake::remote_entrant;
