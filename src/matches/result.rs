//! How one game of a match ended: a line of `results.jsonl`.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::LocalGame;
use crate::board::Cause;

/// Results by seed and rotation, which name a game.
pub(crate) type Results = BTreeMap<(u64, usize), GameResult>;

/// Each list has a value for each of `sides`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub seed: u64,
    /// Whether `rotation` is odd.
    pub swapped: bool,
    pub turns: u32,
    /// The first of `sides` has 1 for a win, 0 for a loss, and a half where no one side won.
    pub score: f64,
    pub mean_place: Vec<f64>,
    pub late: Vec<u32>,
    pub deaths: Vec<Vec<Cause>>,
    pub errors: Vec<u32>,
    /// How far the seats were moved on.
    pub rotation: usize,
    /// Those that played, by their place on the command line.
    pub sides: Vec<usize>,
    /// The one side with a snake left, by its place on the command line.
    pub winner: Option<usize>,
    /// The moves that it was asked for.
    pub asked: Vec<u32>,
    pub first_error: Vec<Option<String>>,
    /// The place of each of its snakes.
    pub places: Vec<Vec<usize>>,
    /// The sides whose servers were down, and which placed last for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<usize>,
    /// A checksum of its moves, where nothing but the snakes makes games differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub course: Option<String>,
    /// The share of its rivals that it outlasted. Empty where a stored line does not tell.
    #[serde(skip)]
    pub shares: Vec<f64>,
}

pub(super) struct Played {
    pub result: GameResult,
    /// The log, if logs were asked for and the first side lost.
    pub loss: Option<String>,
    /// The log, if every game's was asked for.
    pub log: Option<String>,
}

impl GameResult {
    /// `table` has the side in each seat of `game`.
    pub(super) fn of(game: &LocalGame, table: &[usize], seed: u64, rotation: usize) -> Self {
        let board = &game.frame.board;
        let sides = Vec::from_iter(BTreeSet::from_iter(table.iter().copied()));
        let seats = Vec::from_iter(
            sides
                .iter()
                .map(|&side| Vec::from_iter((0..table.len()).filter(|&seat| table[seat] == side))),
        );
        let totals = |of: &dyn Fn(usize) -> u32| {
            Vec::from_iter(seats.iter().map(|seats| seats.iter().map(|&it| of(it)).sum::<u32>()))
        };
        let places_of = |seats: &Vec<usize>| Vec::from_iter(seats.iter().map(|&it| game.place(it)));
        let places = Vec::from_iter(seats.iter().map(places_of));
        let mean = |places: &Vec<usize>| places.iter().sum::<usize>() as f64 / places.len() as f64;
        let cause = |&seat: &usize| Some(board.snakes[seat].death()?.cause);
        let error = |&seat: &usize| game.faults[seat].first_error.clone();
        let forfeited = |seat: &usize| game.faults[*seat].forfeited;
        let living = board.living().map(|(seat, _)| seat).filter(|seat| !forfeited(seat));
        let left = BTreeSet::from_iter(living.map(|seat| table[seat]));
        let forfeits = sides.iter().zip(&seats).filter(|(_, seats)| seats.iter().any(forfeited));
        let forfeits = forfeits.map(|(&side, _)| side).collect();
        let winner = left.first().copied().filter(|_| left.len() == 1);
        let is_out = !left.is_empty() && !left.contains(&sides[0]);
        Self {
            seed,
            swapped: rotation % 2 == 1,
            turns: board.turn,
            score: (1.0 + f64::from(winner == Some(sides[0])) - f64::from(is_out)) / 2.0,
            mean_place: places.iter().map(mean).collect(),
            late: totals(&|seat| game.faults[seat].late),
            deaths: seats.iter().map(|seats| seats.iter().filter_map(cause).collect()).collect(),
            errors: totals(&|seat| game.faults[seat].errors),
            rotation,
            sides,
            winner,
            asked: totals(&|seat| game.faults[seat].asked),
            first_error: seats.iter().map(|seats| seats.iter().find_map(error)).collect(),
            shares: share_ahead(&places),
            places,
            forfeits,
            course: None,
        }
    }

    /// Whether it is a whole result of a game between some of so many sides.
    pub(super) fn is_between(&self, side_count: usize) -> bool {
        let count = self.sides.len();
        let lists = [&self.late, &self.errors, &self.asked].map(Vec::len);
        count >= 2
            && lists == [count; 3]
            && [self.mean_place.len(), self.deaths.len(), self.first_error.len()] == [count; 3]
            && [0, count].contains(&self.places.len())
            && self.places.iter().all(|places| !places.is_empty())
            && self.sides.is_sorted_by(|a, b| a < b)
            && self.sides.iter().all(|&side| side < side_count)
            && [0.0, 0.5, 1.0].contains(&self.score)
    }

    /// Where `side` is in the lists, if it played.
    pub fn index_of(&self, side: usize) -> Option<usize> {
        self.sides.iter().position(|&it| it == side)
    }

    /// The share of the other sides' snakes that those of `side` outlasted, with a half for a death
    /// on the same turn. This is what the public arena pays for.
    pub fn outlasted(&self, side: usize) -> Option<f64> {
        self.shares.get(self.index_of(side)?).copied()
    }

    /// For each other side, whether `side` finished ahead of it (less), level or behind.
    pub fn against(&self, side: usize) -> impl Iterator<Item = (usize, Ordering)> {
        let others =
            self.sides.iter().zip(&self.mean_place).filter(move |(other, _)| **other != side);
        let ours = self.index_of(side).map(|at| self.mean_place[at]);
        others.filter_map(move |(&other, theirs)| Some((other, ours?.total_cmp(theirs))))
    }

    pub fn key(&self) -> (u64, usize) {
        (self.seed, self.rotation)
    }
}

/// For each side, from the `places` of each side's snakes.
pub(super) fn share_ahead<Place: PartialOrd>(places: &[Vec<Place>]) -> Vec<f64> {
    let share = |at: usize| {
        let rivals = || places[..at].iter().chain(&places[at + 1..]).flatten();
        crate::rules::share_outlasted(&Vec::from_iter(&places[at]), &Vec::from_iter(rivals()))
            .unwrap_or(0.5)
    };
    (0..places.len()).map(share).collect()
}

/// The games of one seed share its luck, so a seed is one sample. `results` are in seed order.
pub(super) fn by_seed<'a>(
    results: &'a [&'a GameResult],
) -> impl Iterator<Item = &'a [&'a GameResult]> {
    results.chunk_by(|a, b| a.seed == b.seed)
}
