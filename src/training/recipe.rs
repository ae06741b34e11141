//! The settings that made each shipped network, which are the defaults for training it further.

pub(crate) struct Recipe {
    /// In each generation.
    pub games: u32,
    pub random_turns: u32,
    pub learning_rate: f32,
    pub lambda: f32,
}

impl Recipe {
    pub fn of(network: &str) -> Self {
        let (games, random_turns, learning_rate, lambda) = match network {
            "duel" => (4000, 6, 0.0006, 0.99),
            "standard" => (5000, 6, 0.001, 0.97),
            "royale" => (4000, 6, 0.001, 0.97),
            "royale_duel" => (4000, 6, 0.0005, 0.99),
            "constrictor" | "constrictor_duel" => (16_000, 8, 0.001, 0.95),
            "wrapped_duel" => (800, 6, 0.001, 0.97),
            "large_duel" => (150, 6, 0.001, 0.97),
            _ => (1620, 6, 0.0015, 0.97),
        };
        Self { games, random_turns, learning_rate, lambda }
    }
}
