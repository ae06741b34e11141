//! A constrictor duel in which the two snakes are walled apart. The longer walk wins it.

use crate::board::{Board, Cell, CellSet, Direction};
use crate::rules::MAX_TURNS;
use crate::search::moves::{CHOOSERS, Joint};
use crate::terrain::Chambers;

/// How such a duel ends.
pub(in crate::search) struct Outcome {
    /// `None` for a draw.
    pub winner: Option<usize>,
    /// At the most.
    pub turns: usize,
}

/// A snake's head, and the empty cells that it can get to.
type Region<const WORDS: usize> = (Cell, CellSet<WORDS>);

/// `None` unless `board` is such a duel of ours, and the walks that are found decide it.
pub(in crate::search) fn outcome<const WORDS: usize>(
    board: &Board<WORDS>,
    chambers: &Chambers<WORDS>,
) -> Option<Outcome> {
    let (rival, regions) = apart(board)?;
    let most = regions.map(|(head, cells)| chambers.longest_walk(head, cells, true));
    let walks = |side: usize, moves: usize| {
        let (head, cells) = regions[side];
        most[side] >= moves && chambers.walk(head, cells).take(moves).count() == moves
    };
    let winner = match () {
        () if walks(0, most[1] + 1) => Some(0),
        () if walks(1, most[0] + 1) => Some(rival),
        () if walks(0, most[1]) && walks(1, most[0]) => None,
        () => return None,
    };
    let turns = most[0].min(most[1]) + 1;
    let is_cut_short = (board.turn..board.turn + turns as u32).contains(&MAX_TURNS);
    (!is_cut_short).then_some(Outcome { winner, turns })
}

/// The two walks, up to the first death.
pub(in crate::search) fn line<const WORDS: usize>(
    board: &Board<WORDS>,
    chambers: &Chambers<WORDS>,
) -> Option<Vec<Joint>> {
    let (rival, regions) = apart(board)?;
    let [ours, theirs] = regions.map(|(head, cells)| {
        let cells = Vec::from_iter([head].into_iter().chain(chambers.walk(head, cells)));
        let steps = cells.windows(2).filter_map(|pair| board.grid.direction(pair[0], pair[1]));
        Vec::from_iter(steps.chain([Direction::Up]))
    });
    let joint = |(way, reply): (Direction, Direction)| {
        Joint::new(std::array::from_fn(|seat| if seat == rival { reply } else { way }.index()), 0)
    };
    Some(ours.into_iter().zip(theirs).map(joint).collect())
}

/// The rival's seat, and our region and the rival's.
fn apart<const WORDS: usize>(board: &Board<WORDS>) -> Option<(usize, [Region<WORDS>; 2])> {
    let mut living = board.living().map(|(seat, _)| seat);
    let (Some(0), Some(rival @ ..CHOOSERS), None) = (living.next(), living.next(), living.next())
    else {
        return None;
    };
    let snakes = [0, rival].map(|seat| &board.snakes[seat]);
    let has_hazards = board.mode.royale || board.mode.snail || !board.hazards.cells().is_empty();
    if has_hazards || snakes.iter().any(|snake| snake.stacked() == 0) {
        return None;
    }
    let occupied = board.occupied();
    let regions = snakes.map(|snake| {
        let (mut cells, mut front) = (CellSet::EMPTY, CellSet::single(snake.head()));
        while !front.is_empty() {
            let around = front.iter().flat_map(|cell| board.grid.neighbours(cell));
            front = around.map(|(_, cell)| cell).collect::<CellSet<WORDS>>() - occupied - cells;
            cells |= front;
        }
        (snake.head(), cells)
    });
    (regions[0].1 & regions[1].1).is_empty().then_some((rival, regions))
}
