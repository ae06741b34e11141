//! One ladder with all its entrants: the first from the API, and the rest from its pages.

use std::collections::{BTreeMap, HashSet};

use super::lists::{ListedLadder, RankedSnake, Rankings};
use super::pages::{EntryLink, entry_links};
use super::{FetchError, Site};

/// The most ranks that the API lists.
const LISTED: usize = 100;
const RANKS_A_PAGE: usize = 50;
/// Far more than any ladder has.
const MAX_PAGES: usize = 200;

pub(super) struct Leaderboard {
    pub listed: ListedLadder,
    pub min_games: Option<u32>,
    /// Best first, and then those with no rank yet.
    pub rows: Vec<Row>,
    /// The pages that were read, by number.
    pages: BTreeMap<usize, Vec<EntryLink>>,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub rank: Option<usize>,
    /// The API gives the snake's id, and a page the entry's.
    pub snake_id: Option<String>,
    pub entry: Option<String>,
    pub name: String,
    pub owner: Option<String>,
    pub rating: Option<f64>,
    pub games: Option<u32>,
    pub first_places: Option<u32>,
}

impl Leaderboard {
    pub fn fetch(site: &Site, mut listed: ListedLadder) -> Result<Self, FetchError> {
        let path = site.in_season(format!("/leaderboards/{}/rankings", listed.id));
        let Rankings { leaderboard_name, min_games, ranked, placement } = site.json(&path)?;
        if listed.name.is_empty() {
            listed.name = leaderboard_name.unwrap_or(listed.id.clone());
        }
        let rows = ranked.iter().zip(1..).map(|(it, rank)| Row::listed(it, it.rank.or(Some(rank))));
        let mut board = Self { listed, min_games, rows: rows.collect(), pages: BTreeMap::new() };
        if ranked.len() == LISTED {
            board.read_further_ranks(site)?;
        }
        board.rows.extend(placement.iter().map(|snake| Row::listed(snake, None)));
        Ok(board)
    }

    /// The entries that may be that of `row`: those of its name on its page.
    pub fn entries_for(&mut self, site: &Site, row: &Row) -> Result<Vec<String>, FetchError> {
        if let Some(entry) = &row.entry {
            return Ok(vec![entry.clone()]);
        }
        let number = row.rank.map_or(0, |rank| rank.saturating_sub(1) / RANKS_A_PAGE);
        // Its rank may have changed since the API gave it.
        for number in [number, number + 1, number.saturating_sub(1)] {
            let named = self.page(site, number)?.iter().filter(|link| link.name == row.name.trim());
            let entries = Vec::from_iter(named.map(|link| link.entry.clone()));
            if !entries.is_empty() {
                return Ok(entries);
            }
        }
        Err(FetchError::Changed(self.path(site, number)))
    }

    /// The last page that the API covers shows which of a page's links are its ranks. A page past the
    /// end is the last again.
    fn read_further_ranks(&mut self, site: &Site) -> Result<(), FetchError> {
        let (first, names) =
            (LISTED / RANKS_A_PAGE, Vec::from_iter(self.rows.iter().map(|it| it.name.clone())));
        let known = self.page(site, first - 1)?.to_vec();
        let mut matches = BTreeMap::<&str, usize>::new();
        for link in known.iter().filter(|link| names.contains(&link.name)) {
            *matches.entry(&link.nesting).or_default() += 1;
        }
        let nesting =
            matches.into_iter().max_by_key(|&(_, count)| count).map(|(nesting, _)| nesting);
        let nesting = nesting.ok_or_else(|| FetchError::Changed(self.path(site, first - 1)))?;
        let is_rank = |link: &&EntryLink| link.nesting == nesting;
        let mut seen =
            HashSet::<_>::from_iter(known.iter().filter(is_rank).map(|it| it.entry.clone()));
        for number in first..MAX_PAGES {
            let (links, before) = (self.page(site, number)?.to_vec(), self.rows.len());
            for link in links.iter().filter(is_rank).filter(|link| seen.insert(link.entry.clone()))
            {
                self.rows.push(Row::linked(link, self.rows.len() + 1));
            }
            if self.rows.len() == before {
                break;
            }
        }
        Ok(())
    }

    fn page(&mut self, site: &Site, number: usize) -> Result<&[EntryLink], FetchError> {
        if !self.pages.contains_key(&number) {
            let path = self.path(site, number);
            let links = entry_links(&site.page(&path)?, &self.listed.id);
            if links.is_empty() {
                return Err(FetchError::Changed(path));
            }
            self.pages.insert(number, links);
        }
        Ok(&self.pages[&number])
    }

    fn path(&self, site: &Site, page: usize) -> String {
        site.in_season(format!("/leaderboards/{}?page={page}", self.listed.id))
    }
}

impl Row {
    fn listed(snake: &RankedSnake, rank: Option<usize>) -> Self {
        Self {
            rank,
            snake_id: Some(snake.id.clone()),
            entry: None,
            name: snake.name.clone(),
            owner: snake.owner.clone(),
            rating: snake.rating,
            games: Some(snake.games),
            first_places: Some(snake.first_places()),
        }
    }

    fn linked(link: &EntryLink, rank: usize) -> Self {
        let EntryLink { entry, name, owner, rating, games, first_place_rate, .. } = link.clone();
        let first_places =
            games.zip(first_place_rate).map(|(all, rate)| (f64::from(all) * rate).round() as u32);
        Self {
            rank: Some(rank),
            snake_id: None,
            entry: Some(entry),
            name,
            owner,
            rating,
            games,
            first_places,
        }
    }
}
