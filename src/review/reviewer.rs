//! The review of one game: its judgement, and what a snake would play on each turn today.

use serde::Serialize;

use super::judge::{Judge, Watcher, judges_brain};
use super::loss::{Loss, TurningPoint};
use super::seat::Seat;
use crate::board::{Direction, TextBoard};
use crate::brain::{Brain, Thoughts, Verdict, rounded_chance};
use crate::files::Cache;
use crate::record::synopsis::Synopsis;
use crate::record::{ChoiceError, Game};
use crate::wire::Frame;

/// A snake that runs elsewhere, and so gives moves but no reasons.
pub(crate) trait RemoteSnake: Sync {
    /// Takes it through these turns, each with its seat, as one game. `None` for a bad reply.
    fn moves(&self, turns: &mut dyn Iterator<Item = (Frame, usize)>) -> Vec<Option<Direction>>;
}

#[derive(Clone, Copy)]
pub(crate) struct Reviewer<'a> {
    /// The name of the snake that is asked.
    pub snake: &'a str,
    /// Whether the user chose that snake.
    pub is_named: bool,
    pub brain: &'a Brain,
    /// That of `brain`, as a version has it. `None` where it is not to be compared with a recording's.
    pub checksum: Option<&'a str>,
    /// Is asked in place of `brain`.
    pub remote: Option<&'a dyn RemoteSnake>,
    pub nodes: u64,
    /// Whether every turn gets all those nodes.
    pub every_turn: bool,
    /// Whether to keep each turn's scores, thoughts and board.
    pub with_reasons: bool,
    pub watcher: &'a dyn Watcher,
    pub cache: &'a Cache,
}

/// `docs/reference/json.md` describes the JSON.
#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub game: String,
    pub snake: String,
    pub is_judge: bool,
    pub nodes: u64,
    #[serde(flatten)]
    pub synopsis: Synopsis,
    pub warnings: Vec<String>,
    pub same_brain: Option<bool>,
    pub seat_is_guess: bool,
    /// Empty where they were handed out one by one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<TurnReview>,
    pub turning_points: Vec<TurningPoint>,
    pub loss: Option<Loss>,
}

#[derive(Debug, Serialize)]
pub(crate) struct TurnReview {
    pub turn: u32,
    pub played: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered: Option<Direction>,
    #[serde(rename = "move")]
    pub direction: Option<Direction>,
    pub differs: bool,
    /// The asked snake's, among the living.
    pub chance: Option<f64>,
    /// The judge's, among all.
    pub share: Option<f64>,
    pub nodes: u64,
    #[serde(skip)]
    pub verdicts: Option<[Verdict; 4]>,
    #[serde(flatten)]
    pub reasons: Option<Reasons>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Reasons {
    /// In the text notation.
    pub board: String,
    #[serde(flatten)]
    pub why: Option<Thoughts>,
}

impl Reviewer<'_> {
    /// Reviews one `turn`, or all, from the seat of the snake called `you`. `each` gets every turn as
    /// soon as it is ready, and may take its reasons.
    pub fn review<E: From<ChoiceError>>(
        &self,
        game: &Game,
        you: Option<&str>,
        turn: Option<u32>,
        mut each: impl FnMut(&mut TurnReview) -> Result<(), E>,
    ) -> Result<Review, E> {
        let seat = Seat::new(game, game.player(you)?);
        let indices = match turn {
            Some(_) => vec![game.index(seat.player, turn)?],
            None => game.life(seat.player).collect(),
        };
        let (mut judge, is_judge) = (Judge::new(&seat, self.nodes, self.watcher), self.is_judge());
        let judgement = judge.judge(self.every_turn, self.cache);
        let (remote_moves, mut turns) = (self.ask_remote(&seat, &indices), Vec::new());
        for (done, &index) in indices.iter().enumerate().take_while(|_| self.watcher.carry_on()) {
            self.watcher.progress(done, indices.len());
            let is_opened = |sure: bool| sure || turn.is_none();
            let rating =
                judgement.ratings.get(&index).filter(|it| is_opened(judgement.is_sure(it)));
            let (nodes, board) = (rating.map_or(self.nodes, |it| it.nodes), seat.board(index));
            let known = rating.filter(|_| is_judge);
            let kept = known.and(judge.decisions.remove(&index));
            let is_asked =
                self.remote.is_none() && (known.is_none() || self.with_reasons || self.every_turn);
            let decision =
                is_asked.then(|| kept.unwrap_or_else(|| judge.decide(self.brain, index, nodes)));
            let direction = known.map(|it| it.best).or(decision.as_ref().map(|it| it.direction()));
            let direction = direction.or(remote_moves.get(done).copied().flatten());
            let (played, asked) = (seat.played(index), decision.as_ref().zip(direction));
            let answer =
                game.turns[index].answer.as_ref().filter(|_| game.owner == Some(seat.player));
            let mut reviewed = TurnReview {
                turn: board.turn(),
                played,
                answered: answer.map(|answer| answer.direction),
                direction,
                differs: played.zip(direction).is_some_and(|(played, now)| played != now),
                chance: (known.and_then(|it| Some(it.chance()?.of_living)))
                    .or(asked.and_then(|(it, way)| it.chance(way).map(rounded_chance))),
                share: (rating.and_then(|it| Some(it.chance()?.share)))
                    .or(asked.filter(|_| is_judge).and_then(|(it, way)| it.share(way))),
                nodes,
                verdicts: decision.as_ref().map(|it| Direction::ALL.map(|way| it.verdict(way))),
                reasons: self.with_reasons.then(|| Reasons {
                    why: decision.map(|decision| decision.thoughts(&board, played)),
                    board: TextBoard::new(board, seat.player).to_string(),
                }),
            };
            each(&mut reviewed)?;
            turns.push(reviewed);
        }
        let now = |turn: u32| turns.iter().find(|it| it.turn == turn)?.direction;
        let points = TurningPoint::all(&seat, &judgement).into_iter().filter(|_| turn.is_none());
        Ok(Review {
            game: game.info.id.clone(),
            snake: self.snake.into(),
            is_judge,
            nodes: self.nodes,
            same_brain: self.has_brain(
                game.origin.brain.as_deref().filter(|_| game.owner == Some(seat.player)),
            ),
            seat_is_guess: you.is_none() && game.seat_is_guess(),
            warnings: game.warnings.clone(),
            turning_points: points.map(|it| TurningPoint { now: now(it.turn), ..it }).collect(),
            loss: Loss::told(&seat, &judgement, |index| now(seat.turn(index))),
            synopsis: seat.synopsis.clone(),
            turns,
        })
    }

    /// Whether the snake that is asked is the judge itself.
    pub(super) fn is_judge(&self) -> bool {
        self.remote.is_none() && self.brain.fingerprint() == judges_brain().fingerprint()
    }

    /// Whether the snake that is asked has the brain that `played`, where the file tells.
    pub(super) fn has_brain(&self, played: Option<&str>) -> Option<bool> {
        Some(played? == self.checksum.filter(|_| self.remote.is_none())?)
    }

    /// Empty unless the snake runs elsewhere.
    pub(super) fn ask_remote(&self, seat: &Seat, indices: &[usize]) -> Vec<Option<Direction>> {
        let request =
            |&at: &usize| Some((seat.game.frame(at), seat.game.turns[at].seat(seat.player)?));
        let watched =
            indices.iter().enumerate().inspect(|it| self.watcher.progress(it.0, indices.len()));
        self.remote
            .map_or(Vec::new(), |it| it.moves(&mut watched.filter_map(|(_, at)| request(at))))
    }
}
