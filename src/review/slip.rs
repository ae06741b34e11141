//! A game that no one move lost: the turns over which it slipped away, and what went with it.

use serde::Serialize;

use super::mistakes::{LEVEL, decline};
use super::rounded;
use super::study::{MAX_JUDGED_TURNS, Study};
use crate::eval;

/// With less than this, the game is as good as over.
const LOST: f32 = 0.1;
/// Past the turns that were each judged, only one in so many is.
const STRIDE: usize = 10;
/// A smaller fall is no story.
const LEAST_FALL: f32 = 0.1;
const LEAST_CELLS: i64 = 8;
const LOW_HEALTH: i64 = 30;

#[derive(Debug, Serialize)]
pub(crate) struct Slip {
    pub from: u32,
    pub to: u32,
    pub before: f64,
    pub after: f64,
    /// Each is what it was on those two turns, where it fell by much. This is its length less the longest rival's.
    pub length: Option<[i64; 2]>,
    /// The cells that it gets to first.
    pub space: Option<[i64; 2]>,
    pub health: Option<[i64; 2]>,
}

impl Slip {
    pub(super) fn of(study: &Study) -> Option<Self> {
        let chance = |index: usize| study.judged(index).chance().unwrap_or(0.0);
        // A chance also falls when a rival dies first, which loses nothing.
        let overall =
            |index: usize| study.overall(chance(index), study.game.turns[index].poses.len());
        let mut indices = decline(study);
        for index in study.last_turns().take(MAX_JUDGED_TURNS).skip(indices.len()).step_by(STRIDE) {
            if indices.last().is_none_or(|&earliest| chance(earliest) >= LEVEL) {
                break;
            }
            indices.push(index);
        }
        indices.reverse();
        let peak = (0..indices.len())
            .max_by(|&a, &b| overall(indices[a]).total_cmp(&overall(indices[b])))?;
        let last_open = indices.iter().rposition(|&index| chance(index) >= LOST)?;
        let (from, to) = (indices[peak], indices[(last_open + 1).min(indices.len() - 1)]);
        let [before, after] = [from, to].map(|index| Measures::at(study, index));
        let fall = |of: fn(&Measures) -> i64, least: i64| {
            Some([of(&before), of(&after)]).filter(|[a, b]| a - b >= least)
        };
        let has_fallen = from < to
            && chance(from) - chance(to) >= LEAST_FALL
            && overall(from) - overall(to) >= LEAST_FALL / 2.0;
        has_fallen.then(|| Self {
            from: study.turn(from),
            to: study.turn(to),
            before: rounded(chance(from)),
            after: rounded(chance(to)),
            length: fall(|it| it.lead, 1).filter(|[_, lead]| *lead < 0),
            space: fall(|it| it.cells, LEAST_CELLS.max(before.cells / 3)),
            health: fall(|it| it.health, LOW_HEALTH).filter(|[_, health]| *health < LOW_HEALTH),
        })
    }
}

struct Measures {
    lead: i64,
    cells: i64,
    health: i64,
}

impl Measures {
    fn at(study: &Study, index: usize) -> Self {
        let (board, seat) = (study.board(index), study.player);
        let longest = board.rivals(seat).map(|rival| rival.length()).max().unwrap_or(0);
        let territory = eval::territory(&board, seat, study.judge.weights().model());
        Self {
            lead: board.snakes[seat].length() as i64 - longest as i64,
            cells: territory[seat].len() as i64,
            health: board.snakes[seat].health().into(),
        }
    }
}
