//! Asking today's brain about a game that was played before.

mod commonest;
mod exam;
mod hunger;
mod kind;
mod loss;
mod mistakes;
mod print;
pub(crate) mod puzzles;
mod rescue;
mod slip;
mod story;
mod study;
mod tally;
mod turning_points;
mod turning_positions;

use serde::Serialize;

pub(crate) use commonest::CommonestLoss;
pub(crate) use exam::Exam;
pub(crate) use loss::{Glance, Loss};
pub(crate) use turning_positions::turning_positions;

use self::study::{Rating, Study};
use self::turning_points::TurningPoint;
use crate::board::{Direction, TextBoard};
use crate::brain::{Brain, Effort, Verdict, Why};
use crate::record::synopsis::Synopsis;
use crate::record::{ChoiceError, Game};
use crate::search::TreeCache;
use crate::wire::Frame;

/// Is told how a review is going, and may hold it up or call it off.
pub(crate) trait Watcher: Sync {
    /// Called often, also from inside a search. After a `false` the review is not worth reading.
    fn carry_on(&self) -> bool {
        true
    }

    fn progress(&self, _turns_done: usize, _turns: usize) {}
}

impl Watcher for () {}

/// A budget of `nodes` with a fresh table, which `watcher` may cut short.
pub(crate) fn watched_effort(nodes: u64, watcher: &dyn Watcher) -> Effort<'_> {
    Effort::until(TreeCache::for_nodes(nodes), move |searched| {
        searched >= nodes || !watcher.carry_on()
    })
}

/// A snake that runs elsewhere, and so gives moves but no reasons.
pub(crate) trait RemoteSnake: Sync {
    /// Takes it through these turns, each with its seat, as one game. `None` for a bad reply.
    fn moves(&self, turns: &mut dyn Iterator<Item = (Frame, usize)>) -> Vec<Option<Direction>>;
}

#[derive(Clone, Copy)]
pub(crate) struct Reviewer<'a> {
    /// The name of the snake that is asked.
    pub snake: &'a str,
    pub brain: &'a Brain,
    /// That of `brain`, as a version has it. `None` where it is not to be compared with a recording's.
    pub checksum: Option<&'a str>,
    /// Is asked in place of `brain`.
    pub remote: Option<&'a dyn RemoteSnake>,
    pub nodes: u64,
    /// Whether to keep each turn's scores, thoughts and board.
    pub in_full: bool,
    pub watcher: &'a dyn Watcher,
}

/// `docs/replay.md` describes the JSON.
#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub game: String,
    pub snake: String,
    pub nodes: u64,
    #[serde(flatten)]
    pub synopsis: Synopsis,
    pub warnings: Vec<String>,
    /// Whether the snake that is asked has the brain that played, where the file tells.
    pub same_brain: Option<bool>,
    /// Nothing names the seat: neither the file nor the caller.
    pub seat_is_guess: bool,
    /// Empty where they were handed out one by one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<TurnReview>,
    /// The largest first. A review of one turn has none.
    pub turning_points: Vec<TurningPoint>,
    pub loss: Option<Loss>,
}

#[derive(Debug, Serialize)]
pub(crate) struct TurnReview {
    pub turn: u32,
    pub played: Option<Direction>,
    /// What a recording says that we answered. A late answer is not the one played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered: Option<Direction>,
    /// `None` where a remote snake gave no move in time.
    #[serde(rename = "move")]
    pub direction: Option<Direction>,
    pub differs: bool,
    /// The share of the living rivals that it should outlast, where the brain looked ahead.
    pub chance: Option<f64>,
    #[serde(skip)]
    pub verdicts: Option<[Verdict; 4]>,
    #[serde(skip)]
    rating: Option<Rating>,
    #[serde(flatten)]
    pub reasons: Option<Reasons>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Reasons {
    /// In the text notation.
    pub board: String,
    #[serde(flatten)]
    pub why: Option<Why>,
}

impl Reviewer<'_> {
    /// Reviews one `turn`, or all, from the seat of the snake called `you`.
    pub fn review(
        &self,
        game: &Game,
        you: Option<&str>,
        turn: Option<u32>,
    ) -> Result<Review, ChoiceError> {
        self.review_each(game, you, turn, |_| Ok(()))
    }

