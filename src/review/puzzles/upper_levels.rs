//! Mining puzzles for the upper levels, from games between strong snakes. Most lie beyond an
//! exhaustive search, so a wide margin at two large budgets confirms them.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::Puzzle;
use super::finding::HORIZON;
use super::lesson::Lesson;
use super::mining::BATCH;
use super::solver::Solver;
use crate::board::{Board, Direction, TextBoard};
use crate::brain::{Brain, DEFAULT_NODES, Decision, Effort, Weights};
use crate::eval::Reason;
use crate::rules::{Ladder, Simulation};

pub(crate) const UPPER_LEVELS: RangeInclusive<usize> = 6..=9;
const BUDGETS: [u64; 2] = [DEFAULT_NODES, 4 * DEFAULT_NODES];
/// A right move's chance is within the first of the best move's, and a wrong one's beyond the second.
const MARGINS: [f32; 2] = [0.06, 0.2];
/// With less of a chance, the right move only puts the loss off.
const HOPELESS: f32 = 0.3;
/// With less of a chance, a move is lost whatever the rival guesses.
const LOST: f32 = 0.05;
/// A level's noise changes with the turn's number. It is asked under so many, to rule out luck.
const TRIES: u32 = 8;

/// Plays `seeds` until it has `each` puzzles for every level. `watch` is told how many it has.
pub(crate) fn mine_for_levels(
    each: usize,
    seeds: Range<u64>,
    watch: &dyn Fn(usize),
) -> Vec<Puzzle> {
    let levels = (1..=10).map(|level| Brain::level(level, &Weights::default()));
    let mut mine = Mine { each, levels: levels.collect(), found: Vec::new() };
    for first in seeds.clone().step_by(BATCH as usize) {
        let batch = (first..seeds.end.min(first + BATCH)).into_par_iter();
        for puzzle in Vec::from_par_iter(batch.flat_map_iter(|seed| mine.in_game(seed))) {
            if mine.wants(&puzzle) {
                mine.found.push(puzzle);
            }
        }
        watch(mine.found.len());
        if mine.found.len() == each * UPPER_LEVELS.count() {
            break;
        }
    }
    mine.found.sort_by_key(|it| (it.level, it.lesson, it.turns));
    mine.found
}

struct Mine {
    each: usize,
    /// From level 1.
    levels: Vec<Brain>,
    found: Vec<Puzzle>,
}

impl Mine {
    /// No theme takes more than two fifths of a level.
    fn wants(&self, puzzle: &Puzzle) -> bool {
        let own = || self.found.iter().filter(|it| it.level == puzzle.level);
        own().count() < self.each
            && own().filter(|it| it.lesson == puzzle.lesson).count() < (self.each * 2).div_ceil(5)
    }

    fn decide(&self, level: usize, board: &Board, seat: usize, nodes: u64) -> Decision {
        self.levels[level - 1].decide(board, seat, &mut Effort::nodes(nodes).explained())
    }

    /// At most one of each level and kind, since the turns of one game are much alike.
    fn in_game(&self, seed: u64) -> Vec<Puzzle> {
        let ladder =
            [Ladder::Duels, Ladder::Standard, Ladder::Duels, Ladder::Royale][seed as usize % 4];
        let mut game =
            Simulation::start(&ladder.setup(), ladder.seats(), seed).expect("a ladder has room");
        let (mut found, mut kinds) = (Vec::new(), BTreeSet::new());
        while !game.is_over() {
            game.play_turn(|board, seat| {
                let decision = self.decide(9, board, seat, DEFAULT_NODES);
                let puzzle = answer(&decision).and_then(|accept| self.graded(board, seat, accept));
                if let Some(puzzle) = puzzle.filter(|it| kinds.insert((it.level, it.lesson))) {
                    found.extend(self.confirmed(puzzle).filter(|it| self.wants(it)));
                }
                // The weaker seats get into the trouble that makes puzzles.
                if seat % 2 == 0 { decision } else { self.decide(8, board, seat, DEFAULT_NODES) }
                    .direction()
            });
        }
        found
    }

