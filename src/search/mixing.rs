//! Drawing our move, where a rival could learn a fixed choice and a draw costs next to nothing.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::MoveAnalysis;
use super::tree::{Node, RootBias};
use crate::board::{Board, Direction};
use crate::eval::{ODDS_SCALE, Score};

/// Positions recur often enough to be worth varying, and remembering, up to this turn.
pub(crate) const OPENING_TURNS: u32 = 20;
/// The most that a drawn move may be worse by. At an even chance these are 0.3%, 0.06% and 2%.
const IN_THE_OPENING: Score = 5;
const LATER: Score = 1;
const IN_A_GUESS: Score = 32;
/// The part of a guess's stake that goes to being unpredictable.
const STAKE_SPENT: f32 = 0.2;

/// The index of the move to play, of `moves` with the best first. The game's `seed` gives each turn and
/// each snake a draw of its own.
pub(super) fn draw<const WORDS: usize>(
    moves: &[MoveAnalysis],
    root: &Node,
    board: &Board<WORDS>,
    bias: &RootBias,
    seed: u32,
) -> usize {
    let (best, bias) = (&moves[0], |way| bias.score(way));
    let is_as_good = |it: &MoveAnalysis| {
        let stake = stake(root, it.direction, best.direction) / (best.chance * (1.0 - best.chance));
        let guess = ((STAKE_SPENT * stake * ODDS_SCALE) as Score).min(IN_A_GUESS);
        let margin = guess.max(if board.turn < OPENING_TURNS { IN_THE_OPENING } else { LATER });
        let is_as_safe = it.dead_by.is_none() && (it.lost_in.is_none() || best.lost_in.is_some());
        is_as_safe && best.total(bias) - it.total(bias) <= margin
    };
    // Near the end of a game, the order of equals is that of the quickest win or the slowest loss.
    let is_open = (0.01..0.99).contains(&best.chance);
    let candidates = (0..moves.len()).filter(|&at| at == 0 || is_open && is_as_good(&moves[at]));
    let place = u64::from(board.turn) << 16 ^ board.snakes[0].head().index() as u64;
    let rng = &mut ChaCha8Rng::seed_from_u64(u64::from(seed) << 32 ^ place);
    let odds = |&at: &usize| root.strategy.0[moves[at].direction.index()][0];
    Vec::from_iter(candidates).choose_weighted(rng, odds).copied().unwrap_or(0)
}

/// What we would gain by playing `other` in place of `best` whenever the rivals' moves favour it.
fn stake(root: &Node, other: Direction, best: Direction) -> f32 {
    let (mut gain, mut total) = (0.0, f32::MIN_POSITIVE);
    for edge in root.edges.iter().filter(|edge| edge.joint.direction(0) == best) {
        let (odds, changed) =
            (root.strategy.product(edge.joint), root.edge(edge.joint.with_ours(other)));
        gain += odds * changed.map_or(0.0, |it| (it.value[0] - edge.value[0]).max(0.0));
        total += odds;
    }
    gain / total
}
