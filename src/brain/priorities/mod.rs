//! The priorities, one to a file. `presets.rs` lists those that each snake uses.

mod alone;
mod body;
mod chase;
mod food;
mod heads;
mod noise;
mod tour;
mod tunnel;
mod wall;

pub(super) use alone::Alone;
pub(super) use body::Body;
pub(super) use chase::Chase;
pub(super) use food::Food;
pub(super) use heads::Heads;
pub(super) use noise::Noise;
pub(super) use tour::Tour;
pub(super) use tunnel::Tunnel;
pub(super) use wall::Wall;
