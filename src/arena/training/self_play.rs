//! One game of the networks against themselves, with labels for its positions.

use arrayvec::ArrayVec;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Direction, at_narrowest};
use crate::eval::Model;
use crate::rules::{self, Setup, SetupError, Simulation};
use crate::search::{Finding, Mcts, Parameters};

/// How often a position a few random turns off the game gets a search and a label of its own.
const DETOURS: f64 = 0.08;
/// A position of the tree is labelled too if it has this many visits. That costs nothing, and a
/// search meets far more such positions than well-played ones.
const LEAST_VISITS: u32 = 24;
/// The most of those from one turn.
const MOST_SIDE_LINES: usize = 6;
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
    /// Turns that lead off the game from here, each with the label where they end.
    pub side_lines: Vec<(Vec<Moves>, Label)>,
    pub moves: Moves,
}

pub(super) type Moves = [Direction; 4];

/// What a search made of a position, by seat.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Label {
    /// They add up to less than 1 where the game may be drawn.
    pub chances: [f32; 4],
    /// How likely each move is, out of 255. It is 0 only for a move that is not open.
    pub strategies: [[u8; 4]; 4],
}

impl From<&Finding> for Label {
    fn from(finding: &Finding) -> Self {
        Self {
            chances: finding.value,
            strategies: finding.strategies.map(|it| it.map(|odds| (odds * 254.0).ceil() as u8)),
        }
    }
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
    let plant = |seed| Mcts::new(start.clone(), player.model, player.parameters, seed);
    // The game's own tree lasts from turn to turn.
    let (mut on_game, mut off_game) = (plant(rng.random()), plant(rng.random()));
    let label = |mcts: &mut Mcts<WORDS>, board: &Board| {
        mcts.move_to(board.reseated(&seats));
        let mut nodes = 0;
        while nodes < player.nodes {
            nodes += mcts.simulate().nodes;
        }
        Label::from(&mcts.finding())
    };
    let mut turns = Vec::new();
    while game.board().living().count() > 1 && game.board().turn < MAX_TURNS {
        let board = game.board();
        let detour = rng.random_bool(DETOURS).then(|| detour(board, rng)).flatten();
        let detour = detour.map(|(moves, end)| (moves, label(&mut off_game, &end)));
        let label = label(&mut on_game, board);
        // The first moves are looser, so that games with no chance in them differ.
        let power = if board.turn < 6 { 1 } else { 3 };
        let moves = label.strategies.map(|strategy| {
            let odds = |way: &Direction| u32::from(strategy[way.index()]).pow(power);
            *Direction::ALL.choose_weighted(rng, odds).unwrap_or(&Direction::Up)
        });
        // What lies behind the moves that are played will be searched further.
        let is_aside =
            |it: &Finding| board.living().any(|(seat, _)| it.line[0][seat] != moves[seat]);
        let aside = on_game.findings(LEAST_VISITS).into_iter().filter(is_aside);
        let aside = aside.choose_multiple(rng, MOST_SIDE_LINES).into_iter();
        let side_lines =
            aside.map(|it| (it.line.clone(), Label::from(&it))).chain(detour).collect();
        game.play_turn(|_, seat| moves[seat]);
        turns.push(Turn { label, side_lines, moves });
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
