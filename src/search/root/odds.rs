//! How likely each rival in a crowd is to make each move, by a short search from its seat.

use crate::board::{Board, Direction, MAX_SNAKES};
use crate::search::options::CHOOSERS;
use crate::search::score::Score;
use crate::search::table::Reply;
use crate::search::tree::{TURN, Tree};
use crate::search::window::{Stopped, Window};
use crate::{eval, terrain};

/// By seat and move. A seat's odds need not add up to 1.
pub(super) type Odds = [[f32; 4]; CHOOSERS];

/// `seats` are those of `board` that the tree has, in its order.
pub(super) fn guess<const WORDS: usize>(
    tree: &mut Tree<WORDS>,
    board: &Board,
    seats: &[usize],
) -> Result<Odds, Stopped> {
    let (mut odds, parameters): (Odds, _) = ([[1.0; 4]; CHOOSERS], tree.parameters);
    for (seat, &rival) in seats.iter().enumerate().take(CHOOSERS).skip(1) {
        let theirs = board.reseated(&terrain::nearest_first(board, rival));
        let ours = std::mem::replace(&mut tree.board, theirs);
        let scores = score_each_move(tree);
        tree.board = ours;
        tree.save(0);
        let chances = scores?.map(|score| score.map_or(0.0, eval::chance));
        let best = chances.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        let sharpness = parameters.sharpness.round().clamp(0.0, 16.0) as i32;
        odds[seat] =
            chances.map(|chance| (chance / best).powi(sharpness) + parameters.surprise.max(1e-4));
        // Its search expects us to be bold, as ours does of it. A stranger may expect us to yield.
        for (_, cell) in tree.board.grid.neighbours(tree.board.snakes[0].head()) {
            if let Some(way) = tree.meeting_move(seat, cell) {
                odds[seat][way.index()] = odds[seat][way.index()].max(parameters.boldness);
            }
        }
    }
    Ok(odds)
}

/// The paranoid value of each open move of the snake in seat 0.
fn score_each_move<const WORDS: usize>(
    tree: &mut Tree<WORDS>,
) -> Result<[Option<Score>; 4], Stopped> {
    tree.save(0);
    let (mut scores, mut replies) = ([None; 4], [Reply::default(); 4]);
    let mut moves = [Direction::Up; MAX_SNAKES];
    let open = tree.open_choices(0, &mut moves).options[0];
    if open.len() == 1 {
        scores[open.as_slice()[0].index()] = Some(0);
        return Ok(scores);
    }
    for turns in 1..=tree.parameters.guess_turns.round().clamp(1.0, 8.0) as i32 {
        let choices = tree.choices(turns * TURN, &mut moves);
        for &way in open.as_slice() {
            moves[0] = way;
            let (reply, depth) = (&mut replies[way.index()], (turns - 1) * TURN);
            let score = tree.their_reply(choices, &mut moves, reply, depth, 0, Window::FULL)?;
            scores[way.index()] = Some(score);
        }
    }
    Ok(scores)
}
