//! How the games in a folder went, and how they were lost.

mod copies;
mod groups;
mod habits;
mod print;
mod saving;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use serde::Serialize;

use super::kind::Kind;
use super::mistakes::Mistake;
use super::study::Study;
use super::{Loss, Reviewer};
use crate::board::{Cause, TextBoard};
use crate::record::collection::{Collection, Found};
use crate::record::fate::Outcome;
use crate::record::synopsis::Synopsis;
use crate::rules::Ladder;
use copies::{Footprint, originals};
use groups::{Difference, Group, RivalGroup, grouped};
use habits::Habits;

const WORTH_OPENING: usize = 3;

/// `docs/replay.md` describes the JSON.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tally {
    snake: String,
    /// That of its brain, where the snake is built in.
    fingerprint: Option<String>,
    nodes: u64,
    outcomes: BTreeMap<Outcome, usize>,
    mean_place: Option<f64>,
    outlasted: Option<f64>,
    outlasted_interval: Option<[f64; 2]>,
    /// Of the lost games.
    why: BTreeMap<Kind, usize>,
    causes: BTreeMap<&'static str, usize>,
    /// The lost games with late or failed replies in their last turns.
    late: usize,
    ladders: BTreeMap<String, Group>,
    days: BTreeMap<String, Group>,
    versions: BTreeMap<String, Group>,
    differences: Vec<Difference>,
    rivals: BTreeMap<String, RivalGroup>,
    /// Those of the seat that is reviewed.
    habits: Habits,
    worth_opening: Vec<String>,
    /// The losses with a clearly better move that the snake was asked about, and those where it now plays one.
    asked: usize,
    mended: usize,
    pub games: Vec<Entry>,
    /// Everything else in the folder, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Entry {
    pub file: String,
    pub game: String,
    #[serde(flatten)]
    synopsis: Synopsis,
    seat_is_guess: bool,
    same_brain: Option<bool>,
    pub loss: Option<Loss>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    needs_id: bool,
    /// Its own, and then each rival's.
    #[serde(skip)]
    habits: Vec<Habits>,
    /// The position of its lesson, with the moves that mend it.
    #[serde(skip)]
    test: Option<TextBoard>,
}

impl Reviewer<'_> {
    /// Studies the losses of a `collection` on all cores.
    pub fn tally(&self, collection: Collection, you: Option<&str>) -> Tally {
        let Collection { games, mut skipped } = collection;
        let games = without_copies(seated(games, you, &mut skipped), &mut skipped);
        let done = AtomicUsize::new(0);
        self.watcher.progress(0, games.len());
        let entries = games.par_iter().with_max_len(1).map(|(found, player)| {
            let entry = Reviewer { watcher: &(), ..*self }.entry(found, *player, you.is_none());
            self.watcher.progress(done.fetch_add(1, Relaxed) + 1, games.len());
            entry
        });
        let mut tally = Tally {
            snake: self.snake.into(),
            fingerprint: self.remote.is_none().then(|| self.brain.fingerprint()),
            nodes: self.nodes,
            games: entries.collect(),
            skipped,
            ..Tally::default()
        };
        tally.add_up();
        tally
    }

    fn entry(
        &self,
        Found { file, needs_id, game }: &Found,
        player: usize,
        is_unasked: bool,
    ) -> Entry {
        let study = Study::new(game, player, self.nodes, self.watcher);
        let is_loss = matches!(study.synopsis.outcome, Outcome::Lost | Outcome::Ended);
        let mut loss = is_loss.then(|| Loss::of(&study)).flatten();
        if let Some(loss) = &mut loss {
            loss.ask(|turn| {
                self.review_turns(&study, &[game.index(player, Some(turn)).ok()?]).next()?.direction
            });
        }
        let test = |lesson: &Mistake| TextBoard {
            accept: lesson.accept.clone(),
            ..TextBoard::new(study.board(lesson.index), player)
        };
        let mut habits = Habits::in_game(game);
        habits[..=player].rotate_right(1);
        Entry {
            file: file.clone(),
            game: game.info.id.clone(),
            seat_is_guess: is_unasked && game.seat_is_guess(),
            same_brain: self.has_played(game, player),
            test: loss.as_ref().and_then(Loss::lesson).map(test),
            synopsis: study.synopsis.clone(),
            loss,
            warnings: game.warnings.clone(),
            needs_id: *needs_id,
            habits,
        }
    }
}

