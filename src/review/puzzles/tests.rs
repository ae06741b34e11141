use std::collections::BTreeSet;

use super::finding::Finding;
use super::solver::Solver;
use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::brain::{Brain, Weights};

#[test]
fn the_solver_counts_the_turns_to_a_forced_end() {
    let TextBoard { board, .. } = "
        . . . . . . .
        . . . . . . .
        > > > > A . .
        . > > B . . .
    "
    .parse()
    .unwrap();
    let mut ours = Solver::new(&board);
    assert_eq!([Down, Up].map(|way| ours.wins_in(way, 1)), [Some(1), None]);
    assert_eq!([Left, Up].map(|way| ours.dies_in(way, 4)), [Some(1), None]);
    let mut theirs = Solver::new(&board.reseated(&[1, 0]));
    assert_eq!(theirs.dies_in(Right, 4), Some(1));
}

#[test]
fn a_trap_that_ends_in_a_draw_is_no_puzzle() {
    let lesson = |length: usize| {
        let TextBoard { board, .. } = format!(
            "
            A: length {length}
            . . . . . . . . . . .
            . . . . . v < . . . .
            . . . . . v ^ . . . .
            . . . . . v ^ . . . .
            . . . . . B . . . . .
            . . . . . . . . . . .
            . . . A . . . . . . .
            . . . ^ < < . . . . .
            . . . . > ^ . . . . .
            . . . . . . . . . . .
            . . . . . . . . . . .
            "
        )
        .parse()
        .unwrap();
        Finding::of(&board).map(|it| it.lesson)
    };
    assert_eq!([6, 7].map(lesson), [Some(Lesson::Escape), None]);
}

#[test]
fn each_shipped_puzzle_has_the_answer_and_the_lesson_that_the_search_finds() {
    let puzzles = Vec::from_iter(Puzzle::shipped().into_iter().filter(|it| it.level.is_none()));
    assert_eq!(puzzles.len(), 162);
    assert_eq!(BTreeSet::from_iter(puzzles.iter().map(|it| it.lesson)), Lesson::basic().collect());
    for puzzle in &puzzles {
        let TextBoard { board, accept, .. } = &puzzle.position;
        let found = Finding::of(board).filter(|it| it.is_confirmed(board)).expect("a puzzle");
        assert_eq!(
            (found.lesson, found.turns, &found.accept),
            (puzzle.lesson, puzzle.turns, accept),
            "{puzzle}"
        );
        assert!(accept.len() < Direction::ALL.len());
    }
}

#[test]
fn mining_repeats_and_what_it_prints_reads_back() {
    let mined = || {
        let mut mine = Mine::new(1);
        mine.dig(1..3, &|_| {});
        mine.into_puzzles()
    };
    let puzzles = mined();
    assert!(!puzzles.is_empty() && puzzles == mined());
    for puzzle in puzzles {
        assert_eq!(Puzzle::read(&puzzle.to_string()[2..]), Some(puzzle));
    }
}

#[test]
fn each_upper_level_solves_its_puzzles_and_the_level_two_below_it_none() {
    let (shipped, weights) = (Puzzle::shipped(), Weights::default());
    for level in UPPER_LEVELS {
        let own = Vec::from_iter(shipped.iter().filter(|it| it.level == Some(level)));
        let solved = |level| {
            let brain = Brain::level(level, &weights);
            own.iter().filter(|it| upper_levels::solves(&brain, &it.position, 0)).count()
        };
        assert_eq!((own.len(), solved(level), solved(level - 2)), (40, 40, 0), "level {level}");
    }
    assert_eq!(BTreeSet::from_iter(shipped.iter().map(|it| it.lesson)), Lesson::all().collect());
}
