//! The settings that made each shipped network, which are the defaults for training it further.

use super::labels::LEAST_LAMBDA;

pub(crate) struct Recipe {
    /// In each generation.
    pub games: u32,
    pub nodes: u32,
    pub random_turns: u32,
    pub learning_rate: f32,
    pub lambda: f32,
}

impl Recipe {
    pub fn of(network: &str) -> Self {
        let (games, nodes, random_turns, learning_rate, lambda) = match network {
            "duel" => (8000, 200, 6, 0.0005, 0.995),
            "standard" => (4000, 200, 6, 0.001, LEAST_LAMBDA),
            "royale" | "royale_duel" => (6000, 150, 6, 0.0012, LEAST_LAMBDA),
            "constrictor" | "constrictor_duel" => (20_000, 200, 8, 0.001, LEAST_LAMBDA),
            "wrapped_duel" => (400, 150, 0, 0.001, LEAST_LAMBDA),
            "large_duel" => (200, 100, 0, 0.001, LEAST_LAMBDA),
            _ => (540, 300, 0, 0.001, LEAST_LAMBDA),
        };
        Self { games, nodes, random_turns, learning_rate, lambda }
    }
}
