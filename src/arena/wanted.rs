//! A game to fetch, with what a list of games said of it.

use jiff::Timestamp;

use super::links::{entry_in, game_in};
use crate::record::fate::Outcome;
use crate::record::{Game, Notes, Origin, printable};
use crate::rules::{Ladder, Setup};

pub(crate) struct Wanted {
    /// Safe in a path.
    pub id: String,
    pub(super) listing: Option<Listing>,
}

/// A game in the list of one snake.
#[derive(Default)]
pub(super) struct Listing {
    pub name: String,
    pub rivals: Vec<String>,
    pub date: Option<Timestamp>,
    /// A list may name one of a draw's snakes as its first, so only the frames can show a loss.
    pub is_first: bool,
    pub place: Option<usize>,
    pub source: &'static str,
    pub rules: Option<Setup>,
    pub ladder: Option<Ladder>,
}

impl Wanted {
    pub fn linked(link: &str) -> Option<Self> {
        Some(Self { id: game_in(link)?.into(), listing: None })
    }

    /// Whether `link` is that of an entry's page, which stands for all its games.
    pub fn is_entry(link: &str) -> bool {
        entry_in(link).is_some()
    }

    pub fn file_name(&self) -> String {
        format!("{}.jsonl", self.id)
    }

    pub fn may_be_lost(&self) -> bool {
        self.listing.as_ref().is_none_or(|listing| !listing.is_first)
    }

    /// The players that may be the snake whose list this is. Frames have ids of their own, so this
    /// goes by name, and then by how the game ended.
    pub(super) fn possible_seats(&self, game: &Game) -> Vec<usize> {
        let Some(listing) = &self.listing else { return Vec::new() };
        let is_named =
            |player: usize, name: &str| game.roster[player].name.trim() == printable(name).trim();
        let players = 0..game.roster.len();
        let mut seats = Vec::from_iter(players.clone().filter(|&it| is_named(it, &listing.name)));
        if seats.is_empty() {
            // It has been renamed since.
            seats.extend(
                players.filter(|&it| !listing.rivals.iter().any(|name| is_named(it, name))),
            );
        }
        let has_place = |&player: &usize| {
            listing.place.is_some() && game.synopsis(player).place == listing.place
        };
        let has_won = |&player: &usize| game.outcome(player) == Outcome::Won;
        if seats.len() > 1 && seats.iter().any(has_place) {
            seats.retain(has_place);
        } else if seats.len() > 1 && seats.iter().any(has_won) {
            seats.retain(|player| has_won(player) == listing.is_first);
        }
        seats
    }

    /// The notes for the first line of `game`.
    pub(super) fn header(&self, game: &Game) -> Notes {
        let you = match self.possible_seats(game)[..] {
            [seat] => Some(game.roster[seat].id.clone()),
            _ => None,
        };
        let listing = self.listing.as_ref();
        let (date, ladder) = listing.map_or((None, None), |it| (it.date, it.ladder));
        let origin = game.origin.clone().or(Origin { date, ladder, ..Origin::default() });
        Notes { origin, aborted: game.aborted, ..Notes::header(you) }
    }
}
