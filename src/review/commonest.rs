//! The way in which a snake most often loses, at a glance.

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

use super::Glance;
use super::kind::Kind;
use crate::record::collection::{Collection, Found};

#[derive(Serialize)]
pub(crate) struct CommonestLoss {
    why: Kind,
    count: usize,
    losses: usize,
    /// The shortest such game.
    pub file: String,
}

impl CommonestLoss {
    /// Each of `losses` is taken from its own snake's seat.
    pub fn of(losses: &Collection) -> Option<Self> {
        let why = |found: &Found| Glance::of(&found.game, found.game.owner?, &()).why;
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for (found, why) in
            losses.games.iter().zip(Vec::from_par_iter(losses.games.par_iter().map(why)))
        {
            why.inspect(|&why| by_kind.entry(why).or_default().push(found));
        }
        let (why, games) = by_kind.into_iter().rev().max_by_key(|(_, games)| games.len())?;
        let file = games.iter().min_by_key(|found| found.game.turns.len())?.file.clone();
        Some(Self { why, count: games.len(), losses: losses.games.len(), file })
    }
}

impl fmt::Display for CommonestLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.why {
            Kind::Late => "late: its replies did not come in time",
            Kind::Blunder => "blunder: it dies at once, with a safe move open",
            Kind::Trapped => "trapped: it runs out of room",
            Kind::Outgrown => "outgrown: a longer head beats it",
            Kind::Guess => "guess: it has to guess a rival's move, and is wrong",
            Kind::Starved => "starved: it runs out of health",
            Kind::Hazard => "hazard: the hazards take its health",
        };
        write!(f, "Its commonest loss, {} of {}, is {how}.", self.count, self.losses)
    }
}
