//! How the games in a folder were lost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, io};

use rayon::prelude::*;
use serde::Serialize;

use super::copies::{Footprint, originals};
use super::print::{counted, percent};
use super::study::Study;
use super::{Loss, Reviewer};
use crate::board::Cause;
use crate::record::Game;
use crate::record::fate::Outcome;
use crate::record::folder::entries_in;
use crate::record::synopsis::Synopsis;
use crate::rules::Ladder;

const WORTH_OPENING: usize = 3;
const MAX_LISTED_RIVALS: usize = 10;

/// `docs/replay.md` describes the JSON.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tally {
    snake: String,
    /// That of its brain, where the snake is built in.
    fingerprint: Option<String>,
    nodes: u64,
    outcomes: BTreeMap<Outcome, usize>,
    mean_place: Option<f64>,
    /// Of the lost games.
    causes: BTreeMap<&'static str, usize>,
    /// The lost games with late or failed replies in their last turns.
    late: usize,
    ladders: BTreeMap<&'static str, Group>,
    rivals: BTreeMap<String, RivalGroup>,
    worth_opening: Vec<String>,
    pub games: Vec<Entry>,
    /// Everything else in the folder, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Entry {
    pub file: String,
    #[serde(flatten)]
    synopsis: Synopsis,
    loss: Option<Loss>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    footprint: Footprint,
}

#[derive(Debug, Serialize)]
struct Group {
    games: usize,
    lost: usize,
    mean_place: Option<f64>,
}

#[derive(Debug, Serialize)]
struct RivalGroup {
    #[serde(flatten)]
    group: Group,
    /// The games in which it outlived our snake.
    ahead: usize,
    /// Those in which our snake ran into it.
    kills: usize,
}

impl Reviewer<'_> {
    /// Studies the losses in `folder` on all cores, and lists them in the order of their names.
    pub fn tally(&self, folder: &Path, you: Option<&str>) -> io::Result<Tally> {
        let files = entries_in(folder)?;
        let done = AtomicUsize::new(0);
        self.watcher.progress(0, files.len());
        let entries = files.par_iter().with_max_len(1).map(|(name, path)| {
            let quiet = Reviewer { watcher: &(), ..*self };
            let entry = path.clone().and_then(|path| quiet.entry(name, &path, you));
            self.watcher.progress(done.fetch_add(1, Relaxed) + 1, files.len());
            entry
        });
        let mut tally = Tally {
            snake: self.snake.into(),
            fingerprint: self.remote.is_none().then(|| self.brain.fingerprint()),
            nodes: self.nodes,
            ..Tally::default()
        };
        for ((name, _), entry) in files.iter().zip(entries.collect::<Vec<_>>()) {
            match entry {
                Ok(entry) => tally.games.push(entry),
                Err(reason) => _ = tally.skipped.insert(name.clone(), reason),
            }
        }
        tally.skip_copies();
        tally.add_up();
        Ok(tally)
    }

    fn entry(&self, name: &str, path: &Path, you: Option<&str>) -> Result<Entry, String> {
        let game = Game::open(path).map_err(|error| error.to_string())?;
        let player = game.player(you).map_err(|error| error.to_string())?;
        let study = Study::new(&game, player, self.nodes, self.watcher);
        let is_loss = matches!(study.synopsis.outcome, Outcome::Lost | Outcome::Ended);
        let mut loss = is_loss.then(|| Loss::of(&study)).flatten();
        if let Some(rescue) = loss.as_mut().and_then(|loss| loss.rescue.as_mut()) {
            let index = [game.index(player, Some(rescue.turn)).map_err(|it| it.to_string())?];
            rescue.now = self.review_turns(&study, &index).next().and_then(|turn| turn.direction);
        }
        let footprint = Footprint::of(&game, player, study.synopsis.outcome);
        let warnings = game.warnings.clone();
        Ok(Entry { file: name.into(), synopsis: study.synopsis, loss, warnings, footprint })
    }
}

