//! The estimate of a node: how likely each seat is to make each move, and what that brings.

use super::by_move::{ByMove, BySeat, four};
use super::context::Context;
use super::node::Node;

/// The weight of a new node's own evaluation in its mean, where its likeliest child has 1.
const OWN_WEIGHT: f32 = 0.3;
/// That fades with its visits, or what a long search finds deep down would never reach the root.
const OWN_WEIGHT_HALVED_AT: f32 = 50.0;
/// Visits multiply the `sharpness` by no more than this: no snake plays perfectly.
const MOST_SHARPENING: f32 = 37.5;
/// The size of a strategy's steps, for the square root of the share of its visits that are new.
const STEP: f32 = 1.2;
/// The most steps in which the mix of a node is settled, once nothing below it will change.
const SETTLING_STEPS: u32 = 600;
const SETTLING_SHARPNESS: f32 = 50.0;

impl Node {
    /// Counts so many more `visits`, takes in the children's values, and returns its new `value`.
    #[inline(always)]
    pub(super) fn estimate_again(
        &mut self,
        value: BySeat,
        visits: u32,
        context: Context,
    ) -> BySeat {
        self.visits = self.visits.saturating_add(visits);
        let all = self.visits as f32;
        let own_weight = OWN_WEIGHT * OWN_WEIGHT_HALVED_AT / (OWN_WEIGHT_HALVED_AT + all);
        if self.edges.len() > 1 {
            let root = all.sqrt();
            let sharpness =
                context.parameters.sharpness * (root.sqrt() + 0.375 * root).min(MOST_SHARPENING);
            let step = (STEP * (visits as f32).sqrt() / root).min(1.0);
            self.respond(self.results(&self.strategy, value, own_weight), sharpness, step, context);
        }
        self.mean(own_weight)
    }

    /// Fictitious play on cells that are all known for good. Returns the value of the mix.
    #[cold]
    pub(super) fn settle(&mut self, value: BySeat, context: Context) -> BySeat {
        for step in 0..SETTLING_STEPS * u32::from(self.edges.len() > 1) {
            let (results, step) = (self.results(&self.strategy, value, 0.0), step as f32);
            self.respond(results, SETTLING_SHARPNESS, 1.0 / (step + 1.0), context);
            // Most are no guessing game, and show that at once.
            if step >= 4.0 && self.strategy.largest().iter().all(|&odds| odds > 0.95) {
                break;
            }
        }
        self.mean(0.0)
    }

    /// Each seat takes a `step` towards a smooth best response, which leaves the prior the more the
    /// greater the `sharpness`. The steps shrink, as in fictitious play, so a guessing game settles.
    #[inline(always)]
    fn respond(&mut self, mut results: ByMove, sharpness: f32, step: f32, context: Context) {
        let is_even = self.temper.is_even();
        if !is_even {
            results = self.temper.feared(results, self.outlasted.result(), context.bias.is_some());
        }
        if let Some(bias) = context.bias {
            for (way, [ours, ..]) in results.0.iter_mut().enumerate() {
                *ours = bias.biased(way, bias.priced(way, *ours, &self.strategy));
            }
        }
        let (prior, strategy) = (&self.prior.0, self.strategy.0);
        let open = ByMove::each(
            |way, seat| if prior[way][seat] > 0.0 { results.0[way][seat] } else { -1.0 },
        );
        let best = open.largest();
        // Near a certain result, a small difference is a large share of what is left.
        let tolerance: BySeat = four(|seat| {
            ((best[seat] * (1.0 - best[seat])).max(0.0).sqrt() + 0.05)
                / (sharpness * context.rivals[seat].precision())
        });
        let response = ByMove::each(|way, seat| {
            let kept = tolerance[seat] / (tolerance[seat] + best[seat] - open.0[way][seat]);
            prior[way][seat] * ((kept * kept) * (kept * kept)).max(1e-6)
        })
        .normalised();
        let response = if is_even { response } else { self.temper.played(response) };
        let ByMove(response) = context.bias.map_or(response, |bias| bias.with_repeats(response));
        self.strategy = ByMove::each(|way, seat| {
            strategy[way][seat] + step * (response[way][seat] - strategy[way][seat])
        });
    }

    /// The mean of the children by the strategies. The node's own estimate counts `own_weight` times as
    /// much as the likeliest child.
    #[inline(always)]
    fn mean(&self, own_weight: f32) -> BySeat {
        let mut total = own_weight * self.strategy.largest().iter().product::<f32>() + 1e-30;
        let mut sums = four(|seat| self.estimate[seat] * total);
        for edge in &self.edges {
            let odds = self.strategy.product(edge.joint);
            (total, sums) = (total + odds, four(|seat| sums[seat] + odds * edge.value[seat]));
        }
        // A seat that died on the way here has its result already.
        four(|seat| if self.is_dead[seat] { self.estimate[seat] } else { sums[seat] / total })
    }

    /// Each move's mean result against the others' `strategy`. The cells that are not known count as
    /// `value`, with `own_weight` times the weight of the likeliest reply.
    #[inline(always)]
    pub fn results(&self, strategy: &ByMove, value: BySeat, own_weight: f32) -> ByMove {
        let most = strategy.largest();
        let own_weight = own_weight * most.iter().product::<f32>();
        let ByMove(mut totals) =
            ByMove::each(|way, seat| own_weight * strategy.0[way][seat] / most[seat] + 1e-30);
        let ByMove(mut sums) = ByMove::each(|way, seat| totals[way][seat] * value[seat]);
        for edge in &self.edges {
            let odds = strategy.product(edge.joint);
            let mut count = |seat: usize| {
                totals[edge.joint.way(seat)][seat] += odds;
                sums[edge.joint.way(seat)][seat] += odds * edge.value[seat];
            };
            (0..2).for_each(&mut count);
            if !self.is_of_two() {
                (2..4).for_each(count);
            }
        }
        ByMove::each(|way, seat| sums[way][seat] / totals[way][seat])
    }
}
