//! The summary of a folder as text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::groups::{Group, RivalGroup};
use super::{Entry, Tally};
use crate::record::fate::Outcome;
use crate::review::kind::Kind;
use crate::review::print::WHAT_A_CHANCE_IS;
use crate::review::story::counted;
use crate::rivals::Habits;
use crate::table::Column::{Left, Right};
use crate::table::table;

const MAX_LISTED_RIVALS: usize = 10;
const MAX_STORIES: usize = 20;

fn share(share: Option<f64>, interval: Option<[f64; 2]>) -> String {
    let text = |(share, [low, high]): (f64, [f64; 2])| {
        format!("{:.0}% ({:.0} to {:.0})", share * 100.0, low * 100.0, high * 100.0)
    };
    share.zip(interval).map_or("-".into(), text)
}

/// The most frequent first.
fn kinds(counts: &BTreeMap<Kind, usize>) -> String {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    Vec::from_iter(counts.iter().map(|(kind, count)| format!("{count} {}", kind.words().0)))
        .join(", ")
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_news(f)?;
        self.write_outcomes(f)?;
        write_groups(f, "ladder", &self.ladders)?;
        write_groups(f, "day (UTC)", &self.days)?;
        let versions = self.versions.iter().map(|(name, it)| (name, &it.group));
        let shared = if self.versions.len() > 1 && self.ladders.len() > 1 {
            ", on the ladders that all played"
        } else {
            ""
        };
        write_groups(f, &format!("version{shared}"), versions)?;
        self.write_rivals(f)?;
        self.write_stories(f)?;
        self.write_lessons(f)
    }
}

impl Tally {
    /// What changes how all the rest is to be read.
    fn write_news(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.differences.iter().try_for_each(|difference| writeln!(f, "{difference}\n"))?;
        self.patterns.iter().try_for_each(|pattern| writeln!(f, "{pattern}\n"))?;
        let guessed = Vec::from_iter(self.games.iter().filter(|entry| entry.seat_is_guess));
        if !guessed.is_empty() {
            let names = BTreeSet::from_iter(guessed.iter().map(|entry| &*entry.synopsis.you.name));
            let names = Vec::from_iter(names.into_iter().take(MAX_LISTED_RIVALS)).join(", ");
            let games = counted(guessed.len(), "game");
            writeln!(
                f,
                "In {games} your snake is a guess ({names}), since the file does not name it. Name yours with --you.\n"
            )?;
        }
        Ok(())
    }

