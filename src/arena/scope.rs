//! From the ladders and the season that a user names to their boards.

use std::collections::BTreeSet;

use super::leaderboard::Leaderboard;
use super::links::{id_after, is_plain_id, is_uuid, season_in};
use super::lists::ListedLadder;
use super::seasons::Seasons;
use super::{LookupError, Site};
use crate::record::printable;
use crate::rules::Ladder;
use crate::url::Url;

/// Which ladders and seasons are meant.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    /// Names, ids or links. With none, all that are public.
    pub ladders: &'a [String],
    /// A name or an id. With none, the season that a link names, or else the latest.
    pub season: Option<&'a str>,
    /// Whether the latest season is followed by the earlier ones.
    pub reads_on: bool,
}

impl Scope<'_> {
    pub(super) fn boards(self, site: &Site) -> Result<Vec<Leaderboard>, LookupError> {
        let mut boards = chosen(site.json("/leaderboards")?, self.ladders)?;
        if let Some(season) = self.season {
            boards = in_season(site, boards, season)?;
        }
        boards.into_iter().map(|board| Ok(board.with_ranks(site)?)).collect()
    }
}

/// Those of the latest seasons' `boards` that have the season `asked`, in that season.
fn in_season(
    site: &Site,
    boards: Vec<Leaderboard>,
    asked: &str,
) -> Result<Vec<Leaderboard>, LookupError> {
    let (mut found, mut known) = (Vec::new(), BTreeSet::new());
    let is_alone = boards.len() == 1;
    for mut board in boards {
        if board.season.is_some() {
            return Err(LookupError::SeasonTwice);
        }
        let seasons = Seasons::on(board.page(site, 0)?);
        // A page does not give the id of the season on show.
        let unlinked = Some(asked).filter(|it| is_alone && is_uuid(it));
        match seasons.other(asked).map(|it| &*it.id).or(unlinked) {
            Some(id) => found.push(Leaderboard::new(board.listed, Some(id.into()))),
            None if seasons.shows(asked) => found.push(board),
            None => known.extend(seasons.names().map(|name| format!("\"{}\"", printable(&name)))),
        }
    }
    let remedy = match Vec::from_iter(known).join(", ") {
        known if known.is_empty() => "its page offers only the present one".into(),
        known => format!("choose from {known}"),
    };
    match found.is_empty() {
        true => Err(LookupError::UnknownSeason { asked: printable(&Url::masked(asked)), remedy }),
        false => Ok(found),
    }
}

fn chosen(
    mut public: Vec<ListedLadder>,
    asked: &[String],
) -> Result<Vec<Leaderboard>, LookupError> {
    public.retain(|ladder| is_plain_id(&ladder.id));
    let one = |asked: &String| {
        let id = id_after(asked, "leaderboards").or(Some(asked.trim()).filter(|it| is_uuid(it)));
        let is_it =
            |it: &&ListedLadder| Some(&*it.id) == id || it.name.eq_ignore_ascii_case(asked.trim());
        let private = id.map(|id| ListedLadder { id: id.into(), ..ListedLadder::default() });
        let has_its_game =
            |it: &&ListedLadder| it.ladder().is_some_and(|it| Some(it) == Ladder::named(asked));
        public
            .iter()
            .find(is_it)
            .or(public.iter().find(has_its_game))
            .cloned()
            .or(private)
            .map(|listed| Leaderboard::new(listed, season_in(asked).map(String::from)))
            .ok_or_else(|| LookupError::UnknownLadder {
                asked: printable(&Url::masked(asked)),
                known: printable(&Vec::from_iter(public.iter().map(|it| &*it.name)).join(", ")),
            })
    };
    match asked {
        [] => Ok(public.into_iter().map(|listed| Leaderboard::new(listed, None)).collect()),
        _ => asked.iter().map(one).collect(),
    }
}
