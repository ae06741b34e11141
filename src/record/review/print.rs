//! A review in words.

use std::collections::BTreeSet;
use std::fmt;

use super::loss::LAST_TURNS;
use super::rescue::Rescue;
use super::turning_points::{Kind, TurningPoint};
use super::{Loss, Reasons, Review, TurnReview};
use crate::board::{Cause, Direction};
use crate::record::fate::Outcome;

const MAX_LISTED_TURNS: usize = 20;
const REMEDY: &str = "Look at the host and the network before the brain: see docs/deploy.md.";

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

/// Such as `turns 6, 7, 9`. Of very many, the last are named.
fn turns_in_words(turns: &[u32]) -> String {
    let (earlier, last) = turns.split_at(turns.len().saturating_sub(MAX_LISTED_TURNS));
    let list = Vec::from_iter(last.iter().map(u32::to_string)).join(", ");
    match (earlier.len(), last.len()) {
        (0, 1) => format!("turn {list}"),
        (0, _) => format!("turns {list}"),
        (more, _) => format!("turns {list} and {more} earlier"),
    }
}

/// The sentences on replies that did not count, if there were any. `when` says of which turns.
fn missed_replies(late: &[u32], failed: &[u32], when: &str) -> Option<String> {
    let kinds = [(late, "Replies were late"), (failed, "Replies failed")];
    let said = kinds.iter().filter(|(turns, _)| !turns.is_empty()).map(|(turns, what)| {
        format!("{what} on {} {when} ({}). ", turns.len(), turns_in_words(turns))
    });
    let said = Some(said.collect::<String>()).filter(|said| !said.is_empty())?;
    Some(format!("{said}The engine then moves a snake straight on. {REMEDY}"))
}

impl Loss {
    pub(super) fn in_words(&self, late: &[u32], failed: &[u32]) -> String {
        let missed = missed_replies(late, failed, &format!("of the last {LAST_TURNS} turns"));
        let missed = missed.map_or(String::new(), |missed| missed + " ");
        let death = match self.cause {
            Some(cause) => format!("Died on turn {}: {}", self.turn, cause.name()),
            None => format!("Dead by turn {}: the file does not show how", self.turn),
        };
        let by = self.by.as_ref().map_or(String::new(), |by| format!(" with {}", by.name));
        let inferred = if self.inferred && self.cause.is_some() { " (inferred)" } else { "" };
        let rescue = match (&self.rescue, self.cause) {
            (Some(rescue), _) => rescue.in_words(),
            (None, Some(Cause::OutOfHealth)) => {
                "No food was in reach on any turn that the file has since its last meal.".into()
            }
            (None, _) => "Found no turn at which it could be saved.".into(),
        };
        format!("{missed}{death}{by}{inferred}. {rescue}")
    }
}

impl Rescue {
    fn in_words(&self) -> String {
        let Self { turn, direction, depth, .. } = self;
        let instead = self.played.map_or(String::new(), |played| format!(" instead of {played}"));
        if let Some(moves) = self.food_in {
            let way = match self.played == Some(*direction) {
                true => format!("It went {direction} for it, and the food was taken or cut off"),
                false => format!("The way starts {direction}{instead}"),
            };
            let distance = counted(moves, "move");
            return format!("Food was last in reach on turn {turn}, {distance} away. {way}.");
        }
        let claim = match depth {
            _ if self.proven => "is a proven win".into(),
            0 => "survives that turn (no look-ahead, so no proof)".into(),
            _ => format!("shows no loss to depth {depth} (no proof beyond that)"),
        };
        format!("Last chance on turn {turn}: {direction}{instead} {claim}.")
    }
}

impl fmt::Display for TurningPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Kind::Late => "a missed reply",
            Kind::Mistake => "our mistake",
            Kind::Guess => "a lost guess",
            Kind::Food => "new food",
        };
        let fall = format!("{} to {}", percent(self.before), percent(self.after));
        let (better, now) = (or_dash(self.direction), or_dash(self.now));
        write!(f, "{:>5}  {fall:13}{:8}{better:8}{now:8}{kind}", self.turn, self.played)
    }
}

fn or_dash(direction: Option<Direction>) -> &'static str {
    direction.map_or("-", Direction::name)
}