    /// The same, but `each` gets every turn as soon as it is ready, and may take its reasons.
    pub fn review_each<E: From<ChoiceError>>(
        &self,
        game: &Game,
        you: Option<&str>,
        turn: Option<u32>,
        mut each: impl FnMut(&mut TurnReview) -> Result<(), E>,
    ) -> Result<Review, E> {
        let player = game.player(you)?;
        let indices = match turn {
            Some(_) => vec![game.index(player, turn)?],
            None => game.life(player).collect(),
        };
        let study = Study::new(game, player, self.nodes, self.watcher);
        let mut turns = Vec::new();
        let is_judge =
            self.remote.is_none() && self.brain.fingerprint() == study.judge.fingerprint();
        for (mut reviewed, &index) in self.review_turns(&study, &indices).zip(&indices) {
            reviewed.rating.filter(|_| is_judge).inspect(|&rating| study.remember(index, rating));
            each(&mut reviewed)?;
            turns.push(reviewed);
        }
        let is_whole = turn.is_none() && self.watcher.carry_on();
        let mut loss = Loss::of(&study);
        let until = loss.as_ref().and_then(Loss::starving_from).unwrap_or(u32::MAX);
        let turning_points = is_whole.then(|| self.turning_points(&study, &indices, &turns, until));
        if let Some(loss) = &mut loss {
            loss.ask(|turn| turns.iter().find(|it| it.turn == turn)?.direction);
        }
        Ok(Review {
            game: game.info.id.clone(),
            snake: self.snake.into(),
            nodes: self.nodes,
            same_brain: self.has_played(game, player),
            seat_is_guess: you.is_none() && game.seat_is_guess(),
            synopsis: study.synopsis,
            warnings: game.warnings.clone(),
            turns,
            turning_points: turning_points.unwrap_or_default(),
            loss,
        })
    }

    fn has_played(&self, game: &Game, player: usize) -> Option<bool> {
        let played = game.origin.brain.as_deref().filter(|_| game.owner == Some(player))?;
        Some(played == self.checksum.filter(|_| self.remote.is_none())?)
    }

    fn review_turns(&self, study: &Study, indices: &[usize]) -> impl Iterator<Item = TurnReview> {
        let watched = || {
            let going = indices.iter().enumerate().take_while(|_| self.watcher.carry_on());
            going.inspect(|&(done, _)| self.watcher.progress(done, indices.len()))
        };
        let remote_moves = self.remote.map(|remote| {
            remote
                .moves(&mut watched().map(|(_, &at)| (study.game.frame(at), study.listed_seat(at))))
        });
        watched().map(move |(done, &index)| {
            let remote_move = remote_moves.as_ref().map(|moves| moves.get(done).copied().flatten());
            self.review_turn(study, index, remote_move)
        })
    }

    fn review_turn(
        &self,
        study: &Study,
        index: usize,
        remote_move: Option<Option<Direction>>,
    ) -> TurnReview {
        let (game, board, seat) = (study.game, study.board(index), study.player);
        let decision = remote_move.is_none().then(|| study.decide(self.brain, &board));
        let direction = decision.as_ref().map(|it| it.direction).or(remote_move.flatten());
        let rate = |decision| Rating::of(decision, study.result_of_death(self.brain, &board));
        let (played, rating) = (study.played(index), decision.as_ref().map(rate));
        let answer = game.turns[index].answer.as_ref().filter(|_| game.owner == Some(study.player));
        TurnReview {
            turn: board.turn(),
            played,
            answered: answer.map(|answer| answer.direction),
            direction,
            differs: played.zip(direction).is_some_and(|(played, now)| played != now),
            chance: rating.and_then(|rating| rating.chance()).map(rounded),
            verdicts: decision.as_ref().map(|decision| decision.verdicts),
            rating,
            reasons: self.in_full.then(|| Reasons {
                why: decision.map(|decision| decision.why(&board, played)),
                board: TextBoard::new(board, seat).to_string(),
            }),
        }
    }

    /// A snake that gives no chances gets the judge's.
    fn turning_points(
        &self,
        study: &Study,
        indices: &[usize],
        turns: &[TurnReview],
        until: u32,
    ) -> Vec<TurningPoint> {
        let mut points = if self.remote.is_none() && self.brain.looks_ahead() {
            let rated = indices.iter().zip(turns).filter_map(|(&at, it)| Some((at, it.rating?)));
            turning_points::find(study, self.brain, &Vec::from_iter(rated), until)
        } else {
            turning_points::find(study, &study.judge, &study.rate_the_end(indices), until)
        };
        for point in &mut points {
            point.now = turns.iter().find(|it| it.turn == point.turn).and_then(|it| it.direction);
        }
        points
    }
}

/// A chance as JSON has it.
fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1e3).round() / 1e3
}

#[cfg(test)]
mod tests;
