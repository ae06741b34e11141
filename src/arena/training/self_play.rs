//! One game of the networks against themselves, with labels for its positions.

use arrayvec::ArrayVec;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Direction, at_narrowest};
use crate::eval::Model;
use crate::rules::{self, Setup, SetupError, Simulation};
use crate::search::{Mcts, Parameters};

/// How often a position a few random turns off the game is labelled too. A search meets far more
/// such positions than well-played ones.
const DETOURS: f64 = 0.25;
/// A game that is still going by then has nothing more to teach.
const MAX_TURNS: u32 = 900;

/// The seed and the moves give back every position, so a game is stored as no more than that.
#[derive(Serialize, Deserialize)]
pub(super) struct Game {
    pub seed: u64,
    pub turns: Vec<Turn>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Turn {
    pub label: Label,
    /// The turns that lead off the game from here, and the label where they end.
    pub detour: Option<(Vec<Moves>, Label)>,
    pub moves: Moves,
}

pub(super) type Moves = [Direction; 4];

/// What a search made of a position, by seat.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Label {
    pub chances: [f32; 4],
    /// How likely each move is, out of 255. It is 0 only for a move that is not open.
    pub strategies: [[u8; 4]; 4],
}

/// How the games are played.
pub(super) struct Player<'a> {
    pub model: Model<'a>,
    pub parameters: &'a Parameters,
    /// For each label.
    pub nodes: u64,
}

impl Player<'_> {
    pub fn play(&self, setup: &Setup, snakes: usize, seed: u64) -> Result<Game, SetupError> {
        let game = Simulation::start(setup, snakes, seed)?;
        Ok(Game { seed, turns: at_narrowest!(game.board(), play(self, game, seed)) })
    }
}

fn play<const WORDS: usize>(player: &Player, mut game: Simulation, seed: u64) -> Vec<Turn> {
    let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
    let seats: ArrayVec<usize, 4> = (0..game.board().snakes.len()).collect();
    let start = game.board().reseated::<WORDS>(&seats);
    let mut mcts = Mcts::new(start, player.model, player.parameters, rng.random());
    let mut label = |board: &Board| {
        mcts.restart(board.reseated(&seats));
        let mut nodes = 0;
        while nodes < player.nodes {
            nodes += mcts.simulate().0;
        }
        let mut chances = [0.0; 4];
        board.living().for_each(|(seat, _)| chances[seat] = mcts.value()[seat] + 1e-4);
        let total: f32 = chances.iter().sum();
        let strategy = |seat| mcts.strategy(seat).map(|odds| (odds * 254.0).ceil() as u8);
        Label { chances: chances.map(|it| it / total), strategies: std::array::from_fn(strategy) }
    };
    let mut turns = Vec::new();
    while game.board().living().count() > 1 && game.board().turn < MAX_TURNS {
        let board = game.board();
        let detour = rng.random_bool(DETOURS).then(|| detour(board, rng)).flatten();
        let detour = detour.map(|(moves, end)| (moves, label(&end)));
        let label = label(board);
        // The first moves are looser, so that games with no chance in them differ.
        let power = if board.turn < 6 { 1 } else { 3 };
        let moves = label.strategies.map(|strategy| {
            let odds = |way: &Direction| u32::from(strategy[way.index()]).pow(power);
            *Direction::ALL.choose_weighted(rng, odds).unwrap_or(&Direction::Up)
        });
        game.play_turn(|_, seat| moves[seat]);
        turns.push(Turn { label, detour, moves });
    }
    turns
}

fn detour(board: &Board, rng: &mut impl Rng) -> Option<(Vec<Moves>, Board)> {
    let (mut board, mut turns) = (board.clone(), Vec::new());
    for _ in 0..rng.random_range(1..=5) {
        let mut moves = [Direction::Up; 4];
        for (seat, snake) in board.living() {
            let open = rules::open_moves(&board, snake).map(|(way, _)| way);
            moves[seat] = open.choose(rng).unwrap_or(Direction::Up);
        }
        rules::play_turn(&mut board, &moves);
        turns.push(moves);
    }
    (board.living().count() > 1).then_some((turns, board))
}
