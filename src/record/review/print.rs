//! A review in words.

use std::fmt;

use super::loss::Rescue;
use super::{Loss, Review, TurnReview};
use crate::board::Cause;
use crate::record::fate::Outcome;

impl Loss {
    pub(super) fn in_words(&self) -> String {
        let cause = self.cause.map_or("the file does not show how", Cause::name);
        let by = self.by.as_ref().map_or(String::new(), |by| format!(" with {}", by.name));
        let inferred = if self.inferred && self.cause.is_some() { " (inferred)" } else { "" };
        let rescue = self.rescue.as_ref().map(Rescue::in_words);
        let rescue = rescue.as_deref().unwrap_or("Found no turn at which it could be saved.");
        format!("Died on turn {}: {cause}{by}{inferred}. {rescue}", self.turn)
    }
}

impl Rescue {
    fn in_words(&self) -> String {
        let Self { turn, direction, depth, .. } = self;
        let instead = self.played.map_or(String::new(), |played| format!(" instead of {played}"));
        let claim = match depth {
            _ if self.proven => "is a proven win".into(),
            0 => "survives that turn (no look-ahead, so no proof)".into(),
            _ => format!("shows no loss to depth {depth} (no proof beyond that)"),
        };
        format!("Last chance on turn {turn}: {direction}{instead} {claim}.")
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { you, snake, nodes, .. } = self;
        let outcome = match self.outcome {
            Outcome::Won => "won",
            Outcome::Drawn => "drew",
            Outcome::Lost => "lost",
            Outcome::Ended => "played a solo game to its end",
            Outcome::Unfinished => "is alive where the file ends",
        };
        writeln!(
            f,
            "{} ({}) {outcome}. Asked {snake} at {nodes} nodes a turn.\n",
            you.name, you.letter
        )?;
        match &self.turns[..] {
            [TurnReview { reasons: Some(reasons), played, direction, .. }] => {
                writeln!(f, "{}\n{}", reasons.board, reasons.why)?;
                played.iter().try_for_each(|played| writeln!(f, "played: {played}"))?;
                writeln!(f, "move: {direction}")?;
            }
            turns => write_differences(f, turns)?,
        }
        for TurnReview { turn, played, answered, .. } in &self.turns {
            if let Some((played, answered)) = played.zip(*answered).filter(|(a, b)| a != b) {
                writeln!(
                    f,
                    "On turn {turn} it answered {answered}, but {played} was played: a late reply?"
                )?;
            }
        }
        let Some(loss) = &self.loss else { return Ok(()) };
        writeln!(f, "\n{}", loss.summary)?;
        for course in loss.rescue.iter().flat_map(|rescue| &rescue.line) {
            let moves = Vec::from_iter(course.moves.iter().map(|direction| direction.name()));
            writeln!(f, "  {} ({}): {}", course.snake.name, course.snake.letter, moves.join(" "))?;
        }
        Ok(())
    }
}

fn write_differences(f: &mut fmt::Formatter<'_>, turns: &[TurnReview]) -> fmt::Result {
    let differing = Vec::from_iter(turns.iter().filter(|turn| turn.differs));
    writeln!(f, "It would now play differently on {} of {} turns.", differing.len(), turns.len())?;
    if !differing.is_empty() {
        writeln!(f, "{:>5}  {:19}now", "turn", "played")?;
    }
    for TurnReview { turn, played, direction: now, verdicts, .. } in differing {
        let Some(played) = played else { continue };
        let (then_worth, now_worth) = (verdicts[played.index()], verdicts[now.index()]);
        writeln!(f, "{turn:>5}  {played:6}{then_worth:>10}   {now:6}{now_worth:>10}")?;
    }
    Ok(())
}
