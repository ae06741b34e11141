//! One game of a folder. What it takes from the file is cached, so a second run parses nothing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::board::TextBoard;
use crate::files::Cache;
use crate::record::collection::{Collection, Found, Opener, Source};
use crate::record::copies::{Footprint, originals};
use crate::record::fate::Outcome;
use crate::record::synopsis::Synopsis;
use crate::record::{Game, printable};
use crate::review::judge::{Judge, Watcher};
use crate::review::loss::{Loss, Mistake};
use crate::review::patterns::habits::Habits;
use crate::review::patterns::{Sample, Traits};
use crate::review::reviewer::Reviewer;
use crate::review::seat::Seat;
use crate::rules::Ladder;

/// Which games of a folder to take, and from whose seat.
#[derive(Default)]
pub(crate) struct Selection<'a> {
    pub you: Option<&'a str>,
    pub id: Option<&'a str>,
    pub since: Option<Timestamp>,
    pub ladders: &'a [Ladder],
    pub rivals: &'a [String],
}

/// All that a tally needs of a game that it does not judge.
#[derive(Serialize, Deserialize)]
pub(in crate::review) struct Facts {
    pub player: usize,
    synopsis: Synopsis,
    /// The mean of its seats, where one name has several.
    place: Option<f64>,
    /// What a command needs to take this seat, where it is not the default.
    handle: Option<String>,
    brain: Option<String>,
    is_kingsnake: bool,
    seat_is_guess: bool,
    warnings: Vec<String>,
    /// Its own, and then each rival's.
    habits: Vec<Habits>,
    footprint: Footprint,
    traits: Traits,
}

/// A loss or a draw, with the text of its test.
type Story = (Option<Loss>, Option<String>);

#[derive(Serialize)]
pub(crate) struct Entry {
    pub file: String,
    pub game: String,
    #[serde(flatten)]
    pub(super) synopsis: Synopsis,
    pub(super) seat_is_guess: bool,
    pub(super) same_brain: Option<bool>,
    pub(super) loss: Option<Loss>,
    pub(super) draw: Option<Loss>,
    pub warnings: Vec<String>,
    /// Opens it.
    pub(super) command: String,
    #[serde(skip)]
    pub(super) place: Option<f64>,
    #[serde(skip)]
    pub(super) habits: Vec<Habits>,
    #[serde(skip)]
    pub(super) test: Option<String>,
    /// Whether it says anything that the snake asked gets the lesson right.
    #[serde(skip)]
    pub(super) is_examined: bool,
    #[serde(skip)]
    traits: Traits,
}

impl Selection<'_> {
    pub fn is_narrowed(&self) -> bool {
        self.since.is_some() || !self.ladders.is_empty() || !self.rivals.is_empty()
    }

    /// Each game once, and the reason for everything that is no game of the snake.
    pub(in crate::review) fn games(
        &self,
        collection: &Collection,
        cache: &Cache,
        watcher: &dyn Watcher,
    ) -> (Vec<Found<Facts>>, BTreeMap<String, String>) {
        let (done, you) = (AtomicUsize::new(0), self.you);
        let (found, mut skipped) = collection.map(|source: &Source| {
            watcher.progress(done.fetch_add(1, Relaxed), collection.len());
            let read = || {
                source.read(|game| (you.is_some_and(|it| game.has_name(it)), Facts::of(game, you)))
            };
            cache.get(("facts", source.content_hash()?, you), || read().ok()).map_or_else(read, Ok)
        });
        let (is_a_name, mut games) = (found.iter().any(|it| it.value.0), Vec::new());
        for found in found.into_iter().filter(|it| self.id.is_none_or(|id| it.id == id)) {
            let name = found.name();
            let seated = found.try_map(|(has_name, facts)| match facts {
                Ok(_) if is_a_name && !has_name => {
                    Err(format!("no snake is called \"{}\"", printable(you.unwrap_or_default())))
                }
                facts => facts,
            });
            seated.map_or_else(|reason| _ = skipped.insert(name, reason), |it| games.push(it));
        }
        let originals = originals(&Vec::from_iter(games.iter().map(|it| &it.value.footprint)));
        // The copy that counts learns the date and the version from the others.
        for (copy, original) in
            originals.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)))
        {
            skipped
                .insert(games[copy].name(), format!("the same game as {}", games[original].name()));
            let (more, known) = (
                games[copy].value.synopsis.origin.clone(),
                &mut games[original].value.synopsis.origin,
            );
            *known = known.clone().or(more);
        }
        let mut originals = originals.into_iter();
        games.retain(|it| {
            let Synopsis { origin, ladder, rivals, .. } = &it.value.synopsis;
            let is_met = |name: &String| {
                rivals.iter().any(|it| it.who.name.to_lowercase() == printable(name).to_lowercase())
            };
            let is_chosen = originals.next() == Some(None)
                && (self.ladders.is_empty() || ladder.is_some_and(|it| self.ladders.contains(&it)))
                && (self.rivals.is_empty() || self.rivals.iter().any(is_met));
            // The official CLI logs no date, so the file's stands in.
            is_chosen
                && self
                    .since
                    .is_none_or(|since| origin.date.or_else(|| it.source.modified()) >= Some(since))
        });
        (games, skipped)
    }
}

