//! Outgoing HTTP, for `arena` and `client`.

mod call;
mod proxy;

pub(crate) use call::{Call, CallError};
