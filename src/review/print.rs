//! A review in words.

use std::collections::BTreeSet;
use std::fmt;

use super::story::{missed_replies, percent};
use super::turning_points::{Kind, TurningPoint};
use super::{Loss, Reasons, Review, TurnReview};
use crate::board::Direction;
use crate::record::fate::Outcome;
use crate::table::Column::{Left, Right};
use crate::table::table;

impl TurningPoint {
    fn row(&self) -> [String; 6] {
        let kind = match self.kind {
            Kind::Late => "a missed reply",
            Kind::Mistake => "our mistake",
            Kind::Guess => "a lost guess",
            Kind::Horizon => "seen a turn too late",
            Kind::Food => "new food",
        };
        let fall = format!("{} to {}", percent(self.chance), percent(self.next_chance));
        let [played, better, now] = [Some(self.played), self.direction, self.now].map(or_dash);
        [self.turn.to_string(), fall, played.into(), better.into(), now.into(), kind.into()]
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
                let columns = [
                    Right("turn"),
                    Left("chance"),
                    Left("played"),
                    Left("better"),
                    Left("now"),
                    Left("why"),
                ];
                let rows = self.turning_points.iter().map(TurningPoint::row);
                write!(f, "\nTurning points:\n{}", table(columns, rows))?;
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
        writeln!(f, ". Asked {snake} at {nodes} nodes a turn.")?;
        if self.seat_is_guess {
            writeln!(f, "The file names no seat, so this one is a guess: --you takes another.")?;
        }
        if let (Some(false), Some(version)) = (self.same_brain, &synopsis.origin.version) {
            writeln!(f, "That is another brain than the one that played, version {version}.")?;
        }
        writeln!(f)?;
        let listed = |turns: &BTreeSet<u32>| Vec::from_iter(turns.iter().copied());
        let (late, failed) = (listed(&synopsis.late_turns), listed(&synopsis.failed_turns));
        let missed = missed_replies(&late, &failed, "of its turns");
        missed.iter().try_for_each(|missed| writeln!(f, "{missed}\n"))
    }

    fn write_loss(&self, f: &mut fmt::Formatter<'_>, loss: &Loss) -> fmt::Result {
        writeln!(f, "\n{}", loss.summary)?;
        if let Some(cause) = loss.cause {
            let probably = if loss.inferred { "probably " } else { "" };
            writeln!(f, "In the engine's words, that is {probably}{}.", cause.name())?;
        }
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
        let row = |TurnReview { turn, played, direction, verdicts, .. }: &TurnReview| {
            let worth = |way: Option<Direction>| {
                verdicts.zip(way).map_or(String::new(), |(all, way)| all[way.index()].to_string())
            };
            [
                turn.to_string(),
                or_dash(*played).into(),
                worth(*played),
                or_dash(*direction).into(),
                worth(*direction),
            ]
        };
        let columns = [Right("turn"), Left("played"), Right(""), Left("now"), Right("")];
        f.write_str(&table(columns, differing.into_iter().map(row)))?;
    }
    Ok(())
}
