//! A snake's recent games: from its entries' pages, and with a token its custom games too.

use std::path::Path;

use jiff::Timestamp;

use super::links::is_plain_id;
use super::lists::ListedGame;
use super::pages::Played;
use super::saved::earlier_than;
use super::wanted::{Earlier, Listing};
use super::{Entries, FetchError, ImportError, Wanted};
use crate::record::printable;
use crate::wire::GameInfo;

/// Of each ladder, where no time is given. It is also all that the API lists of custom games.
const USUAL_GAMES: usize = 100;
const GAMES_A_PAGE: usize = 20;

/// Which of a snake's games to get.
pub(crate) struct Selection<'a> {
    pub since: Option<Timestamp>,
    pub has_custom: bool,
    /// Its games tell what the pages would.
    pub folder: &'a Path,
}

/// The games of each ladder, newest first, or why they are not known. Then the same for custom games.
pub(crate) fn games_of(
    mut entries: Entries,
    selection: &Selection,
) -> Vec<Result<Vec<Wanted>, ImportError>> {
    let mut lists = Vec::new();
    for index in 0..entries.boards.len() {
        let list = ladder_games(&mut entries, index, selection).transpose();
        let is_refused =
            matches!(list, Some(Err(ImportError::Fetch(FetchError::RateLimited { .. }))));
        lists.extend(list);
        if is_refused {
            return lists;
        }
    }
    if selection.has_custom && !entries.is_linked() && entries.site.has_token() {
        lists.push(custom_games(&entries, selection));
    } else if lists.is_empty() {
        lists.push(Err(ImportError::NotEntered(printable(&entries.snake_id))));
    }
    lists
}

/// `None` where the snake is not on that ladder.
fn ladder_games(
    entries: &mut Entries,
    index: usize,
    selection: &Selection,
) -> Result<Option<Vec<Wanted>>, ImportError> {
    let Some(entry) = entries.entry_on(index)? else { return Ok(None) };
    let first = entries.opened(index, &entry)?.clone();
    let (board, path) = (&entries.boards[index], entries.path(index, &entry, 0));
    let has_played = entries.row_on(index).is_some_and(|at| board.rows[at].games > Some(0));
    if first.games.is_empty() && has_played {
        return Err(FetchError::Changed(path).into());
    }
    let (mut history, name) = (History::default(), first.name.clone());
    let (mut page, mut number) = (first, 0);
    loop {
        let is_last = page.games.len() < GAMES_A_PAGE && !page.other_pages.contains(&(number + 1));
        // A page past the end is the last again.
        let is_repeat =
            page.games.last().is_some_and(|it| history.last_read.as_ref() == Some(&it.id));
        history.last_read = page.games.last().map(|game| game.id.clone());
        history.add(page.games, is_last || is_repeat);
        history.recall(&entry, selection);
        if selection.since.is_some() && history.games.iter().any(|game| game.date.is_none()) {
            return Err(ImportError::Undated(path));
        } else if history.is_enough(selection) {
            break;
        }
        number = (number + 1).max(history.games.len() / GAMES_A_PAGE);
        page = entries.page(index, &entry, number)?;
        if page.games.is_empty() {
            return Err(FetchError::Changed(entries.path(index, &entry, number)).into());
        }
    }
    let History { games, is_whole, .. } = history;
    let wanted = |(at, game): (usize, &Played)| {
        let earlier = Vec::from_iter(games[at + 1..].iter().take(GAMES_A_PAGE).cloned());
        let are_all = is_whole && at + 1 + earlier.len() == games.len();
        let listing = Listing {
            name: name.clone(),
            rivals: game.rivals.clone(),
            date: game.date,
            is_first: game.place == Some(1),
            place: game.place,
            source: GameInfo::ARENA,
            rules: board.listed.rules(),
            ladder: board.listed.ladder(),
            earlier: Some(Earlier { entry: entry.clone(), games: earlier, are_all }),
        };
        Wanted { id: game.id.clone(), listing: Some(listing) }
    };
    let is_selected = |&(at, game): &(usize, &Played)| match selection.since {
        Some(since) => game.date >= Some(since),
        None => at < USUAL_GAMES,
    };
    Ok(Some(games.iter().enumerate().filter(is_selected).map(wanted).collect()))
}

/// An entry's games so far, newest first and with no gap.
#[derive(Default)]
struct History {
    games: Vec<Played>,
    is_whole: bool,
    /// How many of them were looked for in the folder.
    recalled: usize,
    /// The last game of the last page.
    last_read: Option<String>,
}

impl History {
    fn add(&mut self, games: Vec<Played>, are_last: bool) {
        for game in games {
            if self.games.iter().all(|known| known.id != game.id) {
                self.games.push(game);
            }
        }
        self.is_whole |= are_last;
    }

    /// A saved game names those before it, which spares their page.
    fn recall(&mut self, entry: &str, selection: &Selection) {
        while !self.is_enough(selection) && self.recalled < self.games.len() {
            let earlier = earlier_than(selection.folder, &self.games[self.recalled].id);
            if let Some(earlier) = earlier.filter(|earlier| earlier.entry == entry) {
                let is_sound = earlier.games.iter().all(|game| is_plain_id(&game.id));
                self.add(
                    earlier.games.into_iter().filter(|_| is_sound).collect(),
                    earlier.are_all && is_sound,
                );
            }
            self.recalled += 1;
        }
    }

    fn is_enough(&self, selection: &Selection) -> bool {
        self.is_whole
            || match selection.since {
                Some(since) => self.games.last().is_some_and(|game| game.date < Some(since)),
                None => self.games.len() >= USUAL_GAMES,
            }
    }
}

fn custom_games(entries: &Entries, selection: &Selection) -> Result<Vec<Wanted>, ImportError> {
    let snake = &entries.snake_id;
    let unknown = || ImportError::UnknownSnake(printable(snake));
    if !is_plain_id(snake) {
        return Err(unknown());
    }
    let path = format!("/games?snake_id={snake}&limit={USUAL_GAMES}");
    let games: Vec<ListedGame> = match entries.site.private_list(&path) {
        Err(FetchError::Status(400)) => return Err(unknown()),
        listed => listed?,
    };
    let wanted = |game: ListedGame| {
        let (own, rivals): (Vec<_>, Vec<_>) = game.snakes.iter().partition(|it| it.id == *snake);
        let listing = Listing {
            name: own.first().map(|it| it.name.clone()).unwrap_or_default(),
            rivals: rivals.iter().map(|it| it.name.clone()).collect(),
            date: game.date(),
            is_first: game.winner.as_ref() == Some(snake),
            source: "custom",
            rules: game.rules(),
            ..Listing::default()
        };
        match is_plain_id(&game.id) {
            true => Ok(Wanted { id: game.id, listing: Some(listing) }),
            false => Err(ImportError::NoId(printable(&game.id))),
        }
    };
    let is_recent =
        |game: &ListedGame| game.date().is_none_or(|date| Some(date) >= selection.since);
    games.into_iter().filter(|game| game.is_finished() && is_recent(game)).map(wanted).collect()
}
