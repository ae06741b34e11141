//! The moves that a log leaves out. A survivor's move shows in the next turn; a fatal one does not.

use super::Game;
use super::turn::Turn;
use crate::board::{ANY_SIZE, Board, Cause, Cell, Checkpoint, Direction, Snake};
use crate::rules::{open_moves, play_turn};

/// A way in which the board that our rules reach is not the one in the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mismatch {
    Died { seat: usize, cause: Cause },
    Survived { seat: usize },
    Body { seat: usize },
    Health { seat: usize },
    Food(Cell),
}

/// Compares `played`, which our rules made of `before`, with the log's `after`. New food and
/// hazards are the engine's dice, and do not count.
pub(super) fn mismatches(before: &Turn, played: &Board, after: &Turn) -> Vec<Mismatch> {
    let snakes = played.snakes().iter().enumerate().filter_map(|(seat, snake)| {
        match (snake.death(), after.pose(before.poses[seat].player)) {
            (Some(_), None) => None,
            (Some(death), Some(_)) => Some(Mismatch::Died { seat, cause: death.cause }),
            (None, None) => Some(Mismatch::Survived { seat }),
            (None, Some(pose)) => {
                let cells = snake.body().take(snake.span());
                if snake.length() != pose.length || !cells.eq(pose.cells.iter().copied()) {
                    Some(Mismatch::Body { seat })
                } else {
                    (snake.health() != pose.health).then_some(Mismatch::Health { seat })
                }
            }
        }
    });
    let gone = played.food().iter().filter(|cell| after.food.binary_search(cell).is_err());
    snakes.chain(gone.map(Mismatch::Food)).collect()
}

/// For each seat at `index`, the move that best explains what follows: the next turn or, where
/// the file skips that, the deaths that it implies.
pub(crate) fn likeliest_moves(game: &Game, index: usize) -> Vec<Direction> {
    let turn = &game.turns[index];
    let seen = Vec::from_iter(turn.poses.iter().map(|pose| game.move_seen(index, pose.player)));
    let open = Vec::from_iter((0..seen.len()).filter(|&seat| seen[seat].is_none()));
    let first_guess = |seat: usize| seen[seat].or(turn.poses[seat].sent).unwrap_or(Direction::Up);
    let mut moves = Vec::from_iter((0..seen.len()).map(first_guess));
    if open.is_empty() {
        return moves;
    }
    let mut trial = Trial::new(game, index);
    let mut least = trial.cost(&moves);
    // Trying every combination would take 4^32 turns. Heads meet in pairs, so it is enough to
    // change one move, or those of two near heads, at a time.
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for (place, &one) in open.iter().enumerate() {
            let head = |seat: usize| turn.poses[seat].head();
            let may_meet = |&&other: &&usize| game.grid.distance(head(one), head(other)) <= 2;
            for &other in open[place..].iter().filter(may_meet) {
                for choice in 0..16 {
                    let mut changed = moves.clone();
                    changed[one] = Direction::ALL[choice / 4];
                    changed[other] = Direction::ALL[choice % 4];
                    let cost = trial.cost(&changed);
                    if cost < least {
                        (least, moves, improved) = (cost, changed, true);
                    }
                }
            }
        }
    }
    moves
}

/// By move, whether `seat` may have died of it at `index`: it fits what follows as well as the
/// `likeliest` moves do, perhaps with another move of one rival that the file lacks too. A turn into the
/// snake's own neck always fits, so it counts only where it is the likeliest or no move was open.
pub(super) fn fatal_moves(
    game: &Game,
    index: usize,
    seat: usize,
    likeliest: &[Direction],
) -> [bool; 4] {
    let (turn, mut trial) = (&game.turns[index], Trial::new(game, index));
    let had_a_move = open_moves(&trial.board, &trial.board.snakes[seat]).next().is_some();
    let (least, ..) = trial.cost(likeliest);
    let is_unseen = |&other: &usize| game.move_seen(index, turn.poses[other].player).is_none();
    let unseen = Vec::from_iter((0..likeliest.len()).filter(is_unseen));
    Direction::ALL.map(|way| {
        let mut changes = unseen.iter().flat_map(|&other| Direction::ALL.map(|it| (other, it)));
        let is_neck = had_a_move && trial.headings[seat] == Some(way.opposite());
        way == likeliest[seat]
            || !is_neck
                && changes.any(|(other, reply)| {
                    let mut moves = likeliest.to_vec();
                    (moves[other], moves[seat]) = (reply, way);
                    trial.cost(&moves).0 <= least && !trial.board.snakes[seat].is_alive()
                })
    })
}

struct Trial<'a> {
    before: &'a Turn,
    after: Option<&'a Turn>,
    /// Where there is no `after`, the seats that did not live to see it.
    doomed: Vec<usize>,
    /// For each seat, the move that it made last.
    headings: Vec<Option<Direction>>,
    board: Board,
    start: Checkpoint<ANY_SIZE>,
}

impl<'a> Trial<'a> {
    fn new(game: &'a Game, index: usize) -> Self {
        let (before, board) = (&game.turns[index], game.board(index));
        let mut start = Checkpoint::default();
        board.save(&mut start);
        let winner = game.named_winner.filter(|_| index == game.turns.len() - 1);
        let is_doomed = |&seat: &usize| match (winner, Some(before.poses[seat].player)) {
            (None, player) => player == game.owner,
            (winner, player) => player != winner,
        };
        Self {
            before,
            after: game.turn_after(index),
            doomed: (0..before.poses.len()).filter(is_doomed).collect(),
            headings: before.poses.iter().map(|pose| pose.heading(&game.grid)).collect(),
            board,
            start,
        }
    }

    /// Contradictions of the log count first, then departures from the moves that were sent, then
    /// how odd the moves are.
    fn cost(&mut self, moves: &[Direction]) -> (usize, usize, usize) {
        self.board.restore(&self.start);
        play_turn(&mut self.board, moves);
        let snakes = self.board.snakes();
        let contradictions = match self.after {
            Some(after) => mismatches(self.before, &self.board, after).len(),
            None => self.doomed.iter().filter(|&&seat| snakes[seat].is_alive()).count(),
        };
        let unsent =
            |&seat: &usize| self.before.poses[seat].sent.is_some_and(|sent| sent != moves[seat]);
        let oddness = |seat: usize| oddness(&snakes[seat], self.headings[seat], moves[seat]);
        let seats = 0..moves.len();
        (contradictions, seats.clone().filter(unsent).count(), seats.map(oddness).sum())
    }
}

/// Snakes avoid the deaths that they can see coming, and a late one goes straight on.
fn oddness(snake: &Snake, heading: Option<Direction>, direction: Direction) -> usize {
    let fate = match snake.death().map(|death| death.cause) {
        _ if heading == Some(direction.opposite()) => 8,
        Some(Cause::WallCollision | Cause::SnakeSelfCollision | Cause::SnakeCollision) => 4,
        Some(_) => 2,
        None => 0,
    };
    fate + usize::from(heading != Some(direction))
}
