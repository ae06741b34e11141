//! The positions in which lost games turned, for training to start from.

use super::judge::Judge;
use super::seat::Seat;

use crate::board::Board;
use crate::files::Cache;
use crate::record::collection::{Collection, with_games};
use crate::record::selection::Selection;

/// A folder may have hundreds of losses.
const NODES: u64 = 3000;
const MOST_PER_LOSS: usize = 3;
/// A game starts so many turns before the fall, while there is time to see it coming.
const LEAD_IN: usize = 2;

/// Each has only its living snakes, two to four of them. A game that lacks `you` joins those skipped.
pub(crate) fn turning_positions(collection: &mut Collection, you: Option<&str>) -> Vec<Board> {
    let cache = &Cache::default();
    let (mut games, skipped) = Selection { you, ..Selection::default() }.games(
        collection,
        cache,
        |_, _| true,
        |_, _, _| (),
    );
    collection.skipped = skipped;
    games.retain(|it| it.value.has_story());
    let starts = with_games(&games, |found, game| {
        let Ok(seat) = game().map(|game| Seat::new(game, found.value.player)) else {
            return vec![];
        };
        let judgement = Judge::new(&seat, NODES, &()).judge(false, cache);
        let boards = judgement.falls().into_iter().take(MOST_PER_LOSS).map(|fall| {
            let mut board = seat.board(fall.index.saturating_sub(LEAD_IN));
            board.snakes.retain(|snake| snake.is_alive());
            // The networks learn by place.
            board.mode.tournament = false;
            board
        });
        boards.filter(|board| (2..=4).contains(&board.snakes.len())).collect()
    });
    starts.concat()
}