impl Tally {
    fn skip_copies(&mut self) {
        let footprints = Vec::from_iter(self.games.iter().map(|entry| &entry.footprint));
        for (entry, original) in self.games.iter().zip(originals(&footprints)) {
            if let Some(original) = original {
                let reason = format!("the same game as {}", self.games[original].file);
                self.skipped.insert(entry.file.clone(), reason);
            }
        }
        self.games.retain(|entry| !self.skipped.contains_key(&entry.file));
    }

    fn add_up(&mut self) {
        let (mut by_ladder, mut by_rival) = (BTreeMap::new(), BTreeMap::new());
        for entry @ Entry { synopsis, loss, .. } in &self.games {
            *self.outcomes.entry(synopsis.outcome).or_default() += 1;
            if let Some(loss) = loss {
                *self.causes.entry(loss.cause.map_or("unknown", Cause::name)).or_default() += 1;
                self.late += usize::from(loss.missed_replies());
            }
            let ladder = synopsis.ladder.map_or("other", Ladder::name);
            by_ladder.entry(ladder).or_insert_with(Vec::new).push(entry);
            for name in BTreeSet::from_iter(synopsis.rivals.iter().map(|rival| &rival.who.name)) {
                by_rival.entry(name).or_insert_with(Vec::new).push(entry);
            }
        }
        self.mean_place = Group::of(&Vec::from_iter(&self.games)).mean_place;
        self.ladders = by_ladder.iter().map(|(&name, games)| (name, Group::of(games))).collect();
        let rivals =
            by_rival.iter().map(|(&name, games)| (name.clone(), RivalGroup::of(name, games)));
        self.rivals = rivals.collect();
        let mut lessons =
            Vec::from_iter(self.games.iter().filter_map(|it| Some((it.lesson()?, it))));
        lessons.sort_by_key(|&(lesson, _)| Reverse(lesson));
        let best = lessons.iter().take(WORTH_OPENING);
        self.worth_opening = best.map(|(_, entry)| entry.file.clone()).collect();
    }
}

impl Entry {
    /// How much there is to learn about the brain: most where it would play the same move again,
    /// and then by the chance that was thrown away, in percent.
    fn lesson(&self) -> Option<(bool, u32)> {
        let rescue = self.loss.as_ref().filter(|loss| !loss.missed_replies())?.rescue.as_ref()?;
        let repeats = rescue.now == rescue.played && rescue.now != Some(rescue.direction);
        Some((repeats, (rescue.chance.unwrap_or(0.0) * 100.0) as u32))
    }
}

impl Group {
    fn of(games: &[&Entry]) -> Self {
        let places = Vec::from_iter(games.iter().filter_map(|entry| entry.synopsis.place));
        let mean = places.iter().sum::<usize>() as f64 / places.len() as f64;
        Self {
            games: games.len(),
            lost: games.iter().filter(|entry| entry.synopsis.outcome == Outcome::Lost).count(),
            mean_place: (!places.is_empty()).then(|| (mean * 1e3).round() / 1e3),
        }
    }
}

impl RivalGroup {
    fn of(name: &str, games: &[&Entry]) -> Self {
        let rivals =
            |entry: &Entry| entry.synopsis.rivals.iter().any(|it| it.ahead && it.who.name == name);
        let killers = games.iter().filter_map(|entry| entry.loss.as_ref()?.by.as_ref());
        Self {
            group: Group::of(games),
            ahead: games.iter().filter(|entry| rivals(entry)).count(),
            kills: killers.filter(|killer| killer.name == name).count(),
        }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.mean_place.map_or("-".into(), |place| format!("{place:.2}"));
        write!(f, "{:>5}{:>6}{place:>12}", self.games, self.lost)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Entry { file, synopsis, loss, .. } in &self.games {
            if let Some(loss) = loss {
                writeln!(f, "{file}, as {}\n  {}", synopsis.you.name, loss.summary)?;
            }
        }
        self.write_causes(f)?;
        writeln!(f, "\ngames  lost  mean place  ladder")?;
        self.ladders.iter().try_for_each(|(ladder, group)| writeln!(f, "{group}  {ladder}"))?;
        self.write_rivals(f)?;
        self.write_lessons(f)
    }
}

