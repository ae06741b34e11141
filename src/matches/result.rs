//! The results of a match, a line for each game.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::header::Header;
use super::{LocalGame, MatchError, SideName};
use crate::board::Cause;
use crate::record::printable;
use crate::rules::share_outlasted;

/// A seed, and how far the seats were moved on.
pub(super) type GameKey = (u64, usize);

pub(crate) struct Results {
    pub header: Header,
    pub(super) games: BTreeMap<GameKey, GameLine>,
    /// By seed, the logs of the first side's losses that no folder keeps.
    pub(super) losses: BTreeMap<u64, String>,
}

impl Results {
    pub(super) fn new(header: Header) -> Self {
        Self { header, games: BTreeMap::new(), losses: BTreeMap::new() }
    }

    /// Where a game is there twice, the first counts. Returns how many were.
    pub(super) fn add(&mut self, games: Vec<GameLine>) -> usize {
        let all = self.games.len() + games.len();
        games.into_iter().for_each(|game| _ = self.games.entry(game.key()).or_insert(game));
        all - self.games.len()
    }

    /// The games that have one of these seeds.
    pub fn count(&self, seeds: &Range<u64>) -> u64 {
        self.games.range((seeds.start, 0)..(seeds.end, 0)).count() as u64
    }
}

/// The moves that a snake did not give.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Faults {
    /// The moves that it was asked for while it was up, and those that it gave.
    #[serde(skip)]
    pub(super) asked: u64,
    #[serde(skip)]
    given: u64,
    pub late: u64,
    pub errors: u64,
    pub first_error: Option<String>,
}

impl Faults {
    /// Adds those of the side at `at` in the lists of `game`.
    pub(super) fn add(&mut self, game: &GameLine, at: usize) {
        let [asked, late, errors] = [game.asked[at], game.late[at], game.errors[at]].map(u64::from);
        self.asked += if game.forfeits.contains(&game.sides[at]) { 0 } else { asked };
        self.given += asked.saturating_sub(late + errors);
        (self.late, self.errors) = (self.late + late, self.errors + errors);
        let first_error = game.first_error[at].as_deref();
        self.first_error = self.first_error.take().or(first_error.map(printable));
    }

    /// Fails if it never gave a move. Its games then say nothing of its strength, nor of its rivals'.
    pub(super) fn check(&self, name: &SideName) -> Result<(), MatchError> {
        let late = "All were late; --timeout gives it longer".into();
        let cause = self.first_error.as_ref().map_or(late, |it| format!("The first error: {it}"));
        let is_broken = self.asked > 0 && self.given == 0;
        if is_broken { Err(MatchError::Breakdown(name.clone(), cause)) } else { Ok(()) }
    }
}

/// A line of `results.jsonl`, which `docs/reference/formats.md` describes. Each list has a value for each of `sides`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct GameLine {
    pub seed: u64,
    pub swapped: bool,
    pub turns: u32,
    pub score: f64,
    pub mean_place: Vec<f64>,
    pub late: Vec<u32>,
    pub deaths: Vec<Vec<Cause>>,
    pub errors: Vec<u32>,
    pub rotation: usize,
    pub sides: Vec<usize>,
    pub winner: Option<usize>,
    pub asked: Vec<u32>,
    pub first_error: Vec<Option<String>>,
    pub places: Vec<Vec<usize>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<String>,
    pub replays: u32,
    /// Of a line that was stored without `places`, the shares outlasted as far as its mean places tell.
    #[serde(skip)]
    pub estimated_shares: Option<Vec<f64>>,
}

impl GameLine {
    /// `table` has the side in each seat of `game`.
    pub fn of(game: &LocalGame, table: &[usize], (seed, rotation): GameKey) -> Self {
        let (result, mut line) = (game.result(), Self::default());
        (line.seed, line.rotation, line.swapped) = (seed, rotation, rotation % 2 == 1);
        line.turns = game.frame.board.turn;
        for side in BTreeSet::from_iter(table.iter().copied()) {
            let own = || (0..table.len()).filter(|&seat| table[seat] == side);
            let seats = || own().map(|seat| &game.seats[seat]);
            let faults = || seats().map(|seat| &seat.faults);
            let places = Vec::from_iter(own().map(|seat| result.place(seat)));
            line.sides.push(side);
            line.mean_place.push(places.iter().sum::<usize>() as f64 / places.len() as f64);
            line.places.push(places);
            line.deaths.push(own().filter_map(|seat| result.fates[seat].cause).collect());
            line.asked.push(faults().map(|it| it.asked as u32).sum());
            line.late.push(faults().map(|it| it.late as u32).sum());
            line.errors.push(faults().map(|it| it.errors as u32).sum());
            line.first_error.push(faults().find_map(|it| it.first_error.clone()));
            line.forfeits.extend(seats().all(|seat| seat.forfeited).then_some(side));
        }
        line.find_winner();
        line
    }

    /// A side wins if first place is its snakes' alone.
    pub fn find_winner(&mut self) {
        let firsts = Vec::from_iter(self.sides.iter().copied().filter(|&it| self.is_first(it)));
        self.winner = firsts.first().copied().filter(|_| firsts.len() == 1);
        self.score = f64::from(self.is_first(self.sides[0])) * self.winner.map_or(0.5, |_| 1.0);
    }

    /// Whether a side won or drew.
    pub fn is_first(&self, side: usize) -> bool {
        let has_first = self.index_of(side).is_some_and(|at| self.places[at].contains(&1));
        has_first && !self.forfeits.contains(&side)
    }

    pub fn key(&self) -> GameKey {
        (self.seed, self.rotation)
    }

    /// Where `side` is in the lists, if it played.
    pub fn index_of(&self, side: usize) -> Option<usize> {
        self.sides.iter().position(|&it| it == side)
    }

    /// The share of the other sides' snakes that those of `side` outlasted.
    pub fn outlasted(&self, side: usize) -> Option<f64> {
        match &self.estimated_shares {
            Some(shares) => shares.get(self.index_of(side)?).copied(),
            None => self.lead(side, None, false),
        }
    }

    /// The share of the snakes of `rivals`, or else of all others, that those of `side` finished ahead
    /// of, with a half for a tie. `by_wins`, all places but the first are the same.
    pub fn lead(&self, side: usize, rivals: Option<&[usize]>, by_wins: bool) -> Option<f64> {
        let places = |is_counted: &dyn Fn(&usize) -> bool| {
            let counted = self.sides.iter().zip(&self.places).filter(|(it, _)| is_counted(it));
            let last = if by_wins { 2 } else { usize::MAX };
            Vec::from_iter(counted.flat_map(|(_, places)| places).map(|&place| place.min(last)))
        };
        let is_rival = |it: &usize| *it != side && rivals.is_none_or(|all| all.contains(it));
        let lead = share_outlasted(&places(&|it| *it == side), &places(&is_rival))?;
        match self.estimated_shares.as_deref() {
            Some(&[first, second]) => Some(if side == self.sides[0] { first } else { second }),
            _ => Some(lead),
        }
    }
}

/// The games of one seed share its luck, so a seed is one sample. `games` are in seed order.
pub(super) fn by_seed<'a>(games: &'a [&'a GameLine]) -> impl Iterator<Item = &'a [&'a GameLine]> {
    games.chunk_by(|a, b| a.seed == b.seed)
}
