//! One game of the networks against themselves, with labels for its positions.

use arrayvec::ArrayVec;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game::{Game, Label, Moves, SeatLabel, StoredGame, Turn};
use crate::board::{Board, Direction, Snake, at_narrowest};
use crate::eval::Model;
use crate::rules::{self, Simulation};
use crate::search::{Finding, Findings, Parameters, TreeCache};

/// How often a position a few random turns off the game gets a search and a label of its own.
const DETOURS: f64 = 0.08;
/// A position of the tree is labelled too if it has this many visits. That costs nothing, and a
/// search meets far more such positions than well-played ones.
const LEAST_VISITS: u32 = 24;
/// The most of those from one turn.
const MOST_SIDE_LINES: usize = 6;
/// A game that is still going by then has nothing more to teach.
const MAX_TURNS: usize = 900;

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
        let label = |seat: usize| {
            let label = SeatLabel::new(finding.chances[seat], finding.strategies[seat]);
            (!finding.is_dead[seat]).then_some(label)
        };
        self.seated(std::array::from_fn(label), None)
    }
}

/// How the games are played.
pub(super) struct Player<'a> {
    pub model: Model<'a>,
    pub parameters: &'a Parameters,
    /// For each label.
    pub nodes: u64,
    /// A game ends with fewer snakes than this.
    pub fewest: usize,
}

impl Player<'_> {
    /// `game` has two to four snakes.
    pub fn play(&self, game: Simulation, seed: u64) -> StoredGame {
        let start = game.board().clone();
        let played = at_narrowest!(start, play(self, game, seed));
        StoredGame::new(seed, start, &played)
    }
}

fn play<const WORDS: usize>(player: &Player, mut game: Simulation, seed: u64) -> Game {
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
    while game.board().living().count() >= player.fewest && turns.len() < MAX_TURNS {
        let board = &game.board().clone();
        let detour = rng.random_bool(DETOURS).then(|| detour(board, rng)).flatten();
        let detour = detour.map(|(moves, end)| {
            let (findings, living) = search(&end, &off_game);
            (moves, living.label(&findings.root))
        });
        let (findings, living) = search(board, &on_game);
        let label = living.label(&findings.root);
        // The first moves are looser, so that games with no chance in them differ.
        let power = if turns.len() < 6 { 1 } else { 3 };
        let moves = label.map(|seat| {
            let strategy = seat.map_or([0; 4], |seat| seat.strategy);
            let odds = |way: &Direction| u32::from(strategy[way.index()]).pow(power);
            *Direction::ALL.choose_weighted(rng, odds).unwrap_or(&Direction::Up)
        });
        let moves = Moves::new(without_a_draw(board, moves, rng));
        // What lies behind the moves that are played will be searched further.
        let line = |it: &Finding| {
            Vec::from_iter(
                it.line.iter().map(|&moves| Moves::new(living.seated(moves, Direction::Up))),
            )
        };
        let aside = findings.below.iter().filter(|it| line(it)[0] != moves);
        let aside = aside.choose_multiple(rng, MOST_SIDE_LINES).into_iter();
        let side_lines = aside.map(|it| (line(it), living.label(it))).chain(detour).collect();
        game.play_turn(|_, seat| moves.by_seat()[seat]);
        turns.push(Turn::new((label, side_lines), moves, [board, game.board()]));
    }
    let lives = |seat| game.board().snakes.get(seat).is_some_and(Snake::is_alive);
    Game { turns, survivors: std::array::from_fn(lives) }
}

/// With no contempt, most duels would be drawn at the first food that equal heads race for, and teach nothing of the
/// rest of the game. So one of the snakes steps aside, if it can.
fn without_a_draw(board: &Board, moves: [Direction; 4], rng: &mut impl Rng) -> [Direction; 4] {
    let goes_on = |moves: &[Direction; 4]| {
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
        let moves = random_moves(&board, rng);
        rules::play_turn(&mut board, &moves);
        turns.push(Moves::new(moves));
    }
    (board.living().count() > 1).then_some((turns, board))
}

/// `game` after up to `most` turns of random moves, short of any death. Good players open alike, so
/// their games alone would teach nothing of what a stranger's opening leads to.
pub(super) fn after_random_turns(mut game: Simulation, most: u32, seed: u64) -> Simulation {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed.rotate_left(32));
    for _ in 0..rng.random_range(most.min(1)..=most) {
        let (moves, mut next) = (random_moves(game.board(), rng), game.clone());
        next.play_turn(|_, seat| moves[seat]);
        if next.board().snakes.iter().all(Snake::is_alive) {
            game = next;
        }
    }
    game
}

fn random_moves(board: &Board, rng: &mut impl Rng) -> [Direction; 4] {
    let mut moves = [Direction::Up; 4];
    for (seat, snake) in board.living() {
        let open = rules::open_moves(board, snake).map(|(way, _)| way);
        moves[seat] = open.choose(rng).unwrap_or(Direction::Up);
    }
    moves
}
