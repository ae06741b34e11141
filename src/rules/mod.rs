//! What a turn does, exactly as the official engine plays it.

pub(crate) mod classic;
mod ladder;
mod result;
mod setup;
mod simulation;
mod spawn;
mod turn;

pub use ladder::Ladder;
pub use result::GameResult;
pub(crate) use result::{Fate, MAX_TURNS, share_outlasted};
pub(crate) use setup::Setup;
pub use setup::SetupError;
pub use simulation::Simulation;
pub(crate) use spawn::Spawner;
pub(crate) use turn::{
    can_enter, is_open, open_moves, play_listed_turn, solid_next_turn, step_cost,
};
pub use turn::{health_after, held_next_turn, is_over, play_turn};

#[cfg(test)]
mod tests;
