//! The reason for a decision in a sentence or two that a newcomer can follow.

use std::cmp::Ordering;

use super::forecast::Forecast;
use super::{Decision, Verdict};
use crate::board::{Board, Cause, Direction, letter};
use crate::eval::Reason;
use crate::search::{Outlook, Value};

/// A reason that gives the move fewer points than this, over the next best, goes unmentioned.
const WORTH_A_WORD: f32 = 0.05;
/// A second reason is given if it counts this much of the first.
const SHARE_OF_FIRST: f32 = 0.3;

pub(super) fn sentence(decision: &Decision, board: &Board) -> String {
    let best = decision.direction;
    let others = Direction::ALL.into_iter().filter(|&way| way != best);
    let open = others.filter(|&way| decision.verdict(way) != Verdict::RuledOut);
    let next_best = open.max_by(|&a, &b| {
        decision.verdict(a).partial_cmp(&decision.verdict(b)).unwrap_or(Ordering::Equal)
    });
    let searched = |way| Searched::of(decision, board, way);
    let name = capitalised(best);
    match (searched(best), next_best) {
        _ if decision.verdict(best) == Verdict::RuledOut => {
            format!("{name}, though every move is ruled out.")
        }
        (None, None) => format!("{name}: every other move is ruled out."),
        (None, Some(other)) => match strongest_priority(decision, best, other) {
            Some((priority, lead)) => {
                format!("{name}: `{priority}` gives it {lead:.2} points more than {other}.")
            }
            None => format!("{name}: level on points with {other}, and no riskier or tighter."),
        },
        (Some(ours), other) => compare(decision, &ours, other.and_then(searched)),
    }
}

fn compare(decision: &Decision, ours: &Searched, other: Option<Searched>) -> String {
    let (name, chance) = (capitalised(ours.way), percent(ours.outlook.chance));
    let lead = match ours.outlook.value {
        Value::Win { turns } => return format!("{name} wins in {turns}: {}.", ours.ending()),
        _ if ours.draws() => format!("{name}, {chance}, {}", ours.draw()),
        _ if ours.dies() && ours.outlook.certain_death && ours.outlook.chance > 0.0 => {
            let turns = ours.outlook.line.len();
            format!("{name}, {chance}, plays for a place. It dies in {turns}: {}", ours.ending())
        }
        _ if ours.dies() && ours.outlook.certain_death => {
            let none_better = if other.is_some() { "lasts longer" } else { "is open" };
            return format!("{}. No other move {none_better}.", ours.loss());
        }
        _ if ours.dies() && ours.outlook.chance > 0.0 => {
            let (turns, ending) = (ours.outlook.line.len(), ours.ending());
            format!(
                "{name}, {chance}, is a gamble. If the rivals guess right, it loses in {turns}: {ending}"
            )
        }
        _ => format!("{name}, {chance}"),
    };
    let Some(other) = other else { return format!("{lead}. Every other move is ruled out.") };
    if other.dies()
        && !other.draws()
        && (other.is_lost() || other.outlook.chance < ours.outlook.chance / 2.0)
    {
        return format!("{lead}. {}.", other.loss());
    }
    let against = format!("{} for {}", percent(other.outlook.chance), other.way);
    if ours.dies() {
        return format!("{lead}. That beats {against}.");
    }
    if other.dies() {
        let fate = if other.draws() { other.draw() } else { format!("dies: {}", other.ending()) };
        return format!("{lead} against {against}, which {fate}.");
    }
    let because = match strongest_priority(decision, ours.way, other.way) {
        Some((priority, lead)) if priority != "lookahead" && lead >= WORTH_A_WORD => {
            format!("`{priority}` gives it {lead:.2} points more")
        }
        _ => ours.advantages_over(&other),
    };
    format!("{lead} against {against}: {because}.")
}

