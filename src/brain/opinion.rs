//! What one priority makes of the four moves.

use crate::board::{Cell, Direction};
use crate::search::Verdict;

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
    pub(crate) dots: Vec<Dot>,
    pub(crate) note: Option<String>,
    pub(super) weights: Vec<(&'static str, f32)>,
    factor: f32,
    pub(super) explained: bool,
}

impl Opinion {
    pub(super) fn new(priority: &'static str, factor: f32, explained: bool) -> Self {
        let verdicts = [Verdict::Points(0.0); 4];
        let (dots, weights) = (Vec::new(), Vec::new());
        Self { priority, verdicts, dots, note: None, weights, factor, explained }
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

    /// Adds points to a move. Negative points count against it; any that are not finite are dropped.
    pub fn add(&mut self, direction: Direction, points: f32) {
        if points.is_finite() {
            let held = &mut self.verdicts[direction.index()];
            *held = held.and(Verdict::Points(points * self.factor));
        }
    }

    /// Forbids a move. It is played only if all four are ruled out.
    pub fn rule_out(&mut self, direction: Direction) {
        self.verdicts[direction.index()] = Verdict::RuledOut;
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
