//! The way in which a snake most often loses, at a glance.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::kind::Kind;
use super::loss::Glance;
use crate::record::Game;
use crate::record::collection::Collection;

#[derive(Serialize)]
pub(crate) struct CommonestLoss {
    pub(super) why: Kind,
    count: usize,
    losses: usize,
    /// The shortest such game.
    pub file: String,
}

impl CommonestLoss {
    /// Each of `losses` is taken from its own snake's seat.
    pub fn of(losses: &Collection) -> Option<Self> {
        let glance =
            |game: &Game| Some((Glance::of(game, game.owner?, &()).why?, game.turns.len()));
        let (games, mut by_kind) =
            (losses.map(|source| source.read(glance)).0, BTreeMap::<_, Vec<_>>::new());
        for (found, (why, turns)) in games.iter().filter_map(|it| Some((it, it.value?))) {
            by_kind.entry(why).or_default().push((turns, &found.source.file));
        }
        let (why, alike) = by_kind.into_iter().rev().max_by_key(|(_, games)| games.len())?;
        Some(Self {
            why,
            count: alike.len(),
            losses: games.len(),
            file: alike.iter().min()?.1.clone(),
        })
    }
}

impl fmt::Display for CommonestLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, meaning) = self.why.words();
        write!(f, "Its commonest loss, {} of {}, is {name}: {meaning}.", self.count, self.losses)
    }
}
