//! The summary of a folder as text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::groups::{Difference, Group, RivalGroup};
use super::habits::{Count, Habits};
use super::{Entry, Tally, WORTH_OPENING};
use crate::record::fate::Outcome;
use crate::review::kind::Kind;
use crate::review::story::{counted, percent};
use crate::table::Column::{Left, Right};
use crate::table::table;

const MAX_LISTED_RIVALS: usize = 10;

fn share(share: Option<f64>, interval: Option<[f64; 2]>) -> String {
    let text = |(share, [low, high]): (f64, [f64; 2])| {
        format!("{:.0}% ({:.0} to {:.0})", share * 100.0, low * 100.0, high * 100.0)
    };
    share.zip(interval).map_or("-".into(), text)
}

/// The most frequent first.
fn kinds(counts: &BTreeMap<Kind, usize>) -> Vec<String> {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.iter().map(|(kind, count)| format!("{count} {}", kind.name())).collect()
}

impl Entry {
    /// As `replay` takes it.
    fn address(&self) -> String {
        if self.needs_id {
            format!("{} --game {}", self.file, self.game)
        } else {
            self.file.clone()
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_news(f)?;
        for entry in &self.games {
            if let Some(loss) = &entry.loss {
                writeln!(
                    f,
                    "{}, as {}\n  {}",
                    entry.address(),
                    entry.synopsis.you.name,
                    loss.summary
                )?;
            }
        }
        self.write_outcomes(f)?;
        for (head, groups) in
            [("ladder", &self.ladders), ("day (UTC)", &self.days), ("version", &self.versions)]
        {
            write_groups(f, head, groups)?;
        }
        self.write_rivals(f)?;
        self.write_lessons(f)
    }
}

impl Tally {
    /// What changes how all the rest is to be read.
    fn write_news(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Difference { earlier, later, change } in &self.differences {
            let (way, points) =
                (if *change < 0.0 { "worse" } else { "better" }, change.abs() * 100.0);
            writeln!(
                f,
                "Version {later} does {way} than {earlier}, by {points:.0} points of the rivals outlasted. That is more than chance.\n"
            )?;
        }
        let guessed = Vec::from_iter(self.games.iter().filter(|entry| entry.seat_is_guess));
        if !guessed.is_empty() {
            let names = BTreeSet::from_iter(guessed.iter().map(|entry| &*entry.synopsis.you.name));
            let names = Vec::from_iter(names.into_iter().take(MAX_LISTED_RIVALS)).join(", ");
            let games = counted(guessed.len(), "game");
            writeln!(
                f,
                "In {games} the seat is a guess ({names}), since the file names none. Name yours with --you.\n"
            )?;
        }
        Ok(())
    }

