//! Every number that steers the search. `tune` reaches all but `horizon`.

use serde::{Deserialize, Serialize};

use crate::eval::{Model, Networks, Style, Terms, TermsByMode};

/// The `[lookahead]` table of a weights file. Values are in hundredths of a point, and depths in
/// eighths of a turn. Where the search needs a whole number, it rounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Parameters {
    /// The value of dying head-on with the last rival. We beat most, so it is a poor result.
    pub draw: f32,
    /// The same while other rivals live.
    pub trade: f32,
    /// At least how many times as likely as any other move an equal rival is to take a cell that we may.
    pub boldness: f32,
    /// Has no effect. Files of the first release set it, so it is still read.
    #[serde(default, skip_serializing)]
    pub give_way: Option<f32>,

    /// 0 to 1, in a crowd: how far the rivals' likely replies count, as against their strongest.
    pub trust: f32,

    /// How quickly a node's strategies leave the network's policy for what its visits have found.
    pub sharpness: f32,
    /// The most that this comes to, however many they are: no snake plays perfectly.
    pub most_sharpness: f32,
    /// The size of the steps by which a strategy moves towards its best response.
    pub pace: f32,
    /// 0 to 1: how much flatter than a strategy the draws from it are.
    pub exploration: f32,
    /// The odds that any open move gets on top of the policy's.
    pub surprise: f32,
    /// The weight of a node's own estimate in its mean, where its likeliest child has 1.
    pub doubt: f32,
    /// The share of its visits so far that a node sends down one joint move at a time.
    pub batch: f32,
    /// The standard errors by which a move's result is marked down.
    pub caution: f32,

    /// The share of a long search's nodes that goes to proofs. A short one gives them more.
    pub proof_share: f32,
    /// One rival's kill in a crowd is a proof within this many turns. A slower one tends to need
    /// help from the others.
    pub kill_turns: f32,
    /// Below this value in a duel, the best safe move is weighed against the proven losses.
    pub desperate: f32,
    /// 0 to 1: the share of its result that a move keeps if it loses in more than `kill_turns`.
    pub slip: f32,
    /// A rival within this distance is tried with every move of the other near ones. In
    /// constrictor all are.
    pub reach: f32,
    /// What each turn left to search adds to that distance.
    pub reach_per_turn: f32,
    /// The quiescence extension: how far past its depth a line goes while heads are about to meet.
    pub clash_depth: f32,
    /// The late move reduction: how much less deep the first look at a later move or reply is.
    pub reduction: f32,
    /// The share of its depth that a later move of ours also loses at that first look.
    pub reduction_share: f32,

    /// The value of one rival fewer, beyond its effect on winning: second beats third.
    pub place: f32,
    /// How much of what the network makes of a snake is added to its terms.
    pub learned: f32,
    /// For how many moves bodies clear in the territory fill.
    pub horizon: u32,
    /// Two snakes on the standard board.
    pub duel: Terms,
    /// More of them.
    pub standard: Terms,
    pub royale: Terms,
    pub constrictor: Terms,
    /// Wrapped grids, other sizes and other hazards.
    pub other: Terms,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            draw: -900.0,
            trade: -2400.0,
            boldness: 2.0,
            give_way: None,
            trust: 1.0,
            sharpness: 1.2,
            most_sharpness: 30.0,
            pace: 1.2,
            exploration: 0.2,
            surprise: 0.005,
            doubt: 0.3,
            batch: 0.125,
            caution: 0.1,
            proof_share: 0.12,
            kill_turns: 3.0,
            desperate: -800.0,
            slip: 0.5,
            reach: 2.0,
            reach_per_turn: 2.0,
            clash_depth: 8.0,
            reduction: 8.0,
            reduction_share: 0.1875,
            place: 100.0,
            learned: 1.0,
            horizon: 12,
            duel: Terms::standard(),
            standard: Terms::standard(),
            royale: Terms::royale(),
            constrictor: Terms::constrictor(),
            other: Terms::standard(),
        }
    }
}

impl Parameters {
    /// The part that belongs to the evaluation.
    pub fn model<'a>(&'a self, networks: &'a Networks, style: Style) -> Model<'a> {
        let Self { duel, standard, royale, constrictor, other, .. } = self;
        let terms = TermsByMode { duel, standard, royale, constrictor, other };
        Model {
            terms,
            networks,
            learned: self.learned,
            horizon: self.horizon,
            place: self.place,
            style,
        }
    }
}
