//! The priorities judge first. Their best move is the fallback, and their points bias the search.

use std::sync::Arc;
use std::time::Instant;

use super::decision::LOOKAHEAD;
use super::{Beliefs, Decision, Effort, Opinion, Priority, Situation, Weights};
use crate::board::{Board, Direction};
use crate::eval::Model;
use crate::search::{self, Limits, Parameters, Query, Verdict};

/// A list of priorities with their weights, and perhaps a search after them. Cloning is cheap.
#[derive(Clone)]
pub struct Brain {
    pub(super) priorities: Vec<(Arc<dyn Priority>, Role)>,
    pub(super) weights: Arc<Weights>,
    pub(super) has_search: bool,
    /// A level looks no further than this, and afresh on each turn, whatever it is allowed.
    pub(super) own_nodes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    BuiltIn,
    /// Beside the look-ahead, where its points are multiplied by `instinct`.
    Instinct,
    /// A user's own.
    Added,
}

impl Brain {
    /// This brain with one more priority, which judges before the others.
    #[must_use]
    pub fn with(mut self, priority: impl Priority + 'static) -> Self {
        self.priorities.insert(0, (Arc::new(priority), Role::Added));
        self.with_weights(&self.weights)
    }

    /// Its weights, with those of the priorities that were added to it.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The same priorities with other weights. An added priority has its defaults for any of its
    /// own that they lack.
    #[must_use]
    pub fn with_weights(&self, weights: &Weights) -> Self {
        let mut weights = weights.clone();
        for (priority, _) in self.priorities.iter().filter(|(_, role)| *role == Role::Added) {
            let own = weights.priorities.entry(priority.name().into()).or_default();
            for &(name, default) in priority.weights() {
                own.entry(name.into()).or_insert(default);
            }
        }
        Self { weights: Arc::new(weights), ..self.clone() }
    }

    /// Chooses the move of the snake in seat `you`.
    ///
    /// # Panics
    ///
    /// If the board has no such seat.
    pub fn decide(&self, board: &Board, you: usize, effort: &mut Effort<'_>) -> Decision {
        let (start, explained) = (Instant::now(), effort.explained);
        let mut situation = Situation::new(board, you, &self.weights);
        let mut opinions = Vec::with_capacity(self.priorities.len() + 1);
        for (priority, role) in
            self.priorities.iter().filter(|(it, _)| !self.weights.is_off(it.name()))
        {
            let factor = if *role == Role::Instinct { self.weights.instinct } else { 1.0 };
            let mut opinion = Opinion::new(priority.name(), factor, explained);
            let own = self.weights.priorities.get(priority.name());
            let weight = |&(name, default): &(&'static str, f32)| {
                (name, own.and_then(|own| own.get(name)).map_or(default, |&weight| weight))
            };
            opinion.weights = priority.weights().iter().map(weight).collect();
            priority.judge(&situation, &mut opinion);
            situation.hear(&opinion);
            opinions.push(opinion);
        }
        let beliefs = if self.learns() { effort.beliefs.clone() } else { Beliefs::default() };
        opinions.extend(beliefs.opinion(board, explained).inspect(|it| situation.hear(it)));
        opinions.extend(self.looks_ahead().then(|| Opinion::new(LOOKAHEAD, 1.0, explained)));
        let parameters = beliefs.applied_to(&self.weights.lookahead);
        let fallback = Decision::new(&situation, opinions, parameters.contempt);
        if !self.looks_ahead()
            || situation.rivals().next().is_none()
            || (fallback.forced && !explained)
        {
            return fallback;
        }
        let query = self.query((board, you), &beliefs, &parameters, fallback.verdicts);
        let decide = |analysis| fallback.with_analysis(analysis, &query, &situation);
        effort.search(&query, start, self.own_nodes, fallback.forced, &decide).unwrap_or(fallback)
    }

    /// Goes on in the tree of a decision that is made, below the move that was `played`.
    pub(crate) fn ponder(
        &self,
        board: &Board,
        you: usize,
        beliefs: &Beliefs,
        played: Direction,
        limits: Limits,
    ) {
        let only = Direction::ALL
            .map(|way| if way == played { Verdict::Points(0.0) } else { Verdict::RuledOut });
        let parameters = beliefs.applied_to(&self.weights.lookahead);
        let query = self.query((board, you), beliefs, &parameters, only);
        search::analyse(&query, Limits { is_continued: true, ..limits });
    }

    fn query<'a>(
        &'a self,
        (board, you): (&'a Board, usize),
        beliefs: &'a Beliefs,
        parameters: &'a Parameters,
        bias: [Verdict; 4],
    ) -> Query<'a> {
        let (model, Beliefs { seed, rivals, .. }) = (self.weights.model(), beliefs);
        let model = Model { style: model.style.starting_from(board, you), ..model };
        Query { rivals, seed: *seed, bias, ..Query::new(board, you, parameters, model) }
    }

    /// The names of its rows in the table of scores, which `off` may list.
    pub(super) fn rows(&self) -> impl Iterator<Item = &'static str> {
        self.priorities.iter().map(|(it, _)| it.name()).chain(self.has_search.then_some(LOOKAHEAD))
    }

    /// A short name for all that decides this brain's moves: priorities, weights and networks.
    pub fn fingerprint(&self) -> String {
        let mut crc = crc32fast::Hasher::new();
        for (priority, role) in &self.priorities {
            crc.update(priority.name().as_bytes());
            crc.update(&[*role as u8]);
        }
        if self.has_search {
            crc.update(b"lookahead\0");
        }
        self.own_nodes.inspect(|nodes| crc.update(&nodes.to_le_bytes()));
        crc.update(self.weights.to_toml().as_bytes());
        crate::eval::Networks::shipped_headers().for_each(|header| crc.update(header));
        format!("{:08x}", crc.finalize())
    }

    /// One line on the weights that are set and that its look-ahead drowns out, if there are any.
    pub(crate) fn advice(&self) -> Option<String> {
        self.weights.advice().filter(|_| self.looks_ahead())
    }

    /// The weights, and the tables of them, that hardly move this brain or not at all.
    pub(crate) fn idle_weights(&self) -> Vec<&'static str> {
        let counts = |name: &str| {
            let is_heard =
                |role: Role| role != Role::Instinct || !self.weights.has_faint_instinct();
            self.priorities.iter().any(|(it, role)| it.name() == name && is_heard(*role))
                || (name == LOOKAHEAD && self.has_search)
        };
        let by_priority =
            [("tunnel", "elbow_room"), ("lookahead", "style"), ("lookahead", "instinct")];
        let own =
            ["tunnel", "food", "chase", "scary", "equal", "yummy", "lookahead"].map(|it| (it, it));
        let keys = by_priority.into_iter().chain(own);
        keys.filter(|(priority, _)| !counts(priority)).map(|(_, key)| key).collect()
    }

    /// Whether a user's own priority is among its priorities.
    pub(crate) fn has_added_priority(&self) -> bool {
        self.priorities.iter().any(|(_, role)| *role == Role::Added)
    }

    /// The budget of a level that has its own.
    pub(crate) fn own_nodes(&self) -> Option<u64> {
        self.own_nodes
    }

    /// Whether it takes anything from one turn to the next. A level plays each position afresh.
    pub(crate) fn learns(&self) -> bool {
        self.looks_ahead() && self.own_nodes.is_none()
    }

    /// Whether a budget could change this brain's move.
    pub(crate) fn looks_ahead(&self) -> bool {
        self.has_search && !self.weights.is_off(LOOKAHEAD)
    }
}
