//! Every number that steers the search. `tune` reaches all but `horizon`.

use std::hash::{Hash, Hasher};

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
    /// How many times as likely as any other move an equal rival is to take a cell that we may.
    pub boldness: f32,
    /// Has no effect. Files of the first release set it, so it is still read.
    #[serde(default, skip_serializing)]
    pub give_way: Option<f32>,

    /// 0 to 1, in a crowd: how far the rivals' likely replies count, as against their strongest.
    pub trust: f32,
    /// In a crowd, values below the root are divided by this before they are averaged. They expect
    /// the worst of every rival, which exaggerates their differences and flatters a gamble.
    pub caution: f32,
    /// The turns that are searched from each rival's seat, to guess its move.
    pub guess_turns: f32,
    /// A move that halves a rival's chances is this many halvings less likely.
    pub sharpness: f32,
    /// The odds that any move of a rival gets on top, where its best gets 1.
    pub surprise: f32,
    /// The depth that a reply loses for being half as likely as the likeliest.
    pub rarity: f32,
    /// One rival's kill in a crowd is a proof within this many turns. A slower one tends to need
    /// help from the others.
    pub kill_turns: f32,

    /// Below this value, the best safe move is weighed against those that a rival could punish.
    pub desperate: f32,
    /// 0 to 1: how often the rivals, with us at their mercy, move at random.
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
    /// Half the width of an aspiration window.
    pub aspiration: f32,

    /// The value of one rival fewer, beyond its effect on winning: second beats third.
    pub place: f32,
    /// How much of the learned correction is added to the terms.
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
            boldness: 3.0,
            give_way: None,
            trust: 0.85,
            caution: 3.0,
            guess_turns: 2.0,
            sharpness: 3.0,
            surprise: 0.05,
            rarity: 6.0,
            kill_turns: 3.0,
            desperate: -800.0,
            slip: 0.25,
            reach: 2.0,
            reach_per_turn: 2.0,
            clash_depth: 8.0,
            reduction: 8.0,
            reduction_share: 0.1875,
            aspiration: 40.0,
            place: 100.0,
            learned: 1.0,
            horizon: 12,
            duel: Terms::standard(),
            standard: Terms::standard(),
            royale: Terms::royale(),
            constrictor: Terms::constrictor(),
            other: Terms::other(),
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

    /// Hashes those that a value in the tree depends on, and that the evaluation does not know.
    pub(super) fn hash_for_tree(&self, hasher: &mut impl Hasher) {
        let Self { draw, trade, boldness, reach, reach_per_turn, clash_depth, .. } = *self;
        let Self { reduction, reduction_share, .. } = *self;
        [draw, trade, boldness, reach, reach_per_turn, clash_depth, reduction, reduction_share]
            .map(f32::to_bits)
            .hash(hasher);
    }
}
