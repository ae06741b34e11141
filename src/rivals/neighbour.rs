//! What is known of one rival on one ladder, and what a search is to believe of it.

use serde::{Deserialize, Serialize};

use super::book::{Book, visits};
use super::habits::{Count, Habits};
use crate::board::{Canonical, Direction};
use crate::search::Rival;

/// What an observation leaves of the earlier ones, so that about a hundred count.
const KEPT: f32 = 0.99;
/// A stranger's habit stands for so many observations.
const STRANGERS_WEIGHT: f32 = 4.0;
/// How often a strong snake makes a move that the network hardly expects, and the weight of that.
const USUAL_SURPRISES: (f32, f32) = (0.04, 20.0);
/// By how much we take a stranger to be outplayed in a duel, and the weight of that.
const STRANGERS_DEFICIT: (f32, f32) = (0.2, 12.0);
/// Before each meeting of heads, the chance that a rival has been replaced by one that dares this often.
const REDEPLOYMENT: (f32, f32) = (0.005, 0.8);
/// Once that is this likely, all that was known of it is forgotten.
const SURELY_CHANGED: f32 = 0.8;
/// Against rivals that never repeat themselves, a result of ours stands against so many games with no gain.
const MOST_DOUBT: f32 = 20.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Neighbour {
    pub games: u32,
    /// The memory's count of games when it was last met.
    pub last_met: u64,
    pub equal_heads: Rate,
    longer_heads: Rate,
    pub shorter_heads: Rate,
    pub surprises: Rate,
    /// How often it makes its usual move in a position that it has met before.
    pub repeats: Rate,
    /// The part of what we lack at the start of a game against it that we gain in the opening.
    edge: Rate,
    /// What our duels with it bring beyond what the position after the opening promises.
    outplayed: Rate,
    /// The chance that it has changed, and now dares.
    changed: f32,
    pub openings: Book,
    /// How our own moves turned out in games with it.
    lines: Book,
}

/// Counts that fade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rate {
    pub count: f32,
    pub total: f32,
}

/// One move of a rival.
pub(super) struct Observation {
    pub habits: Habits,
    /// Whether the network hardly expected it, where there was such a move to make.
    pub is_surprise: Option<bool>,
    /// In the opening, the key of the position and the index of the move there.
    pub opening: Option<(u64, usize)>,
}

/// One move of ours in the opening.
pub(super) struct OwnMove {
    pub position: u64,
    pub way: usize,
    /// The share of our rivals that we could expect to outlast before it.
    pub expected: f32,
}

impl Rate {
    fn fade(&mut self) {
        *self = Self { count: KEPT * self.count, total: KEPT * self.total };
    }

    fn add(&mut self, value: f32) {
        self.fade();
        *self = Self { count: self.count + value, total: self.total + 1.0 };
    }

    fn mean(self, (prior, weight): (f32, f32)) -> f32 {
        (self.count + prior * weight) / (self.total + weight)
    }

    fn share(self) -> f32 {
        self.mean((0.5, STRANGERS_WEIGHT))
    }
}

impl Neighbour {
    pub fn see(&mut self, Observation { habits, is_surprise, opening }: &Observation) {
        let taken = |Count { count, total }| (total > 0).then_some(count as f32);
        taken(habits.equal_heads).inspect(|&dared| self.watch_for_a_change(dared > 0.0));
        for (rate, seen) in [
            (&mut self.equal_heads, taken(habits.equal_heads)),
            (&mut self.longer_heads, taken(habits.longer_heads)),
            (&mut self.shorter_heads, taken(habits.shorter_heads)),
            (&mut self.surprises, is_surprise.map(f32::from)),
        ] {
            seen.inspect(|&seen| rate.add(seen));
        }
        if let &Some((position, way)) = opening {
            let games = self.openings.get(position).map(|it| it.games);
            if let Some(most @ 1..) = games.into_iter().max() {
                self.repeats.add(f32::from(games[way] == most));
            }
            self.openings.add(position, way, 0);
        }
    }

    /// Trusting a rival to give way is fatal once it has stopped, and fading would take dozens of games.
    fn watch_for_a_change(&mut self, has_dared: bool) {
        let ((hazard, dares_now), dared) = (REDEPLOYMENT, self.equal_heads.share());
        let likelihood = |dares: f32| if has_dared { dares } else { 1.0 - dares };
        let before = if dared < 0.25 { self.changed + hazard } else { 0.0 };
        let odds = before * likelihood(dares_now);
        self.changed = odds / (odds + (1.0 - before) * likelihood(dared));
        if self.changed > SURELY_CHANGED {
            let equal_heads = Rate { count: 2.0, total: 2.0 };
            *self =
                Self { games: self.games, last_met: self.last_met, equal_heads, ..Self::default() };
        }
    }

    /// Takes in our opening `moves` of one game, and the share that we could expect after them.
    pub fn see_result(&mut self, moves: &[OwnMove], result: f32) {
        let edge = self.edge.mean((0.0, STRANGERS_WEIGHT)).max(0.0);
        for &OwnMove { position, way, expected } in moves {
            let gain = result - (expected + edge * (1.0 - expected));
            self.lines.add(position, way, (100.0 * gain).round() as i16);
        }
        if let Some(&OwnMove { expected, .. }) = moves.first() {
            self.edge.add((result - expected) / (1.0 - expected).max(0.25));
        }
    }

    /// Takes in what a duel has brought beyond its opening. One that ended there only lets the others fade,
    /// so that a rival which is always drawn with is tried again now and then.
    pub fn see_duel(&mut self, surplus: Option<f32>) {
        match surplus {
            Some(surplus) => self.outplayed.add(surplus),
            None => self.outplayed.fade(),
        }
    }

    /// A draw is worth its half only against a rival that we do not outplay.
    pub fn respect(&self) -> u8 {
        percent(
            1.0 - (self.outplayed.mean(STRANGERS_DEFICIT) / STRANGERS_DEFICIT.0).clamp(0.0, 1.0),
        )
    }

    /// In the opening, `position` is the board as it has it.
    pub fn rival(&self, position: Option<Canonical>) -> Rival {
        let (dares, repeats) = (self.equal_heads.share(), self.repeats.share());
        let repeated = position.map(|position| {
            let entries = self.openings.get(position.key);
            // The counts stand against so many imagined turns on which it did something new.
            let turns = visits(&entries) as f32 + 2.0 * (1.0 - repeats) / repeats;
            let trust = repeats * (1.0 - self.changed) / turns;
            Direction::ALL.map(|way| percent(trust * f32::from(entries[position.index(way)].games)))
        });
        let carelessness = 2.5 * (self.surprises.mean(USUAL_SURPRISES) - USUAL_SURPRISES.0);
        Rival {
            dares_equal: percent(dares + self.changed * (REDEPLOYMENT.1 - dares)),
            dares_longer: percent(self.longer_heads.share()),
            attacks: percent(self.shorter_heads.share()),
            precision: percent((1.0 - carelessness).clamp(0.2, 1.0)),
            repeats: repeated.unwrap_or_default(),
        }
    }

    /// By move, what our own `position` has shown that it adds to our share.
    pub fn gains(&self, position: Canonical) -> [f32; 4] {
        let (entries, doubt) =
            (self.lines.get(position.key), 1.0 + MOST_DOUBT * (1.0 - self.repeats.share()));
        Direction::ALL.map(|way| {
            let entry = entries[position.index(way)];
            f32::from(entry.gains) / 100.0 / (f32::from(entry.games) + doubt)
        })
    }
}

fn percent(share: f32) -> u8 {
    (100.0 * share).round() as u8
}
