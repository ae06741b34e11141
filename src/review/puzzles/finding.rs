//! Whether a position of a duel is a puzzle for the snake in seat 0, and of which kind.

use super::lesson::Lesson;
use super::solver::{Goal, Solver};
use crate::board::{Board, Cell, Direction, FULL_HEALTH};
use crate::rules::open_moves;
use crate::terrain::{Clearing, room_after};

/// A wrong move loses within this many turns, or a right one wins.
pub(super) const DEPTH: usize = 7;
/// A right move lives at least this long, and a wrong one does not win within it.
pub(super) const HORIZON: usize = 11;

pub(super) struct Finding {
    pub lesson: Lesson,
    pub accept: Vec<Direction>,
    /// How far ahead one must look.
    pub turns: usize,
}

impl Finding {
    /// By a search to [`DEPTH`].
    pub fn of(board: &Board) -> Option<Self> {
        let mut solver = Solver::new(board);
        let deaths = Direction::ALL.map(|way| solver.dies_in(way, DEPTH));
        let living =
            Vec::from_iter(Direction::ALL.into_iter().filter(|way| deaths[way.index()].is_none()));
        let wins = Vec::from_iter(
            living.iter().filter_map(|&way| Some((way, solver.wins_in(way, DEPTH)?))),
        );
        if let Some(turns) = wins.iter().map(|win| win.1).min() {
            let accept = Vec::from_iter(wins.iter().map(|win| win.0));
            let is_choice = accept.len() < living.len()
                && !board.mode.constrictor
                && board.snakes[1].health() > 30;
            return is_choice.then_some(Self { lesson: Lesson::CutOff, accept, turns });
        }
        let open = Vec::from_iter(open_moves(board, &board.snakes[0]));
        let traps = open.iter().filter_map(|&(way, cell)| Some((way, cell, deaths[way.index()]?)));
        // A draw pays a half, so to risk one is no error. Only the lesson of equal heads warns of it.
        if traps.clone().any(|(way, _, turns)| turns > 1 && solver.reaches(way, Goal::Draw, DEPTH))
        {
            return None;
        }
        let (lesson, turns) = match traps.max_by_key(|trap| trap.2) {
            _ if living.is_empty() => return None,
            Some((way, cell, turns)) => (of_trap(board, (way, cell), turns, &living)?, turns),
            None => (at_a_glance(board, &open)?, 1),
        };
        Some(Self { lesson, accept: living, turns })
    }

    /// Whether the answer still holds at [`HORIZON`].
    pub fn is_confirmed(&self, board: &Board) -> bool {
        let goal = if self.lesson == Lesson::CutOff { Goal::Win } else { Goal::Live };
        let mut solver = Solver::new(board);
        Direction::ALL
            .into_iter()
            .all(|way| solver.reaches(way, goal, HORIZON) == self.accept.contains(&way))
    }
}

/// Where every move that is `open` lives.
fn at_a_glance(board: &Board, open: &[(Direction, Cell)]) -> Option<Lesson> {
    let you = &board.snakes[0];
    let is_beside = |cell| board.grid.distance(you.head(), cell) == 1;
    let stays =
        board.snakes.iter().any(|it| it.stacked() > 0 && it.length() > 4 && is_beside(it.tail()));
    match open {
        _ if board.mode.constrictor || board.mode.royale => None,
        _ if stays => Some(Lesson::TailStays),
        [(_, cell)] if board.occupied().contains(*cell) => Some(Lesson::TailMoves),
        [_] => Some(Lesson::Wall),
        _ => None,
    }
}

/// Where an open move is fatal in so many `turns`. Its cause is what must go for it to live.
fn of_trap(
    board: &Board,
    (way, cell): (Direction, Cell),
    turns: usize,
    living: &[Direction],
) -> Option<Lesson> {
    let (you, rival) = (&board.snakes[0], &board.snakes[1]);
    let lives_if = |change: &dyn Fn(&mut Board)| {
        let mut changed = board.clone();
        change(&mut changed);
        Solver::new(&changed).dies_in(way, DEPTH).is_none()
    };
    let to_food = |from: Cell| board.food.iter().map(|food| board.grid.distance(from, food)).min();
    let is_nearer = |cell: Cell| to_food(cell) < to_food(you.head());
    let is_lure = is_nearer(cell)
        && !living.iter().filter_map(|&way| board.grid.step(you.head(), way)).any(is_nearer);
    let is_small = room_after(board, &Clearing::new(board, 0, false), cell).size < you.length();
    Some(match turns {
        _ if board.mode.constrictor => return (turns > 1).then_some(Lesson::Constrictor),
        1 if board.mode.royale => return None,
        1 if rival.length() == you.length() => Lesson::EqualHead,
        1 => Lesson::LongerHead,
        _ if lives_if(&|it| it.mode.hazard_damage = 0) => {
            if is_lure && board.hazards_at(cell) > 0 {
                Lesson::ShortWay
            } else {
                Lesson::Hazard
            }
        }
        _ if board.mode.royale => return None,
        _ if lives_if(&|it| it.snakes[0].set_health(FULL_HEALTH)) => {
            if is_lure {
                Lesson::OutOfReach
            } else {
                Lesson::Starving
            }
        }
        _ if you.health() <= HORIZON as i32 => return None,
        _ if board.food.contains(cell) && lives_if(&|it| it.food.remove(cell)) => {
            Lesson::MealClosesLoop
        }
        _ if is_small => Lesson::Pocket,
        _ => Lesson::Escape,
    })
}
