//! Fetching games from the public arena, and rewriting them as logs.

use super::arena_api::{Access, ArenaApi, FetchError, fetch, fetch_json, is_plain_id};
use super::fate::Outcome;
use super::log_reader::ABORTED;
use super::notes::Notes;
use super::standings::{LookupError, snake_id};
use super::{Game, MAX_GAME_BYTES, ReadError, printable};
use crate::board::Mode;
use crate::url::Url;
use crate::wire::arena::ListedGame;
use crate::wire::{EngineGame, Frame, WireError};

/// The most frames, or games, that the arena sends at a time.
const PAGE: usize = 100;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("\"{0}\" is neither a game's id nor a link to a game")]
    NoId(String),
    #[error("the arena has no game {0}; check the id and --base-url")]
    UnknownGame(String),
    #[error(
        "the arena knows no snake {0}, or it is private; check the id, or use its owner's token"
    )]
    UnknownSnake(String),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error("the arena's reply is not a game: {0}")]
    Reply(#[from] WireError),
    #[error("the arena's frames are not a game: {0}")]
    Frames(#[from] ReadError),
    #[error("the game has no turns yet")]
    NotStarted,
    #[error("the arena sent turn {0} out of order")]
    OutOfOrder(u32),
    #[error("the game is larger than {} MB", MAX_GAME_BYTES >> 20)]
    TooLarge,
}

/// A game to fetch.
pub(crate) struct Wanted {
    /// Safe in a path.
    pub id: String,
    /// Its entry in a snake's list of games, and the id of that snake.
    listed: Option<(ListedGame, String)>,
}

/// The rules to take where the arena names none.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenRules<'a> {
    pub ruleset: Option<&'a str>,
    pub map: Option<&'a str>,
}

#[derive(Debug)]
pub(crate) struct Imported {
    pub log: String,
    pub game: Game,
    pub warnings: Vec<String>,
    /// Whether the snake that listed the game lost it.
    pub is_lost: bool,
}

impl Wanted {
    /// From a link to a game or to the viewer, or an id by itself.
    pub fn linked(link: &str) -> Result<Self, ImportError> {
        let address = link.trim().split('#').next().unwrap_or_default();
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let in_query = query.split('&').find_map(|pair| pair.strip_prefix("game="));
        let in_path = path.split('/').skip_while(|part| !matches!(*part, "game" | "games")).nth(1);
        let id = Some(in_query.or(in_path).unwrap_or(path)).filter(|id| is_plain_id(id));
        let id = id.ok_or_else(|| ImportError::NoId(printable(&Url::masked(link))))?;
        Ok(Self { id: id.into(), listed: None })
    }

    /// The recent finished games of the snake with this name or id, newest first.
    pub fn played_by(api: &dyn ArenaApi, snake: &str) -> Result<Vec<Self>, ImportError> {
        let snake = snake_id(api, snake)?;
        let unknown = || ImportError::UnknownSnake(printable(&snake));
        if !is_plain_id(&snake) {
            return Err(unknown());
        }
        let path = format!("/games?snake_id={snake}&limit={PAGE}");
        let games: Vec<ListedGame> = match fetch_json(api, &path, Access::WithToken) {
            Err(FetchError::Status(400)) => return Err(unknown()),
            listed => listed?,
        };
        let wanted = |game: ListedGame| match is_plain_id(&game.id) {
            true => Ok(Self { id: game.id.clone(), listed: Some((game, snake.clone())) }),
            false => Err(ImportError::NoId(printable(&game.id))),
        };
        games.into_iter().filter(ListedGame::is_finished).map(wanted).collect()
    }

    /// The list names one winner even in a draw, so only the frames can show a loss.
    pub fn may_be_lost(&self) -> bool {
        self.listed.as_ref().is_none_or(|(game, snake)| game.winner.as_ref() != Some(snake))
    }

    /// Calls `progress` with the number of turns so far.
    pub fn import(
        &self,
        api: &dyn ArenaApi,
        rules: GivenRules,
        progress: impl Fn(usize),
    ) -> Result<Imported, ImportError> {
        let mut described = EngineGame::parse(&self.get(api, "")?)?;
        let mut warnings = Vec::from_iter(self.supply_rules(&mut described, rules));
        let Transcript { first, last, lines } = self.transcribe(api, &described, progress)?;
        let mut header = Notes::header(None);
        let mut game = Game::parse((header.line(first.game_json()) + &lines).as_bytes())?;
        // Earlier arenas called a game complete even when it had failed.
        game.finished = !described.is_aborted() && game.reaches_an_end();
        game.aborted = !game.finished && !described.is_running();
        if !game.finished {
            warnings.push(if game.aborted { ABORTED } else { "the game is still running" }.into());
        }
        let seats = self.possible_seats(&game);
        if let [seat] = seats[..] {
            header.you = first.snakes.get(seat).map(|snake| snake.id.clone());
        } else if self.listed.is_some() {
            warnings.push("the names do not show whose seat is whose; review it with --you".into());
        }
        header.aborted = game.aborted;
        let result = game.finished.then(|| Notes::default().line(last.result_json()));
        let log = header.line(first.game_json()) + &lines + &result.unwrap_or_default();
        let is_lost = seats.iter().any(|&seat| game.outcome(seat) == Outcome::Lost);
        Ok(Imported { log, game, warnings, is_lost })
    }

