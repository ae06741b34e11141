//! How the games in a folder went, and how they were lost.

mod entry;
mod groups;

mod print;
mod saving;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;

use super::kind::Kind;
use super::loss::Mistake;
use super::patterns::{self, Difference, Pattern};
use super::reviewer::Reviewer;
use crate::board::Cause;
use crate::record::collection::{Collection, with_games};
use crate::record::fate::Outcome;
use crate::record::selection::{CALLED_OFF, Selection};
use crate::rivals::Habits;

use entry::Entry;

use groups::{Group, RivalGroup, Version, grouped, ladder_name};

const WORTH_OPENING: usize = 3;

/// `docs/reference/json.md` describes the JSON.
#[derive(Default, Serialize)]
pub(crate) struct Tally {
    pub patterns: Vec<Pattern>,
    snake: String,
    fingerprint: Option<String>,
    nodes: u64,
    outcomes: BTreeMap<Outcome, usize>,
    #[serde(flatten)]
    results: groups::Results,
    why: BTreeMap<Kind, usize>,
    why_drawn: BTreeMap<Kind, usize>,
    causes: BTreeMap<&'static str, usize>,
    late: usize,
    ladders: BTreeMap<String, Group>,
    days: BTreeMap<String, Group>,
    versions: BTreeMap<String, Version>,
    differences: Vec<Difference>,
    rivals: BTreeMap<String, RivalGroup>,
    habits: Habits,
    worth_opening: Vec<String>,
    asked: usize,
    mended: usize,
    pub games: Vec<Entry>,
    pub skipped: BTreeMap<String, String>,
}

impl Reviewer<'_> {
    /// Judges the losses and draws of a `collection` on all cores.
    pub fn tally(&self, collection: &Collection, selection: &Selection) -> Tally {
        let progress = |done, all| {
            self.watcher.progress(done, all);
            self.watcher.carry_on()
        };
        let (games, mut skipped) =
            selection.games(collection, self.cache, progress, entry::observe);
        let (done, all) =
            (AtomicUsize::new(0), games.iter().filter(|it| it.value.has_story()).count());
        let stories = with_games(&games, |found, game| {
            found.value.has_story().then(|| {
                if progress(done.fetch_add(1, Relaxed), all) {
                    self.story(found, game)
                } else {
                    Err(CALLED_OFF.into())
                }
            })
        });
        let mut entries = Vec::with_capacity(games.len());
        for (found, story) in games.into_iter().zip(stories) {
            match story.transpose() {
                Ok(story) => entries.push(self.entry(found, story.unwrap_or_default())),
                Err(reason) => _ = skipped.insert(found.name(), reason),
            }
        }
        let mut tally = Tally {
            snake: self.snake.into(),
            fingerprint: self.remote.is_none().then(|| self.brain.fingerprint()),
            nodes: self.nodes,
            games: entries,
            skipped,
            ..Tally::default()
        };
        tally.add_up();
        tally
    }
}

impl Tally {
    fn add_up(&mut self) {
        for entry in &self.games {
            *self.outcomes.entry(entry.synopsis.outcome).or_default() += 1;
            self.habits += entry.habits[0];
            if let Some(loss) = &entry.loss {
                *self.causes.entry(loss.cause.map_or("unknown", Cause::name)).or_default() += 1;
                self.late += usize::from(loss.glance.late + loss.glance.failed > 0);
            }
            for (story, counts) in
                [(&entry.loss, &mut self.why), (&entry.draw, &mut self.why_drawn)]
            {
                story
                    .iter()
                    .filter_map(|it| it.glance.why)
                    .for_each(|it| *counts.entry(it).or_default() += 1);
            }
            if let Some(Mistake { accept, now: Some(now), .. }) =
                entry.lesson().filter(|_| entry.is_examined)
            {
                self.asked += 1;
                self.mended += usize::from(accept.contains(now));
            }
        }
        let games = Vec::from_iter(&self.games);
        self.results = Group::of(&games).results;
        self.ladders = Group::each(&games, ladder_name);
        self.days = Group::each(&games, |it| it.origin.day());
        self.versions = Version::all(&grouped(&games, |it| it.origin.version.clone()));
        self.differences = Difference::among(games.iter().map(|it| &it.synopsis));
        self.rivals = RivalGroup::all(&self.games);
        self.patterns =
            patterns::find(&Vec::from_iter(self.games.iter().filter_map(Entry::sample)));
        self.worth_opening = self.worth_opening().iter().map(|(it, _)| it.file.clone()).collect();
    }

    /// The losses in which one move of its own threw most away.
    fn worth_opening(&self) -> Vec<(&Entry, &Mistake)> {
        let costliest =
            self.games.iter().filter_map(|it| Some((it, it.loss.as_ref()?.costliest.as_ref()?)));
        let mut own = Vec::from_iter(costliest.filter(|(_, mistake)| !mistake.missed));
        own.sort_by(|a, b| b.1.cost().total_cmp(&a.1.cost()));
        own.truncate(WORTH_OPENING);
        own
    }
}