    /// It belongs to the lowest level from which on all solve it, or to the next if that has enough.
    fn graded(&self, board: &Board, you: usize, accept: Vec<Direction>) -> Option<Puzzle> {
        let rivals = board.living().map(|(seat, _)| seat).filter(|&seat| seat != you);
        let board: Board = board.reseated(&Vec::from_iter([you].into_iter().chain(rivals)));
        // As it will be read, so that the levels see just what a snake will.
        let position: TextBoard =
            TextBoard { accept, ..TextBoard::new(board, 0) }.to_string().parse().ok()?;
        let solves = |level: usize, tried| solves(&self.levels[level - 1], &position, tried);
        let mostly = |level, wanted| {
            solves(level, 0) == wanted
                && (1..TRIES).filter(|&it| solves(level, it) != wanted).nth(2).is_none()
        };
        let lowest = 1 + (5..=8).rev().find(|&level| !mostly(level, true))?;
        let judged = solves(9, 0).then(|| self.decide(9, &position.board, 0, DEFAULT_NODES))?;
        let levels = UPPER_LEVELS.filter(|level| (lowest..=lowest + 1).contains(level));
        levels.filter(|level| mostly(level - 2, false)).find_map(|level| {
            let (lesson, turns) = self.lesson(&position, level, &judged)?;
            let puzzle = Puzzle { lesson, turns, level: Some(level), position: position.clone() };
            self.wants(&puzzle).then_some(puzzle)
        })
    }

    fn confirmed(&self, puzzle: Puzzle) -> Option<Puzzle> {
        let Puzzle { position, level, .. } = &puzzle;
        let agreeing = |nodes| {
            let decision = self.decide(10, &position.board, 0, nodes);
            let agrees = answer(&decision)? == position.accept
                && position.accept.contains(&decision.direction());
            agrees.then_some(decision)
        };
        let decision = agreeing(BUDGETS[0]).and_then(|_| agreeing(BUDGETS[1]))?;
        let (lesson, turns) = self.lesson(position, (*level)?, &decision)?;
        Some(Puzzle { lesson, turns, ..puzzle })
    }

    /// What is wrong with the move of the snake two levels lower, and how far ahead that lies. `None`
    /// where one turn's look would show it.
    fn lesson(
        &self,
        position: &TextBoard,
        level: usize,
        judged: &Decision,
    ) -> Option<(Lesson, usize)> {
        let board = &position.board;
        let way = self.decide(level - 2, board, 0, DEFAULT_NODES).direction();
        let (wrong, cell) =
            (judged.analysis_of(way)?, board.grid.step(board.snakes[0].head(), way)?);
        // The solver's rival knows each move, so it wins every guess.
        let outguessed = |way| Solver::new(board).dies_in(way, HORIZON);
        if board.snakes.len() == 2
            && wrong.chance >= LOST
            && let Some(turns @ 2..) = outguessed(way)
            && position.accept.iter().all(|&right| outguessed(right).is_none())
        {
            return Some((Lesson::ForcedGuess, turns));
        }
        let end = wrong.lost_in.or(wrong.dead_by);

        let lesson = match end {
            Some(..=1) => return None,

            _ if board.food.contains(cell) => Lesson::BadFood,
            _ if board.snakes.len() > 2 => Lesson::Crowd,
            Some(3..) if wrong.chance < LOST => Lesson::DeepTrap,

            None if judged.main_reason_against(way) == Some(Reason::Space) => Lesson::Race,
            _ => return None,
        };
        Some((lesson, end.map_or(wrong.line.len(), |it| it as usize)))
    }
}

/// The right moves, where every other is far worse and one of those was worth searching.
fn answer(decision: &Decision) -> Option<Vec<Direction>> {
    let best = decision.estimate(decision.direction()).filter(|&it| it >= HOPELESS)?;
    let within = |margin: f32| {
        Vec::from_iter(
            Direction::ALL
                .into_iter()
                .filter(|&way| decision.estimate(way).is_some_and(|it| best - it < margin)),
        )
    };
    let [right, not_wrong] = MARGINS.map(within);
    (right == not_wrong && right.len() < within(f32::MAX).len()).then_some(right)
}

/// With the turn's number raised by `tried`.
pub(super) fn solves(brain: &Brain, position: &TextBoard, tried: u32) -> bool {
    let mut board = position.board.clone();
    board.turn += tried;
    position
        .accept
        .contains(&brain.decide(&board, 0, &mut Effort::nodes(DEFAULT_NODES)).direction())
}
