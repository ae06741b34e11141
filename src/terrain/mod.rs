//! Measures of a board: when cells clear, room, routes and territory. Nothing here judges.

mod chambers;
mod clearing;
mod fill;
mod routes;
mod tail;
mod territory;
mod walk;

pub(crate) use chambers::Chambers;
pub(crate) use clearing::Clearing;
pub(crate) use fill::{Room, room_after, sure_room_after};
pub use routes::Route;
pub(crate) use routes::{Measure, route_to_food, routes_to_food};
pub(crate) use tail::way_to_tail;
pub(crate) use territory::{Claims, Deadlines, Lanes, Spread, claims, inherited, nearest_first};
pub use walk::Walk;
pub(crate) use walk::walk_out;

#[cfg(test)]
mod tests;
