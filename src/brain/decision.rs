//! One move: the priorities' best, or the search's choice where there is one.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::calibration::Calibration;
use super::explanation::Explanation;
use super::{Opinion, Situation, Verdict};
use crate::board::{CellSet, Direction};
use crate::eval::{Payoff, Reason};
use crate::search::{Analysis, MoveAnalysis, Query};
use crate::{eval, rules};

/// The search's row in the table of scores, which is the last.
pub(super) const LOOKAHEAD: &str = "lookahead";

/// A move, and why it was chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub(crate) direction: Direction,
    /// By [`Direction::index`].
    pub(crate) verdicts: [Verdict; 4],
    pub(crate) opinions: Vec<Opinion>,
    pub(crate) search: Option<Analysis>,
    /// There is no choice to look ahead for: at most one move is left, or no rival.
    pub(crate) forced: bool,
    pub(super) you: usize,
    /// The share of all the board's rivals that are dead already.
    outlasted: f32,
    calibration: Calibration,
    /// Of each move, where a search was explained.
    pub(super) explanations: Vec<Explanation>,
    /// By seat, where a search was explained.
    pub(super) territory: Vec<CellSet>,
}

impl Decision {
    /// That of the priorities alone.
    pub(super) fn new(situation: &Situation, opinions: Vec<Opinion>, contempt: f32) -> Self {
        let (board, verdicts) = (situation.board(), situation.so_far);
        let open = verdicts.iter().filter(|&&verdict| verdict != Verdict::RuledOut);
        Self {
            direction: best_verdict(situation),
            verdicts,
            opinions,
            search: None,
            forced: open.count() <= 1 || situation.rivals().next().is_none(),
            you: situation.seat(),
            outlasted: Payoff::of(board).alive(board.living().count(), 0.0),
            calibration: Calibration::of(board, contempt),
            explanations: Vec::new(),
            territory: Vec::new(),
        }
    }

    /// The decision after a search, whose choice stands.
    pub(super) fn with_analysis(
        &self,
        analysis: Analysis,
        query: &Query,
        situation: &Situation,
    ) -> Self {
        let mut decision = Self { direction: analysis.best().direction, ..self.clone() };
        let Self { opinions, verdicts, territory, explanations, .. } = &mut decision;
        let row = opinions.last_mut().expect("a brain that searches has a row for it");
        for it in &analysis.moves {
            let way = it.direction.index();
            (row.verdicts[way], verdicts[way]) = (it.verdict, verdicts[way].and(it.verdict));
        }
        if row.explained {
            *territory = eval::territory(query.board, self.you, query.model);
            draw(&analysis, query, territory, row);
            let explain =
                |it: &MoveAnalysis| Explanation::of(it, self.shown(it).share, query, situation);
            explanations.extend(analysis.moves.iter().filter_map(explain));
        }
        Self { search: Some(analysis), ..decision }
    }

    /// The move.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// What all the priorities together make of a move.
    pub fn verdict(&self, direction: Direction) -> Verdict {
        self.verdicts[direction.index()]
    }

    /// The expected result of a move, from 0 to 1: the share of the living rivals that it outlasts, as
    /// fitted to the results of games. In a tournament it is the chance of first place. It is
    /// `None` where the move is ruled out or the brain did not look ahead.
    pub fn chance(&self, direction: Direction) -> Option<f32> {
        Some(self.calibrated(self.analysis_of(direction)?))
    }

    /// The search's own figure for that, which the choice goes by.
    pub(crate) fn estimate(&self, direction: Direction) -> Option<f32> {
        Some(self.analysis_of(direction)?.chance)
    }

    /// The [`Self::chance`] as a share of all the board's rivals, the dead too, and rounded as it is shown.
    pub(crate) fn share(&self, direction: Direction) -> Option<f64> {
        Some(self.shown(self.analysis_of(direction)?).share)
    }

    /// What readers see of a move that was searched.
    pub(crate) fn shown(&self, analysis: &MoveAnalysis) -> Chance {
        Chance::new(self.calibrated(analysis), self.outlasted)
    }

