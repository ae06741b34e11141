//! A judgement as its readers get it: how a snake lost, and the turns on which it could have done
//! better. `docs/reference/json.md` describes the JSON, in which `share` is of all rivals and `chance` of the living.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::hunger;
use super::judge::{Judge, Watcher, judges_brain};
use super::judgement::{Fate, Judgement, Rating};
use super::kind::Kind;
use super::seat::Seat;
use crate::board::{Cause, Direction};
use crate::eval;
use crate::record::Game;
use crate::record::synopsis::Who;

/// The replies that went missing this many turns before a death are counted with it.
pub(super) const LAST_TURNS: u32 = 10;
/// For a list of hundreds of games.
pub(crate) const GLANCE_NODES: u64 = 3000;
const MAX_LINE: usize = 12;
const LEAST_CELLS: i64 = 8;
const LOW_HEALTH: i64 = 30;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Loss {
    /// The first turn that the snake did not see.
    pub turn: u32,
    #[serde(flatten)]
    pub glance: Glance,
    pub cause: Option<Cause>,
    pub by: Option<Who>,
    pub inferred: bool,
    /// The moves that it may have died by.
    pub fatal_moves: Vec<Direction>,
    pub rescue: Option<Rescue>,
    pub costliest: Option<Mistake>,
    /// The one of those two that makes a test for this snake.
    pub lesson: Option<Mistake>,
    pub slip: Option<Slip>,
    pub summary: String,
}

/// A loss as a list of games has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Glance {
    pub why: Option<Kind>,
    pub late: usize,
    pub failed: usize,
}

/// A better move than the one played. A snake that is alone has no look-ahead, and so no figures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mistake {
    pub turn: u32,
    pub played: Option<Direction>,
    #[serde(rename = "move")]
    pub direction: Direction,
    /// What the snake under review plays on that turn, where it was asked.
    pub now: Option<Direction>,
    pub chance: Option<f64>,
    pub played_chance: Option<f64>,
    pub share: Option<f64>,
    pub played_share: Option<f64>,
    pub dies_at_once: bool,
    pub accept: Vec<Direction>,
    pub missed: bool,
}