    fn get(&self, api: &dyn ArenaApi, route: &str) -> Result<Vec<u8>, ImportError> {
        match fetch(api, &format!("/games/{}{route}", self.id), Access::Public) {
            Err(FetchError::NotFound(_)) => Err(ImportError::UnknownGame(self.id.clone())),
            body => Ok(body?),
        }
    }

    /// Returns a warning where the rules are a guess, or the given ones were not used.
    fn supply_rules(&self, game: &mut EngineGame, given: GivenRules) -> Option<String> {
        let is_given = given.ruleset.or(given.map).is_some();
        if game.names_its_rules() {
            return is_given
                .then(|| "the arena names the rules, so -g and -m were not used".into());
        }
        let listed = self.listed.as_ref().and_then(|(game, _)| game.rules()).filter(|_| !is_given);
        let (ruleset, map) = listed.unzip();
        game.set_ruleset(given.ruleset.or(ruleset).unwrap_or(Mode::RULESETS[0]));
        if let Some(map) = given.map.or(map) {
            game.set_map(map);
        }
        (!is_given && listed.is_none()).then(|| {
            "the arena did not name the rules; saved as standard (-g and -m name others)".into()
        })
    }

    fn transcribe(
        &self,
        api: &dyn ArenaApi,
        game: &EngineGame,
        progress: impl Fn(usize),
    ) -> Result<Transcript, ImportError> {
        let (mut lines, mut turns) = (String::new(), 0);
        // A frame's line waits for the next frame, which tells of the moves that were fatal.
        let (mut first, mut waiting) = (None, None::<Frame>);
        loop {
            let body = self.get(api, &format!("/frames?offset={turns}&limit={PAGE}"))?;
            let page = EngineGame::page(&body)?;
            for json in &page {
                let next = game.frame(json)?;
                if let Some(frame) = &waiting {
                    if next.frame.board.turn() <= frame.board.turn() {
                        return Err(ImportError::OutOfOrder(next.frame.board.turn()));
                    }
                    let head_of = |id: &str| {
                        let seat = frame.snakes.iter().position(|snake| snake.id == id)?;
                        Some(frame.board.snakes()[seat].head())
                    };
                    let notes = Notes::of_last_moves(&next.last_moves, head_of);
                    lines += &notes.line(frame.request_json(0));
                }
                first.get_or_insert_with(|| next.frame.clone());
                waiting = Some(next.frame);
            }
            turns += page.len();
            progress(turns);
            if lines.len() > MAX_GAME_BYTES {
                return Err(ImportError::TooLarge);
            } else if page.len() < PAGE {
                break;
            }
        }
        let (first, last) = first.zip(waiting).ok_or(ImportError::NotStarted)?;
        if game.last_turn > Some(last.board.turn()) {
            return Err(FetchError::Cut.into());
        }
        lines += &Notes::default().line(last.request_json(0));
        Ok(Transcript { first, last, lines })
    }

    /// The players that may be the snake whose list this is. Frames have ids of their own, so this
    /// goes by name, and then by who won.
    fn possible_seats(&self, game: &Game) -> Vec<usize> {
        let Some((listed, snake)) = &self.listed else { return Vec::new() };
        let ids_named = |player: usize| {
            let named = listed.snakes.iter();
            let named = named.filter(move |it| printable(&it.name) == game.roster[player].name);
            named.map(|it| &it.id)
        };
        let players = 0..game.roster.len();
        let mut seats =
            Vec::from_iter(players.clone().filter(|&it| ids_named(it).any(|id| id == snake)));
        if seats.is_empty() {
            // It has been renamed since.
            seats.extend(players.filter(|&player| ids_named(player).next().is_none()));
        }
        let has_won = |&player: &usize| game.outcome(player) == Outcome::Won;
        if seats.len() > 1 && seats.iter().any(has_won) {
            seats.retain(|player| has_won(player) != self.may_be_lost());
        }
        seats
    }
}

struct Transcript {
    first: Frame,
    last: Frame,
    /// A line for each turn.
    lines: String,
}