    /// The same of a move that dies at once, with that `estimate`.
    pub(crate) fn shown_death(&self, estimate: f32) -> Chance {
        Chance::new(self.calibration.chance_of_dying_move(estimate), self.outlasted)
    }

    fn calibrated(&self, analysis: &MoveAnalysis) -> f32 {
        match analysis.dead_by {
            Some(_) => self.calibration.chance_of_dying_move(analysis.chance),
            None => self.calibration.chance(analysis.chance),
        }
    }

    /// What the choice has most over `other`, where the search was explained and neither is proven.
    pub(crate) fn main_reason_against(&self, other: Direction) -> Option<Reason> {
        let reasons = |way| self.explanations.iter().find(|it| it.way == way)?.reasons;
        let (ours, theirs) = (reasons(self.direction)?, reasons(other)?);
        let lead = |&reason: &Reason| ours[reason as usize] - theirs[reason as usize];
        Reason::ALL.into_iter().max_by(|a, b| lead(a).total_cmp(&lead(b)))
    }

    pub(crate) fn analysis_of(&self, direction: Direction) -> Option<&MoveAnalysis> {
        self.search.as_ref()?.of(direction)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Chance {
    /// The share of all the game's rivals that it should outlast. This is the one that readers see.
    pub share: f64,
    /// The share of those that are alive.
    pub of_living: f64,
}

impl Chance {
    /// Where a share of all the rivals is `outlasted` already.
    pub fn new(of_living: f32, outlasted: f32) -> Self {
        let share = rounded_chance(outlasted + (1.0 - outlasted) * of_living);
        Self { share, of_living: rounded_chance(of_living) }
    }
}

/// To four decimals. Only a sure thing is rounded to 0 or 1.
pub(crate) fn rounded_chance(chance: f32) -> f64 {
    (f64::from(chance) * 1e4).round().clamp(f64::from(chance > 0.0), 1e4 - f64::from(chance < 1.0))
        / 1e4
}

/// The `territory`, and our head along the expected line.
fn draw(analysis: &Analysis, query: &Query, territory: &[CellSet], row: &mut Opinion) {
    let (mut board, ours) = (query.board.clone(), territory[query.you]);
    let theirs = territory.iter().fold(CellSet::EMPTY, |all, &cells| all | cells) - ours;
    row.mark(ours.iter(), "#2563eb", 2);
    row.mark(theirs.iter(), "#9ca3af", 1);
    for turn in analysis.line() {
        rules::play_listed_turn(&mut board, turn);
        row.mark([board.snakes[query.you].head()], "#1e3a8a", 4);
    }
    let Analysis { depth, nodes, .. } = analysis;
    row.note(|| {
        format!("depth {depth}, {nodes} nodes, territory {} to {}", ours.len(), theirs.len())
    });
}

/// The best verdict wins. A tie goes to less risk to the head, then to more room.
fn best_verdict(situation: &Situation) -> Direction {
    let rank = |direction: Direction| {
        let cell = situation.board().grid.step(situation.you().head(), direction);
        let risk = cell.map_or(0.0, |cell| situation.risk(cell));
        (
            situation.so_far[direction.index()],
            last_resort(situation, direction),
            -risk,
            situation.sure_room_cells(direction).len(),
            situation.room(direction),
        )
    };
    let ranked = Direction::ALL.map(|direction| (direction, rank(direction)));
    let best = ranked.iter().rev().max_by(|a, b| a.1.partial_cmp(&b.1).unwrap_or(Ordering::Equal));
    best.map_or(Direction::Up, |&(direction, _)| direction)
}

/// Orders moves that are all ruled out. A rival that starves or leaves the board blocks nobody,
/// so its body is a better bet than a wall or our own, and the weaker the rival the better.
fn last_resort(situation: &Situation, direction: Direction) -> i32 {
    let (board, you) = (situation.board(), situation.you());
    let Some(cell) = board.grid.step(you.head(), direction) else { return -300 };
    if rules::health_after(board, you.health(), cell) == 0
        || rules::held_next_turn(you).contains(cell)
    {
        return -200;
    }
    let blockers = situation.rivals().filter(|rival| rules::held_next_turn(rival).contains(cell));
    -blockers.map(|rival| rival.health()).max().unwrap_or(0)
}
