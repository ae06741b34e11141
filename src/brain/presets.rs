//! The built-in snakes. To add a priority to one, or take one out, change one line here.

use std::sync::Arc;

use super::decide::Role;
use super::priorities::Heads::{Equal, Scary, Yummy};
use super::priorities::{Alone, Body, Chase, Food, Tour, Tunnel, Wall};
use super::{Brain, LEVELS, Priority, Weights};
use crate::tour::Algorithm;

/// The name of the preset that `/` serves.
const STRONGEST: &str = "kingsnake";

type Build = fn(&Weights) -> Brain;

/// Each preset is served under its name as a path.
pub(crate) const PRESETS: &[(&str, Build)] = &[
    (STRONGEST, Brain::strongest),
    ("classic", Brain::classic),
    ("tour", |weights| Brain::touring(Tour::Solo, weights)),
    ("tour/zigzag", |weights| Brain::touring(Tour::Classic(Algorithm::Zigzag), weights)),
    ("tour/shortcut", |weights| Brain::touring(Tour::Classic(Algorithm::Shortcut), weights)),
    ("tour/safe", |weights| Brain::touring(Tour::Classic(Algorithm::Safe), weights)),
    (LEVELS[0], |weights| Brain::level(1, weights)),
    (LEVELS[1], |weights| Brain::level(2, weights)),
    (LEVELS[2], |weights| Brain::level(3, weights)),
    (LEVELS[3], |weights| Brain::level(4, weights)),
    (LEVELS[4], |weights| Brain::level(5, weights)),
    (LEVELS[5], |weights| Brain::level(6, weights)),
    (LEVELS[6], |weights| Brain::level(7, weights)),
    (LEVELS[7], |weights| Brain::level(8, weights)),
    (LEVELS[8], |weights| Brain::level(9, weights)),
    (LEVELS[9], |weights| Brain::level(10, weights)),
];

/// The snakes that a command or the page can name: the built-in ones, and perhaps a user's own.
#[derive(Clone)]
pub(crate) struct Presets {
    /// The name of the snake that plays where none is named, and its brain.
    pub first: &'static str,
    pub brain: Brain,
}

impl Presets {
    pub fn built_in() -> Self {
        Self { first: STRONGEST, brain: Brain::strongest(&Weights::default()) }
    }

    /// The first comes first.
    pub fn names(&self) -> Vec<&'static str> {
        let others = PRESETS.iter().map(|&(name, _)| name).filter(|&name| name != self.first);
        [self.first].into_iter().chain(others).collect()
    }

    /// The snake of that name, or else the first, with these weights.
    pub fn named(&self, name: Option<&str>, weights: &Weights) -> Option<Brain> {
        match name.filter(|&name| name != self.first) {
            Some(name) => Brain::preset(name, weights),
            None => Some(self.brain.with_weights(weights)),
        }
    }
}

impl Brain {
    /// One-move priorities alone: deterministic, with no look-ahead.
    pub fn classic(weights: &Weights) -> Self {
        Self::empty(weights)
            .then(Wall)
            .then(Body)
            .then(Tunnel)
            .then(Food)
            .then(Scary)
            .then(Equal)
            .then(Yummy)
            .then(Chase)
    }

    /// Our strongest snake. Among rivals, with no budget to look ahead, it plays the classic move.
    pub fn strongest(weights: &Weights) -> Self {
        let mut brain = Self { has_search: true, ..Self::classic(weights) };
        brain.priorities.iter_mut().for_each(|(_, role)| *role = Role::Instinct);
        brain.then(Alone)
    }

    /// A player of the tour, which steps aside only for a rival's head.
    fn touring(tour: Tour, weights: &Weights) -> Self {
        Self::empty(weights).then(Wall).then(Body).then(Scary).then(Equal).then(tour)
    }

    /// The preset of that name, such as `classic` or `kingsnake`.
    pub fn preset(name: &str, weights: &Weights) -> Option<Self> {
        PRESETS.iter().find(|(known, _)| *known == name).map(|(_, build)| build(weights))
    }

    /// A brain with no priorities, to which you add your own.
    pub fn empty(weights: &Weights) -> Self {
        let weights = Arc::new(weights.clone());
        Self { priorities: Vec::new(), weights, has_search: false, own_nodes: None }
    }

    pub(super) fn then(mut self, priority: impl Priority + 'static) -> Self {
        self.priorities.push((Arc::new(priority), Role::BuiltIn));
        self
    }
}