impl Facts {
    fn of(game: &Game, you: Option<&str>) -> Result<Self, String> {
        let (player, synopsis, place) = game.side(you).map_err(|error| error.to_string())?;
        if game.is_probe(player) {
            return Err("a health probe of the arena".into());
        }
        let all = Habits::in_game(game);
        let snakes = [&synopsis.you].into_iter().chain(synopsis.rivals.iter().map(|it| &it.who));
        Ok(Self {
            player,
            place,
            handle: (game.player(None) != Ok(player) || game.seat_is_guess())
                .then(|| game.handle(player)),
            brain: game.origin.brain.clone().filter(|_| game.owner == Some(player)),
            is_kingsnake: game.is_kingsnake(player),
            seat_is_guess: you.is_none() && game.seat_is_guess(),
            warnings: game.warnings.clone(),
            habits: snakes
                .filter_map(|who| Some(all[(0..all.len()).find(|&at| game.who(at) == *who)?]))
                .collect(),
            footprint: Footprint::of(game, player, synopsis.outcome),
            traits: Traits::of(&Seat::new(game, player)),
            synopsis,
        })
    }

    pub fn has_story(&self) -> bool {
        matches!(self.synopsis.outcome, Outcome::Lost | Outcome::Drawn | Outcome::Ended)
    }
}

impl Reviewer<'_> {
    pub(super) fn story(&self, found: &Found<Facts>, game: Opener) -> Result<Story, String> {
        let tell = || {
            let (seat, is_judge) = (Seat::new(game()?, found.value.player), self.is_judge());
            let mut judge = Judge::new(&seat, self.nodes, &());
            let judgement = judge.judge(false, self.cache);
            let loss = Loss::told(&seat, &judgement, |index| match self.remote {
                Some(_) => Reviewer { watcher: &(), ..*self }.ask_remote(&seat, &[index]).pop()?,
                None if is_judge => Some(judgement.ratings.get(&index)?.best),
                None => Some(judge.decide(self.brain, &seat.board(index), self.nodes).direction()),
            });
            let test = loss.as_ref().and_then(|it| it.lesson.as_ref()).and_then(|lesson| {
                let board = seat.board(seat.game.index(seat.player, Some(lesson.turn)).ok()?);
                Some(
                    TextBoard {
                        accept: lesson.accept.clone(),
                        ..TextBoard::new(board, seat.player)
                    }
                    .to_string(),
                )
            });
            Ok((loss, test))
        };
        if self.remote.is_some() {
            return tell();
        }
        let key = (
            "story",
            found.source.content_hash()?,
            &found.id,
            found.value.player,
            self.nodes,
            self.brain.fingerprint(),
        );
        self.cache.get(key, || tell().ok()).map_or_else(tell, Ok)
    }

    pub(super) fn entry(&self, found: Found<Facts>, (story, test): Story) -> Entry {
        let command = found.command(found.value.handle.as_deref());
        let Facts {
            synopsis,
            place,
            brain,
            is_kingsnake,
            seat_is_guess,
            warnings,
            habits,
            traits,
            ..
        } = found.value;
        let same_brain = self.has_brain(brain.as_deref());
        let has_played =
            same_brain == Some(true) || is_kingsnake || synopsis.you.name == self.snake;
        let (draw, loss) =
            if synopsis.outcome == Outcome::Drawn { (story, None) } else { (None, story) };
        Entry {
            file: found.source.file.clone(),
            game: found.id,
            is_examined: test.is_some() && (self.is_named || has_played) && !self.is_judge(),
            synopsis,
            seat_is_guess,
            same_brain,
            loss,
            draw,
            warnings,
            command,
            place,
            habits,
            test,
            traits,
        }
    }
}

impl Entry {
    pub(super) fn story(&self) -> Option<&Loss> {
        self.loss.as_ref().or(self.draw.as_ref())
    }

    pub(super) fn lesson(&self) -> Option<&Mistake> {
        self.loss.as_ref()?.lesson.as_ref()
    }

    /// `None` for a game with no result, and for a forfeit, which says nothing of how it plays.
    pub(super) fn sample(&self) -> Option<Sample<'_>> {
        let Self { file, game, command, synopsis, traits, .. } = self;
        let outlasted = synopsis.outlasted.filter(|_| !synopsis.forfeited)?;
        Some(Sample { file, game, command, synopsis, traits, outlasted, story: self.story() })
    }
}
