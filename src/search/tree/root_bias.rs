//! What the root knows of our moves that the tree does not: the priorities' points, what each rival
//! played here before, and that it has made no pact to give way.

use arrayvec::ArrayVec;

use super::by_move::{ByMove, BySeat, four};
use super::node::Node;
use crate::board::{Board, Direction};
use crate::eval::{ODDS_SCALE, Payoff, SATURATED, Score, UNITS_PER_POINT};
use crate::search::moves::{CHOOSERS, all_options, meetings};
use crate::search::parameters::Parameters;
use crate::search::{Rival, Verdict};

pub(in crate::search) struct RootBias {
    /// By our move, what the priorities give it below their favourite. `None` if it is left out.
    scores: [Option<Score>; 4],
    /// The same as a factor for the odds of its result. The tree spends its time on the move that is
    /// best with it.
    factors: [f32; 4],
    /// By our move.
    meetings: [ArrayVec<Meeting, 3>; 4],
    /// The part of each strategy that is a habit of this position, and by seat the part that is left.
    repeats: ByMove,
    fresh: BySeat,
}

/// A rival that is at least as long as we are may move onto the same cell as we do, and need not.
struct Meeting {
    seat: usize,
    direction: Direction,
    /// The least chance that it does.
    floor: f32,
    /// Ours, if it does.
    result: f32,
}

impl RootBias {
    /// `None` if the priorities' `verdicts` leave no move in.
    pub fn new<const WORDS: usize>(
        board: &Board<WORDS>,
        verdicts: [Verdict; 4],
        parameters: &Parameters,
        rivals: &[Rival; CHOOSERS],
    ) -> Option<Self> {
        let scores = verdicts.map(|verdict| match verdict {
            Verdict::Points(points) => Some((points * UNITS_PER_POINT).round() as Score),
            _ => None,
        });
        let most = scores.into_iter().flatten().max()?;
        let scores = scores.map(|it| Some(it?.saturating_sub(most).max(-2 * SATURATED)));
        let (open, living) = (all_options(board), board.living().count());
        let repeats = ByMove::each(|way, seat| {
            let is_open = open[seat].contains(&Direction::ALL[way]);
            f32::from(is_open) * f32::from(rivals[seat].repeats[way]) / 100.0
        });
        let fresh = four(|seat| (1.0 - repeats.0.iter().map(|it| it[seat]).sum::<f32>()).max(0.01));
        let mut deadly: [ArrayVec<Meeting, 3>; 4] = Default::default();
        meetings(board, &open, |[(us, ours), (seat, direction)]| {
            let [our_length, length] = [us, seat].map(|it| board.snakes[it].length());
            if us != 0 || length < our_length || open[seat].len() == 1 {
                return;
            }
            // A kill needs no boldness.
            let (is_equal, dares) =
                (length == our_length, rivals[seat].dares(length.cmp(&our_length)));
            let odds = dares / (1.0 - dares) * if is_equal { parameters.boldness } else { 1.0 };
            let floor = fresh[seat] * odds / (odds + open[seat].len() as f32 - 1.0);
            let survivors = living - 1 - usize::from(is_equal);
            let result = Payoff::of(board).dead(living, survivors, parameters.tie());
            deadly[ours.index()].push(Meeting { seat, direction, floor, result });
        });
        let factors =
            scores.map(|it| it.map_or(0.0, |score| libm::expf(score as f32 / ODDS_SCALE)));
        Some(Self { scores, factors, meetings: deadly, repeats, fresh })
    }

    /// Ours that are not left out.
    pub fn moves(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(|way| self.scores[way.index()].is_some())
    }

    pub fn score(&self, direction: Direction) -> Score {
        self.scores[direction.index()].unwrap_or(0)
    }

    pub fn risks_heads(&self, way: usize) -> bool {
        !self.meetings[way].is_empty()
    }

    /// Leaves us the moves that are not left out, and gives each of them a fair hearing.
    pub(super) fn restrict(&self, node: &mut Node) {
        let allowed = self.scores.map(|score| score.is_some());
        for (way, allowed) in allowed.into_iter().map(f32::from).enumerate() {
            node.prior.0[way][0] = allowed * (node.prior.0[way][0].sqrt() + 0.1);
            node.strategy.0[way][0] = allowed * (node.strategy.0[way][0] + 0.05);
        }
        node.strategy = self.with_repeats(node.strategy.normalised());
        node.widths[0] = allowed.into_iter().map(u8::from).sum();
        node.edges.retain(|edge| allowed[edge.joint.way(0)]);
    }

    /// What the seats play in place of `strategy`, since some repeat themselves.
    #[inline(never)]
    pub(super) fn with_repeats(&self, ByMove(strategy): ByMove) -> ByMove {
        ByMove::each(|way, seat| self.fresh[seat] * strategy[way][seat] + self.repeats.0[way][seat])
            .normalised()
    }

    /// The `result` of our move `way`, with the risk to its head. In the tree a rival may learn to
    /// give way, or that we never come. A stranger comes at least as often as its floor.
    pub fn priced(&self, way: usize, result: f32, strategy: &ByMove) -> f32 {
        self.meetings[way].iter().fold(result, |result, meeting| {
            let expected = strategy.0[meeting.direction.index()][meeting.seat];
            let missed = (1.0 - meeting.floor) / (1.0 - expected.min(meeting.floor));
            result.min(meeting.result + missed * (result - meeting.result))
        })
    }

    /// What the tree is to make of a priced result.
    pub(super) fn biased(&self, way: usize, result: f32) -> f32 {
        let odds = (result.max(0.0) + 1e-4) * self.factors[way];
        odds / (odds + (1.0 - result).max(0.0) + 1e-4)
    }
}
