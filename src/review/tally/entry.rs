//! One game of a folder. What it takes from the file is cached, so a second run parses nothing.

use serde::Serialize;

use crate::board::TextBoard;

use crate::record::collection::{Found, Opener};

use crate::record::Game;
use crate::record::fate::Outcome;
use crate::record::selection::Seated;
use crate::record::synopsis::Synopsis;
use crate::review::judge::Judge;
use crate::review::loss::{Loss, Mistake};
use crate::review::patterns::{Sample, Traits};
use crate::review::reviewer::Reviewer;
use crate::review::seat::Seat;
use crate::rivals::Habits;

/// What a tally takes from a game with no judgement: its own habits and each rival's, and its traits.
pub(super) type Facts = Seated<(Vec<Habits>, Traits)>;

pub(super) fn observe(game: &Game, player: usize, synopsis: &Synopsis) -> (Vec<Habits>, Traits) {
    let all = Habits::in_game(game);
    let rivals =
        (0..all.len()).filter(|&at| synopsis.rivals.iter().any(|it| it.who == game.who(at)));
    (
        [player].into_iter().chain(rivals).map(|at| all[at]).collect(),
        Traits::of(&Seat::new(game, player)),
    )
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

impl Reviewer<'_> {
    pub(super) fn story(&self, found: &Found<Facts>, game: Opener) -> Result<Story, String> {
        let tell = || {
            let (seat, is_judge) = (Seat::new(game()?, found.value.player), self.is_judge());
            let mut judge = Judge::new(&seat, self.nodes, &());
            let judgement = judge.judge(false, self.cache);
            let loss = Loss::told(&seat, &judgement, |index| match self.remote {
                Some(_) => Reviewer { watcher: &(), ..*self }.ask_remote(&seat, &[index]).pop()?,
                None if is_judge => Some(judgement.ratings.get(&index)?.best),
                None => Some(judge.decide(self.brain, index, self.nodes).direction()),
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
        let game = (found.source.content_hash()?, &found.id, found.value.player);
        let key = ("story", game, self.nodes, self.brain.fingerprint());
        self.cache.get(key, || tell().ok()).map_or_else(tell, Ok)
    }

    pub(super) fn entry(&self, found: Found<Facts>, (story, test): Story) -> Entry {
        let command = found.command(found.value.handle.as_deref());
        let Seated { synopsis, place, brain, is_kingsnake, seat_is_guess, warnings, .. } =
            found.value;
        let (habits, traits) = found.value.more;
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
