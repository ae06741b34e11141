//! One turn: move, hunger, hazards, food, collisions.

use arrayvec::ArrayVec;

use crate::board::{Board, Cause, Cell, CellSet, Direction, FULL_HEALTH, MAX_SNAKES, Snake};

/// Plays one turn, with a move for each seat. Dead snakes' moves are ignored.
///
/// Everything but chance happens here: no new food appears and a royale does not shrink.
///
/// # Panics
///
/// If there are fewer moves than seats.
#[inline(always)]
pub fn play_turn<const WORDS: usize>(board: &mut Board<WORDS>, moves: &[Direction]) {
    let moves = &moves[..board.snakes.len()];
    if board.mode.snail {
        play_snail_turn(board, moves);
    } else {
        move_snakes(board, moves);
    }
}

/// Plays a turn of a line, which lists no move for a dead seat.
pub(crate) fn play_listed_turn(board: &mut Board, moves: &[Option<Direction>]) {
    play_turn(board, &Vec::from_iter(moves.iter().map(|way| way.unwrap_or(Direction::Up))));
}

/// Whether the game has ended.
pub fn is_over<const WORDS: usize>(board: &Board<WORDS>) -> bool {
    let alone = board.mode.solo || board.snakes.len() == 1;
    board.living().count() <= usize::from(!alone)
}

/// The health of a snake that has `health` and moves onto `cell`. At 0 it dies.
#[inline(always)]
pub fn health_after<const WORDS: usize>(board: &Board<WORDS>, health: i32, cell: Cell) -> i32 {
    if board.food.contains(cell) {
        FULL_HEALTH
    } else {
        (health - step_cost(board, cell)).clamp(0, FULL_HEALTH)
    }
}

/// The moves that do not kill `snake` by a wall, a body, hunger or a hazard, and where they lead.
pub(crate) fn open_moves<'a>(
    board: &'a Board,
    snake: &Snake,
) -> impl Iterator<Item = (Direction, Cell)> + use<'a> {
    let (solid, health) = (solid_next_turn(board), snake.health());
    let neighbours = board.grid.neighbours(snake.head());
    neighbours.filter(move |&(_, cell)| is_open(board, &solid, health, cell))
}

/// Whether one of the [`open_moves`] of `snake` leads onto `cell`.
pub(crate) fn can_enter(board: &Board, snake: &Snake, cell: Cell) -> bool {
    open_moves(board, snake).any(|(_, exit)| exit == cell)
}

/// Whether a snake with `health` lives through a move onto `cell`, where `solid` cells kill.
#[inline(always)]
pub(crate) fn is_open<const WORDS: usize>(
    board: &Board<WORDS>,
    solid: &CellSet<WORDS>,
    health: i32,
    cell: Cell,
) -> bool {
    !solid.contains(cell) && health_after(board, health, cell) > 0
}

/// The cells that the living snakes still cover after their next moves.
#[inline(always)]
pub(crate) fn solid_next_turn<const WORDS: usize>(board: &Board<WORDS>) -> CellSet<WORDS> {
    board.living().fold(CellSet::EMPTY, |all, (_, snake)| all | held_next_turn(snake))
}

/// The health that a move onto `cell` costs where it has no food; negative where it heals.
#[inline(always)]
pub(crate) fn step_cost<const WORDS: usize>(board: &Board<WORDS>, cell: Cell) -> i32 {
    1 + board.mode.hazard_damage * i32::from(board.hazards_at(cell))
}

/// The cells that `snake` still covers after its next move, whichever that is.
#[inline(always)]
pub fn held_next_turn<const WORDS: usize>(snake: &Snake<WORDS>) -> CellSet<WORDS> {
    let mut cells = snake.cells();
    if snake.stacked() == 0 {
        cells.remove(snake.tail());
    }
    cells
}

