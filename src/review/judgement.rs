//! The one judgement of a game: each move's chance on each turn, and what follows from those figures.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::Direction;
use crate::brain::Chance;

/// A smaller gap, as a part of what is still at stake, may be the search's noise.
const CLEARLY: f64 = 0.05;
/// With this chance among the living the game was still open.
const LEVEL: f64 = 0.45;
/// With less than this, the game is as good as over.
pub(super) const LOST: f64 = 0.1;
const MAX_TURNING_POINTS: usize = 3;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Judgement {
    /// The full budget. A story quotes only the turns that had it.
    pub nodes: u64,
    /// By the turn's index.
    pub ratings: BTreeMap<usize, Rating>,
    /// The last turn of a game that ended there for the snake, and what it got.
    pub end: Option<(usize, Chance)>,
    /// For a snake that starved, the turn from which no move led to food, so that none is to blame.
    pub starving_from: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Rating {
    pub index: usize,
    /// The budget, and so how sure the figures are.
    pub nodes: u64,
    pub best: Direction,
    pub played: Option<Direction>,
    /// The share that is still to play for.
    pub stake: f64,
    /// By move.
    pub moves: [MoveRating; 4],
    pub depth: u32,
    /// The expected moves by seat. Like `depth` and `classic`, it is kept with the full budget alone.
    pub line: Vec<Vec<Option<Direction>>>,
    /// What a snake with no look-ahead plays.
    pub classic: Option<Direction>,
    /// Where the fall after this turn was looked into.
    pub hindsight: Option<Hindsight>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct MoveRating {
    /// `None` with no look-ahead.
    pub chance: Option<Chance>,
    pub fate: Fate,
}

/// What is proven of a move, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Fate {
    DiesAtOnce,
    Dies,
    LosesIfGuessed,
    Open,
    Wins,
}

/// What the next turn shows, once the rivals' moves and the new food are known.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Hindsight {
    /// Without the new food, most of the fall would be gone.
    pub by_food: bool,
    /// The move that would have made up for most of it.
    pub better: Option<Direction>,
    /// The move played would have done too, had the nearest rival moved otherwise.
    pub by_reply: bool,
}

impl Rating {
    pub fn after(&self, way: Direction) -> Option<Chance> {
        self.moves[way.index()].chance
    }

    pub fn chance(&self) -> Option<Chance> {
        self.after(self.best)
    }

    pub fn fate(&self, way: Direction) -> Fate {
        self.moves[way.index()].fate
    }

    /// The share that `way` has over `other`.
    pub fn lead(&self, way: Direction, other: Direction) -> f64 {
        self.after(way).zip(self.after(other)).map_or(0.0, |(a, b)| a.share - b.share)
    }

    pub fn is_clear(&self, gap: f64) -> bool {
        gap >= CLEARLY * self.stake
    }

    /// What the move played gave away.
    pub fn regret(&self) -> f64 {
        self.played.map_or(0.0, |played| self.lead(self.best, played))
    }

    /// The figures of moves that each lose to a right guess swing with the rival's expected mix, so
    /// neither is a mistake.
    pub fn is_mistake(&self) -> bool {
        let is_gamble = |way| {
            self.fate(way) == Fate::LosesIfGuessed
                && self.after(way).is_some_and(|it| it.of_living >= CLEARLY)
        };
        self.is_clear(self.regret())
            && !(is_gamble(self.best) && self.played.is_some_and(is_gamble))
    }

    /// Whether `way` still had a chance, and clearly more of one than the move played.
    pub fn bears_out(&self, way: Direction) -> bool {
        let has_chance = self.after(way).is_none_or(|it| it.of_living >= CLEARLY);
        has_chance
            && self.fate(way) >= Fate::Open
            && self.after(way).and(self.played).is_none_or(|it| self.is_clear(self.lead(way, it)))
    }

    /// Whether the move played is known, or made no difference.
    pub fn is_known(&self) -> bool {
        self.played.is_some() || self.chance().is_none_or(|it| it.of_living < CLEARLY)
    }

    /// Whether the game was still open after the move played.
    pub fn is_level(&self) -> bool {
        self.after(self.played.unwrap_or(self.best)).is_some_and(|it| it.of_living >= LEVEL)
    }
}

