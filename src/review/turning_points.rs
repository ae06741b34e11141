//! The largest drops in a snake's chance, and what brought each about.

use serde::Serialize;

use super::mistakes::CLEARLY_BETTER;
use super::rounded;
use super::study::{Rating, Study};
use crate::board::{Board, CellSet, Direction};
use crate::brain::Brain;
use crate::eval::Payoff;
use crate::record::fate::Outcome;
use crate::rules::open_moves;
use crate::terrain::nearest_first;

const MAX_POINTS: usize = 3;
/// A smaller drop is the search's noise.
const MIN_DROP: f32 = 0.05;
/// Each costs about as much as five turns of a review.
const MAX_EXAMINED: usize = 20;

#[derive(Debug, Serialize)]
pub(crate) struct TurningPoint {
    pub turn: u32,
    pub played: Direction,
    /// The better move. After new food there is none.
    #[serde(rename = "move")]
    pub direction: Option<Direction>,
    /// What the snake under review plays on that turn.
    pub now: Option<Direction>,
    /// Those of this turn and the next, as a reader sees them everywhere.
    pub chance: f64,
    pub next_chance: f64,
    /// The same as shares of all the game's rivals, by which drops are measured.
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
    /// Another move was better against the moves that the rivals chose, and not against others.
    Guess,
    /// Another move was better, which the search sees only from the next turn.
    Horizon,
    /// Food appeared where it helped a rival.
    Food,
}

/// A fall in the chance over the turn at `index`.
struct Fall<'a> {
    study: &'a Study<'a>,
    brain: &'a Brain,
    index: usize,
    rating: Rating,
    played: Direction,
    /// On this turn and the next.
    chances: [Chance; 2],
}

#[derive(Clone, Copy)]
struct Chance {
    own: f32,
    overall: f32,
}

/// `rated` has the index of each of the snake's last turns, with `brain`'s rating of it. No move
/// could help from the turn `until` on. Those that a player can act on come first.
pub(super) fn find(
    study: &Study,
    brain: &Brain,
    rated: &[(usize, Rating)],
    until: u32,
) -> Vec<TurningPoint> {
    let chances = chances(study, rated);
    let falls = rated.iter().zip(chances.windows(2)).filter_map(|(&(index, rating), chances)| {
        let (played, chances) = (study.played(index)?, [chances[0]?, chances[1]?]);
        let fall = Fall { study, brain, index, rating, played, chances };
        (fall.size() >= MIN_DROP && study.turn(index) < until).then_some(fall)
    });
    let mut falls = Vec::from_iter(falls);
    falls.sort_by(|a, b| b.size().total_cmp(&a.size()));
    let (mut points, mut by_food, mut examined) = (Vec::new(), Vec::new(), 0);
    for fall in falls.iter().take_while(|_| study.watcher.carry_on()) {
        let finding = fall.mistake().or_else(|| {
            examined += 1;
            (examined <= MAX_EXAMINED).then(|| fall.in_hindsight()).flatten()
        });
        match finding {
            Some((Kind::Food, _)) => by_food.push(fall.point(Kind::Food, None)),
            // A snake whose reply was lost made neither the mistake nor the guess.
            Some((_, better)) if study.is_missed(fall.index) => {
                points.push(fall.point(Kind::Late, better))
            }
            Some((kind, better)) => points.push(fall.point(kind, better)),
            None => {}
        }
        if points.len() == MAX_POINTS {
            break;
        }
    }
    points.into_iter().chain(by_food).take(MAX_POINTS).collect()
}

/// The chance on each turn, and after the last.
fn chances(study: &Study, rated: &[(usize, Rating)]) -> Vec<Option<Chance>> {
    let living = |index: usize| study.game.turns[index].poses.len();
    let among = |index: usize, own: f32| Chance { own, overall: study.overall(own, living(index)) };
    let at_the_end = rated.last().and_then(|&(last, _)| match study.synopsis.outcome {
        Outcome::Won => Some(among(last, 1.0)),
        _ if study.last_turns().next() != Some(last) => None,
        _ => {
            let after =
                study.replayed(last, &[]).living().filter(|it| it.0 != study.player).count();
            Some(among(
                last,
                Payoff::among(living(last), &study.game.mode).dead(living(last), after, 0.5),
            ))
        }
    });
    let each = rated.iter().map(|&(index, rating)| Some(among(index, rating.chance()?)));
    each.chain([at_the_end]).collect()
}

impl Fall<'_> {
    fn size(&self) -> f32 {
        self.chances[0].overall - self.chances[1].overall
    }

    fn point(&self, kind: Kind, direction: Option<Direction>) -> TurningPoint {
        let [now, next] = self.chances;
        TurningPoint {
            turn: self.study.turn(self.index),
            played: self.played,
            direction,
            now: None,
            chance: rounded(now.own),
            next_chance: rounded(next.own),
            before: rounded(now.overall),
            after: rounded(next.overall),
            kind,
        }
    }

    fn mistake(&self) -> Option<(Kind, Option<Direction>)> {
        let best = self.rating.best;
        // The figures of moves that each lose to a right guess swing with the rival's expected mix.
        let is_toss = [best, self.played].iter().all(|&way| {
            self.rating.is_doomed(way) && self.rating.after(way) >= Some(CLEARLY_BETTER)
        });
        let kind = if is_toss { Kind::Guess } else { Kind::Mistake };
        (self.rating.lead(best, self.played)? >= CLEARLY_BETTER).then_some((kind, Some(best)))
    }

    fn in_hindsight(&self) -> Option<(Kind, Option<Direction>)> {
        let Self { study, index, .. } = *self;
        if self.is_by_food() {
            return Some((Kind::Food, None));
        }
        let others = study.other_moves(index).into_iter();
        let others = others.filter_map(|way| {
            Some((way, self.undone_by(&study.replayed(index, &[(study.player, way)]))?))
        });
        let (better, _) = others.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((if self.hung_on_a_reply() { Kind::Guess } else { Kind::Horizon }, Some(better)))
    }

    /// The worth of `next`, if that makes up for most of the fall.
    fn undone_by(&self, next: &Board) -> Option<f32> {
        let worth =
            self.study.worth(self.brain, next, self.study.game.turns[self.index].poses.len())?;
        (worth - self.chances[1].overall >= (self.size() / 2.0).max(MIN_DROP)).then_some(worth)
    }

    /// Whether the next turn would have been much better without its new food. In constrictor, food
    /// feeds nobody.
    fn is_by_food(&self) -> bool {
        let Self { study, index, .. } = *self;
        let next = study.game.turn_after(index).filter(|next| next.seat(study.player).is_some());
        let old = &study.game.turns[index].food;
        let food: CellSet =
            next.iter().flat_map(|it| &it.food).filter(|it| !old.contains(it)).copied().collect();
        if food.is_empty() || study.game.mode.constrictor {
            return false;
        }
        let mut board = study.board(index + 1);
        board.food -= food;
        self.undone_by(&board).is_some()
    }

    /// Whether the move played would have been fine, had the nearest rival moved otherwise.
    fn hung_on_a_reply(&self) -> bool {
        let Self { study, index, played, .. } = *self;
        let board = study.board(index);
        let Some(&rival) = nearest_first(&board, study.player).get(1) else { return false };
        let made = study.replayed(index, &[]).snakes[rival].head();
        let mut replies =
            open_moves(&board, &board.snakes[rival]).filter(|&(_, cell)| cell != made);
        replies.any(|(reply, _)| {
            self.undone_by(&study.replayed(index, &[(study.player, played), (rival, reply)]))
                .is_some()
        })
    }
}
