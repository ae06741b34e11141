//! Exhaustive searches that know only the rules, to hold the engine to. We are in the first seat.

use crate::board::{Board, CellSet, Direction, Snake};
use crate::rules;
use crate::search::moves::blocking_move;

/// A snake with none stays on the board if it can.
pub fn open_moves(board: &Board, seat: usize) -> Vec<Direction> {
    let (snake, mut fed) = (&board.snakes[seat], board.clone());
    // A snake that must starve blocks nobody.
    let is_fed = |it: &Snake, cell| rules::health_after(board, it.health(), cell) > 0;
    fed.snakes.retain(|it| board.grid.neighbours(it.head()).any(|(_, cell)| is_fed(it, cell)));
    let open = Vec::from_iter(rules::open_moves(&fed, snake).map(|(way, _)| way));
    if open.is_empty() || !snake.is_alive() { vec![blocking_move(board, snake)] } else { open }
}

/// Each joint move that the seats' `ways` make, and the board after it.
fn turns(
    board: &Board,
    ways: impl Fn(usize) -> Vec<Direction>,
) -> impl Iterator<Item = (Vec<Direction>, Board)> {
    let joints = (0..board.snakes.len()).map(ways).fold(vec![Vec::new()], |joints, ways| {
        Vec::from_iter(
            joints.iter().flat_map(|it| ways.iter().map(|&way| [it, &[way][..]].concat())),
        )
    });
    joints.into_iter().map(|moves| {
        let mut after = board.clone();
        rules::play_turn(&mut after, &moves);
        (moves, after)
    })
}

/// Whether any open moves of the rivals let us win, or live for so many turns, after `first`.
pub fn can_live(board: &Board, first: Direction, left: u32) -> bool {
    turns(board, |seat| if seat == 0 { vec![first] } else { open_moves(board, seat) }).any(
        |(_, after)| {
            let goes_on =
                || open_moves(&after, 0).into_iter().any(|way| can_live(&after, way, left - 1));
            after.snakes[0].is_alive() && (left == 1 || after.living().count() == 1 || goes_on())
        },
    )
}

/// Whether the `winner` can force a duel within so many turns, after our `first` move if that is given. The
/// loser may make any move and, if it `may_feed`, the engine may put one new food anywhere.
pub fn forces(
    board: &Board,
    winner: usize,
    first: Option<Direction>,
    left: u32,
    may_feed: bool,
) -> bool {
    let all = |seat| first.filter(|_| seat == 0).map_or(Direction::ALL.into(), |way| vec![way]);
    let is_won = |(_, after): (_, Board)| {
        if after.living().count() < 2 || left == 1 {
            return after.living().map(|(seat, _)| seat).eq([winner]);
        }
        let is_free = |&cell: &_| {
            let is_near = |snake: &Snake| after.grid.distance(snake.head(), cell) == 1;
            may_feed && !after.occupied().contains(cell) && !after.snakes.iter().any(is_near)
        };
        let fed = |cell| Board { food: after.food | CellSet::single(cell), ..after.clone() };
        forces(&after, winner, None, left - 1, may_feed)
            && after
                .grid
                .cells()
                .filter(is_free)
                .all(|it| forces(&fed(it), winner, None, left - 1, false))
    };
    all(winner).into_iter().any(|way| {
        turns(board, |seat| if seat == winner { vec![way] } else { all(seat) }).all(is_won)
    })
}

/// Our lower and upper bound, in halves of a rival. For the lower one the rivals may make any move, into
/// a wall too. For the upper one they make open moves.
pub fn bounds(board: &Board) -> (usize, usize) {
    let (seats, before) = (board.snakes.len(), board.living().count());
    let open = Vec::from_iter((0..seats).map(|seat| open_moves(board, seat)));
    let ways = |seat: usize| {
        if seat > 0 && board.snakes[seat].is_alive() {
            Direction::ALL.into()
        } else {
            open[seat].clone()
        }
    };
    let cells = Vec::from_iter(turns(board, ways).map(|(moves, after)| {
        let living = after.living().count();
        let found = match after.snakes[0].is_alive() {
            true if living > 1 => bounds(&after),
            true => [2 * (seats - 1); 2].into(),
            false => [2 * (seats - before) + (before - living - 1); 2].into(),
        };
        (moves, found)
    }));
    let with = |seat: usize, way| cells.iter().filter(move |it| it.0[seat] == way);
    let is_open =
        |moves: &[Direction]| moves.iter().zip(&open).all(|(way, open)| open.contains(way));
    let worst_replies = Direction::ALL.map(|way| with(0, way).map(|it| it.1.0).min());
    let best_reply = |seat, way| with(seat, way).filter(|it| is_open(&it.0)).map(|it| it.1.1).max();
    let best_replies = (1..seats).flat_map(|seat| Direction::ALL.map(|way| best_reply(seat, way)));
    (worst_replies.into_iter().flatten().max().unwrap(), best_replies.flatten().min().unwrap())
}
