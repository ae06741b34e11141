//! The levels: ten snakes, each of which beats the one below in most duels.

use super::priorities::{Body, Food, Noise, Tunnel, Wall};
use super::{Brain, Weights};

pub(crate) const LEVELS: [&str; 10] = [
    "level1", "level2", "level3", "level4", "level5", "level6", "level7", "level8", "level9",
    "level10",
];

impl Brain {
    /// From 1. The weak ones lack what a beginner's snake lacks, and the strong ones look less far.
    /// `docs/reference/figures.md` has the matches that the noise and the nodes are set by.
    pub(crate) fn level(level: usize, weights: &Weights) -> Self {
        let alive = || Self::empty(weights).then(Wall).then(Body);
        match level {
            1 => alive().then(Noise(1.0)),
            2 => alive().then(Food).then(Noise(9.0)),
            3 => alive().then(Food).then(Noise(0.1)),
            4 => alive().then(Food).then(Tunnel).then(Noise(6.0)),
            5 => Self::classic(weights),
            6 => Self::strongest(weights).then(Noise(1.8)).within(30),
            7 => Self::strongest(weights).then(Noise(0.65)).within(50),
            8 => Self::strongest(weights).within(300),
            9 => Self::strongest(weights).within(2500),
            _ => Self::strongest(weights),
        }
    }

    fn within(self, nodes: u64) -> Self {
        Self { own_nodes: Some(nodes), ..self }
    }
}
