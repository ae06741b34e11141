//! The largest drops in the chance of winning, and what brought each about.

use serde::Serialize;

use super::rounded;
use super::study::{Rating, Study};
use crate::board::{Board, CellSet, Direction};
use crate::brain::Brain;
use crate::record::fate::Outcome;
use crate::record::infer::likeliest_moves;
use crate::rules::{is_over, open_moves, play_turn};

const MAX_POINTS: usize = 3;
/// A smaller drop is the search's noise.
const MIN_DROP: f32 = 0.05;
/// Each costs about as much as fifteen turns of a review.
const MAX_EXAMINED: usize = 12;

#[derive(Debug, Serialize)]
pub(crate) struct TurningPoint {
    pub turn: u32,
    pub played: Direction,
    /// The better move. After new food there may have been none.
    #[serde(rename = "move")]
    pub direction: Option<Direction>,
    /// What the snake under review plays on that turn.
    pub now: Option<Direction>,
    pub before: f64,
    pub after: f64,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// The engine played in the snake's place.
    Late,
    /// Another move was better, as far as could be known.
    Mistake,
    /// Another move was better against the moves that the rivals chose.
    Guess,
    /// Food appeared where it helped a rival.
    Food,
}

/// A fall in the chance of winning over the turn at `index`.
#[derive(Clone, Copy)]
struct Fall {
    index: usize,
    rating: Rating,
    played: Direction,
    before: f32,
    after: f32,
}

enum Finding {
    Explained(Kind, Option<Direction>),
    /// No move would have helped: the position was worth this much already, and the search had
    /// not seen it yet.
    Overrated(f32),
}

/// `rated` has the index of each of the snake's last turns, with `brain`'s rating of it. No move
/// could help from the turn `until` on.
pub(super) fn find(
    study: &Study,
    brain: &Brain,
    rated: &[(usize, Rating)],
    until: u32,
) -> Vec<TurningPoint> {
    let rated = rated.iter().map(|&(index, rating)| (index, study.overall_rating(index, rating)));
    let rated = Vec::from_iter(rated);
    let mut chances = chances(study, &rated);
    let is_open = rated.iter().map(|&(index, _)| study.game.turns[index].number < until);
    let (mut points, mut is_open, mut examined) = (Vec::new(), Vec::from_iter(is_open), 0);
    while points.len() < MAX_POINTS && examined < MAX_EXAMINED && study.watcher.carry_on() {
        let falls = (0..rated.len()).filter(|&at| is_open[at]).filter_map(|at| {
            let ((index, rating), before, after) = (rated[at], chances[at]?, chances[at + 1]?);
            let played = (before - after >= MIN_DROP).then(|| study.played(index))??;
            Some((at, Fall { index, rating, played, before, after }))
        });
        let Some((at, fall)) = falls.max_by(|a, b| a.1.size().total_cmp(&b.1.size())) else {
            break;
        };
        is_open[at] = false;
        let board = study.game.board(fall.index);
        let had_choice = other_moves(&board, study.seat(fall.index), fall.played).next().is_some();
        examined += usize::from(had_choice);
        let finding = match had_choice {
            true => fall.examine(study, brain),
            false => fall.by_food(study, brain, None).unwrap_or(Finding::Overrated(fall.after)),
        };
        match finding {
            Finding::Explained(kind, direction) => points.push(TurningPoint {
                turn: board.turn(),
                played: fall.played,
                direction,
                now: None,
                before: rounded(fall.before),
                after: rounded(fall.after),
                kind,
            }),
            // That moves the fall a turn back.
            Finding::Overrated(worth) => chances[at] = Some(worth.min(fall.before)),
        }
    }
    points.sort_by(|a, b| (b.before - b.after).total_cmp(&(a.before - a.after)));
    points
}

/// The chance on each turn, and after the last. A turn with no search has that of the next.
fn chances(study: &Study, rated: &[(usize, Rating)]) -> Vec<Option<f32>> {
    let last_rivals = rated.last().map_or(0, |&(index, _)| study.game.turns[index].poses.len() - 1);
    let at_the_end = match study.synopsis.outcome {
        Outcome::Won => Some(1.0),
        _ => study.synopsis.elimination.map(|_| study.overall(0.0, last_rivals)),
    };
    let mut chances = vec![at_the_end; rated.len() + 1];
    for (at, (_, rating)) in rated.iter().enumerate().rev() {
        chances[at] = rating.chance().or(chances[at + 1]);
    }
    chances
}

