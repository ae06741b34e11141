//! Avoids moves into a space that the snake does not fit in.

use crate::brain::{Opinion, Priority, Situation};

pub struct Tunnel;

impl Priority for Tunnel {
    fn name(&self) -> &'static str {
        "tunnel"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let tunnels = || situation.legal_moves().filter(|&(way, _)| situation.is_tunnel(way));
        let roomiest = tunnels().map(|(way, _)| situation.room(way)).max().unwrap_or(0);
        for (direction, _) in tunnels() {
            // A tunnel that is smaller than another costs up to twice as much.
            let shortfall = 1.0 - situation.room(direction) as f32 / roomiest as f32;
            opinion.add(direction, situation.weights.tunnel * (1.0 + shortfall));
            opinion.mark(situation.rooms()[direction.index()].cells.iter(), "#f97316", 2);
        }
        opinion.note(|| {
            let room = |(way, _)| format!("{way} {}", situation.room(way));
            let rooms: Vec<_> = situation.legal_moves().map(room).collect();
            format!("room for length {}: {}", situation.you().length(), rooms.join(", "))
        });
    }
}
