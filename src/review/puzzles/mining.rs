//! Mining the basic puzzles from duels between the levels.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Puzzle;
use super::finding::{Finding, HORIZON};
use super::lesson::Lesson;
use crate::board::{Board, TextBoard};
use crate::brain::{Brain, DEFAULT_NODES, Effort, Weights};
use crate::rules::{Ladder, Simulation};

/// Games between two looks at what is still wanted. It is fixed, so that the cores change nothing.
pub(super) const BATCH: u64 = 16;
/// The ladders whose rules the duels take, in turn.
const RULES: [Ladder; 8] = {
    use Ladder::{Constrictor, Duels, Royale};
    [Duels, Royale, Duels, Constrictor, Duels, Royale, Duels, Duels]
};
/// With less of a chance, the right move only puts the loss off beyond the exhaustive search.
const HOPELESS: f32 = 0.1;
/// The levels that play, which are quick and make mistakes.
const PLAYERS: std::ops::RangeInclusive<usize> = 3..=6;

/// The puzzles so far, and the judge that must pass each.
pub(crate) struct Mine {
    /// Of each of the nine themes.
    each: usize,
    found: BTreeMap<Lesson, Vec<Puzzle>>,
    judge: Brain,
}

impl Mine {
    pub fn new(each: usize) -> Self {
        Self { each, found: BTreeMap::new(), judge: Brain::strongest(&Weights::default()) }
    }

    /// How many it has, and how many it wants.
    pub fn progress(&self) -> (usize, usize) {
        (self.found.values().map(Vec::len).sum(), Lesson::basic().map(|it| self.quota(it)).sum())
    }

    /// Plays `seeds` until it has all that it wants. `watch` is called now and then.
    pub fn dig(&mut self, seeds: std::ops::Range<u64>, watch: &dyn Fn(&Self)) {
        for first in seeds.clone().step_by(BATCH as usize) {
            let batch = (first..seeds.end.min(first + BATCH)).into_par_iter();
            for (board, finding) in
                Vec::from_par_iter(batch.flat_map_iter(|seed| self.in_game(seed)))
            {
                self.consider(board, finding);
            }
            watch(self);
            if self.progress().0 == self.progress().1 {
                return;
            }
        }
    }

    /// By theme, and the easiest first.
    pub fn into_puzzles(self) -> Vec<Puzzle> {
        let mut puzzles = Vec::from_iter(self.found.into_values().flatten());
        puzzles.sort_by_key(|it| (it.lesson.theme(), it.turns, it.lesson));
        puzzles
    }

    fn quota(&self, lesson: Lesson) -> usize {
        self.each.div_ceil(Lesson::all().filter(|it| it.theme() == lesson.theme()).count())
    }

    /// Where a kind has depths, no one of them takes more than a third, so that they run from easy to hard.
    fn wants(&self, Finding { lesson, turns, .. }: &Finding) -> bool {
        let (found, quota) =
            (self.found.get(lesson).map_or(&[][..], Vec::as_slice), self.quota(*lesson));
        let has_depths = *turns > 1 && *lesson != Lesson::MealClosesLoop;
        let as_deep = found.iter().filter(|it| it.turns == *turns).count();
        found.len() < quota && (!has_depths || as_deep < quota.div_ceil(3))
    }

    fn consider(&mut self, board: Board, finding: Finding) {
        if !self.wants(&finding) {
            return;
        }
        let position = TextBoard { accept: finding.accept, ..TextBoard::new(board, 0) };
        // As it will be read, so that the judge sees just what a snake will.
        let Ok(position) = position.to_string().parse::<TextBoard>() else { return };
        let decision =
            self.judge.decide(&position.board, 0, &mut Effort::nodes(DEFAULT_NODES).explained());
        // It may prefer a gamble on the rival's guess, which the exhaustive search counts as lost.
        if decision.estimate(decision.direction) >= Some(HOPELESS)
            && position.accept.contains(&decision.direction)
        {
            let Finding { lesson, turns, .. } = finding;
            self.found.entry(lesson).or_default().push(Puzzle {
                lesson,
                turns,
                level: None,
                position,
            });
        }
    }

    /// At most one of each kind, since the turns of one game are much alike.
    fn in_game(&self, seed: u64) -> Vec<(Board, Finding)> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let rules = RULES[seed as usize % RULES.len()].setup();
        let mut game = Simulation::start(&rules, 2, seed).expect("a ladder has room for two");
        let players =
            [(); 2].map(|()| Brain::level(rng.random_range(PLAYERS), &Weights::default()));
        let (mut effort, mut boards) = (Effort::nodes(DEFAULT_NODES), Vec::new());
        while !game.is_over() {
            boards.extend([0, 1].map(|you| posed(game.board(), you, rng)).into_iter().flatten());
            game.play_turn(|board, seat| {
                players[seat].decide(board, seat, &mut effort).direction()
            });
        }
        let mut found: Vec<(Board, Finding)> = Vec::new();
        // The last turns first, which have the longest snakes.
        for board in boards.into_iter().rev() {
            let is_new = |it: &Finding| found.iter().all(|(_, other)| other.lesson != it.lesson);
            let finding = Finding::of(&board)
                .filter(|it| self.wants(it) && is_new(it) && it.is_confirmed(&board));
            found.extend(finding.map(|it| (board, it)));
        }
        found
    }
}

/// The position from the seat of `you`, with no food to come. Snakes that play well are seldom hungry,
/// so one in three is posed with little health. `None` where a shrink would fall within the search.
fn posed(board: &Board, you: usize, rng: &mut impl Rng) -> Option<Board> {
    let mut board: Board = board.reseated(&[you, 1 - you]);
    (board.mode.food_chance, board.mode.minimum_food) = (0, 0);
    let health = rng.random_range(2..=if board.mode.royale { 60 } else { 8 });
    if rng.random_ratio(1, 3) && !board.mode.constrictor {
        board.snakes[0].set_health(health);
    }
    let to_shrink = board.mode.shrink_every - board.turn % board.mode.shrink_every;
    (!board.mode.royale || to_shrink as usize > HORIZON).then_some(board)
}
