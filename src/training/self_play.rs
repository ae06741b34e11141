//! One game of the networks against themselves, with labels for its positions.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game::{Game, Label, Luck, Moves, SeatLabel, StoredGame, Turn};
use super::luck::PlayedTurn;
use crate::board::{Board, Direction, Snake};
use crate::brain::{Brain, Effort};
use crate::eval::Model;
use crate::rules::{self, Simulation};
use crate::search::{self, Analysis, Limits, Line, Parameters, Query, SeatAnalysis, TreeCache};

/// How often a position a few random turns off the game gets a search and a label of its own.
const DETOURS: f64 = 0.08;
/// A position of the tree is labelled too if it has this many visits. That costs nothing, and a
/// search meets far more such positions than well-played ones.
const LEAST_VISITS: u32 = 24;
/// The most of those from one turn.
const MOST_SIDE_LINES: usize = 24;
/// One turn in so many has so many times the nodes. Quick turns make for many results, and deep ones for
/// good labels.
const DEEP: u32 = 10;
/// A game that is still going by then has nothing more to teach.
const LONGEST: usize = 900;

/// How the games are played.
pub(super) struct SelfPlay<'a> {
    pub model: Model<'a>,
    pub parameters: &'a Parameters,
    /// For a quick turn.
    pub nodes: u64,
    /// A game ends a turn after it has fewer snakes than this.
    pub fewest: usize,
    /// It plays one seat, so that the networks meet positions that they would not make themselves.
    pub guest: Option<Brain>,
}

impl SelfPlay<'_> {
    /// `game` has two to four snakes. One search a turn serves them all, and they draw their moves from
    /// its strategies.
    pub fn play(&self, mut game: Simulation, seed: u64) -> StoredGame {
        let (rng, start) = (&mut ChaCha8Rng::seed_from_u64(!seed), game.board().clone());
        // The game's own tree lasts from turn to turn.
        let deep = u64::from(DEEP) * self.nodes;
        let [on_game, off_game] = [2 * deep, self.nodes].map(TreeCache::for_nodes);
        let (guests_seat, effort) =
            (rng.random_range(0..start.snakes.len()), &mut Effort::nodes(self.nodes));
        let (mut turns, mut luck, mut living) = (Vec::new(), Vec::new(), self.fewest);
        while living >= self.fewest && game.board().living().count() > 1 && turns.len() < LONGEST {
            living = game.board().living().count();
            let board = &game.board().clone();
            let detour = rng.random_bool(DETOURS).then(|| detour(board, rng)).flatten();
            let detour = detour.map(|(moves, end)| {
                (moves, label(&self.analyse(&end, &off_game, self.nodes, seed).seats))
            });
            let nodes = if rng.random_ratio(1, DEEP) { deep } else { self.nodes };
            let analysis = self.analyse(board, &on_game, nodes, seed);
            let searched = label(&analysis.seats);
            // The first moves are looser, so that games with no chance in them differ.
            let power = if turns.len() < 6 { 1 } else { 3 };
            let strategies = searched.map(|seat| seat.map_or([0; 4], |seat| seat.strategy));
            let odds = strategies.map(|it| it.map(|odds| u32::from(odds).pow(power) as f32));
            let mut moves = odds.map(|odds| {
                *Direction::ALL
                    .choose_weighted(rng, |way| odds[way.index()])
                    .unwrap_or(&Direction::Up)
            });
            if let Some(guest) =
                self.guest.as_ref().filter(|_| board.snakes[guests_seat].is_alive())
            {
                moves[guests_seat] = guest.decide(board, guests_seat, effort).direction();
            }
            let moves = Moves::new(without_a_draw(board, moves, rng));
            // What lies behind the moves that are played will be searched further.
            let aside =
                analysis.side_lines.iter().map(|(line, seats)| (packed(line), label(seats)));
            let mut side_lines =
                aside.filter(|(line, _)| line[0] != moves).choose_multiple(rng, MOST_SIDE_LINES);
            side_lines.extend(detour);
            let spawner = game.spawner.clone();
            game.play_turn(|_, seat| moves.by_seat()[seat]);
            let (boards, outcomes) = ([board, game.board()], &analysis.outcomes);
            let played = PlayedTurn { boards, moves: moves.by_seat(), outcomes, odds };
            luck.push(Luck::new(played.luck(&spawner, self.model, rng)));
            turns.push(Turn::new((searched, side_lines), moves, boards));
        }
        let lives = |seat| game.board().snakes.get(seat).is_some_and(Snake::is_alive);
        StoredGame::new(seed, start, &Game { turns, survivors: std::array::from_fn(lives), luck })
    }

    /// The search of the seat that the game's `seed` picks. Nodes too few to see a turn ahead are doubled.
    fn analyse(&self, board: &Board, cache: &TreeCache, nodes: u64, seed: u64) -> Analysis {
        let seats = board.snakes.len();
        let turn_of = |&seat: &usize| (seat + seats - (seed % seats as u64) as usize) % seats;
        let you = board.living().map(|(seat, _)| seat).min_by_key(turn_of).unwrap_or(0);
        let query = Query::new(board, you, self.parameters, self.model);
        let query = &Query { side_line_visits: Some(LEAST_VISITS), ..query };
        let within = |nodes| search::analyse(query, Limits::new(cache, &mut |it| it >= nodes));
        (0..32).find_map(|doubled| within(nodes << doubled)).expect("a turn has few joint moves")
    }
}

fn label(seats: &[Option<SeatAnalysis>]) -> Label {
    std::array::from_fn(|seat| (*seats.get(seat)?).map(|it| SeatLabel::new(it.chance, it.strategy)))
}

fn packed(line: &Line) -> Vec<Moves> {
    let way = |turn: &[Option<Direction>], seat| {
        turn.get(seat).copied().flatten().unwrap_or(Direction::Up)
    };
    line.iter().map(|turn| Moves::new(std::array::from_fn(|seat| way(turn, seat)))).collect()
}

/// Moves that are drawn at random would end many duels at the first food that equal heads race for, which
/// teaches nothing of the rest of the game. So one of the snakes steps aside, if it can.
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
        let mut moves = [Direction::Up; 4];
        for (seat, snake) in board.living() {
            moves[seat] =
                rules::open_moves(&board, snake).choose(rng).map_or(Direction::Up, |it| it.0);
        }
        rules::play_turn(&mut board, &moves);
        turns.push(Moves::new(moves));
    }
    (board.living().count() > 1).then_some((turns, board))
}
