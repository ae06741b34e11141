//! Which rules are in force.

/// The ruleset and map of a game, reduced to what they change. Wrapping belongs to the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mode {
    /// Snakes grow every turn and never go hungry.
    pub constrictor: bool,
    /// The game goes on until the last snake dies.
    pub solo: bool,
    /// Hazards close in from the edges.
    pub royale: bool,
    /// Tails leave a fading trail of hazards.
    pub snail: bool,
    /// Only first place counts. Otherwise each rival that is outlasted does.
    pub tournament: bool,
    /// Health lost to each hazard under the head. A negative value heals.
    pub hazard_damage: i32,
    /// Turns between two shrinks of a royale.
    pub shrink_every: u32,
    /// The engine's `foodSpawnChance`.
    pub food_chance: u32,
    /// The engine tops food up to this number.
    pub minimum_food: u32,
}

impl Default for Mode {
    /// The official CLI's defaults.
    fn default() -> Self {
        Self {
            constrictor: false,
            solo: false,
            royale: false,
            snail: false,
            tournament: false,
            hazard_damage: 14,
            shrink_every: 25,
            food_chance: 15,
            minimum_food: 1,
        }
    }
}

impl Mode {
    /// No damage past this, either way, can matter, and products of it fit an `i32`.
    pub(crate) const MAX_DAMAGE: i32 = 1000;

    /// The `source` of a game in which only first place counts.
    pub(crate) const TOURNAMENT: &str = "tournament";
    /// The rulesets that we know.
    pub(crate) const RULESETS: [&str; 6] =
        ["standard", "solo", "royale", "constrictor", "wrapped", "wrapped_constrictor"];
    /// The maps that we can generate. Any other map's hazards are played as they are posted.
    pub(crate) const MAPS: [&str; 4] = ["standard", "empty", "royale", "snail_mode"];

    /// Whether food may appear beyond the minimum. The engine's comparison never lets a chance of 1 come up.
    pub(crate) fn has_random_food(&self) -> bool {
        self.food_chance > 1
    }

    /// Whether any food may appear, on a map that has food.
    pub(crate) fn spawns_food(&self) -> bool {
        self.has_random_food() || self.minimum_food > 0
    }

    /// The mode for the engine's names, and whether the grid wraps. Unknown names are standard.
    pub(crate) fn named(ruleset: &str, map: &str) -> (Self, bool) {
        let ruleset = ruleset.to_ascii_lowercase().replace('-', "_");
        let mode = Self {
            constrictor: matches!(&*ruleset, "constrictor" | "wrapped_constrictor"),
            solo: ruleset == "solo",
            royale: ruleset == "royale" || map == "royale",
            snail: map == "snail_mode",
            ..Self::default()
        };
        (mode, matches!(&*ruleset, "wrapped" | "wrapped_constrictor"))
    }

    /// The engine's names for this mode: ruleset and map.
    pub(crate) fn names(&self, wrapped: bool) -> (&'static str, &'static str) {
        let ruleset = match (wrapped, self.constrictor) {
            (true, true) => "wrapped_constrictor",
            (true, false) => "wrapped",
            (false, true) => "constrictor",
            (false, false) if self.solo => "solo",
            (false, false) if self.royale && self.snail => "royale",
            (false, false) => "standard",
        };
        let map = match (self.snail, self.royale) {
            (true, _) => "snail_mode",
            (false, true) => "royale",
            (false, false) => "standard",
        };
        (ruleset, map)
    }
}
