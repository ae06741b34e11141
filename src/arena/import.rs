//! Fetching games from the public arena, and rewriting them as logs.

use super::{FetchError, LookupError, Site, TOKEN_VARIABLE, Wanted};
use crate::board::Mode;
use crate::files::FileError;
use crate::record::fate::Outcome;
use crate::record::{ABORTED, Game, Notes, ReadError};
use crate::wire::{EngineGame, Frame, MAX_GAME_BYTES, WireError};

pub(super) const NO_SEAT: &str = "the names do not show which snake is yours; review it with --you";

/// The most frames that the arena sends at a time.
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
    #[error(
        "snake {0} is on no ladder. Its custom games need a token: make one with the scope games.read on \
         the arena, and set {TOKEN_VARIABLE} to it"
    )]
    NotEntered(String),
    #[error(
        "the page at {0} gives a game no time, so --since cannot choose; the site may have changed"
    )]
    Undated(String),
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
    /// Something else is in the game's place.
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Unwritten(FileError),
}

impl ImportError {
    pub fn is_unanswered(&self) -> bool {
        matches!(self, Self::Fetch(FetchError::Timeout | FetchError::Unreachable { .. }))
    }

    pub fn is_rate_limit(&self) -> bool {
        matches!(self, Self::Fetch(FetchError::RateLimited { .. }))
    }
}

/// The rules to take where the arena names none.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenRules<'a> {
    pub ruleset: Option<&'a str>,
    pub map: Option<&'a str>,
}

impl GivenRules<'_> {
    pub fn is_given(self) -> bool {
        self.ruleset.or(self.map).is_some()
    }
}

#[derive(Debug)]
pub(super) struct Imported {
    pub log: String,
    pub game: Game,
    pub warnings: Vec<String>,
    /// Whether the snake that listed the game lost it.
    pub is_lost: bool,
}

impl Wanted {
    /// A game of the old site has an id of its own, beside the one that it is asked for by.
    pub(super) fn has_id(&self, site: &Site, id: &str) -> Result<bool, ImportError> {
        Ok(self.id == id || EngineGame::parse(&self.get(site, "")?)?.id().as_deref() == Some(id))
    }

    /// `start` is what was saved while the game was running, whose mark is kept.
    pub(super) fn import(
        &self,
        site: &Site,
        rules: GivenRules,
        start: Option<&Game>,
        progress: &dyn Fn(usize),
    ) -> Result<Imported, ImportError> {
        let mut described = EngineGame::parse(&self.get(site, "")?)?;
        self.listing.iter().for_each(|listing| described.suggest_source(listing.source));
        let mut warnings = Vec::from_iter(self.supply_rules(&mut described, rules));
        let Transcript { first, last, lines } = self.transcribe(site, &described, progress)?;
        let header = Notes::header(None).line(first.game_json());
        let mut game = Game::parse((header + &lines).as_bytes())?;
        // Earlier arenas called a game complete even when it had failed.
        game.finished = !described.is_aborted() && game.reaches_an_end();
        game.aborted = !game.finished && !described.is_running();
        if !game.finished {
            warnings.push(if game.aborted { ABORTED } else { "the game is still running" }.into());
        }
        game.origin = start.map(|it| it.origin.clone()).unwrap_or_default();
        let (seats, mut header) = (self.possible_seats(&game), self.header(&game));
        header.you = start.and_then(|it| Some(it.roster[it.owner?].id.clone())).or(header.you);
        header.origin.date = header.origin.date.or(described.created());
        warnings.extend((self.listing.is_some() && header.you.is_none()).then(|| NO_SEAT.into()));
        let result = game.finished.then(|| Notes::default().line(last.result_json()));
        let log = header.line(first.game_json()) + &lines + &result.unwrap_or_default();
        let is_lost = seats.iter().any(|&seat| game.outcome(seat) == Outcome::Lost);
        Ok(Imported { log, game, warnings, is_lost })
    }

    fn get(&self, site: &Site, route: &str) -> Result<Vec<u8>, ImportError> {
        match site.body(&format!("/games/{}{route}", self.id)) {
            Err(FetchError::NotFound(_)) => Err(ImportError::UnknownGame(self.id.clone())),
            body => Ok(body?),
        }
    }

    /// Returns a warning where the rules are a guess, or the given ones were not used.
    fn supply_rules(&self, game: &mut EngineGame, given: GivenRules) -> Option<String> {
        let is_given = given.is_given();
        if game.names_its_rules() {
            return is_given
                .then(|| "the arena names the rules, so -g and -m were not used".into());
        }
        let listed = self.listing.as_ref().and_then(|it| it.rules.as_ref()).filter(|_| !is_given);
        listed.inspect(|setup| game.set_settings(&setup.mode));
        let (ruleset, map) = listed.map(|setup| (&*setup.ruleset, &*setup.map)).unzip();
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
        site: &Site,
        game: &EngineGame,
        progress: &dyn Fn(usize),
    ) -> Result<Transcript, ImportError> {
        let (mut lines, mut turns) = (String::new(), 0);
        // A frame's line waits for the next frame, which tells of the moves that were fatal.
        let (mut first, mut waiting) = (None, None::<Frame>);
        loop {
            let body = self.get(site, &format!("/frames?offset={turns}&limit={PAGE}"))?;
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
}

struct Transcript {
    first: Frame,
    last: Frame,
    /// A line for each turn.
    lines: String,
}