impl Judgement {
    pub fn is_sure(&self, rating: &Rating) -> bool {
        rating.nodes == self.nodes
    }

    fn sure(&self) -> impl Iterator<Item = &Rating> {
        self.ratings.values().filter(|it| self.is_sure(it) && self.could_help(it))
    }

    pub fn could_help(&self, rating: &Rating) -> bool {
        self.starving_from.is_none_or(|from| rating.index < from)
    }

    /// The chance on the turn after `rating`, or the result.
    pub fn next(&self, rating: &Rating) -> Option<Chance> {
        let end = self.end.filter(|&(last, _)| last == rating.index).map(|(_, result)| result);
        end.or_else(|| self.ratings.get(&(rating.index + 1))?.chance())
    }

    pub fn fall(&self, rating: &Rating) -> f64 {
        rating.chance().zip(self.next(rating)).map_or(0.0, |(now, next)| now.share - next.share)
    }

    /// The turns since the game was last level, the last first.
    pub fn decline(&self) -> impl Iterator<Item = &Rating> {
        let level =
            self.ratings.values().rfind(|it| it.is_level() && self.fall(it) < it.stake * LEVEL);
        self.ratings.range(level.map_or(0, |it| it.index)..).rev().map(|(_, it)| it)
    }

    pub fn last_chance(&self) -> Option<&Rating> {
        self.decline().find(|it| self.is_sure(it) && self.could_help(it) && it.is_mistake())
    }

    /// Of the mistakes that the next turn bears out, the one that gave most away.
    pub fn costliest(&self) -> Option<&Rating> {
        let paid_for =
            self.sure().filter(|it| it.is_mistake() && self.fall(it) >= it.regret() / 2.0);
        paid_for.max_by(|a, b| a.regret().total_cmp(&b.regret()))
    }

    /// The turn after `rating`, if it has not had the full budget.
    pub fn unsure_next(&self, rating: &Rating) -> Option<&Rating> {
        self.ratings.get(&(rating.index + 1)).filter(|next| !self.is_sure(next))
    }

    /// The turns after which the chance fell clearly, the largest fall first.
    pub fn falls(&self) -> Vec<&Rating> {
        let falls = self.sure().filter(|it| it.played.is_some() && self.fall(it) >= CLEARLY);
        let mut falls = Vec::from_iter(falls);
        falls.sort_by(|a, b| self.fall(b).total_cmp(&self.fall(a)));
        falls
    }

    /// The largest falls that have a cause, with the costliest mistake among them. Those that a player
    /// can act on come first.
    pub fn turning_points(&self) -> Vec<&Rating> {
        let costliest = self.costliest().map(|it| it.index);
        let is_explained = |it: &Rating| {
            it.is_clear(it.regret())
                || it.hindsight.is_some_and(|it| it.by_food || it.better.is_some())
        };
        let others =
            self.falls().into_iter().filter(|it| Some(it.index) != costliest && is_explained(it));
        let mut points = Vec::from_iter(self.costliest().into_iter().chain(others));
        points.retain(|it| self.unsure_next(it).is_none());
        let by_food = |it: &Rating| it.hindsight.is_some_and(|it| it.by_food);
        points.sort_by_key(|it| by_food(it));
        points.truncate(MAX_TURNING_POINTS);
        points.sort_by(|a, b| {
            by_food(a).cmp(&by_food(b)).then(self.fall(b).total_cmp(&self.fall(a)))
        });
        points
    }

    /// The turns between which the game went from its last peak to lost, among those that `count`.
    pub fn slip(&self, count: impl Fn(&Rating) -> bool) -> Option<[&Rating; 2]> {
        let turns = self.decline().filter(|it| count(it)).filter_map(|it| Some((it, it.chance()?)));
        let turns = Vec::from_iter(turns);
        let &(from, before) = turns.iter().max_by(|a, b| a.1.share.total_cmp(&b.1.share))?;
        let last_open = turns.iter().position(|(_, chance)| chance.of_living >= LOST)?;
        let (to, after) = turns[last_open.saturating_sub(1)];
        (from.index < to.index && before.share - after.share >= LOST * to.stake)
            .then_some([from, to])
    }
}
