//! Avoids moves into a space that the snake does not fit in, or where a rival can cut it off.

use crate::board::Direction;
use crate::brain::{Opinion, Priority, Situation};

pub struct Tunnel;

impl Priority for Tunnel {
    fn name(&self) -> &'static str {
        "tunnel"
    }

    fn judge(&self, situation: &Situation, opinion: &mut Opinion) {
        let length = situation.you().length();
        let ways = || situation.legal_moves().map(|(way, _)| way);
        let sure = |way: Direction| situation.sure_room_cells(way);
        // Never ask for more than a safe move has, or a meeting of heads would look better than it.
        let safe = situation.legal_moves().filter(|&(_, cell)| situation.risk(cell) == 0.0);
        let on_offer = safe.map(|(way, _)| sure(way).len()).max().unwrap_or(0);
        let wanted = on_offer.min((length as f32 * situation.weights.elbow_room) as usize);
        let may_be_cut_off = |way| situation.rivals().next().is_some() && sure(way).len() < wanted;

        let size = |way| (sure(way).len().min(wanted) + situation.room(way).min(length)) as f32;
        let roomiest = ways().map(size).fold(0.0, f32::max);
        for way in ways().filter(|&way| situation.is_tunnel(way) || may_be_cut_off(way)) {
            // The less room than the roomiest move, the nearer to twice the weight.
            opinion.add(way, situation.weights.tunnel * (2.0 - size(way) / roomiest));
            opinion.mark(sure(way).iter(), "#f97316", 2);
        }
        opinion.note(|| {
            let room = |way| format!("{way} {} ({} sure)", situation.room(way), sure(way).len());
            format!("room for length {length}: {}", ways().map(room).collect::<Vec<_>>().join(", "))
        });
    }
}
