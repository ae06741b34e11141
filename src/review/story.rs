//! A loss in plain words.

use super::Loss;
use super::kind::Kind;
use super::loss::LAST_TURNS;
use super::mistakes::CLEARLY_BETTER;
use super::rescue::Rescue;
use super::slip::Slip;
use crate::board::Cause;

const MAX_LISTED_TURNS: usize = 20;
const REMEDY: &str = "The engine then moves a snake straight on. Look at the host and the network \
                      before the brain: see docs/deploy.md.";

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn percent(chance: f64) -> String {
    crate::brain::percent(chance as f32)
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
pub(super) fn missed_replies(late: &[u32], failed: &[u32], when: &str) -> Option<String> {
    let kinds = [(late, "Replies were late"), (failed, "Replies failed")];
    let said = kinds.iter().filter(|(turns, _)| !turns.is_empty()).map(|(turns, what)| {
        format!("{what} on {} {when} ({}).", turns.len(), turns_in_words(turns))
    });
    Some(Vec::from_iter(said).join(" ")).filter(|said| !said.is_empty())
}

impl Loss {
    pub(super) fn in_words(&self) -> String {
        let when = format!("of the last {LAST_TURNS} turns");
        let missed = missed_replies(&self.details.late_turns, &self.details.failed_turns, &when);
        let (blame, aside) = match self.why {
            Some(Kind::Late) => {
                let missed = missed.unwrap_or("A reply was late or failed.".into());
                (Some(format!("{missed} {REMEDY}")), None)
            }
            _ => (
                None,
                missed.map(|missed| format!("{missed} Nothing shows that this lost the game.")),
            ),
        };
        let parts = [blame, Some(self.death()), self.chances(), self.costliest_move(), aside];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    fn death(&self) -> String {
        let (turn, rival) = (self.turn, self.by.as_ref().map_or("a rival", |by| &by.name));
        let (Some(why), Some(cause)) = (self.why, self.cause) else {
            return format!("Dead by turn {turn}: the file does not show how.");
        };
        let deed = match cause {
            Cause::WallCollision => "hit the wall".into(),
            Cause::SnakeSelfCollision => "ran into itself".into(),
            Cause::SnakeCollision => format!("ran into {rival}"),
            Cause::HeadCollision if why == Kind::Outgrown => {
                format!("met the longer head of {rival}")
            }
            Cause::HeadCollision => format!("met the head of {rival}"),
            Cause::OutOfHealth => "ran out of health".into(),
            Cause::Hazard => "lost its last health in a hazard".into(),
        };
        let label = match why {
            Kind::Late | Kind::Hazard => "On",
            Kind::Blunder => "A blunder: on",
            Kind::Trapped => "Trapped: on",
            Kind::Outgrown => "Outgrown: on",
            Kind::Guess => "A lost guess: on",
            Kind::Starved => "Starved: on",
        };
        let way_out = self.details.way_out.map_or(String::new(), |way| match why {
            Kind::Guess => format!(", where {way} would have lived"),
            _ => format!(", with {way} open"),
        });
        let probably = if self.inferred { "probably " } else { "" };
        format!("{label} turn {turn} it {probably}{deed}{way_out}.")
    }

    /// The last chance, or how the game went without one.
    fn chances(&self) -> Option<String> {
        if let Some(rescue) = &self.rescue {
            return Some(rescue.in_words());
        }
        let food = (self.cause == Some(Cause::OutOfHealth)).then(|| match self.details.food_until {
            Some(turn) => format!("Food was last in reach on turn {turn}, and no safe move was a shorter way to it."),
            None => "No food was in reach on any turn that the file has since its last meal.".into(),
        });
        let points = CLEARLY_BETTER * 100.0;
        let none_better = self.details.judged_from.filter(|_| self.costliest.is_none());
        let none_better = none_better.map(|from| {
            format!(
                "From turn {from} on, no move was {points:.0} points better than the one played."
            )
        });
        let parts = [food, none_better, self.slip.as_ref().map(Slip::in_words)];
        Some(Vec::from_iter(parts.into_iter().flatten()).join(" ")).filter(|said| !said.is_empty())
    }

    fn costliest_move(&self) -> Option<String> {
        let it = self
            .costliest
            .as_ref()
            .filter(|it| self.rescue.as_ref().is_none_or(|last| last.turn != it.turn))?;
        let (chance, kept) = (percent(it.chance), percent(it.played_chance));
        Some(format!(
            "Most was lost on turn {}: {} kept {chance}, and {} {kept}.",
            it.turn, it.direction, it.played
        ))
    }
}

impl Rescue {
    fn in_words(&self) -> String {
        let Self { turn, direction, .. } = self;
        let played = self.played.map_or("the move played", |played| played.name());
        if let Some(moves) = self.food_in {
            return format!(
                "On turn {turn} food was {} away by {direction}, and further by {played}.",
                counted(moves, "move")
            );
        }
        let claim = match self.chance.zip(self.played_chance) {
            Some((_, kept)) if self.proven => {
                format!("was a proven win, and {played} kept {}", percent(kept))
            }
            Some((chance, kept)) => {
                format!("kept {}, and {played} {}", percent(chance), percent(kept))
            }
            None => format!("instead of {played} survives that turn (no look-ahead, so no proof)"),
        };
        format!("Last chance on turn {turn}: {direction} {claim}.")
    }
}

impl Slip {
    fn in_words(&self) -> String {
        let Self { from, to, before, after, .. } = *self;
        let lost = [
            self.length.map(|[a, b]| format!("length ({a:+} to {b:+} against the longest rival)")),
            self.space.map(|[a, b]| format!("space ({a} to {b} cells)")),
            self.health.map(|[a, b]| format!("health ({a} to {b})")),
        ];
        let lost = Vec::from_iter(lost.into_iter().flatten()).join(" and ");
        let lost = if lost.is_empty() { lost } else { format!(", as it lost {lost}") };
        format!(
            "The game slipped away over turns {from} to {to}, from {} to {}{lost}.",
            percent(before),
            percent(after)
        )
    }
}
