//! How one game of a match ended: a line of `results.jsonl`.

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
    /// With `rotation`, which is absent from the files of 0.1.0: how far the seats were moved on.
    pub swapped: bool,
    pub turns: u32,
    /// The first of `sides` has 1 for a win, 0 for a loss, and a half where no one side won.
    pub score: f64,
    pub mean_place: Vec<f64>,
    pub late: Vec<u32>,
    pub deaths: Vec<Vec<Cause>>,
    #[serde(default)]
    pub errors: Vec<u32>,
    #[serde(default)]
    pub rotation: usize,
    /// Those that played, by their place on the command line.
    #[serde(default = "two_sides")]
    pub sides: Vec<usize>,
    /// The one side with a snake left, by its place on the command line.
    #[serde(default)]
    pub winner: Option<usize>,
    /// The moves that it was asked for. Earlier releases wrote neither this nor what follows.
    #[serde(default)]
    pub asked: Vec<u32>,
    #[serde(default)]
    pub first_error: Vec<Option<String>>,
    /// The place of each of its snakes.
    #[serde(default)]
    pub places: Vec<Vec<usize>>,
}

fn two_sides() -> Vec<usize> {
    vec![0, 1]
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
        let places = totals(&|seat| game.place(seat) as u32).into_iter().zip(&seats);
        let cause = |&seat: &usize| Some(board.snakes[seat].death()?.cause);
        let error = |&seat: &usize| game.faults[seat].first_error.clone();
        let left = BTreeSet::from_iter(board.living().map(|(seat, _)| table[seat]));
        let winner = left.first().copied().filter(|_| left.len() == 1);
        let is_out = !left.is_empty() && !left.contains(&sides[0]);
        Self {
            seed,
            swapped: rotation % 2 == 1,
            turns: board.turn,
            score: (1.0 + f64::from(winner == Some(sides[0])) - f64::from(is_out)) / 2.0,
            mean_place: places.map(|(sum, seats)| f64::from(sum) / seats.len() as f64).collect(),
            late: totals(&|seat| game.faults[seat].late),
            deaths: seats.iter().map(|seats| seats.iter().filter_map(cause).collect()).collect(),
            errors: totals(&|seat| game.faults[seat].errors),
            rotation,
            sides,
            winner,
            asked: totals(&|seat| game.faults[seat].asked),
            first_error: seats.iter().map(|seats| seats.iter().find_map(error)).collect(),
            places: seats.iter().map(|it| it.iter().map(|&at| game.place(at)).collect()).collect(),
        }
    }

    /// Fills in what an older line lacks. `None` if it is no game between `side_count` sides.
    pub(super) fn completed(mut self, side_count: usize) -> Option<Self> {
        let count = self.sides.len();
        self.rotation = self.rotation.max(self.swapped.into());
        self.errors.resize(count, 0);
        self.first_error.resize(count, None);
        if let [first, second] = self.sides[..] {
            self.winner =
                (self.score != 0.5).then_some(if self.score > 0.5 { first } else { second });
        }
        let fits = count >= 2
            && [self.mean_place.len(), self.late.len(), self.deaths.len()] == [count; 3]
            && [0, count].contains(&self.places.len())
            && self.places.iter().all(|places| !places.is_empty())
            && self.sides.is_sorted_by(|a, b| a < b)
            && self.sides.iter().all(|&side| side < side_count)
            && [0.0, 0.5, 1.0].contains(&self.score);
        fits.then_some(self)
    }

    /// Where `side` is in the lists, if it played.
    pub fn index_of(&self, side: usize) -> Option<usize> {
        self.sides.iter().position(|&it| it == side)
    }

    /// The share of the other sides' snakes that those of `side` outlasted, with a half for a death
    /// on the same turn. This is what the public arena pays for.
    pub fn outlasted(&self, side: usize) -> Option<f64> {
        let at = self.index_of(side)?;
        if !self.places.is_empty() {
            return Some(share_ahead(&self.places, at));
        }
        // An older line has only mean places. All of a side's snakes died, but for a winner.
        let snakes = |(side, deaths): (&usize, &Vec<Cause>)| {
            deaths.len() + usize::from(self.winner == Some(*side))
        };
        match (self.sides.iter().zip(&self.deaths).map(snakes).max()?, &self.mean_place[..]) {
            (..=1, places) => {
                Some(share_ahead(&Vec::from_iter(places.iter().map(|&it| vec![it])), at))
            }
            // This is exact unless two snakes of one side died on the same turn.
            (each, &[_, _]) => {
                let lead = self.mean_place[1 - at] - self.mean_place[at];
                Some((0.5 + lead / (2 * each) as f64).clamp(0.0, 1.0))
            }
            _ => None,
        }
    }

    pub fn key(&self) -> (u64, usize) {
        (self.seed, self.rotation)
    }
}

/// `places` has those of each side's snakes, and `at` is our side.
fn share_ahead<Place: PartialOrd>(places: &[Vec<Place>], at: usize) -> f64 {
    let rivals = || places[..at].iter().chain(&places[at + 1..]).flatten();
    let points = places[at].iter().flat_map(|ours| {
        rivals().map(move |theirs| f64::from(ours < theirs) + f64::from(ours == theirs) / 2.0)
    });
    points.sum::<f64>() / (places[at].len() * rivals().count()) as f64
}

/// The games of one seed share its luck, so a seed is one sample. `results` are in seed order.
pub(super) fn by_seed<'a>(
    results: &'a [&'a GameResult],
) -> impl Iterator<Item = &'a [&'a GameResult]> {
    results.chunk_by(|a, b| a.seed == b.seed)
}
