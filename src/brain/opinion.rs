//! What one priority makes of the four moves.

use std::cmp::Ordering;
use std::fmt;

use crate::board::{Cell, Direction};

/// What is known of a move, from the worst kind to the best.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It dies at once, or a priority forbids it.
    RuledOut,
    /// A rival that guesses this move can leave us in last place.
    ProvenLoss {
        /// Within this many turns.
        turns: u32,
        /// How likely the game is then to be lost, since it must guess. Less is better, then later.
        punished: f32,
    },
    /// An estimate. Points add up.
    Points(f32),
    /// We can force the win.
    ProvenWin {
        /// Within this many turns.
        turns: u32,
    },
}

impl Verdict {
    fn rank(self) -> (u8, f32, f32) {
        match self {
            Self::RuledOut => (0, 0.0, 0.0),
            Self::ProvenLoss { turns, punished } => (1, -punished, turns as f32),
            Self::Points(points) => (2, points, 0.0),
            Self::ProvenWin { turns } => (3, -(turns as f32), 0.0),
        }
    }

    /// Two priorities' verdicts as one: no points change a proof, and the worse proof stands.
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Points(ours), Self::Points(theirs)) => Self::Points(ours + theirs),
            (Self::Points(_), proof) | (proof, Self::Points(_)) => proof,
            _ if other < self => other,
            _ => self,
        }
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.rank().partial_cmp(&other.rank())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::RuledOut => "ruled out".into(),
            Self::ProvenLoss { turns, .. } => format!("loss in {turns}"),
            Self::Points(0.0) => "0".into(),
            Self::Points(points) => format!("{points:+.2}"),
            Self::ProvenWin { turns } => format!("win in {turns}"),
        })
    }
}

/// A mark that a priority leaves on the board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dot {
    pub cell: Cell,
    pub color: &'static str,
    pub radius: u8,
}

/// One priority's verdicts on the four moves, and its thoughts.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    pub(crate) priority: &'static str,
    /// By [`Direction::index`].
    pub(crate) verdicts: [Verdict; 4],
    /// The best move, where this priority has weighed the others' points with its own.
    pub(crate) choice: Option<Direction>,
    pub(crate) dots: Vec<Dot>,
    pub(crate) note: Option<String>,
    pub(super) weights: Vec<(&'static str, f32)>,
    factor: f32,
    explained: bool,
}

impl Opinion {
    pub(super) fn new(priority: &'static str, factor: f32, explained: bool) -> Self {
        let verdicts = [Verdict::Points(0.0); 4];
        let (dots, weights) = (Vec::new(), Vec::new());
        Self { priority, verdicts, choice: None, dots, note: None, weights, factor, explained }
    }

    /// One of this priority's own weights.
    ///
    /// # Panics
    ///
    /// If [`Priority::weights`](super::Priority::weights) does not list `name`.
    pub fn weight(&self, name: &str) -> f32 {
        match self.weights.iter().find(|(listed, _)| *listed == name) {
            Some(&(_, weight)) => weight,
            None => panic!("the priority {:?} lists no weight {name:?}", self.priority),
        }
    }

    pub(super) fn is_silent(&self) -> bool {
        self.choice.is_none() && self.verdicts == [Verdict::Points(0.0); 4]
    }

    /// Adds points to a move. Negative points count against it; any that are not finite are dropped.
    pub fn add(&mut self, direction: Direction, points: f32) {
        if points.is_finite() {
            self.judge(direction, Verdict::Points(points * self.factor));
        }
    }

    /// Forbids a move. It is played only if all four are ruled out.
    pub fn rule_out(&mut self, direction: Direction) {
        self.judge(direction, Verdict::RuledOut);
    }

    pub(crate) fn judge(&mut self, direction: Direction, verdict: Verdict) {
        let held = &mut self.verdicts[direction.index()];
        *held = held.and(verdict);
    }

    /// Draws a dot on each of `cells`, in a CSS colour. A cell is 20 wide, so 1 to 4 is a good
    /// radius. Where nobody asked for thoughts, the cells are not even looked at.
    pub fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, color: &'static str, radius: u8) {
        if self.explained {
            self.dots.extend(cells.into_iter().map(|cell| Dot { cell, color, radius }));
        }
    }

    /// Leaves a line that says why, if anybody asked for thoughts.
    pub fn note(&mut self, text: impl FnOnce() -> String) {
        if self.explained {
            self.note = Some(text());
        }
    }
}
