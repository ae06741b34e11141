//! One game of the networks against themselves, with labels for its positions.

use arrayvec::ArrayVec;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Direction, at_narrowest};
use crate::eval::Model;
use crate::rules::{self, Setup, SetupError, Simulation};
use crate::search::{Finding, Findings, Parameters, TreeCache};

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
    pub is_alive: [bool; 4],
    /// The share of the living rivals that it outlasts.
    pub chances: [f32; 4],
    /// How likely each move is, out of 255. It is 0 only for a move that is not open.
    pub strategies: [[u8; 4]; 4],
}

/// The seats of a game that live. A search has only those, in this order.
struct Living(ArrayVec<usize, 4>);

impl Living {
    fn of(board: &Board) -> Self {
        Self(board.living().map(|(seat, _)| seat).collect())
    }

    /// By the game's seats. A dead one has the `usual`.
    fn seated<T: Copy>(&self, in_search: [T; 4], usual: T) -> [T; 4] {
        let mut seated = [usual; 4];
        self.0.iter().zip(in_search).for_each(|(&seat, it)| seated[seat] = it);
        seated
    }

    fn label(&self, finding: &Finding) -> Label {
        let strategies = finding.strategies.map(|it| it.map(|odds| (odds * 254.0).ceil() as u8));
        Label {
            is_alive: self.seated(finding.is_dead.map(|is_dead| !is_dead), false),
            chances: self.seated(finding.chances, 0.0),
            strategies: self.seated(strategies, [0; 4]),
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
    // The game's own tree lasts from turn to turn.
    let (on_game, off_game) =
        (TreeCache::for_nodes(8 * player.nodes), TreeCache::for_nodes(player.nodes));
    let search = |board: &Board, cache| {
        let (living, means) = (Living::of(board), (player.model, player.parameters));
        let board = board.reseated::<WORDS>(&living.0);
        (Findings::of(board, means, cache, player.nodes, LEAST_VISITS), living)
    };
    let mut turns = Vec::new();
    while game.board().living().count() > 1 && game.board().turn < MAX_TURNS {
        let board = game.board();
        let detour = rng.random_bool(DETOURS).then(|| detour(board, rng)).flatten();
        let detour = detour.map(|(moves, end)| {
            let (findings, living) = search(&end, &off_game);
            (moves, living.label(&findings.root))
        });
        let (findings, living) = search(board, &on_game);
        let label = living.label(&findings.root);
        // The first moves are looser, so that games with no chance in them differ.
        let power = if board.turn < 6 { 1 } else { 3 };
        let moves = label.strategies.map(|strategy| {
            let odds = |way: &Direction| u32::from(strategy[way.index()]).pow(power);
            *Direction::ALL.choose_weighted(rng, odds).unwrap_or(&Direction::Up)
        });
        let moves = without_a_draw(board, moves, rng);
        // What lies behind the moves that are played will be searched further.
        let line = |it: &Finding| {
            Vec::from_iter(it.line.iter().map(|&moves| living.seated(moves, Direction::Up)))
        };
        let aside = findings.below.iter().filter(|it| line(it)[0] != moves);
        let aside = aside.choose_multiple(rng, MOST_SIDE_LINES).into_iter();
        let side_lines = aside.map(|it| (line(it), living.label(it))).chain(detour).collect();
        game.play_turn(|_, seat| moves[seat]);
        turns.push(Turn { label, side_lines, moves });
    }
    turns
}

/// With no contempt, most duels would be drawn at the first food that equal heads race for, and teach nothing of the
/// rest of the game. So one of the snakes steps aside, if it can.
fn without_a_draw(board: &Board, moves: Moves, rng: &mut impl Rng) -> Moves {
    let goes_on = |moves: &Moves| {
        let mut after = board.clone();
        rules::play_turn(&mut after, moves);
        after.living().next().is_some()
    };
    let asides = board.living().flat_map(|(seat, snake)| {
        rules::open_moves(board, snake).map(move |(way, _)| {
            std::array::from_fn(|other| if other == seat { way } else { moves[other] })
        })
    });
    if goes_on(&moves) { moves } else { asides.filter(goes_on).choose(rng).unwrap_or(moves) }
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
