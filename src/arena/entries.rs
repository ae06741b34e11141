//! From a snake's name, id or link to its entries on the ladders.

use std::collections::{BTreeMap, HashMap};

use super::leaderboard::{Leaderboard, Listed};
use super::links::{entry_in, id_after, is_uuid};
use super::pages::{EntryPage, entry_page};
use super::seasons::{Season, Seasons};
use super::{FetchError, Scope, Site};
use crate::record::printable;
use crate::url::Url;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LookupError {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(
        "no snake on a ladder is called \"{0}\"; check the spelling. A paused entry is in no ranking, \
         so give the link of its page"
    )]
    UnknownName(String),
    #[error("several snakes are called \"{asked}\"; give the id of one: {known}")]
    AmbiguousName { asked: String, known: String },
    #[error(
        "the arena has no ladder \"{asked}\"; choose from {known}, or give a private one's link"
    )]
    UnknownLadder { asked: String, known: String },
    #[error("an entry's link names its ladder, so --ladder has no use")]
    LadderTwice,
    #[error("a link names its season, so --season has no use")]
    SeasonTwice,
    #[error("no ladder here has a season \"{asked}\"; {remedy}")]
    UnknownSeason { asked: String, remedy: String },
}

/// One snake, on the ladders that were asked about.
pub(crate) struct Entries<'a> {
    pub(super) site: &'a Site,
    pub(super) snake_id: String,
    pub(super) boards: Vec<Leaderboard>,
    scope: Scope<'a>,
    /// The entry whose link was given. It is on the first board.
    linked: Option<String>,
    /// The first page of each entry that was opened.
    opened: HashMap<String, EntryPage>,
}

impl<'a> Entries<'a> {
    pub fn find(site: &'a Site, asked: &str, scope: Scope<'a>) -> Result<Self, LookupError> {
        let entry = entry_in(asked).map(|(_, entry)| entry);
        let ladders = match (entry, scope.ladders) {
            (None, ladders) => ladders,
            (Some(_), []) => &[asked.into()],
            (Some(_), _) => return Err(LookupError::LadderTwice),
        };
        let mut found = Self {
            site,
            snake_id: String::new(),
            boards: Scope { ladders, ..scope }.boards(site)?,
            scope,
            linked: entry.map(String::from),
            opened: HashMap::new(),
        };
        let id = id_after(asked, "battlesnakes").unwrap_or(asked.trim()).to_lowercase();
        found.snake_id = match entry {
            Some(entry) => found.opened(0, entry)?.snake_id.clone(),
            None if is_uuid(&id) => id,
            None => found.id_named(asked).or_else(|error| {
                // It may not have entered the latest season.
                let LookupError::UnknownName(_) = error else { return Err(error) };
                (0..found.boards.len()).try_for_each(|index| found.add_boards_before(index))?;
                found.id_named(asked)
            })?,
        };
        found.identify_rows()?;
        Ok(found)
    }

    /// Its row on the board at `index`, by its place among the rows.
    pub(super) fn row_on(&self, index: usize) -> Option<usize> {
        self.boards[index].rows.iter().position(|row| row.snake_id.as_ref() == Some(&self.snake_id))
    }

    pub(super) fn any_row(&self) -> Option<&Listed> {
        (0..self.boards.len()).find_map(|index| Some(&self.boards[index].rows[self.row_on(index)?]))
    }

    pub(super) fn name(&self) -> Option<String> {
        let page = self.opened.values().find(|page| page.snake_id == self.snake_id);
        self.any_row().map(|row| row.name.clone()).or(page.map(|page| page.name.clone()))
    }

    pub(super) fn has_custom_games(&self) -> bool {
        let is_narrowed = !self.scope.ladders.is_empty() || self.scope.season.is_some();
        self.site.has_token() && self.linked.is_none() && !is_narrowed
    }

    /// Adds a board for each earlier season of the one at `index`, where the scope reads on.
    pub(super) fn add_earlier_seasons(&mut self, index: usize) -> Result<(), FetchError> {
        let before = self.boards.len();
        self.add_boards_before(index)?;
        if self.boards.len() > before { self.identify_rows() } else { Ok(()) }
    }

