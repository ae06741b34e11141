//! One move that the search looked at, for a reader: what is proven of it, the reasons for its points,
//! and what it has over another.

use super::Situation;
use super::facts::Facts;
use crate::board::{Board, Cause, Direction, letter};
use crate::eval::{self, Payoff, Reason, Reasons, UNITS_PER_POINT};
use crate::rules;
use crate::search::{MoveAnalysis, Query, Verdict};

/// With less of a chance than this, a move that a right guess beats lives on the rivals' errors alone.
const GUESS_MATTERS: f32 = 0.05;
/// The fewest cells, and the least share of the other move's, that are worth a word.
const MORE_CELLS: (usize, f32) = (4, 0.25);
/// Below this health, nearer food is worth a word.
const HUNGRY: i32 = 30;
/// A fact goes unmentioned where the reasons that it belongs to count this many points against the move.
const CONTRADICTED: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Explanation {
    pub way: Direction,
    /// Its chance, as it is shown.
    pub share: f64,
    pub wins: bool,
    /// It is lost or dies, with no guess that matters.
    pub is_doomed: bool,
    /// What is proven of it, as a verb and what follows. An expected line proves nothing.
    pub fate: Option<String>,
    /// In points that add up to the move's own, as they are read at the end of its line. A proof has none.
    pub reasons: Option<Reasons>,
    facts: Facts,
}

impl Explanation {
    pub fn of(
        analysis: &MoveAnalysis,
        share: f64,
        query: &Query,
        situation: &Situation,
    ) -> Option<Self> {
        let &MoveAnalysis { direction: way, verdict, chance, dead_by, lost_in, ref line, .. } =
            analysis;
        let mut end = query.board.clone();
        line.iter().for_each(|turn| rules::play_listed_turn(&mut end, turn));
        let draws = dead_by.is_some() && lost_in.is_none() && end.living().next().is_none();
        let is_lost = lost_in.is_some() && chance < GUESS_MATTERS;
        let fate = match (verdict, dead_by, lost_in) {
            (Verdict::ProvenWin { turns }, ..) => Some(format!("wins in {turns}")),
            _ if draws => Some(format!("draws in {}", line.len())),
            (Verdict::ProvenLoss { turns, .. }, ..) if is_lost => Some(format!("loses in {turns}")),
            // The expected line may stop short of the death, or find a sooner one.
            (_, Some(turns), _) => Some(format!("dies within {turns}")),
            (.., Some(turns)) if is_lost => Some(format!("loses in {turns}")),
            (.., turns) => turns.map(|turns| format!("loses in {turns} if a rival guesses it")),
        };
        let how =
            ending(query, &end, dead_by.is_some()).map_or(String::new(), |it| format!(": {it}"));
        Some(Self {
            way,
            share,
            wins: matches!(verdict, Verdict::ProvenWin { .. }),
            is_doomed: is_lost || (dead_by.is_some() && !draws),
            fate: fate.map(|fate| fate + &how),
            reasons: reasons(analysis, query, &end),
            facts: Facts::of(situation, way)?,
        })
    }

    /// That it is out of reach of a head that `other` could meet.
    pub fn avoided_head(&self, other: &Self, board: &Board, you: usize) -> Option<String> {
        let rival = other.facts.threat.filter(|_| self.facts.threat.is_none())?;
        let is_longer = board.snakes[rival].length() > board.snakes[you].length();
        let size = if is_longer { "longer" } else { "equal" };
        Some(format!("keeps away from the {size} head of {}", letter(rival)))
    }

