//! One season of a ladder with all its entrants: the first from the API, and the rest from its pages.

use std::collections::{BTreeMap, HashSet, btree_map};

use super::document::Document;
use super::lists::{ListedLadder, RankedSnake, Rankings};
use super::pages::{PageRow, entry_rows, rows_nested};
use super::{FetchError, Site};

/// The most ranks that the API lists.
const LISTED: usize = 100;
const RANKS_A_PAGE: usize = 50;
/// Far more than any ladder has.
const MAX_PAGES: usize = 200;
/// It keeps its rank in an ended season.
const DELETED: &str = "Deleted snake";

pub(super) struct Leaderboard {
    pub listed: ListedLadder,
    /// The id of a season other than the latest.
    pub season: Option<String>,
    pub min_games: Option<u32>,
    /// Best first, and then those with no rank yet.
    pub rows: Vec<Listed>,
    /// The pages that were read, by number.
    pages: BTreeMap<usize, Document>,
}

#[derive(Clone, Debug)]
pub(super) struct Listed {
    pub rank: Option<usize>,
    /// The API gives the snake's id, and a page the entry's. A deleted snake has neither.
    pub snake_id: Option<String>,
    pub entry: Option<String>,
    pub name: String,
    pub owner: Option<String>,
    pub rating: Option<f64>,
    pub games: Option<u32>,
    pub first_places: Option<u32>,
}

impl Leaderboard {
    /// It has no rows until [`Self::with_ranks`].
    pub fn new(listed: ListedLadder, season: Option<String>) -> Self {
        Self { listed, season, min_games: None, rows: Vec::new(), pages: BTreeMap::new() }
    }

    pub fn with_ranks(mut self, site: &Site) -> Result<Self, FetchError> {
        let path = self.in_season(format!("/leaderboards/{}/rankings", self.listed.id));
        let Rankings { leaderboard_name, min_games, ranked, placement } = site.json(&path)?;
        if self.listed.name.is_empty() {
            self.listed.name = leaderboard_name.unwrap_or(self.listed.id.clone());
        }
        let rows = ranked.iter().zip(1..).map(|(it, rank)| Listed::of(it, it.rank.or(Some(rank))));
        (self.rows, self.min_games) = (rows.collect(), min_games);
        if ranked.len() <= LISTED && self.last_rank() >= LISTED {
            self.read_further_ranks(site)?;
        }
        self.rows.extend(placement.iter().map(|snake| Listed::of(snake, None)));
        Ok(self)
    }

    pub fn last_rank(&self) -> usize {
        self.rows.iter().rev().find_map(|row| row.rank).unwrap_or(0)
    }

    /// The entries that may be that of `row`: those of its name on its page.
    pub fn entries_for(&mut self, site: &Site, row: &Listed) -> Result<Vec<String>, FetchError> {
        if let Some(entry) = &row.entry {
            return Ok(vec![entry.clone()]);
        }
        let number = row.rank.map_or(0, |rank| rank.saturating_sub(1) / RANKS_A_PAGE);
        let ladder = self.listed.id.clone();
        // Its rank may have changed since the API gave it.
        for number in [number, number + 1, number.saturating_sub(1)] {
            let links = entry_rows(self.page(site, number)?, &ladder).flat_map(|it| it.link);
            let named = links.filter(|link| link.name == row.name.trim());
            let entries = Vec::from_iter(named.map(|link| link.entry));
            if !entries.is_empty() {
                return Ok(entries);
            }
        }
        Err(FetchError::Changed(self.path(number)))
    }

    /// The last page that the API covers shows which of a page's elements are its ranks. A page past
    /// the end is the last again.
    fn read_further_ranks(&mut self, site: &Site) -> Result<(), FetchError> {
        let (known, ladder) = (LISTED / RANKS_A_PAGE - 1, self.listed.id.clone());
        let mut matches = BTreeMap::<String, usize>::new();
        let names = HashSet::<_>::from_iter(self.rows.iter().map(|it| it.name.clone()));
        for row in entry_rows(self.page(site, known)?, &ladder) {
            if row.link.is_some_and(|link| names.contains(&link.name)) {
                *matches.entry(row.nesting).or_default() += 1;
            }
        }
        let best = matches.into_iter().max_by_key(|&(_, count)| count);
        let (nesting, _) = best.ok_or_else(|| FetchError::Changed(self.path(known)))?;
        let mut seen = HashSet::new();
        for number in known..MAX_PAGES {
            let rows = rows_nested(self.page(site, number)?, &ladder, &nesting);
            if rows.is_empty() {
                return Err(FetchError::Changed(self.path(number)));
            }
            let before = self.rows.len();
            for row in rows {
                let is_new = row.link.as_ref().is_none_or(|link| seen.insert(link.entry.clone()));
                let rank = row.rank.or((is_new && number > known).then(|| self.last_rank() + 1));
                if rank > Some(self.last_rank()) {
                    self.rows.push(Listed::on_page(row, rank));
                }
            }
            if number > known && self.rows.len() == before {
                break;
            }
        }
        Ok(())
    }

    pub fn page(&mut self, site: &Site, number: usize) -> Result<&Document, FetchError> {
        let path = self.path(number);
        Ok(match self.pages.entry(number) {
            btree_map::Entry::Occupied(read) => read.into_mut(),
            btree_map::Entry::Vacant(place) => place.insert(site.page(&path)?),
        })
    }

    fn path(&self, page: usize) -> String {
        self.in_season(format!("/leaderboards/{}?page={page}", self.listed.id))
    }

    fn in_season(&self, path: String) -> String {
        let Some(season) = &self.season else { return path };
        format!("{path}{}season={season}", if path.contains('?') { '&' } else { '?' })
    }
}

impl Listed {
    fn of(snake: &RankedSnake, rank: Option<usize>) -> Self {
        Self {
            rank,
            snake_id: snake.id.clone().filter(|_| snake.name.is_some()),
            entry: None,
            name: snake.name.clone().unwrap_or(DELETED.into()),
            owner: snake.owner.clone(),
            rating: snake.rating,
            games: Some(snake.games),
            first_places: Some(snake.first_places()),
        }
    }

    fn on_page(row: PageRow, rank: Option<usize>) -> Self {
        let PageRow { link, owner, rating, games, first_place_rate, .. } = row;
        let first_places =
            games.zip(first_place_rate).map(|(all, rate)| (f64::from(all) * rate).round() as u32);
        let (entry, name) = link.map(|link| (link.entry, link.name)).unzip();
        let name = name.unwrap_or(DELETED.into());
        Self { rank, snake_id: None, entry, name, owner, rating, games, first_places }
    }
}
