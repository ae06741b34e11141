//! The public arena: where a snake stands on its ladders, and its games.
//!
//! Its API has the first 100 ranks, custom games and each game's frames. Ladder games and further
//! ranks are only on its pages.

mod document;
mod entries;
mod error;
mod history;
mod import;
mod leaderboard;
mod links;
mod lists;
mod pages;
mod saved;
mod scope;
mod seasons;
mod site;
mod standings;
mod wanted;

pub(crate) use entries::{Entries, LookupError};
pub(crate) use error::{FetchError, TOKEN_VARIABLE};
pub(crate) use history::{USUAL_GAMES, games_of};
pub(crate) use import::{GivenRules, ImportError};
pub(crate) use saved::{Importer, Saving};
pub(crate) use scope::Scope;
pub(crate) use site::Site;
pub(crate) use standings::Standings;
pub(crate) use wanted::Wanted;