/// The last chance.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Rescue {
    #[serde(flatten)]
    pub mistake: Mistake,
    pub proven: bool,
    pub depth: u32,
    pub food_in: Option<usize>,
    pub line: Vec<ExpectedMoves>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ExpectedMoves {
    pub snake: Who,
    pub moves: Vec<Direction>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Slip {
    pub from: u32,
    pub to: u32,
    pub before: f64,
    pub after: f64,
    pub shares: [f64; 2],
    pub length: Option<[i64; 2]>,
    pub space: Option<[i64; 2]>,
    pub health: Option<[i64; 2]>,
}

#[derive(Debug, Serialize)]
pub(crate) struct TurningPoint {
    pub turn: u32,
    pub played: Direction,
    #[serde(rename = "move")]
    pub direction: Option<Direction>,
    pub now: Option<Direction>,
    pub chance: f64,
    pub next_chance: f64,
    /// The same two as shares of all the game's rivals.
    pub before: f64,
    pub after: f64,
    pub kind: Turning,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Turning {
    Late,
    Mistake,
    Guess,
    Horizon,
    Food,
}

impl Glance {
    pub fn of(game: &Game, player: usize, watcher: &dyn Watcher) -> Self {
        let seat = &Seat::new(game, player);
        Self::given(seat, &Judge::new(seat, GLANCE_NODES, watcher).judge_the_death())
    }

    fn given(seat: &Seat, judgement: &Judgement) -> Self {
        let [late, failed] = missed_turns(seat).map(|turns| turns.len());
        Self { why: Kind::of(seat, judgement).map(|(kind, _)| kind), late, failed }
    }
}

/// The late and the failed ones before its death, or before its last known turn.
pub(super) fn missed_turns(seat: &Seat) -> [Vec<u32>; 2] {
    let last =
        seat.game.life(seat.player).next_back().filter(|_| seat.synopsis.elimination.is_some());
    let first = last.map(|last| seat.turn(last).saturating_sub(LAST_TURNS - 1));
    let recent =
        |turns: &BTreeSet<u32>| first.iter().flat_map(|&it| turns.range(it..).copied()).collect();
    [&seat.synopsis.late_turns, &seat.synopsis.failed_turns].map(recent)
}

impl Loss {
    /// `now` gives the move of the snake under review at an index. The summary is left for the story.
    pub(super) fn of(
        seat: &Seat,
        judgement: &Judgement,
        mut now: impl FnMut(usize) -> Option<Direction>,
    ) -> Option<Self> {
        let (forfeited, last) = (seat.synopsis.forfeited, seat.game.life(seat.player).next_back()?);
        let death = seat.synopsis.elimination.filter(|_| !forfeited);
        let turn = death.map(|it| it.turn).or(forfeited.then(|| seat.turn(last) + 1))?;
        // Where the fatal move is unknown and one had a chance, no earlier chance was the last.
        let ending = seat.last_turns().next().and_then(|last| judgement.ratings.get(&last));
        let ending = ending.filter(|it| it.is_known());
        let way_out = hunger::ways_out(seat).find_map(|(index, way)| {
            let rating = judgement.ratings.get(&index)?;
            (judgement.is_sure(rating) && rating.bears_out(way[0])).then_some((rating, way))
        });
        let last_chance = way_out.as_ref().map(|it| it.0).or(ending.and(judgement.last_chance()));
        let costliest = judgement.costliest();
        let mut asked = HashMap::new();
        let mut mistake = |rating: &Rating, way| Mistake {
            now: *asked.entry(rating.index).or_insert_with(|| now(rating.index)),
            ..Mistake::of(seat, rating, way)
        };
        let way = way_out.map(|(_, way)| way);
        let rescue = last_chance.map(|it| {
            Rescue::of(seat, it, mistake(it, way.as_ref().map_or(it.best, |way| way[0])), way)
        });
        let fits = |way: &Direction| death.is_some_and(|it| it.fits[way.index()]);
        Some(Self {
            turn,
            glance: Glance::given(seat, judgement),
            cause: death.and_then(|it| it.cause),
            by: death.and_then(|it| Some(seat.game.who(it.by?))),
            inferred: death.is_some_and(|it| it.inferred),
            fatal_moves: Direction::ALL.into_iter().filter(fits).collect(),
            slip: ending.filter(|_| rescue.is_none()).and_then(|_| Slip::of(seat, judgement)),
            rescue,
            costliest: costliest.map(|it| mistake(it, it.best)),
            lesson: lesson(seat, last_chance, costliest).map(|it| mistake(it, it.best)),
            summary: String::new(),
        })
    }
}

/// A death on the spot comes first. Beyond that a Kingsnake can learn the judge's opinion, but another
/// snake is held only to a proof, or to what a snake with no look-ahead gets right.
fn lesson<'a>(
    seat: &Seat,
    last_chance: Option<&'a Rating>,
    costliest: Option<&'a Rating>,
) -> Option<&'a Rating> {
    let is_fatal = |it: &&Rating| seat.last_turns().next() == Some(it.index);
    let is_plain = |it: &&Rating| {
        it.played.is_some_and(|played| it.fate(played) < it.fate(it.best).min(Fate::Open))
            || it.classic.is_some_and(|way| accepted(it).contains(&way))
    };
    let named = match seat.game.is_kingsnake(seat.player) {
        true => [last_chance.filter(is_fatal), costliest, last_chance],
        false => {
            [last_chance.filter(is_fatal), last_chance.filter(is_plain), costliest.filter(is_plain)]
        }
    };
    named.into_iter().flatten().find(|it| it.is_mistake() && !seat.is_missed(it.index))
}

/// The moves that are clearly better than the one played, and either near the best or free of the
/// proof against it.
fn accepted(rating: &Rating) -> Vec<Direction> {
    let mends = |&way: &Direction| {
        rating.played.is_some_and(|played| {
            let escapes = rating.fate(played) < Fate::Open && rating.fate(way) >= Fate::Open;
            rating.is_clear(rating.lead(way, played))
                && (escapes || !rating.is_clear(rating.lead(rating.best, way)))
        })
    };
    Direction::ALL.into_iter().filter(mends).collect()
}