/// The games that have the snake, each with its player.
fn seated(
    games: Vec<Found>,
    you: Option<&str>,
    skipped: &mut BTreeMap<String, String>,
) -> Vec<(Found, usize)> {
    let seat = |found: Found| {
        let reason = match found.game.player(you) {
            Ok(player) if found.game.is_probe(player) => "a health probe of the arena".into(),
            Ok(player) => return Some((found, player)),
            Err(error) => error.to_string(),
        };
        skipped.insert(found.name(), reason);
        None
    };
    games.into_iter().filter_map(seat).collect()
}

/// The copy that counts learns the date and the version from the others.
fn without_copies(
    mut games: Vec<(Found, usize)>,
    skipped: &mut BTreeMap<String, String>,
) -> Vec<(Found, usize)> {
    let footprint = |(found, player): &(Found, usize)| {
        Footprint::of(&found.game, *player, found.game.outcome(*player))
    };
    let originals = originals(&Vec::from_par_iter(games.par_iter().map(footprint)));
    for (copy, original) in originals.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
        skipped
            .insert(games[copy].0.name(), format!("the same game as {}", games[original].0.name()));
        let (more, known) = (games[copy].0.game.origin.clone(), &mut games[original].0.game.origin);
        *known = known.clone().or(more);
    }
    games
        .into_iter()
        .zip(originals)
        .filter(|(_, original)| original.is_none())
        .map(|it| it.0)
        .collect()
}

impl Tally {
    fn add_up(&mut self) {
        for entry in &self.games {
            *self.outcomes.entry(entry.synopsis.outcome).or_default() += 1;
            self.habits += entry.habits[0];
            if let Some(loss) = &entry.loss {
                *self.causes.entry(loss.cause.map_or("unknown", Cause::name)).or_default() += 1;
                loss.why.inspect(|&why| *self.why.entry(why).or_default() += 1);
                self.late += usize::from(loss.late + loss.failed > 0);
            }
        }
        let all = Group::of(&Vec::from_iter(&self.games));
        (self.mean_place, self.outlasted, self.outlasted_interval) =
            (all.mean_place, all.outlasted, all.outlasted_interval);
        let groups = |key| {
            grouped(&self.games, key).into_iter().map(|(name, games)| (name, Group::of(&games)))
        };
        self.ladders = groups(|it| Some(it.ladder.map_or("other", Ladder::name).into())).collect();
        self.days = groups(|it| it.origin.day()).collect();
        self.versions = groups(|it| it.origin.version.clone()).collect();
        self.differences = Difference::among(grouped(&self.games, |it| it.origin.version.clone()));
        self.rivals = RivalGroup::all(&self.games);
        let lessons = self.lessons();
        let answers =
            Vec::from_iter(lessons.iter().filter_map(|(_, it)| Some(it.accept.contains(&it.now?))));
        let worth_opening =
            lessons.iter().take(WORTH_OPENING).map(|(it, _)| it.file.clone()).collect();
        (self.asked, self.mended) =
            (answers.len(), answers.iter().filter(|&&is_right| is_right).count());
        self.worth_opening = worth_opening;
    }

    /// The costliest first.
    fn lessons(&self) -> Vec<(&Entry, &Mistake)> {
        let lessons = self.games.iter().filter_map(|it| Some((it, it.loss.as_ref()?.lesson()?)));
        let mut lessons = Vec::from_iter(lessons);
        lessons.sort_by(|a, b| b.1.cost().total_cmp(&a.1.cost()));
        lessons
    }
}
