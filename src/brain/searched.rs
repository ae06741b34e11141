//! One move that the search looked at, in words: what is proven of it, and what it has over another.

use super::Decision;
use super::forecast::Forecast;
use crate::board::{Board, Cause, Direction, letter};
use crate::eval::{Reason, Reasons};
use crate::search::{Outlook, Value};

/// With less of a chance than this, a move that a right guess beats lives on the rivals' errors alone.
const GUESS_MATTERS: f32 = 0.05;
/// The fewest cells, and the least share of the other move's, that are worth a word.
const MORE_CELLS: (usize, f32) = (4, 0.25);
/// Below this health, nearer food is worth a word.
const HUNGRY: i32 = 30;
/// A fact goes unmentioned where the reasons that it belongs to count this many points against the move.
const CONTRADICTED: f32 = 1.0;

pub(super) struct Searched<'a> {
    pub way: Direction,
    pub outlook: &'a Outlook,
    forecast: &'a Forecast,
    start: &'a Board,
    you: usize,
}

impl<'a> Searched<'a> {
    pub fn of(decision: &'a Decision, start: &'a Board, way: Direction) -> Option<Self> {
        let (outlook, forecast) =
            (decision.outlook(way)?, decision.forecasts[way.index()].as_deref()?);
        Some(Self { way, outlook, forecast, start, you: decision.you })
    }

    pub fn wins(&self) -> bool {
        matches!(self.outlook.value, Value::Win { .. })
    }

    /// Whether it is lost or dies, with no guess that matters.
    pub fn is_doomed(&self) -> bool {
        let is_lost = self.outlook.lost_in.is_some() && self.outlook.chance < GUESS_MATTERS;
        is_lost || (self.outlook.dead_by.is_some() && !self.draws())
    }

    /// What is proven of it, as a verb and what follows. An expected line proves nothing.
    pub fn fate(&self) -> Option<String> {
        let how = self.ending().map_or(String::new(), |ending| format!(": {ending}"));
        let Outlook { value, lost_in, dead_by, chance, line, .. } = self.outlook;
        Some(match (*value, *lost_in) {
            (Value::Win { turns }, _) => format!("wins in {turns}{how}"),
            _ if self.draws() => format!("draws in {}{how}", line.len()),
            (Value::Loss { turns, .. }, _) if *chance < GUESS_MATTERS => {
                format!("loses in {turns}{how}")
            }
            // The expected line may stop short of the death, or find a sooner one.
            _ if let Some(turns) = dead_by => format!("dies within {turns}{how}"),
            (_, Some(turns)) if *chance < GUESS_MATTERS => format!("loses in {turns}{how}"),
            (_, Some(turns)) => format!("loses in {turns} if a rival guesses it{how}"),
            _ => return None,
        })
    }

    fn draws(&self) -> bool {
        let Outlook { dead_by, lost_in, .. } = self.outlook;
        dead_by.is_some() && lost_in.is_none() && self.forecast.end.living().next().is_none()
    }

    /// Up to two facts that speak for it against `other`. `subject` is what it is called.
    pub fn advantages(&self, other: &Self, subject: &str) -> Option<String> {
        let (ours, theirs, you) =
            (self.forecast.facts, other.forecast.facts, &self.start.snakes[self.you]);
        let heads = theirs.threat.filter(|_| ours.threat.is_none()).map(|rival| {
            let size =
                if self.start.snakes[rival].length() > you.length() { "longer" } else { "equal" };
            format!("keeps away from the {size} head of {}", letter(rival))
        });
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
            let both = self.forecast.reasons.zip(other.forecast.reasons);
            let lead = |(ours, theirs): (Reasons, Reasons)| {
                reasons.iter().map(|&it| ours[it as usize] - theirs[it as usize]).sum::<f32>()
            };
            both.map(lead).is_none_or(|lead| lead > -CONTRADICTED)
        };
        let phrases = [
            heads,
            hazards.filter(|_| holds(&[Reason::Hazards, Reason::Food])),
            food.filter(|_| !self.start.mode.constrictor && holds(&[Reason::Food, Reason::Length])),
            space.filter(|_| holds(&[Reason::Space])),
        ];
        let phrases = Vec::from_iter(phrases.into_iter().flatten().take(2));
        (!phrases.is_empty()).then(|| format!("{subject} {}", phrases.join(", and ")))
    }

    /// How the line ends the game for us.
    fn ending(&self) -> Option<String> {
        let end = &self.forecast.end;
        if let Some(death) = end.snakes[self.you].death() {
            let by = death.by.map(usize::from).filter(|&seat| seat != self.you);
            return Some(match (death.cause, by) {
                (Cause::OutOfHealth, _) => "it starves".into(),
                (Cause::Hazard, _) => "the hazards take its last health".into(),
                (Cause::HeadCollision, Some(seat)) if end.snakes[seat].is_alive() => {
                    format!("{}, which is longer, meets it head-on", letter(seat))
                }
                (Cause::HeadCollision, Some(seat)) => {
                    format!("{} meets it head-on and both die", letter(seat))
                }
                _ => match self.blocker() {
                    Some(seat) => format!("{} cuts it off", letter(seat)),
                    None => "it runs out of room".into(),
                },
            });
        }
        let mut rivals = self.start.living().filter(|&(seat, _)| seat != self.you);
        let (seat, _) = rivals.next().filter(|_| rivals.next().is_none())?;
        let rival = letter(seat);
        Some(match end.snakes[seat].death()?.cause {
            Cause::HeadCollision => format!("{rival} cannot escape a longer head"),
            Cause::OutOfHealth | Cause::Hazard => format!("{rival} runs out of health"),
            _ => format!("{rival} runs out of room"),
        })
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
        rivals.filter(|_| self.outlook.dead_by.is_none()).find(blocks)
    }
}
