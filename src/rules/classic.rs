//! Classic Snake: one snake, one fruit at a time, and no hunger.

use rand::Rng;

use crate::board::{Board, Cause, Cell, FULL_HEALTH, Grid, Mode, Snake};

/// How a classic game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The snake fills the board.
    Won,
    /// It has made as many moves as the square of the number of cells.
    Stalled,
    Died,
}

/// A snake of length 1 on `head`, and the first fruit.
pub(crate) fn start(grid: &Grid, head: Cell, rng: &mut impl Rng) -> Board {
    let mut board = Board::empty(grid.clone(), Mode { solo: true, ..Mode::default() });
    board.snakes.push(Snake::new(grid, &[head], 1, FULL_HEALTH));
    place_fruit(&mut board, rng);
    board
}

/// Moves the head onto `to`. It may follow the tail, but not turn back on its neck.
pub(crate) fn play_move(board: &mut Board, to: Cell, rng: &mut impl Rng) {
    let snake = &board.snakes[0];
    let turns_back = snake.span() > 1 && to == snake.segment(1);
    let on_board = board.grid.direction(snake.head(), to).is_some();
    let eats = board.food.contains(to);
    advance(board, 0, to);
    board.turn += 1;
    let snake = &mut board.snakes[0];
    if !on_board {
        snake.kill(Cause::WallCollision, None);
    } else if turns_back || snake.trunk().contains(to) {
        snake.kill(Cause::SnakeSelfCollision, Some(0));
    } else if eats {
        place_fruit(board, rng);
    }
}

/// Moves one snake and feeds it. Unlike in Battlesnake, the tail rests on the move of the meal.
pub(crate) fn advance(board: &mut Board, seat: usize, to: Cell) {
    if board.food.contains(to) {
        board.food.remove(to);
        board.snakes[seat].grow();
    }
    board.snakes[seat].advance(to);
}

/// `None` while the game goes on.
pub(crate) fn ending(board: &Board) -> Option<Ending> {
    let (snake, area) = (&board.snakes[0], board.grid.area());
    if !snake.is_alive() {
        Some(Ending::Died)
    } else if snake.length() == area {
        Some(Ending::Won)
    } else {
        (board.turn as usize >= area * area).then_some(Ending::Stalled)
    }
}

/// The fruit eaten so far.
pub(crate) fn score(board: &Board) -> usize {
    board.snakes[0].length() - 1
}

fn place_fruit(board: &mut Board, rng: &mut impl Rng) {
    let taken = board.snakes[0].cells();
    let free = board.grid.area() - taken.len();
    let pick = rng.random_range(0..free.max(1));
    if let Some(cell) = board.grid.cells().filter(|&cell| !taken.contains(cell)).nth(pick) {
        board.food.insert(cell);
    }
}
