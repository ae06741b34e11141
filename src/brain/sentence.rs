//! The reason for a decision in a sentence or two. It says only what the figures bear out.

use std::cmp::Ordering;

use super::decision::LOOKAHEAD;
use super::explanation::Explanation;
use super::{Decision, Verdict};
use crate::board::{Board, Direction};
use crate::rules;

/// Chances that are closer than this differ by the search's noise.
const ABOUT_EQUAL: f64 = 0.02;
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
        let searched = |way| self.explanations.iter().find(|it| it.way == way);
        if let Some(played) = played.filter(|&played| played != best) {
            let lead = format!("{}, which was played,", capitalised(played));
            return match (searched(best), searched(played)) {
                (Some(ours), Some(other)) => self.against_played(board, ours, other, &lead),
                (ours, _) if self.verdict(played) == Verdict::RuledOut => {
                    let better = ours.map_or("is open".into(), worth);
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
            (Some(ours), other) => self.against_next_best(board, ours, other.and_then(searched)),
            (None, None) => format!("{name}: every other move is ruled out."),
            (None, Some(other)) => match self.by_priority(other, "it", 0.0) {
                Some(reason) => format!("{name}: {reason}."),
                None => format!("{name}: level on points with {other}, and no riskier or tighter."),
            },
        }
    }

    fn against_next_best(
        &self,
        board: &Board,
        ours: &Explanation,
        other: Option<&Explanation>,
    ) -> String {
        let name = capitalised(ours.way);
        let Some(other) = other.filter(|_| !ours.wins) else {
            let only = if ours.wins { "" } else { " Every other move is ruled out." };
            return format!("{name} {}.{only}", worth(ours));
        };
        let fate = |it: &Explanation| {
            it.fate
                .as_ref()
                .map_or(String::new(), |fate| format!(" {} {fate}.", capitalised(it.way)))
        };
        let (way, fates) = (other.way, fate(ours) + &fate(other));
        let figures =
            format!("{name}, {} against {} for {way}", percent(ours.share), percent(other.share));
        match (self.by_priority(way, "it", WORTH_A_WORD), about_equal(ours, other)) {
            (_, Some(_)) if ours.is_doomed && other.is_doomed => {
                format!("{name} and {way} are about equal.{fates}")
            }
            (Some(reason), _) => format!("{figures}: {reason}."),
            (None, Some(equal)) => {
                format!("{name} and {way} {equal}.{}", if other.is_doomed { &fates } else { "" })
            }
            (None, None) => match ours.advantages(other, "it", board, self.you) {
                Some(reason) if fates.is_empty() => format!("{figures}: {reason}."),
                _ => format!("{figures}.{fates}"),
            },
        }
    }

    fn against_played(
        &self,
        board: &Board,
        ours: &Explanation,
        played: &Explanation,
        lead: &str,
    ) -> String {
        let (best, reason) =
            (ours.way, self.by_priority(played.way, ours.way.name(), WORTH_A_WORD));
        let figures =
            format!("{lead} has {}, against {} for {best}", a_chance(played), percent(ours.share));
        let fate = played.fate.as_ref().map_or(String::new(), |fate| format!(" It {fate}."));
        match (reason, about_equal(played, ours)) {
            _ if ours.wins => {
                format!("{lead} {}. {} {}.", worth(played), capitalised(best), worth(ours))
            }
            (Some(reason), _) if fate.is_empty() => format!("{figures}: {reason}."),
            (_, Some(equal)) if played.is_doomed => format!("{lead} and {best} {equal}.{fate}"),
            (_, Some(equal)) => match ours.avoided_head(played, board, self.you) {
                Some(reason) => format!("{lead} and {best} {equal}, but {best} {reason}."),
                None => format!("{lead} and {best} {equal}."),
            },
            _ => match ours.advantages(played, "which", board, self.you) {
                Some(reason) if fate.is_empty() => format!("{figures}, {reason}."),
                _ => format!("{figures}.{fate}"),
            },
        }
    }

    /// What the priority says that gives the choice most over `other`, if that is more than `least`.
    fn by_priority(&self, other: Direction, subject: &str, least: f32) -> Option<String> {
        let priorities = self.opinions.iter().filter(|it| it.priority != LOOKAHEAD);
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

/// The words for two moves whose chances are as good as the same.
fn about_equal(first: &Explanation, second: &Explanation) -> Option<String> {
    let mut figures = vec![percent(first.share), percent(second.share)];
    figures.dedup();
    let is_so = (first.share - second.share).abs() < ABOUT_EQUAL;
    is_so.then(|| format!("are about equal, at {}", figures.join(" and ")))
}

/// What is proven of a move, or else its chance.
fn worth(it: &Explanation) -> String {
    match &it.fate {
        Some(fate) if it.wins || it.share < ABOUT_EQUAL => fate.clone(),
        Some(fate) => format!("has {}, and {fate}", a_chance(it)),
        None => format!("has {}", a_chance(it)),
    }
}

fn a_chance(it: &Explanation) -> String {
    format!("a chance of {}", percent(it.share))
}

fn capitalised(way: Direction) -> String {
    way.name()[..1].to_uppercase() + &way.name()[1..]
}

/// Only a sure thing is rounded to 0 or 100.
pub(crate) fn percent(chance: impl Into<f64>) -> String {
    match chance.into() * 100.0 {
        low if low > 0.0 && low < 0.5 => "under 1%".into(),
        high if (99.5..100.0).contains(&high) => "over 99%".into(),
        other => format!("{}%", other.round()),
    }
}
