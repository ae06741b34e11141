//! What the root knows of our moves that the tree does not.

use arrayvec::ArrayVec;

use super::node::ByMove;
use crate::board::{Board, Direction};
use crate::eval::{self, Score};
use crate::search::meeting::{Meeting, meetings};
use crate::search::parameters::Parameters;

/// By [`Direction::index`], a factor for the odds of each of our moves' results. The tree spends its
/// time on the move that is best with it, and none on a move with 0.
pub(in crate::search) type Favour = [f32; 4];

#[derive(Clone)]
pub(super) struct Steering {
    pub favour: Favour,
    /// By our move, each with the least chance that the rival comes.
    meetings: [ArrayVec<(Meeting, f32), 3>; 4],
    /// The result if it does.
    death: f32,
}

impl Steering {
    pub fn new<const WORDS: usize>(
        board: &Board<WORDS>,
        favour: Favour,
        parameters: &Parameters,
    ) -> Self {
        let boldness = parameters.boldness.max(0.0);
        let with_chance = |it: Meeting| (it, boldness / (boldness + it.alternatives as f32));
        let death = if board.living().count() == 2 { parameters.draw } else { parameters.trade };
        Self {
            favour,
            meetings: Direction::ALL.map(|ours| meetings(board, ours).map(with_chance).collect()),
            death: eval::chance(death as Score),
        }
    }

    /// The result of our move `way`, with the risk of equal heads.
    ///
    /// In the tree one of two equal snakes learns to give way to the other. A stranger has made no
    /// such pact, so it comes at least as often as `boldness` says.
    pub fn priced(&self, way: usize, result: f32, strategy: &ByMove) -> f32 {
        let missed = self.meetings[way].iter().map(|(meeting, least)| {
            let expected = strategy[meeting.direction.index()][meeting.seat];
            (1.0 - least) / (1.0 - expected.min(*least))
        });
        result.min(self.death + missed.product::<f32>() * (result - self.death))
    }

    /// What the tree is to make of a priced result.
    pub fn favoured(&self, way: usize, result: f32) -> f32 {
        let odds = (result.max(0.0) + 1e-4) * self.favour[way];
        odds / (odds + (1.0 - result).max(0.0) + 1e-4)
    }
}