    /// Up to two facts that speak for it against `other`. `subject` is what it is called.
    pub fn advantages(
        &self,
        other: &Self,
        subject: &str,
        board: &Board,
        you: usize,
    ) -> Option<String> {
        let heads = self.avoided_head(other, board, you);
        let (ours, theirs, you) = (self.facts, other.facts, &board.snakes[you]);
        let gain = ours.cells.saturating_sub(theirs.cells);
        let space = (gain >= MORE_CELLS.0 && gain as f32 >= MORE_CELLS.1 * theirs.cells as f32)
            .then(|| format!("gets to {} cells first, against {}", ours.cells, theirs.cells));
        let food = match (ours.food_in.filter(|_| ours.threat.is_none()), theirs.food_in) {
            (Some(1), other) if other != Some(1) => Some("eats".into()),
            (Some(moves), None) => Some(format!("gets to food first, in {moves} moves")),
            (Some(moves), Some(more)) if moves < more && you.health() < HUNGRY => {
                Some(format!("is {moves} moves from food, against {more}"))
            }
            _ => None,
        };
        let hazards =
            (theirs.is_hazard && !ours.is_hazard).then(|| "keeps out of the hazards".into());
        let holds = |reasons: &[Reason]| {
            let both = self.reasons.zip(other.reasons);
            let lead = |(ours, theirs): (Reasons, Reasons)| {
                reasons.iter().map(|&it| ours[it as usize] - theirs[it as usize]).sum::<f32>()
            };
            both.map(lead).is_none_or(|lead| lead > -CONTRADICTED)
        };
        let phrases = [
            heads,
            hazards.filter(|_| holds(&[Reason::Hazards, Reason::Food])),
            food.filter(|_| !board.mode.constrictor && holds(&[Reason::Food, Reason::Length])),
            space.filter(|_| holds(&[Reason::Space])),
        ];
        let phrases = Vec::from_iter(phrases.into_iter().flatten().take(2));
        (!phrases.is_empty()).then(|| format!("{subject} {}", phrases.join(", and ")))
    }
}

fn reasons(analysis: &MoveAnalysis, query: &Query, end: &Board) -> Option<Reasons> {
    let (Verdict::Points(points), &Query { board, you, model, .. }) = (analysis.verdict, query)
    else {
        return None;
    };
    let goes_on = end.snakes[you].is_alive() && !rules::is_over(end);
    let payoff = Payoff::among(board.living().count(), &board.mode);
    let reasons = if goes_on { eval::reasons(end, you, model, payoff) } else { [0.0; _] };
    let mut reasons = reasons.map(|units| units / UNITS_PER_POINT);
    let mut seats = [you].into_iter().chain(board.living().map(|(seat, _)| seat));
    let rest = match seats
        .find_map(|seat| end.snakes[seat].death())
        .filter(|_| !goes_on)
        .map(|it| it.cause)
    {
        Some(Cause::OutOfHealth) => Reason::Food,
        Some(Cause::Hazard) => Reason::Hazards,
        Some(Cause::HeadCollision) => Reason::Heads,
        Some(_) => Reason::Space,
        None if analysis.risks_heads => Reason::Heads,
        None => Reason::Other,
    };
    reasons[rest as usize] += points - reasons.iter().sum::<f32>();
    Some(reasons)
}

/// How a line that leads to `end` ends the game for us. No rival has a part in a death that `is_certain`.
fn ending(&Query { board, you, .. }: &Query, end: &Board, is_certain: bool) -> Option<String> {
    let rivals = Vec::from_iter(board.living().map(|(seat, _)| seat).filter(|&seat| seat != you));
    let Some(death) = end.snakes[you].death() else {
        let &[seat] = &rivals[..] else { return None };
        let how = match end.snakes[seat].death()?.cause {
            Cause::HeadCollision => "cannot escape a longer head",
            Cause::OutOfHealth | Cause::Hazard => "runs out of health",
            _ => "runs out of room",
        };
        return Some(format!("{} {how}", letter(seat)));
    };
    // Whether a rival has moved in front of our last cell, from which we had no way on.
    let last = end.snakes[you].body().nth(usize::from(death.cause != Cause::WallCollision));
    let blocks = |&seat: &usize| {
        let gained = end.snakes[seat].cells() - board.snakes[seat].cells();
        last.iter().flat_map(|&last| end.grid.neighbours(last)).any(|(_, it)| gained.contains(it))
    };
    Some(match (death.cause, death.by.map(usize::from)) {
        (Cause::OutOfHealth, _) => "it starves".into(),
        (Cause::Hazard, _) => "the hazards take its last health".into(),
        (Cause::HeadCollision, Some(seat)) if end.snakes[seat].is_alive() => {
            format!("{}, which is longer, meets it head-on", letter(seat))
        }
        (Cause::HeadCollision, Some(seat)) => {
            format!("{} meets it head-on and both die", letter(seat))
        }
        _ => match rivals.into_iter().find(blocks).filter(|_| !is_certain) {
            Some(seat) => format!("{} cuts it off", letter(seat)),
            None => "it runs out of room".into(),
        },
    })
}
