//! The numbers of the look-ahead that a weights file may set.

use serde::{Deserialize, Serialize};

use crate::eval::{Model, Networks, Style, Terms, TermsByMode, documented};

documented! {
    /// The `[lookahead]` table of a weights file.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct Parameters {
        /// How much the snake dislikes a draw. A win is worth 1, and a draw 0.5 minus this.
        /// With 0, most duels end in a meeting of heads before better play can tell.
        pub contempt: f32,
        /// An equal rival is taken to be this many times as likely to contest a cell as to make another move.
        pub boldness: f32,
        /// How quickly the search trusts its own findings over the network's first guess at a move.
        pub sharpness: f32,
        /// How much of the search goes to unlikely moves.
        pub exploration: f32,
        /// In a duel, how much territory is worth for the food that may appear in it. It counts for less
        /// where there is food already.
        pub new_food: f32,

        /// How much the neural network counts. With 0, only the weighted terms do.
        pub learned: f32,
        /// For how many moves the count of territory lets bodies clear.
        pub horizon: u32,
        /// The evaluation's terms for two snakes on the standard board.
        pub duel: Terms,
        /// The terms for more than two snakes on the standard board.
        pub standard: Terms,
        /// The terms with the hazards of a royale.
        pub royale: Terms,
        /// The terms with the rules of constrictor.
        pub constrictor: Terms,
        /// The terms for wrapped grids, other sizes and other hazards.
        pub other: Terms,
    }
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            contempt: 0.2,
            boldness: 2.0,
            sharpness: 0.8,
            exploration: 0.4,
            new_food: 1.0,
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
            style,
            gives_way: [false; 4],
        }
    }

    /// What a rival counts for us that dies on the same turn.
    #[inline(always)]
    pub(crate) fn tie(&self) -> f32 {
        0.5 - self.contempt
    }
}