    fn write_outcomes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, drawn, lost, open] =
            [Outcome::Won, Outcome::Drawn, Outcome::Lost, Outcome::Unfinished]
                .map(|outcome| self.outcomes.get(&outcome).unwrap_or(&0));
        let games = counted(self.games.len(), "game");
        write!(f, "{games}: {won} won, {drawn} drawn, {lost} lost, {open} unfinished")?;
        self.outcomes
            .get(&Outcome::Ended)
            .iter()
            .try_for_each(|solo| write!(f, ", {solo} solo"))?;
        if let Some(place) = self.results.mean_place {
            let outlasted = share(self.results.outlasted, self.results.outlasted_interval);
            write!(f, "; mean place {place:.2}, rivals outlasted {outlasted}")?;
        }
        writeln!(f)?;
        for (verb, why) in [("lost", &self.why), ("drew", &self.why_drawn)] {
            if !why.is_empty() {
                writeln!(f, "Why it {verb}: {}.", kinds(why))?;
            }
        }
        let stories = self.games.iter().filter_map(Entry::story);
        if let inferred @ 1.. = stories.filter(|it| it.inferred && it.glance.why.is_some()).count()
        {
            writeln!(
                f,
                "For {inferred} that is probably so, since the file lacks the fatal move."
            )?;
        }
        let late = self.why.get(&Kind::Late);
        late.iter().try_for_each(|late| {
            writeln!(
                f,
                "Late or failed replies cost it {late} of those: see docs/reference/hosting.md."
            )
        })
    }

    fn write_rivals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rivals = Vec::from_iter(&self.rivals);
        rivals.sort_by_key(|(_, rival)| Reverse((rival.ahead, rival.kills)));
        let more = rivals.split_off(rivals.len().min(MAX_LISTED_RIVALS)).len();
        let result = |&(name, rival): &(&String, &RivalGroup)| {
            let RivalGroup { group, ahead, kills, score, score_interval, why, .. } = rival;
            let [games, ahead, kills] = [group.games, *ahead, *kills].map(|it| it.to_string());
            [games, ahead, kills, share(*score, *score_interval), name.clone(), kinds(why)]
        };
        let Some(first) = self.games.first().filter(|_| !rivals.is_empty()) else { return Ok(()) };
        let [games, ahead, kills, score] =
            ["games", "ahead of us", "killed us", "our score (95%)"].map(Right);
        let columns = [games, ahead, kills, score, Left("rival"), Left("how we lost")];
        write!(f, "\n{}", table(columns, rivals.iter().map(result)))?;
        if more > 0 {
            writeln!(f, "and {more} more, which --json lists")?;
        }
        let is_one_snake =
            self.games.iter().all(|it| it.synopsis.you.name == first.synopsis.you.name);
        let own = (if is_one_snake { &*first.synopsis.you.name } else { "our seat" }, &self.habits);
        let snakes =
            [own].into_iter().chain(rivals.iter().map(|(name, it)| (name.as_str(), &it.habits)));
        write!(f, "\n{}", Habits::table(snakes))
    }

    fn write_stories(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stories =
            Vec::from_iter(self.games.iter().filter_map(|it| Some((it, it.story()?))));
        // The latest, since a folder that grows each day has had its earlier ones read.
        stories.sort_by_key(|(entry, _)| entry.synopsis.origin.date);
        let (more, listed) = stories.split_at(stories.len().saturating_sub(MAX_STORIES));
        for (Entry { file, synopsis, .. }, story) in listed {
            write!(f, "\n{file}, as {}\n  {}\n", synopsis.you, story.summary)?;
        }
        more.first()
            .map_or(Ok(()), |_| writeln!(f, "and {} earlier, which --json lists", more.len()))
    }

    fn write_lessons(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { snake, nodes, asked, mended, .. } = self;
        let brain = self.fingerprint.as_ref().map_or(String::new(), |it| format!(" ({it})"));
        writeln!(f, "\nAsked {snake}{brain} at up to {nodes} nodes a turn. {WHAT_A_CHANCE_IS}")?;
        if let others @ 1.. = self.games.iter().filter(|it| it.same_brain == Some(false)).count() {
            let games = counted(others, "game");
            writeln!(f, "Another version than the one asked played {games}.")?;
        }
        if *asked > 0 {
            writeln!(
                f,
                "Of the mistakes that make tests, {snake} now gets {mended} of {asked} right."
            )?;
        }
        let worth_opening = self.worth_opening();
        let none = "No loss had a clearly better move of its own.";
        writeln!(f, "{}", if worth_opening.is_empty() { none } else { "\nMost worth opening:" })?;
        worth_opening.iter().try_for_each(|(entry, it)| {
            writeln!(f, "  {} --turn {}\n    There {}", entry.command, it.turn, it.in_words())
        })
    }
}

fn write_groups<'a>(
    f: &mut fmt::Formatter<'_>,
    head: &str,
    groups: impl IntoIterator<Item = (&'a String, &'a Group)>,
) -> fmt::Result {
    let rows = Vec::from_iter(groups.into_iter().map(|(name, Group { games, lost, results })| {
        let place = results.mean_place.map_or("-".into(), |place| format!("{place:.2}"));
        let outlasted = share(results.outlasted, results.outlasted_interval);
        [games.to_string(), lost.to_string(), place, outlasted, name.clone()]
    }));
    let columns =
        [Right("games"), Right("lost"), Right("mean place"), Right("outlasted (95%)"), Left(head)];
    if rows.is_empty() { Ok(()) } else { write!(f, "\n{}", table(columns, rows)) }
}