impl Review {
    /// With `all`, it lists every turn on which the snake would now play differently.
    pub fn in_words(&self, all: bool) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            self.write_result(f)?;
            match &self.turns[..] {
                [turn @ TurnReview { reasons: Some(reasons), .. }] => write_turn(f, turn, reasons)?,
                turns => write_differences(f, turns, all)?,
            }
            if !self.turning_points.is_empty() {
                writeln!(f, "\nTurning points:\n turn  chance       played  better  now     why")?;
                self.turning_points.iter().try_for_each(|point| writeln!(f, "{point}"))?;
            }
            self.loss.iter().try_for_each(|loss| self.write_loss(f, loss))
        })
    }

    fn write_result(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { snake, nodes, synopsis, .. }, you) = (self, &self.synopsis.you);
        let outcome = match synopsis.outcome {
            Outcome::Won => "won",
            Outcome::Drawn => "drew",
            Outcome::Lost => "lost",
            Outcome::Ended => "played a solo game to its end",
            Outcome::Unfinished if self.loss.is_some() => "died in a game with no result",
            Outcome::Unfinished => "is alive where the file ends",
        };
        write!(f, "{} ({}) {outcome}", you.name, you.letter)?;
        if let Some(place) = synopsis.place.filter(|_| synopsis.rivals.len() > 1) {
            write!(f, ", in place {place} of {}", synopsis.rivals.len() + 1)?;
        }
        writeln!(f, ". Asked {snake} at {nodes} nodes a turn.\n")?;
        let listed = |turns: &BTreeSet<u32>| Vec::from_iter(turns.iter().copied());
        let (late, failed) = (listed(&synopsis.late_turns), listed(&synopsis.failed_turns));
        let missed = missed_replies(&late, &failed, "of its turns");
        missed.iter().try_for_each(|missed| writeln!(f, "{missed}\n"))
    }

    fn write_loss(&self, f: &mut fmt::Formatter<'_>, loss: &Loss) -> fmt::Result {
        writeln!(f, "\n{}", loss.summary)?;
        let Some(rescue) = &loss.rescue else { return Ok(()) };
        for course in &rescue.line {
            let moves = Vec::from_iter(course.moves.iter().map(|direction| direction.name()));
            writeln!(f, "  {} ({}): {}", course.snake.name, course.snake.letter, moves.join(" "))?;
        }
        let (snake, turn) = (&self.snake, rescue.turn);
        rescue
            .now
            .iter()
            .try_for_each(|now| writeln!(f, "On turn {turn}, {snake} now plays {now}."))
    }
}

fn write_turn(f: &mut fmt::Formatter<'_>, turn: &TurnReview, reasons: &Reasons) -> fmt::Result {
    writeln!(f, "{}", reasons.board)?;
    reasons.why.iter().try_for_each(|why| writeln!(f, "{why}"))?;
    turn.answered.iter().try_for_each(|answered| writeln!(f, "answered: {answered}"))?;
    turn.played.iter().try_for_each(|played| writeln!(f, "played: {played}"))?;
    writeln!(f, "move: {}", or_dash(turn.direction))
}

fn write_differences(f: &mut fmt::Formatter<'_>, turns: &[TurnReview], all: bool) -> fmt::Result {
    let differing = Vec::from_iter(turns.iter().filter(|turn| turn.differs));
    let hint = if all || differing.is_empty() { "" } else { " (--all lists them)" };
    let (count, total) = (differing.len(), turns.len());
    writeln!(f, "It would now play differently on {count} of {total} turns{hint}.")?;
    if all && !differing.is_empty() {
        writeln!(f, "{:>5}  {:19}now", "turn", "played")?;
        for TurnReview { turn, played, direction, verdicts, .. } in differing {
            let [then, now] = [played, direction].map(|&way| {
                let worth = verdicts.zip(way).map(|(verdicts, way)| verdicts[way.index()]);
                format!(
                    "{:6}{:>10}",
                    or_dash(way),
                    worth.map_or(String::new(), |it| it.to_string())
                )
            });
            writeln!(f, "{turn:>5}  {then}   {}", now.trim_end())?;
        }
    }
    Ok(())
}