impl Mistake {
    fn of(seat: &Seat, rating: &Rating, direction: Direction) -> Self {
        let (best, played) =
            (rating.after(direction), rating.played.and_then(|it| rating.after(it)));
        Self {
            turn: seat.turn(rating.index),
            played: rating.played,
            direction,
            now: None,
            chance: best.map(|it| it.of_living),
            played_chance: played.map(|it| it.of_living),
            share: best.map(|it| it.share),
            played_share: played.map(|it| it.share),
            dies_at_once: rating.played.is_some_and(|it| rating.fate(it) == Fate::DiesAtOnce),
            accept: accepted(rating),
            missed: seat.is_missed(rating.index),
        }
    }

    pub fn cost(&self) -> f64 {
        self.share.zip(self.played_share).map_or(0.0, |(best, played)| best - played)
    }
}

impl Rescue {
    /// `way` is one that needs no search, in place of the judge's line.
    fn of(seat: &Seat, rating: &Rating, mistake: Mistake, way: Option<Vec<Direction>>) -> Self {
        let food = way.filter(|_| hunger::hungry_turns(seat).next().is_some());
        let expected = |player: usize| match &food {
            Some(way) => Vec::from_iter(way.iter().copied().filter(|_| player == seat.player)),
            None => rating.line.iter().take(MAX_LINE).filter_map(|moves| moves[player]).collect(),
        };
        let line = (0..seat.game.roster.len())
            .map(|at| ExpectedMoves { snake: seat.game.who(at), moves: expected(at) });
        Self {
            proven: rating.fate(mistake.direction) == Fate::Wins,
            depth: rating.depth,
            food_in: food.as_ref().map(Vec::len),
            line: line.filter(|it| !it.moves.is_empty()).collect(),
            mistake,
        }
    }
}

impl Slip {
    fn of(seat: &Seat, judgement: &Judgement) -> Option<Self> {
        let ([from, to], judge) = (judgement.slip(|it| judgement.is_sure(it))?, judges_brain());
        let [before, after] = [from, to].map(|rating| {
            let (board, you) = (seat.board(rating.index), seat.player);
            let longest = board.rivals(you).map(|rival| rival.length()).max().unwrap_or(0);
            let cells = eval::territory(&board, you, judge.weights().model())[you].len();
            let snake = &board.snakes[you];
            [snake.length() as i64 - longest as i64, cells as i64, snake.health().into()]
        });
        let fall = |of: usize, least| Some([before[of], after[of]]).filter(|[a, b]| a - b >= least);
        Some(Self {
            from: seat.turn(from.index),
            to: seat.turn(to.index),
            before: from.chance()?.of_living,
            after: to.chance()?.of_living,
            shares: [from.chance()?.share, to.chance()?.share],
            length: fall(0, 1).filter(|[_, lead]| *lead < 0),
            space: fall(1, LEAST_CELLS.max(before[1] / 3)),
            health: fall(2, LOW_HEALTH).filter(|[_, health]| *health < LOW_HEALTH),
        })
    }
}

impl TurningPoint {
    pub(super) fn all(seat: &Seat, judgement: &Judgement) -> Vec<Self> {
        let point = |it: &Rating| {
            let (now, next, hindsight) =
                (it.chance()?, judgement.next(it)?, it.hindsight.unwrap_or_default());
            let is_foreseen = it.is_clear(it.regret());
            let kind = match () {
                () if hindsight.by_food => Turning::Food,
                // A snake whose reply was lost made neither the mistake nor the guess.
                () if seat.is_missed(it.index) => Turning::Late,
                () if it.is_mistake() => Turning::Mistake,
                () if is_foreseen || hindsight.by_reply => Turning::Guess,
                () => Turning::Horizon,
            };
            Some(Self {
                turn: seat.turn(it.index),
                played: it.played?,
                direction: if is_foreseen { Some(it.best) } else { hindsight.better },
                now: None,
                chance: now.of_living,
                next_chance: next.of_living,
                before: now.share,
                after: next.share,
                kind,
            })
        };
        judgement.turning_points().into_iter().filter_map(point).collect()
    }
}
