//! The last turn at which a snake could have been saved.

use serde::Serialize;

use super::rounded;
use super::study::Study;
use crate::board::{Board, Cause, Cell, Direction, FULL_HEALTH};
use crate::brain::{Decision, Opinion, Priority, Situation, Verdict};
use crate::record::elimination::Elimination;
use crate::record::synopsis::Who;
use crate::rules::{health_after, is_over, play_listed_turn};
use crate::terrain::{Clearing, Measure, route_to_food};

/// No search proves a loss further ahead than this, and no snake goes hungry for longer.
const MAX_TURNS_BACK: usize = 100;
const MAX_LINE: usize = 12;
/// With more health than this, new food may well come in time.
const STARVING: i32 = 20;

/// The last turn with a move that is not shown to lose or, for a snake that starved, with food in
/// reach.
#[derive(Debug, Serialize)]
pub(crate) struct Rescue {
    pub turn: u32,
    pub played: Option<Direction>,
    #[serde(rename = "move")]
    pub direction: Direction,
    /// What the snake under review plays on that turn, where it was asked.
    pub now: Option<Direction>,
    /// The move wins by force. Otherwise the search only found no loss within `depth`.
    pub proven: bool,
    /// 0 where there was no look-ahead.
    pub depth: u32,
    pub chance: Option<f64>,
    /// For a snake that starved, the moves to the food.
    pub food_in: Option<usize>,
    pub line: Vec<Course>,
}

/// One snake's moves in an expected line.
#[derive(Debug, Serialize)]
pub(crate) struct Course {
    pub snake: Who,
    pub moves: Vec<Direction>,
}

/// Turn by turn, the move of each seat that lives.
type Line = Vec<Vec<Option<Direction>>>;

impl Rescue {
    /// Walks back from the death. Each move on the way lost, for it led to the death or to a turn
    /// on which every move does; so the first other move that is not lost is the rescue.
    pub(super) fn find(study: &Study, death: Elimination) -> Option<Self> {
        let game = study.game;
        let back = game.life(study.player).rev().zip((0..death.turn).rev()).take(MAX_TURNS_BACK);
        let unbroken = back.take_while(|&(index, number)| game.turns[index].number == number);
        let mut indices = unbroken.map(|(index, _)| index).take_while(|_| study.watcher.carry_on());
        if death.cause != Some(Cause::OutOfHealth) {
            return indices.find_map(|index| Self::by_search(study, index, death));
        }
        // The turns before its last meal are beside the point.
        let mut has_eaten = false;
        let is_full =
            |index: usize| game.turns[index].poses[study.seat(index)].health == FULL_HEALTH;
        let mut hungry = indices.take_while(|&at| !std::mem::replace(&mut has_eaten, is_full(at)));
        hungry.find_map(|index| Self::by_food(study, index))
    }

    fn by_food(study: &Study, index: usize) -> Option<Self> {
        let (board, seat, played) =
            (study.game.board(index), study.seat(index), study.played(index));
        let played_to = played.and_then(|way| board.grid().step(board.snakes()[seat].head(), way));
        let moves = way_to_food(&board, seat, |cell| Some(cell) != played_to)
            .or_else(|| way_to_food(&board, seat, |_| true))?;
        Some(Self {
            turn: board.turn(),
            played,
            direction: *moves.first()?,
            now: None,
            proven: false,
            depth: 0,
            chance: None,
            food_in: Some(moves.len()),
            line: vec![Course { snake: study.synopsis.you.clone(), moves }],
        })
    }

    fn by_search(study: &Study, index: usize, death: Elimination) -> Option<Self> {
        let (board, seat, played) =
            (study.game.board(index), study.seat(index), study.played(index));
        let lost =
            Direction::ALL.map(|way| Some(way) == played || starves(&board, seat, way, death));
        let hindsight = study.judge.clone().with(Avoid(lost));
        let decision = study.decide(&hindsight, &board, seat, study.closer_look());
        if !holds(&decision) {
            return None;
        }
        let (direction, turn) = (decision.direction, board.turn());
        let proven = matches!(decision.verdict(direction), Verdict::ProvenWin { .. });
        let chance = decision.chance(direction).map(rounded);
        let (depth, line) =
            decision.search.map_or((0, Vec::new()), |it| (it.depth, it.line().into()));
        let line = played_out(study, board, seat, line, depth)?;
        let courses = study.game.turns[index].poses.iter().enumerate().map(|(seat, pose)| Course {
            snake: study.game.who(pose.player),
            moves: line.iter().filter_map(|moves| moves[seat]).collect(),
        });
        let line = courses.filter(|course| !course.moves.is_empty()).collect();
        Some(Self {
            turn,
            played,
            direction,
            now: None,
            proven,
            depth,
            chance,
            food_in: None,
            line,
        })
    }
}

fn holds(decision: &Decision) -> bool {
    matches!(decision.verdict(decision.direction), Verdict::Points(_) | Verdict::ProvenWin { .. })
}

/// The moves to food that the snake's health allows, around the bodies as they stand.
fn way_to_food(
    board: &Board,
    seat: usize,
    may_start: impl Fn(Cell) -> bool,
) -> Option<Vec<Direction>> {
    let (snake, clearing) = (&board.snakes()[seat], Clearing::new(board, seat, false));
    let route = route_to_food(board, &clearing, snake.head(), Measure::Health, may_start)
        .filter(|route| route.cost < snake.health())?;
    let starts = [snake.head()].into_iter().chain(route.cells.iter().copied());
    starts.zip(&route.cells).map(|(from, &to)| board.grid().direction(from, to)).collect()
}

/// Whether a move only puts off a death by hunger. The search proves no such loss, since new food
/// could appear.
fn starves(board: &Board, seat: usize, direction: Direction, death: Elimination) -> bool {
    let snake = &board.snakes()[seat];
    let Some(to) = board.grid().step(snake.head(), direction) else { return false };
    let stays_in_hazard = death.cause == Some(Cause::Hazard) && board.hazards_at(to) > 0;
    let needs_food = health_after(board, snake.health(), to) <= STARVING || stays_in_hazard;
    needs_food && !board.mode().constrictor && way_to_food(board, seat, |it| it == to).is_none()
}

/// A search's line ends where its table forgot it. This asks again from there, up to `depth` turns.
/// `None` where the line itself ends in the snake's death.
fn played_out(
    study: &Study,
    mut board: Board,
    seat: usize,
    mut part: Line,
    depth: u32,
) -> Option<Line> {
    let (mut line, wanted) = (Line::new(), MAX_LINE.min(depth as usize));
    while !part.is_empty() {
        part.iter().for_each(|moves| play_listed_turn(&mut board, moves));
        if !board.snakes()[seat].is_alive() {
            // Only the first part had the closer look.
            return Some(line).filter(|line| !line.is_empty());
        }
        line.append(&mut part);
        if line.len() < wanted && !is_over(&board) {
            let next = Some(study.decide(&study.judge, &board, seat, study.nodes)).filter(holds);
            part = next
                .and_then(|next| next.search)
                .map(|search| search.line().into())
                .unwrap_or_default();
        }
    }
    line.truncate(MAX_LINE);
    Some(line)
}

/// Rules out the moves that are known to lose, so that the whole search goes to the others.
struct Avoid([bool; 4]);

impl Priority for Avoid {
    fn name(&self) -> &'static str {
        "hindsight"
    }

    fn judge(&self, _: &Situation, opinion: &mut Opinion) {
        let lost = Direction::ALL.into_iter().filter(|direction| self.0[direction.index()]);
        lost.for_each(|direction| opinion.rule_out(direction));
    }
}