    fn add_boards_before(&mut self, index: usize) -> Result<(), FetchError> {
        let (site, latest) = (self.site, &mut self.boards[index]);
        if !self.scope.reads_on || self.scope.season.is_some() || latest.season.is_some() {
            return Ok(());
        }
        let ladder = latest.listed.clone();
        for Season { id, .. } in Seasons::on(latest.page(site, 0)?).others {
            if self.boards.iter().all(|it| it.season.as_ref() != Some(&id)) {
                self.boards.push(Leaderboard::new(ladder.clone(), Some(id)).with_ranks(site)?);
            }
        }
        Ok(())
    }

    /// The id of its entry on the board at `index`, if it has one.
    pub(super) fn entry_on(&mut self, index: usize) -> Result<Option<String>, FetchError> {
        let linked = self.linked.clone().filter(|_| index == 0);
        let (None, Some(at)) = (&linked, self.row_on(index)) else { return Ok(linked) };
        let row = self.boards[index].rows[at].clone();
        for entry in self.boards[index].entries_for(self.site, &row)? {
            if Some(&self.opened(index, &entry)?.snake_id) == row.snake_id.as_ref() {
                return Ok(Some(entry));
            }
        }
        Err(FetchError::Changed(format!("/leaderboards/{}", self.boards[index].listed.id)))
    }

    pub(super) fn opened(&mut self, index: usize, entry: &str) -> Result<&EntryPage, FetchError> {
        if !self.opened.contains_key(entry) {
            self.opened.insert(entry.into(), self.page(index, entry, 0)?);
        }
        Ok(&self.opened[entry])
    }

    pub(super) fn page(
        &self,
        index: usize,
        entry: &str,
        number: usize,
    ) -> Result<EntryPage, FetchError> {
        let path = self.path(index, entry, number);
        entry_page(&self.site.page(&path)?).ok_or(FetchError::Changed(path))
    }

    pub(super) fn path(&self, index: usize, entry: &str, page: usize) -> String {
        format!("/leaderboards/{}/entries/{entry}?page={page}", self.boards[index].listed.id)
    }

    /// An id comes first, then the exact name, then the name in any case.
    fn id_named(&mut self, asked: &str) -> Result<String, LookupError> {
        let loose = |text: &str| text.trim().to_lowercase();
        self.identify(|row| loose(&row.name) == loose(asked), |_| false)?;
        let matching = |test: &dyn Fn(&Listed) -> bool| {
            let rows = self.boards.iter().flat_map(|board| &board.rows).filter(|row| test(row));
            BTreeMap::from_iter(
                rows.filter_map(|row| Some((row.snake_id.clone()?, row.owner.clone()))),
            )
        };
        let ways = [
            matching(&|row| row.snake_id.as_deref().map(loose) == Some(loose(asked))),
            matching(&|row| row.name == asked),
            matching(&|row| loose(&row.name) == loose(asked)),
        ];
        let (mut found, asked) = (
            ways.into_iter().find(|it| !it.is_empty()).unwrap_or_default(),
            printable(&Url::masked(asked)),
        );
        if found.len() > 1 {
            let by = |(id, owner): (String, Option<String>)| {
                format!("{id} (by {})", owner.unwrap_or("nobody".into()))
            };
            let known = printable(&Vec::from_iter(found.into_iter().map(by)).join(", "));
            return Err(LookupError::AmbiguousName { asked, known });
        }
        found.pop_first().map(|(id, _)| id).ok_or(LookupError::UnknownName(asked))
    }

    /// Finds it among the rows that came from pages. With only its id, that takes a look at each.
    fn identify_rows(&mut self) -> Result<(), FetchError> {
        if self.name().is_none() {
            self.identify(|_| true, |found| found.name().is_some())?;
        }
        let name = self.name();
        self.identify(|row| Some(&row.name) == name.as_ref(), |_| false)
    }

    /// Gives the rows that `may_be_it` their snakes' ids, until it `is_done`.
    fn identify(
        &mut self,
        may_be_it: impl Fn(&Listed) -> bool,
        is_done: impl Fn(&Self) -> bool,
    ) -> Result<(), FetchError> {
        for index in 0..self.boards.len() {
            for at in 0..self.boards[index].rows.len() {
                let row = &self.boards[index].rows[at];
                if let (None, Some(entry), true) =
                    (&row.snake_id, row.entry.clone(), may_be_it(row) && !is_done(self))
                {
                    let id = self.opened(index, &entry)?.snake_id.clone();
                    self.boards[index].rows[at].snake_id = Some(id);
                }
            }
        }
        Ok(())
    }
}
