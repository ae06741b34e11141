//! Heads for food that our health lasts to.

use crate::brain::{Opinion, Priority, Situation};

pub struct Food;

impl Priority for Food {
    fn name(&self) -> &'static str {
        "food"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let Some(route) = situation.meal().filter(|_| !situation.board().mode().constrictor) else {
            return opinion.note(|| "none within reach".into());
        };
        for (direction, _) in situation.moves().filter(|&(_, cell)| cell == route.cells[0]) {
            opinion.add(direction, situation.weights.food);
        }
        opinion.mark(route.cells.iter().copied(), "#16a34a", 3);
        opinion.note(|| format!("distance {}, health cost {}", route.cells.len(), route.cost));
    }
}