impl Tally {
    fn losses(&self) -> impl Iterator<Item = &Loss> {
        self.games.iter().filter_map(|entry| entry.loss.as_ref())
    }

    fn write_causes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, drawn, lost, open] =
            [Outcome::Won, Outcome::Drawn, Outcome::Lost, Outcome::Unfinished]
                .map(|outcome| self.outcomes.get(&outcome).unwrap_or(&0));
        let games = counted(self.games.len(), "game");
        write!(f, "\n{games}: {won} won, {drawn} drawn, {lost} lost, {open} unfinished")?;
        self.outcomes
            .get(&Outcome::Ended)
            .iter()
            .try_for_each(|solo| write!(f, ", {solo} solo"))?;
        self.mean_place.iter().try_for_each(|place| write!(f, "; mean place {place:.2}"))?;
        writeln!(f)?;
        if self.late > 0 {
            let late = self.late;
            writeln!(
                f,
                "Late or failed replies led up to {late} of the losses: see docs/deploy.md."
            )?;
        }
        let mut causes = Vec::from_iter(&self.causes);
        causes.sort_by_key(|&(_, count)| Reverse(count));
        causes.iter().try_for_each(|(cause, count)| writeln!(f, "{count:>5}  {cause}"))?;
        match self.losses().filter(|loss| loss.inferred).count() {
            0 => Ok(()),
            inferred => writeln!(f, "{inferred} of these causes are inferred."),
        }
    }

    fn write_rivals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rivals = Vec::from_iter(&self.rivals);
        rivals.sort_by_key(|(_, rival)| Reverse((rival.ahead, rival.kills)));
        if !rivals.is_empty() {
            writeln!(f, "\ngames  lost  mean place  ahead of us  killed us  rival")?;
        }
        for (name, RivalGroup { group, ahead, kills }) in rivals.iter().take(MAX_LISTED_RIVALS) {
            writeln!(f, "{group}{ahead:>13}{kills:>11}  {name}")?;
        }
        match rivals.len().saturating_sub(MAX_LISTED_RIVALS) {
            0 => Ok(()),
            more => writeln!(f, "and {more} more, which --json lists"),
        }
    }

    fn write_lessons(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { snake, nodes, .. } = self;
        let asked =
            || self.losses().filter_map(|it| it.rescue.as_ref()).filter(|it| it.now.is_some());
        let (again, all) = (asked().filter(|it| it.now == it.played).count(), asked().count());
        let brain = self.fingerprint.as_ref().map_or(String::new(), |it| format!(" ({it})"));
        writeln!(f, "\nAsked {snake}{brain} at {nodes} nodes a turn.")?;
        writeln!(f, "At {again} of {all} last chances it would play the same move again.")?;
        if !self.worth_opening.is_empty() {
            writeln!(f, "\nMost worth opening:")?;
        }
        for file in &self.worth_opening {
            let entry = self.games.iter().find(|entry| entry.file == *file);
            let Some(rescue) = entry.and_then(|it| it.loss.as_ref()?.rescue.as_ref()) else {
                continue;
            };
            let kept = rescue.chance.map_or("reaches food or survives".into(), |chance| {
                format!("keeps a chance of {}", percent(chance))
            });
            let now = rescue.now.map_or(String::new(), |now| format!("; it now plays {now}"));
            writeln!(f, "  {file} --turn {}: {} {kept}{now}", rescue.turn, rescue.direction)?;
        }
        Ok(())
    }
}
