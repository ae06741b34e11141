//! A snake's recent games: from its entries' pages, and with a token its custom games too.

use jiff::Timestamp;

use super::links::is_plain_id;
use super::lists::ListedGame;
use super::pages::Played;
use super::wanted::Listing;
use super::{Entries, FetchError, ImportError, Wanted};
use crate::record::printable;
use crate::wire::GameInfo;

/// Of each ladder, where no time is given. It is also all that the API lists of custom games.
pub(crate) const USUAL_GAMES: usize = 100;
const GAMES_A_PAGE: usize = 20;

/// The games of each ladder, newest first, or why they are not known. Then the same for custom games.
pub(crate) fn games_of(
    entries: &mut Entries,
    since: Option<Timestamp>,
) -> Vec<Result<Vec<Wanted>, ImportError>> {
    let (mut lists, mut index) = (Vec::new(), 0);
    // Earlier seasons join the boards on the way.
    while index < entries.boards.len() {
        let history = ladder_games(entries, index, since);
        let reads_on = history.as_ref().is_ok_and(|it| it.as_ref().is_none_or(|it| !it.has_older));
        lists.extend(history.transpose().map(|history| Ok(history?.games)));
        if reads_on && let Err(error) = entries.add_earlier_seasons(index) {
            lists.push(Err(error.into()));
        }
        if lists.last().is_some_and(|list| list.as_ref().is_err_and(ImportError::is_rate_limit)) {
            return lists;
        }
        index += 1;
    }
    if entries.has_custom_games() {
        lists.push(custom_games(entries, since));
    } else if lists.is_empty() {
        lists.push(Err(ImportError::NotEntered(printable(&entries.snake_id))));
    }
    lists
}

/// The games of one entry that were asked for.
struct History {
    games: Vec<Wanted>,
    has_older: bool,
}

/// `None` where the snake is not on that board. The pages are read on every run, whatever was saved
/// before: they go by when a game began, so a long one appears below others that were listed already.
fn ladder_games(
    entries: &mut Entries,
    index: usize,
    since: Option<Timestamp>,
) -> Result<Option<History>, ImportError> {
    let Some(entry) = entries.entry_on(index)? else { return Ok(None) };
    let mut page = entries.opened(index, &entry)?.clone();
    let (board, name) = (&entries.boards[index], page.name.clone());
    let has_played = entries.row_on(index).is_some_and(|at| board.rows[at].games > Some(0));
    let is_selected = |at: usize, game: &Played| match since {
        Some(since) => game.date >= Some(since),
        None => at < USUAL_GAMES,
    };
    let mut games = Vec::<Played>::new();
    for number in 0.. {
        let path = entries.path(index, &entry, number);
        if page.games.is_empty() && (has_played || number > 0) {
            return Err(FetchError::Changed(path).into());
        } else if since.is_some() && page.games.iter().any(|game| game.date.is_none()) {
            return Err(ImportError::Undated(path));
        }
        let is_last = page.games.len() < GAMES_A_PAGE && !page.other_pages.contains(&(number + 1));
        // A page past the end is the last again.
        page.games.retain(|game| games.iter().all(|known| known.id != game.id));
        let is_repeat = page.games.is_empty();
        games.extend(page.games);
        if is_last || is_repeat || games.last().is_some_and(|it| !is_selected(games.len(), it)) {
            break;
        }
        page = entries.page(index, &entry, number + 1)?;
    }
    let wanted = |game: &Played| {
        let listing = Listing {
            name: name.clone(),
            rivals: game.rivals.clone(),
            date: game.date,
            is_first: game.place == Some(1),
            place: game.place,
            source: GameInfo::ARENA,
            rules: board.listed.rules(),
            ladder: board.listed.ladder(),
        };
        Wanted { id: game.id.clone(), listing: Some(listing) }
    };
    let selected = games.iter().enumerate().filter(|&(at, game)| is_selected(at, game));
    let selected = Vec::from_iter(selected.map(|(_, game)| wanted(game)));
    Ok(Some(History { has_older: selected.len() < games.len(), games: selected }))
}

fn custom_games(entries: &Entries, since: Option<Timestamp>) -> Result<Vec<Wanted>, ImportError> {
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
    let is_recent = |game: &ListedGame| game.date().is_none_or(|date| Some(date) >= since);
    games.into_iter().filter(|game| game.is_finished() && is_recent(game)).map(wanted).collect()
}