    fn write_outcomes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, drawn, lost, open] =
            [Outcome::Won, Outcome::Drawn, Outcome::Lost, Outcome::Unfinished]
                .map(|outcome| self.outcomes.get(&outcome).unwrap_or(&0));
        let games = counted(self.games.len(), "game");
        write!(f, "\n{games}: {won} won, {drawn} drawn, {lost} lost, {open} unfinished")?;
        self.outcomes
            .get(&Outcome::Ended)
            .iter()
            .try_for_each(|solo| write!(f, ", {solo} solo"))?;
        if let Some(place) = self.mean_place {
            write!(
                f,
                "; mean place {place:.2}, rivals outlasted {}",
                share(self.outlasted, self.outlasted_interval)
            )?;
        }
        writeln!(f)?;
        if !self.why.is_empty() {
            write!(f, "Why it lost: {}.", kinds(&self.why).join(", "))?;
            match self
                .games
                .iter()
                .filter_map(|it| it.loss.as_ref())
                .filter(|it| it.inferred && it.why.is_some())
                .count()
            {
                0 => writeln!(f)?,
                inferred => writeln!(
                    f,
                    " For {inferred} of them that is probably so, since the file lacks the fatal move."
                )?,
            }
        }
        let late = self.why.get(&Kind::Late);
        late.iter().try_for_each(|late| {
            writeln!(f, "Late or failed replies cost it {late} of those: see docs/deploy.md.")
        })
    }

    fn write_rivals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rivals = Vec::from_iter(&self.rivals);
        rivals.sort_by_key(|(_, rival)| Reverse((rival.ahead, rival.kills)));
        let more = rivals.split_off(rivals.len().min(MAX_LISTED_RIVALS)).len();
        let result = |&(name, rival): &(&String, &RivalGroup)| {
            let RivalGroup { group, ahead, kills, score, score_interval, why, .. } = rival;
            let [games, ahead, kills] = [group.games, *ahead, *kills].map(|it| it.to_string());
            [
                games,
                ahead,
                kills,
                share(*score, *score_interval),
                name.clone(),
                kinds(why).join(", "),
            ]
        };
        let habits = |(name, habits): (&str, &Habits)| {
            let [heads, food, hazards, late] =
                habits.counts().map(|Count { count, total }| format!("{count} of {total}"));
            [heads, food, hazards, late, name.into()]
        };
        let Some(first) = self.games.first().filter(|_| !rivals.is_empty()) else { return Ok(()) };
        let columns = [
            Right("games"),
            Right("ahead of us"),
            Right("killed us"),
            Right("our score (95%)"),
            Left("rival"),
            Left("how we lost"),
        ];
        write!(f, "\n{}", table(columns, rivals.iter().map(result)))?;
        if more > 0 {
            writeln!(f, "and {more} more, which --json lists")?;
        }
        let is_one_snake =
            self.games.iter().all(|it| it.synopsis.you.name == first.synopsis.you.name);
        let own = (if is_one_snake { &*first.synopsis.you.name } else { "our seat" }, &self.habits);
        let snakes =
            [own].into_iter().chain(rivals.iter().map(|(name, it)| (name.as_str(), &it.habits)));
        let columns = [
            Right("dares an equal head"),
            Right("races for food"),
            Right("enters hazards"),
            Right("is late"),
            Left("snake"),
        ];
        write!(f, "\n{}", table(columns, snakes.map(habits)))
    }

    fn write_lessons(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { snake, nodes, asked, mended, .. } = self;
        let brain = self.fingerprint.as_ref().map_or(String::new(), |it| format!(" ({it})"));
        writeln!(f, "\nAsked {snake}{brain} at {nodes} nodes a turn.")?;
        if let others @ 1.. = self.games.iter().filter(|it| it.same_brain == Some(false)).count() {
            writeln!(
                f,
                "That is another brain than the one that played {}.",
                counted(others, "game")
            )?;
        }
        let lessons = self.lessons();
        if lessons.is_empty() {
            return writeln!(f, "No loss had a clearly better move of its own.");
        }
        writeln!(
            f,
            "Of the losses that had a clearly better move, it now gets {mended} of {asked} right."
        )?;
        writeln!(f, "\nMost worth opening:")?;
        for (entry, it) in lessons.iter().take(WORTH_OPENING) {
            let (chance, kept) = (percent(it.chance), percent(it.played_chance));
            let now = it.now.map_or(String::new(), |now| format!("; it now plays {now}"));
            writeln!(
                f,
                "  {} --turn {}: {} kept {chance}, and {} {kept}{now}",
                entry.address(),
                it.turn,
                it.direction,
                it.played
            )?;
        }
        Ok(())
    }
}

fn write_groups(
    f: &mut fmt::Formatter<'_>,
    head: &str,
    groups: &BTreeMap<String, Group>,
) -> fmt::Result {
    let row = |(name, group): (&String, &Group)| {
        let place = group.mean_place.map_or("-".into(), |place| format!("{place:.2}"));
        [
            group.games.to_string(),
            group.lost.to_string(),
            place,
            share(group.outlasted, group.outlasted_interval),
            name.clone(),
        ]
    };
    let columns =
        [Right("games"), Right("lost"), Right("mean place"), Right("outlasted (95%)"), Left(head)];
    if groups.is_empty() {
        Ok(())
    } else {
        write!(f, "\n{}", table(columns, groups.iter().map(row)))
    }
}
