//! A loss in plain words.

use super::hunger;
use super::judgement::{Fate, Judgement, Rating};
use super::kind::Kind;
use super::loss::{LAST_TURNS, Loss, Mistake, Rescue, Slip, Turning, TurningPoint, missed_turns};
use super::seat::Seat;
use crate::board::{Cause, Direction};
use crate::brain::percent;
use crate::record::fate::Outcome;

const MAX_LISTED_TURNS: usize = 20;
const REMEDY: &str = "The engine then moves a snake straight on. Look at the host and the network \
                      before the strategy: see docs/reference/hosting.md.";

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The sentences on the late and the failed replies, if there were any. `when` says of which turns.
pub(super) fn missed_replies([late, failed]: [Vec<u32>; 2], when: &str) -> Option<String> {
    let said = [(late, "were late"), (failed, "failed")].map(|(turns, what)| {
        let (earlier, last) = turns.split_at(turns.len().saturating_sub(MAX_LISTED_TURNS));
        let list = Vec::from_iter(last.iter().map(u32::to_string)).join(", ");
        let list = match (earlier.len(), last.len()) {
            (_, 0) => return None,
            (0, 1) => format!("turn {list}"),
            (0, _) => format!("turns {list}"),
            (more, _) => format!("turns {list} and {more} earlier"),
        };
        Some(format!("Replies {what} on {} {when} ({list}).", turns.len()))
    });
    Some(joined(said, " ")).filter(|said| !said.is_empty())
}

fn joined(parts: impl IntoIterator<Item = Option<String>>, between: &str) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(between)
}

impl Loss {
    /// With its summary. `now` gives the move of the snake under review at an index.
    pub(super) fn told(
        seat: &Seat,
        judgement: &Judgement,
        now: impl FnMut(usize) -> Option<Direction>,
    ) -> Option<Self> {
        let loss = Self::of(seat, judgement, now)?;
        let missed = missed_replies(missed_turns(seat), &format!("of the last {LAST_TURNS} turns"));
        let (blame, aside) = match loss.glance.why {
            Some(Kind::Forfeit) => {
                let summary =
                    "A forfeit: its server went away, so it places last. No move is to blame.";
                return Some(Self { summary: summary.into(), ..loss });
            }
            Some(Kind::Late) => {
                (Some(missed.unwrap_or("A reply was late or failed.".into()) + " " + REMEDY), None)
            }
            _ => (None, missed.map(|it| it + " Nothing shows that this lost the game.")),
        };
        let is_last = |turn| loss.rescue.as_ref().is_some_and(|it| it.mistake.turn == turn);
        let costliest = loss.costliest.as_ref().filter(|it| !is_last(it.turn));
        let points = TurningPoint::all(seat, judgement);
        let largest = judgement
            .falls()
            .into_iter()
            .find(|it| judgement.unsure_next(it).is_none())
            .and_then(|fall| {
                let (turn, next) =
                    (seat.turn(fall.index), judgement.ratings.get(&(fall.index + 1))?);
                let is_named = is_last(turn)
                    || costliest.is_some_and(|it| it.turn == turn)
                    || loss.slip.as_ref().is_some_and(|it| (it.from, it.to) == (turn, turn + 1));
                let [before, after] = [fall.chance()?, next.chance()?].map(|it| percent(it.share));
                let cause = points
                    .iter()
                    .find(|it| it.turn == turn)
                    .map_or(String::new(), |it| format!(": {}", it.cause()));
                (!is_named).then(|| {
                    format!("After turn {turn} its chance fell from {before} to {after}{cause}.")
                })
            });
        let parts = [
            blame,
            Some(loss.death(seat, judgement)),
            loss.rescue
                .as_ref()
                .map(Rescue::in_words)
                .or_else(|| loss.without_a_chance(seat, judgement)),
            costliest
                .map(|it| format!("Its costliest move was on turn {}: {}", it.turn, it.in_words())),
            largest,
            loss.slip.as_ref().map(Slip::in_words),
            aside,
        ];
        Some(Self { summary: joined(parts, " "), ..loss })
    }

