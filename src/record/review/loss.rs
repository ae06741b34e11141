//! How a snake died, and the last turn at which it could have been saved.

use serde::Serialize;

use super::{Watcher, Who, decide};
use crate::board::{Board, Cause, Direction};
use crate::brain::{Brain, Decision, Opinion, Priority, Situation, Verdict, Weights};
use crate::record::Game;
use crate::record::fate::Elimination;
use crate::rules::{is_over, play_turn};

/// The few turns before a death get this many times the nodes of the others.
const CLOSER_LOOK: u64 = 10;
/// No search proves a loss further ahead than this.
const MAX_TURNS_BACK: usize = 100;
const MAX_LINE: usize = 12;

#[derive(Debug, Serialize)]
pub(crate) struct Loss {
    /// The first turn that the snake did not see.
    pub turn: u32,
    pub cause: Option<Cause>,
    pub by: Option<Who>,
    /// The file does not hold the fatal move, so the cause is the likeliest that fits.
    pub inferred: bool,
    pub rescue: Option<Rescue>,
    /// All of the above in words.
    pub summary: String,
}

/// The last turn with a move that is not shown to lose.
#[derive(Debug, Serialize)]
pub(crate) struct Rescue {
    pub turn: u32,
    pub played: Option<Direction>,
    #[serde(rename = "move")]
    pub direction: Direction,
    /// The move wins by force. Otherwise the search only found no loss within `depth`.
    pub proven: bool,
    /// 0 where there was no look-ahead.
    pub depth: u32,
    pub line: Vec<Course>,
}

/// One snake's moves in an expected line.
#[derive(Debug, Serialize)]
pub(crate) struct Course {
    pub snake: Who,
    pub moves: Vec<Direction>,
}

impl Loss {
    pub(super) fn study(
        game: &Game,
        player: usize,
        elimination: Elimination,
        nodes: u64,
        watcher: &dyn Watcher,
    ) -> Self {
        let mut loss = Self {
            turn: elimination.turn,
            cause: elimination.cause,
            by: elimination.by.map(|killer| Who::is(game, killer)),
            inferred: elimination.inferred,
            rescue: rescue(game, player, elimination, nodes, watcher),
            summary: String::new(),
        };
        loss.summary = loss.in_words();
        loss
    }
}

/// Walks back from the death. Each move on the way lost, for it led to the death or to a turn on
/// which every move does; so the first other move that is not lost is the rescue.
fn rescue(
    game: &Game,
    player: usize,
    elimination: Elimination,
    nodes: u64,
    watcher: &dyn Watcher,
) -> Option<Rescue> {
    // What could be saved is a fact about the game, whichever brain is under review.
    let judge = Brain::strongest(&Weights::default());
    let turns_back = game.life(player).rev().zip((0..elimination.turn).rev()).take(MAX_TURNS_BACK);
    let unbroken = turns_back.take_while(|&(index, number)| game.turns[index].number == number);
    unbroken.take_while(|_| watcher.carry_on()).find_map(|(index, turn)| {
        let (poses, seat) = (&game.turns[index].poses, game.turns[index].seat(player)?);
        let played = game.move_played(index, player, Some(elimination));
        let (board, hindsight) = (game.board(index), judge.clone().with(Avoid(played)));
        let decision = decide(&hindsight, &board, seat, nodes.saturating_mul(CLOSER_LOOK), watcher);
        let proven = match decision.verdict(decision.direction) {
            Verdict::ProvenWin { .. } => true,
            Verdict::Points(_) => false,
            _ => return None,
        };
        let (depth, line) = decision.search.map_or((0, Vec::new()), |it| (it.depth, it.line));
        let line = played_out(
            board,
            line,
            depth,
            |board| decide(&judge, board, seat, nodes, watcher),
            seat,
        );
        let courses = poses.iter().enumerate().map(|(seat, pose)| Course {
            snake: Who::is(game, pose.player),
            moves: line.iter().filter_map(|moves| moves[seat]).collect(),
        });
        let line = courses.filter(|course| !course.moves.is_empty()).collect();
        Some(Rescue { turn, played, direction: decision.direction, proven, depth, line })
    })
}

/// A search's line ends where its table forgot it. This asks again from there, up to `depth` turns.
fn played_out(
    mut board: Board,
    mut part: Vec<Vec<Option<Direction>>>,
    depth: u32,
    ask: impl Fn(&Board) -> Decision,
    seat: usize,
) -> Vec<Vec<Option<Direction>>> {
    let (mut line, wanted) = (Vec::new(), MAX_LINE.min(depth as usize));
    while !part.is_empty() {
        for moves in &part {
            play_turn(
                &mut board,
                &Vec::from_iter(moves.iter().map(|it| it.unwrap_or(Direction::Up))),
            );
        }
        line.append(&mut part);
        if line.len() < wanted && board.snakes()[seat].is_alive() && !is_over(&board) {
            let next = ask(&board);
            let holds = matches!(
                next.verdict(next.direction),
                Verdict::Points(_) | Verdict::ProvenWin { .. }
            );
            part = next.search.filter(|_| holds).map(|search| search.line).unwrap_or_default();
        }
    }
    line.truncate(MAX_LINE);
    line
}

/// Rules out the move that is known to lose, so that the whole search goes to the others.
struct Avoid(Option<Direction>);

impl Priority for Avoid {
    fn name(&self) -> &'static str {
        "hindsight"
    }

    fn judge(&self, _: &Situation, opinion: &mut Opinion) {
        if let Some(played) = self.0 {
            opinion.rule_out(played);
        }
    }
}
