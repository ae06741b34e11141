//! Which games of a folder count, and from whose seat. Each counts once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::collection::{Collection, Found, Source};
use super::copies::{Footprint, originals};
use super::fate::Outcome;
use super::synopsis::Synopsis;
use super::{Game, printable};
use crate::files::Cache;
use crate::rules::Ladder;

pub(crate) const CALLED_OFF: &str = "the review was called off";

#[derive(Default)]
pub(crate) struct Selection<'a> {
    pub you: Option<&'a str>,
    pub id: Option<&'a str>,
    pub since: Option<Timestamp>,
    pub ladders: &'a [Ladder],
    pub rivals: &'a [String],
}

/// What is kept of a game in place of its turns.
#[derive(Serialize, Deserialize)]
pub(crate) struct Seated<T> {
    pub player: usize,
    pub synopsis: Synopsis,
    /// The mean of its seats, where one name has several.
    pub place: Option<f64>,
    /// What a command needs to take this seat, where it is not the default.
    pub handle: Option<String>,
    pub brain: Option<String>,
    pub is_kingsnake: bool,
    pub seat_is_guess: bool,
    pub warnings: Vec<String>,

    footprint: Footprint,
    pub more: T,
}

impl Selection<'_> {
    pub fn is_narrowed(&self) -> bool {
        self.since.is_some() || !self.ladders.is_empty() || !self.rivals.is_empty()
    }

    /// Each game once, and the reason for everything that is no game of the snake. What `observe`
    /// makes of a game is cached too, so a cache serves one kind of `T`. `progress` says whether to go on.
    pub fn games<T: Send + Serialize + DeserializeOwned>(
        &self,
        collection: &Collection,
        cache: &Cache,
        progress: impl Fn(usize, usize) -> bool + Sync,
        observe: fn(&Game, usize, &Synopsis) -> T,
    ) -> (Vec<Found<Seated<T>>>, BTreeMap<String, String>) {
        let (done, you) = (AtomicUsize::new(0), self.you);
        let (found, mut skipped) = collection.map(|source: &Source| {
            if !progress(done.fetch_add(1, Relaxed), collection.len()) {
                return Err(CALLED_OFF.into());
            }
            let read = || {
                source.read(|game| {
                    (you.is_some_and(|it| game.has_name(it)), Seated::of(game, you, observe))
                })
            };
            cache.get(("facts", source.content_hash()?, you), || read().ok()).map_or_else(read, Ok)
        });
        let (is_a_name, mut games) = (found.iter().any(|it| it.value.0), Vec::new());
        for found in found.into_iter().filter(|it| self.id.is_none_or(|id| it.id == id)) {
            let name = found.name();
            let seated = found.try_map(|(has_name, facts)| match facts {
                Ok(_) if is_a_name && !has_name => {
                    Err(format!("no snake is called \"{}\"", printable(you.unwrap_or_default())))
                }
                facts => facts,
            });
            seated.map_or_else(|reason| _ = skipped.insert(name, reason), |it| games.push(it));
        }
        let originals = originals(&Vec::from_iter(games.iter().map(|it| &it.value.footprint)));
        // The copy that counts learns the date and the version from the others.
        for (copy, original) in
            originals.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)))
        {
            skipped
                .insert(games[copy].name(), format!("the same game as {}", games[original].name()));
            let (more, known) = (
                games[copy].value.synopsis.origin.clone(),
                &mut games[original].value.synopsis.origin,
            );
            *known = known.clone().or(more);
        }
        let mut originals = originals.into_iter();
        games.retain(|it| {
            let Synopsis { ladder, rivals, .. } = &it.value.synopsis;
            let is_met = |name: &String| {
                rivals.iter().any(|it| it.who.name.to_lowercase() == printable(name).to_lowercase())
            };
            let is_chosen = originals.next() == Some(None)
                && (self.ladders.is_empty() || ladder.is_some_and(|it| self.ladders.contains(&it)))
                && (self.rivals.is_empty() || self.rivals.iter().any(is_met));
            is_chosen && self.since.is_none_or(|since| it.date() >= Some(since))
        });
        (games, skipped)
    }
}

impl<T> Found<Seated<T>> {
    /// The official CLI logs no date, so the file's stands in.
    pub fn date(&self) -> Option<Timestamp> {
        self.value.synopsis.origin.date.or_else(|| self.source.modified())
    }
}

impl<T> Seated<T> {
    fn of(
        game: &Game,
        you: Option<&str>,
        observe: fn(&Game, usize, &Synopsis) -> T,
    ) -> Result<Self, String> {
        let (player, synopsis, place) = game.side(you).map_err(|error| error.to_string())?;
        if game.is_probe(player) {
            return Err("a health probe of the arena".into());
        }
        Ok(Self {
            player,
            place,
            handle: (game.player(None) != Ok(player) || game.seat_is_guess())
                .then(|| game.handle(player)),
            brain: game.origin.brain.clone().filter(|_| game.owner == Some(player)),
            is_kingsnake: game.is_kingsnake(player),
            seat_is_guess: you.is_none() && game.seat_is_guess(),
            warnings: game.warnings.clone(),
            footprint: Footprint::of(game, player, synopsis.outcome),
            more: observe(game, player, &synopsis),
            synopsis,
        })
    }

    /// Whether it lost, drew or died alone.
    pub fn has_story(&self) -> bool {
        matches!(self.synopsis.outcome, Outcome::Lost | Outcome::Drawn | Outcome::Ended)
    }
}