    fn death(&self, seat: &Seat, judgement: &Judgement) -> String {
        let turn = self.turn;
        let (Some((why, way_out)), Some(cause)) = (Kind::of(seat, judgement), self.cause) else {
            return format!("Dead by turn {turn}: the file does not show how.");
        };
        let rival = self.by.as_ref().map_or("a rival".into(), ToString::to_string);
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
            _ if seat.synopsis.outcome == Outcome::Drawn => "A draw: on",
            Kind::Late | Kind::Hazard | Kind::Forfeit => "On",
            Kind::Blunder => "A blunder: on",
            Kind::Trapped => "Trapped: on",
            Kind::Outgrown => "Outgrown: on",
            Kind::Guess => "A lost guess: on",
            Kind::Starved => "Starved: on",
        };
        let last = judgement.ratings.values().next_back();
        let way_out = way_out.map_or(String::new(), |way| match why {
            Kind::Guess if last.is_some_and(|it| it.fate(way) == Fate::Dies) => {
                format!(". In hindsight, {way} would have lasted a little longer")
            }
            Kind::Guess => format!(". In hindsight, {way} would have played on"),
            _ => format!(", with {way} open"),
        });
        let moves = Vec::from_iter(self.fatal_moves.iter().map(|it| it.name()));
        let doubt =
            moves.split_last().filter(|(_, others)| !others.is_empty()).map(|(last, others)| {
                format!(
                    "The file lacks that move, and several fit it: {} or {last}.",
                    others.join(", ")
                )
            });
        let probably = if self.inferred { "probably " } else { "" };
        joined([Some(format!("{label} turn {turn} it {probably}{deed}{way_out}.")), doubt], " ")
    }

    fn without_a_chance(&self, seat: &Seat, judgement: &Judgement) -> Option<String> {
        let food =
            (self.cause == Some(Cause::OutOfHealth)).then(|| match hunger::last_in_reach(seat) {
                Some(index) => format!("Food was last in reach on turn {}.", seat.turn(index)),
                None => {
                    "No food was in reach on any turn that the file has since its last meal.".into()
                }
            });
        let is_fine =
            |it: &&Rating| it.chance().is_some() && it.is_known() && !it.is_clear(it.regret());
        let first = seat.last_turns().next().and(judgement.decline().take_while(is_fine).last());
        let none_better = first.map(|it| {
            format!(
                "From turn {} on, no move was clearly better than the one played.",
                seat.turn(it.index)
            )
        });
        Some(joined([food, none_better], " ")).filter(|said| !said.is_empty())
    }
}

impl Mistake {
    pub(super) fn in_words(&self) -> String {
        let (better, played) =
            (self.direction, self.played.map_or("another move", Direction::name));
        let who = if self.missed { "the engine moved it" } else { "it played" };
        match self.share.zip(self.played_share).map(|(best, kept)| (percent(best), percent(kept))) {
            Some((best, _)) if self.dies_at_once => {
                format!("{who} {played}, which dies at once, when {better} had a chance of {best}.")
            }
            Some((best, kept)) => {
                format!("{who} {played}, with a chance of {kept}, when {better} had {best}.")
            }
            None => format!("{who} {played}, when {better} was open."),
        }
    }
}

impl Rescue {
    fn in_words(&self) -> String {
        let more = match self.food_in {
            _ if self.proven => " That was a proven win.".into(),
            Some(moves) => format!(" Food was {} away in that direction.", counted(moves, "move")),
            None => String::new(),
        };
        format!("Last chance on turn {}: {}{more}", self.mistake.turn, self.mistake.in_words())
    }
}

impl TurningPoint {
    pub(super) fn cause(&self) -> &'static str {
        match self.kind {
            Turning::Late => "a missed reply",
            Turning::Mistake => "a mistake",
            Turning::Guess => "a lost guess",
            Turning::Horizon => "seen a turn too late",
            Turning::Food => "new food",
        }
    }
}

impl Slip {
    fn in_words(&self) -> String {
        let lead = |lead: i64| match lead {
            0 => "level".into(),
            _ => format!("{} {}", lead.abs(), if lead < 0 { "behind" } else { "ahead" }),
        };
        let lost = [
            self.length.map(|[a, b]| format!("went from {} to {} in length", lead(a), lead(b))),
            self.space.map(|[a, b]| format!("went from {a} to {b} cells of space")),
            self.health.map(|[a, b]| format!("went from {a} to {b} health")),
        ];
        let lost = joined(lost, " and ");
        let lost = if lost.is_empty() { lost } else { format!(", as it {lost}") };
        let (Self { from, to, .. }, [before, after]) = (self, self.shares.map(percent));
        format!(
            "The game slipped away over turns {from} to {to}, from a chance of {before} to {after}{lost}."
        )
    }
}