fn other_moves(board: &Board, seat: usize, played: Direction) -> impl Iterator<Item = Direction> {
    open_moves(board, &board.snakes()[seat]).map(|(way, _)| way).filter(move |&way| way != played)
}

impl Fall {
    fn size(&self) -> f32 {
        self.before - self.after
    }

    /// Whether `gain` makes up for most of a fall from `before`.
    fn is_undone_by(&self, gain: f32, before: f32) -> bool {
        gain >= ((before - self.after) / 2.0).max(MIN_DROP / 2.0)
    }

    fn examine(&self, study: &Study, brain: &Brain) -> Finding {
        let (turn, synopsis) = (study.game.turns[self.index].number, &study.synopsis);
        let missed = synopsis.late_turns.contains(&turn) || synopsis.failed_turns.contains(&turn);
        // A snake whose reply was lost made neither the mistake nor the guess.
        let blame =
            |kind, better| Finding::Explained(if missed { Kind::Late } else { kind }, Some(better));
        if self.is_mistake(self.rating) {
            return blame(Kind::Mistake, self.rating.best);
        }
        let closer = study.rate(brain, self.index, study.closer_look());
        let closer = study.overall_rating(self.index, closer);
        if self.is_mistake(closer) {
            return blame(Kind::Mistake, closer.best);
        }
        let best = self.best_in_hindsight(study, brain);
        let better =
            best.filter(|&(_, chance)| self.is_undone_by(chance - self.after, self.before));
        let better = better.map(|(direction, _)| direction);
        let worth = closer.chance().unwrap_or(self.before);
        match (self.by_food(study, brain, better), better) {
            (Some(finding), _) => finding,
            _ if worth - self.after < MIN_DROP => Finding::Overrated(worth),
            (None, Some(better)) => blame(Kind::Guess, better),
            (None, None) => Finding::Overrated(best.map_or(0.0, |it| it.1).max(self.after)),
        }
    }

    fn is_mistake(&self, rating: Rating) -> bool {
        let chances = rating.chance().zip(rating.after(self.played));
        chances.is_some_and(|(best, played)| self.is_undone_by(best - played, best))
    }

    /// The finding, if the next turn would have been much better without its new food.
    fn by_food(&self, study: &Study, brain: &Brain, better: Option<Direction>) -> Option<Finding> {
        let seat = study.game.turn_after(self.index)?.seat(study.player)?;
        let food = Some(self.new_food(study)).filter(|food| !food.is_empty())?;
        let mut board = study.game.board(self.index + 1);
        board.food -= food;
        let gain = worth(study, brain, &board, seat)? - self.after;
        self.is_undone_by(gain, self.before).then_some(Finding::Explained(Kind::Food, better))
    }

    fn new_food(&self, study: &Study) -> CellSet {
        let next = study.game.turn_after(self.index).map_or(&[][..], |next| &next.food);
        let old = &study.game.turns[self.index].food;
        next.iter().copied().filter(|cell| !old.contains(cell)).collect()
    }

    /// The best other move against what the rivals did and the engine drew, with its chance.
    fn best_in_hindsight(&self, study: &Study, brain: &Brain) -> Option<(Direction, f32)> {
        let (game, seat) = (study.game, study.seat(self.index));
        let (start, mut moves) = (game.board(self.index), likeliest_moves(game, self.index));
        let outcomes = other_moves(&start, seat, self.played).filter_map(|direction| {
            let mut board = start.clone();
            moves[seat] = direction;
            play_turn(&mut board, &moves);
            board.food |= self.new_food(study) - board.occupied();
            if board.mode.royale && game.turn_after(self.index).is_some() {
                board.hazards = game.board(self.index + 1).hazards;
            }
            Some((direction, worth(study, brain, &board, seat)?))
        });
        outcomes.max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn worth(study: &Study, brain: &Brain, board: &Board, seat: usize) -> Option<f32> {
    match board.snakes()[seat].is_alive() {
        false => Some(study.overall(0.0, board.snakes().len() - 1)),
        true if is_over(board) => Some(1.0),
        true => {
            let chance = Rating::of(&study.decide(brain, board, seat, study.nodes)).chance()?;
            Some(study.overall(chance, board.rivals(seat).count()))
        }
    }
}
