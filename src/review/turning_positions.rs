//! The positions in which lost games turned, for training to start from.

use rayon::prelude::*;

use super::mistakes::{CLEARLY_BETTER, decline};
use super::study::Study;
use crate::board::Board;
use crate::record::Game;
use crate::record::collection::Collection;

/// A folder may have hundreds of losses.
const NODES: u64 = 3000;
const MOST_PER_LOSS: usize = 3;
/// A game starts so many turns before the fall, while there is time to see it coming.
const LEAD_IN: usize = 2;

/// Each has only its living snakes, two to four of them. A game that lacks `you` joins those skipped.
pub(crate) fn turning_positions(collection: &mut Collection, you: Option<&str>) -> Vec<Board> {
    let games = collection.games.par_iter();
    let each = Vec::from_par_iter(
        games.map(|found| found.game.player(you).map(|player| of_loss(&found.game, player))),
    );
    let mut positions = Vec::new();
    for (found, boards) in collection.games.iter().zip(each) {
        match boards {
            Ok(boards) => positions.extend(boards),
            Err(reason) => _ = collection.skipped.insert(found.name(), reason.to_string()),
        }
    }
    positions
}

/// Before the largest falls of its chance, on the way down from a level game.
fn of_loss(game: &Game, player: usize) -> Vec<Board> {
    let study = Study::new(game, player, NODES, &());
    if study.synopsis.elimination.is_none() {
        return Vec::new();
    }
    let (mut falls, mut later) = (Vec::new(), None);
    for index in decline(&study) {
        let overall = |chance| study.overall(chance, game.turns[index].poses.len());
        let now = overall(study.judged(index).chance().unwrap_or(0.0));
        falls.push((now - later.replace(now).unwrap_or(overall(0.0)), index));
    }
    falls.sort_by(|a, b| b.0.total_cmp(&a.0));
    let start = |&(_, index): &(f32, usize)| {
        let mut board = study.board(index.saturating_sub(LEAD_IN));
        board.snakes.retain(|snake| snake.is_alive());
        // The networks learn by place.
        board.mode.tournament = false;
        (2..=4).contains(&board.snakes.len()).then_some(board)
    };
    let largest = falls.iter().take(MOST_PER_LOSS);
    largest.filter(|(fall, _)| *fall >= CLEARLY_BETTER).filter_map(start).collect()
}