#[inline(always)]
fn move_snakes<const WORDS: usize>(board: &mut Board<WORDS>, moves: &[Direction]) {
    let (mut trunks, mut heads) = (CellSet::EMPTY, CellSet::EMPTY);
    let mut heads_meet = false;
    for (seat, &direction) in moves.iter().enumerate() {
        if board.snakes[seat].is_alive() && move_and_feed(board, seat, direction) {
            let snake = &board.snakes[seat];
            heads_meet |= heads.contains(snake.head());
            heads.insert(snake.head());
            trunks |= *snake.trunk();
        }
    }
    board.food -= heads;
    if heads_meet || !(heads & trunks).is_empty() {
        judge_collisions(&mut board.snakes);
    }
    if board.mode.constrictor {
        board.food = CellSet::EMPTY;
        for snake in board.snakes.iter_mut().filter(|snake| snake.is_alive()) {
            snake.set_health(FULL_HEALTH);
            if snake.stacked() == 0 {
                snake.grow();
            }
        }
    }
    board.turn = board.turn.saturating_add(1);
}

/// Returns whether the snake lives to take part in collisions.
#[inline(always)]
fn move_and_feed<const WORDS: usize>(
    board: &mut Board<WORDS>,
    seat: usize,
    direction: Direction,
) -> bool {
    let snake = &board.snakes[seat];
    let Some(to) = board.grid.step(snake.head(), direction) else {
        let health = snake.health() - 1;
        let cause = if health == 0 { Cause::OutOfHealth } else { Cause::WallCollision };
        board.snakes[seat].set_health(health);
        board.snakes[seat].kill(cause, None);
        return false;
    };
    let health = health_after(board, snake.health(), to);
    let snake = &mut board.snakes[seat];
    snake.advance(to);
    snake.set_health(health);
    if board.food.contains(to) {
        snake.grow();
    } else if health == 0 {
        let cause = if board.hazards.stack(to) > 0 { Cause::Hazard } else { Cause::OutOfHealth };
        snake.kill(cause, None);
    }
    health > 0
}

/// All collisions are judged before anyone dies, so a loser still blocks and still wins a meeting.
#[inline(never)]
fn judge_collisions<const WORDS: usize>(snakes: &mut [Snake<WORDS>]) {
    let living = || snakes.iter().enumerate().filter(|(_, snake)| snake.is_alive());
    let mut deaths = ArrayVec::<_, MAX_SNAKES>::new();
    for (seat, snake) in living() {
        let longest_rival = |kills: &dyn Fn(&Snake<WORDS>) -> bool| {
            let killers = living().filter(|&(other, rival)| other != seat && kills(rival));
            killers.max_by_key(|(_, rival)| rival.length()).map(|(other, _)| other)
        };
        let head = snake.head();
        if snake.trunk().contains(head) {
            deaths.push((seat, Cause::SnakeSelfCollision, seat));
        } else if let Some(by) = longest_rival(&|rival| rival.trunk().contains(head)) {
            deaths.push((seat, Cause::SnakeCollision, by));
        } else if let Some(by) =
            longest_rival(&|rival| rival.head() == head && rival.length() >= snake.length())
        {
            deaths.push((seat, Cause::HeadCollision, by));
        }
    }
    for (seat, cause, by) in deaths {
        snakes[seat].kill(cause, Some(by));
    }
}

/// Old trails fade by one, and each tail that moves leaves a stack as high as its snake was long.
#[inline(never)]
fn play_snail_turn<const WORDS: usize>(board: &mut Board<WORDS>, moves: &[Direction]) {
    let trails: ArrayVec<_, MAX_SNAKES> = board
        .living()
        .filter(|(_, snake)| snake.stacked() == 0)
        .map(|(_, snake)| (snake.tail(), snake.length() as u16))
        .collect();
    move_snakes(board, moves);
    for cell in board.hazards.cells().iter() {
        board.hazards.set(cell, board.hazards_at(cell) - 1);
    }
    for (cell, stack) in trails {
        if board.living().all(|(_, snake)| snake.head() != cell) {
            board.hazards.add(cell, stack);
        }
    }
}