/// The priority that gives `best` most points over `other`.
fn strongest_priority(
    decision: &Decision,
    best: Direction,
    other: Direction,
) -> Option<(&'static str, f32)> {
    let leads = decision.opinions.iter().filter_map(|opinion| {
        match (opinion.verdicts[best.index()], opinion.verdicts[other.index()]) {
            (Verdict::Points(ours), Verdict::Points(theirs)) => {
                Some((opinion.priority, ours - theirs))
            }
            _ => None,
        }
    });
    leads.filter(|&(_, lead)| lead > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// A move that the search looked at.
struct Searched<'a> {
    way: Direction,
    outlook: &'a Outlook,
    forecast: &'a Forecast,
    start: &'a Board,
    you: usize,
}

impl<'a> Searched<'a> {
    fn of(decision: &'a Decision, start: &'a Board, way: Direction) -> Option<Self> {
        let (outlook, forecast) =
            (decision.outlook(way)?, decision.forecasts[way.index()].as_deref()?);
        Some(Self { way, outlook, forecast, start, you: decision.you })
    }

    fn dies(&self) -> bool {
        !self.forecast.end.snakes[self.you].is_alive() || self.is_lost()
    }

    fn is_lost(&self) -> bool {
        matches!(self.outlook.value, Value::Loss { .. })
    }

    /// Whether its line leaves nobody alive, and is no slip of a rival that could do better.
    fn draws(&self) -> bool {
        self.forecast.end.living().next().is_none() && !self.is_lost() && self.outlook.chance > 0.0
    }

    fn draw(&self) -> String {
        format!("heads for a draw in {}: {}", self.outlook.line.len(), self.ending())
    }

    fn loss(&self) -> String {
        let (verb, turns) = match self.outlook.value {
            Value::Loss { turns, .. } => ("loses", turns as usize),
            _ => ("dies", self.outlook.line.len()),
        };
        format!("{} {verb} in {turns}: {}", capitalised(self.way), self.ending())
    }

    /// How the line ends the game for us.
    fn ending(&self) -> String {
        let end = &self.forecast.end;
        if let Some(death) = end.snakes[self.you].death() {
            let by = death.by.map(usize::from).filter(|&seat| seat != self.you);
            return match (death.cause, by) {
                (Cause::OutOfHealth, _) => "it starves".into(),
                (Cause::Hazard, _) => "the hazards take its last health".into(),
                (Cause::HeadCollision, Some(seat)) if end.snakes[seat].is_alive() => {
                    format!("{}, which is longer, meets it head-on", letter(seat))
                }
                (Cause::HeadCollision, Some(seat)) => {
                    format!("{} meets it head-on and both die", letter(seat))
                }
                _ => match self.blocker() {
                    Some(seat) => format!("{} closes the corridor", letter(seat)),
                    None => "it runs out of room".into(),
                },
            };
        }
        let dead =
            self.start.living().find_map(|(seat, _)| Some((seat, end.snakes[seat].death()?)));
        match dead.filter(|_| end.living().count() == 1).map(|(seat, it)| (letter(seat), it.cause))
        {
            Some((rival, Cause::HeadCollision)) => format!("{rival} cannot escape a longer head"),
            Some((rival, Cause::OutOfHealth | Cause::Hazard)) => {
                format!("{rival} runs out of health")
            }
            Some((rival, _)) => format!("{rival} runs out of room"),
            None if matches!(self.outlook.value, Value::Win { .. }) => "no reply escapes".into(),
            None => "the rivals find their best replies".into(),
        }
    }

    /// The rival that has moved in front of our last cell along the line, where we have no way on.
    fn blocker(&self) -> Option<usize> {
        let (end, us) = (&self.forecast.end, &self.forecast.end.snakes[self.you]);
        let left_board = us.death().is_some_and(|death| death.cause == Cause::WallCollision);
        let last = us.body().nth(usize::from(!left_board))?;
        let blocks = |&seat: &usize| {
            let gained = end.snakes[seat].cells() - self.start.snakes[seat].cells();
            end.grid.neighbours(last).any(|(_, cell)| gained.contains(cell))
        };
        let rivals = self.start.living().map(|(seat, _)| seat).filter(|&seat| seat != self.you);
        rivals.filter(|_| !self.outlook.certain_death).find(blocks)
    }

    /// The one or two reasons that give this move most over `other`.
    fn advantages_over(&self, other: &Self) -> String {
        let (Some(ours), Some(theirs)) = (self.forecast.reasons, other.forecast.reasons) else {
            return "the search found nothing better".into();
        };
        let lead = |reason: Reason| ours[reason as usize] - theirs[reason as usize];
        let mut reasons = Reason::ALL;
        reasons.sort_by(|&a, &b| lead(b).total_cmp(&lead(a)));
        let least = WORTH_A_WORD.max(SHARE_OF_FIRST * lead(reasons[0]));
        // The remainder says least, so it comes after any reason that is worth a word.
        reasons.sort_by_key(|&reason| reason == Reason::Other);
        let worth_a_word = reasons.into_iter().filter(|&reason| lead(reason) >= least);
        let phrases: Vec<_> = worth_a_word.take(2).map(|it| self.phrase(it, other)).collect();
        match phrases.is_empty() {
            true => "there is little between them".into(),
            false => format!("it {}", phrases.join(" and ")),
        }
    }

    fn phrase(&self, reason: Reason, other: &Self) -> String {
        let (ours, theirs) = (self.forecast, other.forecast);
        let (snake, otherwise) = (&ours.end.snakes[self.you], &theirs.end.snakes[self.you]);
        let (cells, longer) =
            (ours.cell_lead - theirs.cell_lead, snake.length() as i32 - otherwise.length() as i32);
        let eats =
            |it: &Forecast| it.end.snakes[self.you].length() > self.start.snakes[self.you].length();
        match reason {
            Reason::Space if ours.end.living().count() == 1 => "shuts the last rival in".into(),
            Reason::Space if cells == 1 => "ends with 1 more cell".into(),
            Reason::Space if cells > 1 => format!("ends with {cells} more cells"),
            Reason::Space => "ends with more usable space".into(),
            Reason::Food if ours.end.living().count() == 1 => "starves the last rival".into(),
            Reason::Food if (ours.has_food || eats(ours)) && !(theirs.has_food || eats(theirs)) => {
                "gets to the food first".into()
            }
            Reason::Food if snake.health() > otherwise.health() => {
                format!("has {} more health left", snake.health() - otherwise.health())
            }
            Reason::Food => "is better placed for food".into(),
            Reason::Length if longer > 0 => format!("grows {longer} longer"),
            Reason::Length => "keeps a rival from gaining length".into(),
            Reason::Heads if other.outlook.risks_heads => {
                "risks less from a meeting of heads".into()
            }
            Reason::Heads => "is better placed against the rivals' heads".into(),
            Reason::Hazards => "stays clearer of the hazards".into(),
            Reason::Centre => "is better placed towards the centre".into(),
            Reason::Rivals if ours.end.living().count() < theirs.end.living().count() => {
                "leaves fewer rivals".into()
            }
            Reason::Rivals | Reason::Other => "holds up better against other replies".into(),
        }
    }
}

fn capitalised(way: Direction) -> String {
    way.name()[..1].to_uppercase() + &way.name()[1..]
}

/// Only a sure thing is rounded to 0 or 100.
pub(super) fn percent(chance: f32) -> String {
    match chance * 100.0 {
        low if low > 0.0 && low < 0.5 => "under 1%".into(),
        high if (99.5..100.0).contains(&high) => "over 99%".into(),
        percent => format!("{percent:.0}%"),
    }
}
