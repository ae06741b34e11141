//! Outgoing HTTP, for `arena` and `client`.

mod call;
mod cookies;
mod proxy;

pub(crate) use call::{Call, CallError};
pub(crate) use cookies::Cookies;
