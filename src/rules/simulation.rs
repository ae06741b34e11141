//! A whole game on our own rules, with its food and its shrinking.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::{
    Fate, GameResult, Ladder, MAX_TURNS, Setup, SetupError, Spawner, is_over, open_moves, play_turn,
};
use crate::board::{Board, Cell, Direction, Snake};

/// A game that you make the moves of. The same seed and moves give the same game.
#[derive(Clone, Debug)]
pub struct Simulation {
    board: Board,
    pub(crate) spawner: Spawner,
    rng: ChaCha8Rng,
    /// By seat, the last turn on which a move was asked of it.
    last_turns: Vec<u32>,
}

impl Simulation {
    /// A new game with a ladder's seats and settings.
    pub fn on_ladder(ladder: Ladder, seed: u64) -> Self {
        Self::start(&ladder.setup(), ladder.seats(), seed).expect("a ladder has room for its seats")
    }

    /// A new game of any size, with a ruleset and a map as the official CLI names them.
    pub fn new(
        (width, height): (usize, usize),
        ruleset: &str,
        map: &str,
        snakes: usize,
        seed: u64,
    ) -> Result<Self, SetupError> {
        Self::start(&Setup::new(width, height, ruleset, map)?, snakes, seed)
    }

    /// A game that carries on from `board`, under its own rules.
    pub fn from_board(board: Board, seed: u64) -> Self {
        let spawner = Spawner::new(&board, board.mode.constrictor);
        Self::of(board, spawner, ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn start(setup: &Setup, snakes: usize, seed: u64) -> Result<Self, SetupError> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (board, spawner) = setup.start(snakes, &mut rng)?;
        Ok(Self::of(board, spawner, rng))
    }

    fn of(board: Board, spawner: Spawner, rng: ChaCha8Rng) -> Self {
        Self { last_turns: vec![0; board.snakes.len()], board, spawner, rng }
    }

    pub(crate) fn name_snakes<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        self.board.snakes.iter_mut().zip(names).for_each(|(snake, name)| snake.set_name(name));
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the game has ended: by the rules or, as in the arena, after 5,000 turns.
    pub fn is_over(&self) -> bool {
        is_over(&self.board) || self.board.turn >= MAX_TURNS
    }

    /// The result, if the game were to end now.
    pub fn result(&self) -> GameResult {
        let fate = |(snake, &last_turn): (&Snake, &u32)| match snake.death() {
            Some(death) => Fate { cause: Some(death.cause), ..Fate::died_after(last_turn) },
            None => Fate::SURVIVED,
        };
        GameResult { fates: self.board.snakes.iter().zip(&self.last_turns).map(fate).collect() }
    }

    /// Asks `choose` for the move of each living seat and plays the turn. Then food may appear,
    /// and a royale may shrink.
    pub fn play_turn(&mut self, mut choose: impl FnMut(&Board, usize) -> Direction) {
        let mut moves = vec![Direction::Up; self.board.snakes.len()];
        for (seat, _) in self.board.living() {
            moves[seat] = choose(&self.board, seat);
            self.last_turns[seat] = self.board.turn;
        }
        play_turn(&mut self.board, &moves);
        self.spawner.after_turn(&mut self.board, &mut self.rng);
    }

    /// By seat, random moves that can kill nobody. `None` if a snake has no such move.
    pub(crate) fn random_moves(&mut self) -> Option<Vec<Direction>> {
        let (board, mut moves) = (&self.board, vec![Direction::Up; self.board.snakes.len()]);
        for (seat, snake) in board.living() {
            let is_clear = |&(_, cell): &(Direction, Cell)| {
                board.rivals(seat).all(|rival| board.grid.distance(rival.head(), cell) > 1)
            };
            (moves[seat], _) = open_moves(board, snake).filter(is_clear).choose(&mut self.rng)?;
        }
        Some(moves)
    }
}
