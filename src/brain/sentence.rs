//! The reason for a decision in a sentence or two. It says only what the figures bear out.

use std::cmp::Ordering;

use super::searched::Searched;
use super::{Decision, Verdict};
use crate::board::{Board, Direction};
use crate::rules;

/// Chances that are closer than this differ by the search's noise.
const ABOUT_EQUAL: f32 = 0.02;
/// Beside a search, a priority that gives the move fewer points than this goes unmentioned.
const WORTH_A_WORD: f32 = 0.05;

impl Decision {
    /// The reason for the move in plain words. `board` is the one that it was made on, and a search
    /// has most to say if it was [explained](super::Effort::explained).
    pub fn sentence(&self, board: &Board) -> String {
        self.sentence_about(board, None)
    }

    /// The same, but about the move that was `played` where that is not the choice.
    pub(super) fn sentence_about(&self, board: &Board, played: Option<Direction>) -> String {
        let (best, name) = (self.direction, capitalised(self.direction));
        if self.verdict(best) == Verdict::RuledOut {
            return format!("{name}, though every move is ruled out.");
        }
        let searched = |way| Searched::of(self, board, way);
        if let Some(played) = played.filter(|&played| played != best) {
            let lead = format!("{}, which was played,", capitalised(played));
            return match (searched(best), searched(played)) {
                (Some(ours), Some(other)) => self.against_played(&ours, &other, &lead),
                (ours, _) if self.verdict(played) == Verdict::RuledOut => {
                    let better = ours.map_or("is open".into(), |it| worth(&it));
                    format!("{lead} {}. {name} {better}.", self.ruling(board, played))
                }
                _ => match self.by_priority(played, best.name(), 0.0) {
                    Some(reason) => format!("{lead} is not the choice: {reason}."),
                    None => format!("{lead} is level on points with {best}."),
                },
            };
        }
        let open = Direction::ALL
            .into_iter()
            .filter(|&way| way != best && self.verdict(way) != Verdict::RuledOut);
        let next_best = open.max_by(|&a, &b| {
            self.verdict(a).partial_cmp(&self.verdict(b)).unwrap_or(Ordering::Equal)
        });
        match (searched(best), next_best) {
            (Some(ours), other) => self.against_next_best(&ours, other.and_then(searched)),
            (None, None) => format!("{name}: every other move is ruled out."),
            (None, Some(other)) => match self.by_priority(other, "it", 0.0) {
                Some(reason) => format!("{name}: {reason}."),
                None => format!("{name}: level on points with {other}, and no riskier or tighter."),
            },
        }
    }

    fn against_next_best(&self, ours: &Searched, other: Option<Searched>) -> String {
        let (name, chance) = (capitalised(ours.way), percent(ours.outlook.chance));
        let Some(other) = other.filter(|_| !ours.wins()) else {
            let only = if ours.wins() { "" } else { " Every other move is ruled out." };
            return format!("{name} {}.{only}", worth(ours));
        };
        let fate = |it: &Searched| {
            it.fate().map_or(String::new(), |fate| format!(" {} {fate}.", capitalised(it.way)))
        };
        let (way, other_chance) = (other.way, percent(other.outlook.chance));
        let fates = fate(ours) + &fate(&other);
        match self.by_priority(way, "it", WORTH_A_WORD) {
            _ if ours.is_doomed() && other.is_doomed() && ours.outlook.chance < ABOUT_EQUAL => {
                format!("{name} and {way} are about equal.{fates}")
            }
            Some(reason) => format!("{name}, {chance} against {other_chance} for {way}: {reason}."),
            None if are_about_equal(ours, &other) => {
                let fates = if other.is_doomed() { fates } else { String::new() };
                format!("{name} and {way} are about equal, at {chance} and {other_chance}.{fates}")
            }
            None => {
                let reason = ours.advantages(&other, "it").filter(|_| fates.is_empty());
                let reason = reason.map_or(String::new(), |reason| format!(": {reason}"));
                format!("{name}, {chance} against {other_chance} for {way}{reason}.{fates}")
            }
        }
    }

    fn against_played(&self, ours: &Searched, played: &Searched, lead: &str) -> String {
        let (best, [chance, kept]) =
            (ours.way, [ours, played].map(|it| percent(it.outlook.chance)));
        let figures = format!("{lead} keeps {kept} against {chance} for {best}");
        let reason = self.by_priority(played.way, best.name(), WORTH_A_WORD);
        match (reason, played.fate()) {
            _ if ours.wins() => {
                format!("{lead} {}. {} {}.", worth(played), capitalised(best), worth(ours))
            }
            (Some(reason), None) => format!("{figures}: {reason}."),
            (_, fate) if are_about_equal(ours, played) => {
                let fate = fate
                    .filter(|_| played.is_doomed())
                    .map_or(String::new(), |it| format!(" It {it}."));
                format!("{lead} and {best} are about equal, at {kept} and {chance}.{fate}")
            }
            (_, Some(fate)) => format!("{figures}. It {fate}."),
            (None, None) => match ours.advantages(played, "which") {
                Some(reason) => format!("{figures}, {reason}."),
                None => format!("{figures}."),
            },
        }
    }

    /// What the priority says that gives the choice most over `other`, if that is more than `least`.
    fn by_priority(&self, other: Direction, subject: &str, least: f32) -> Option<String> {
        let priorities = self.opinions.iter().filter(|it| it.priority != "lookahead");
        let leads = priorities.filter_map(|it| {
            match (it.verdicts[self.direction.index()], it.verdicts[other.index()]) {
                (Verdict::Points(ours), Verdict::Points(theirs)) => {
                    Some((it.priority, ours - theirs))
                }
                _ => None,
            }
        });
        Some(match leads.filter(|&(_, lead)| lead > least).max_by(|a, b| a.1.total_cmp(&b.1))? {
            ("alone" | "tour", _) => format!("{subject} follows the tour"),
            (priority, lead) => format!(
                "the priority {priority} gives {subject} {lead:.2} points more than {other}"
            ),
        })
    }

    /// Why a move is ruled out.
    fn ruling(&self, board: &Board, way: Direction) -> &'static str {
        let you = &board.snakes[self.you];
        match board.grid.step(you.head(), way) {
            None => "hits the wall",
            Some(cell) if rules::health_after(board, you.health(), cell) == 0 => {
                "takes its last health"
            }
            Some(cell) if rules::solid_next_turn(board).contains(cell) => "runs into a body",
            Some(_) => "is ruled out",
        }
    }
}

fn are_about_equal(ours: &Searched, other: &Searched) -> bool {
    (ours.outlook.chance - other.outlook.chance).abs() < ABOUT_EQUAL
}

/// What is proven of a move, or else its chance.
fn worth(it: &Searched) -> String {
    let keeps = format!("keeps {}", percent(it.outlook.chance));
    match it.fate() {
        Some(fate) if it.wins() || it.outlook.chance < ABOUT_EQUAL => fate,
        Some(fate) => format!("{keeps}, and {fate}"),
        None => keeps,
    }
}

fn capitalised(way: Direction) -> String {
    way.name()[..1].to_uppercase() + &way.name()[1..]
}

/// Only a sure thing is rounded to 0 or 100.
pub(crate) fn percent(chance: f32) -> String {
    match chance * 100.0 {
        low if low > 0.0 && low < 0.5 => "under 1%".into(),
        high if (99.45..100.0).contains(&high) => "over 99%".into(),
        // By way of the three decimals of the JSON, so that the text and the page agree.
        _ => format!("{}%", ((f64::from(chance) * 1e3).round() / 10.0).round()),
    }
}
