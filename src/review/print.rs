//! A review in words.

use std::fmt;

use super::loss::{Loss, TurningPoint};
use super::reviewer::{Reasons, Review, TurnReview};
use super::story::missed_replies;
use crate::board::Direction;
use crate::brain::percent;
use crate::record::fate::Outcome;
use crate::table::Column::{Left, Right};
use crate::table::table;

pub(super) const WHAT_A_CHANCE_IS: &str =
    "A chance is the share of the game's rivals that it should outlast.";

impl TurningPoint {
    fn row(&self) -> [String; 6] {
        let fall = format!("{} to {}", percent(self.before), percent(self.after));
        let [played, better, now] = [Some(self.played), self.direction, self.now].map(or_dash);
        [self.turn.to_string(), fall, played.into(), better.into(), now.into(), self.cause().into()]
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
                turns => write_differences(f, &self.snake, turns, all)?,
            }
            if !self.turning_points.is_empty() {
                let [chance, played, better, now, why] =
                    ["chance", "played", "better", &self.snake, "why"].map(Left);
                let rows = self.turning_points.iter().map(TurningPoint::row);
                let table = table([Right("turn"), chance, played, better, now, why], rows);
                write!(f, "\nTurning points. {WHAT_A_CHANCE_IS}\n{table}")?;
            }
            self.loss.iter().try_for_each(|loss| self.write_loss(f, loss))
        })
    }

    fn write_result(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { snake, nodes, synopsis, .. }, you) = (self, &self.synopsis.you);
        let outcome = match synopsis.outcome {
            _ if synopsis.forfeited => "forfeited",
            Outcome::Won => "won",
            Outcome::Drawn => "drew",
            Outcome::Lost => "lost",
            Outcome::Ended => "played a solo game to its end",
            Outcome::Unfinished if self.loss.is_some() => "died in a game with no result",
            Outcome::Unfinished => "is alive where the file ends",
        };
        write!(f, "{you} {outcome}")?;
        if let Some(place) = synopsis.place.filter(|_| synopsis.rivals.len() > 1) {
            write!(f, ", in place {place} of {}", synopsis.rivals.len() + 1)?;
        }
        writeln!(f, ". Asked {snake} at up to {nodes} nodes a turn.")?;
        if self.seat_is_guess {
            writeln!(
                f,
                "The file does not say which snake is yours, so this one is a guess. Name yours with --you."
            )?;
        }
        if let (Some(false), Some(version)) = (self.same_brain, &synopsis.origin.version) {
            writeln!(f, "The game was played by another version than the one asked: {version}.")?;
        }
        writeln!(f)?;
        let turns = [&synopsis.late_turns, &synopsis.failed_turns];
        let missed = missed_replies(turns.map(|it| it.iter().copied().collect()), "of its turns");
        missed.iter().try_for_each(|missed| writeln!(f, "{missed}\n"))
    }

    fn write_loss(&self, f: &mut fmt::Formatter<'_>, loss: &Loss) -> fmt::Result {
        writeln!(f, "\n{}", loss.summary)?;
        if let Some(cause) = loss.cause {
            let probably = if loss.inferred { "probably " } else { "" };
            writeln!(f, "In the engine's words, that is {probably}{}.", cause.name())?;
        }
        let Some(rescue) = &loss.rescue else { return Ok(()) };
        if !rescue.line.is_empty() {
            writeln!(f, "The moves that could have followed from turn {}:", rescue.mistake.turn)?;
        }
        for expected in &rescue.line {
            let moves = Vec::from_iter(expected.moves.iter().map(|direction| direction.name()));
            writeln!(f, "  {}: {}", expected.snake, moves.join(" "))?;
        }
        // The judge plays its own advice, which says nothing.
        let (snake, turn, now) =
            (&self.snake, rescue.mistake.turn, rescue.mistake.now.filter(|_| !self.is_judge));
        now.iter().try_for_each(|now| writeln!(f, "On turn {turn}, {snake} now plays {now}."))
    }
}

fn write_turn(f: &mut fmt::Formatter<'_>, turn: &TurnReview, reasons: &Reasons) -> fmt::Result {
    writeln!(f, "{}", reasons.board)?;
    reasons.why.iter().try_for_each(|why| writeln!(f, "{why}"))?;
    turn.answered.iter().try_for_each(|answered| writeln!(f, "answered: {answered}"))?;
    turn.played.iter().try_for_each(|played| writeln!(f, "played: {played}"))?;
    writeln!(f, "move: {}", or_dash(turn.direction))
}

fn write_differences(
    f: &mut fmt::Formatter<'_>,
    snake: &str,
    turns: &[TurnReview],
    all: bool,
) -> fmt::Result {
    let differing = Vec::from_iter(turns.iter().filter(|turn| turn.differs));
    let hint = if all || differing.is_empty() { "" } else { " (--all lists them)" };
    let (count, total) = (differing.len(), turns.len());
    writeln!(f, "On {count} of {total} turns, {snake} would play differently{hint}.")?;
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
