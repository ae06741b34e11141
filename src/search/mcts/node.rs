//! One position of the tree: a matrix game of which only some cells are known.

use std::array::from_fn;

use smallvec::SmallVec;

use super::steering::Steering;
use super::tree::Tree;
use crate::board::Direction;
use crate::search::parameters::Parameters;

pub(super) type BySeat = [f32; 4];
/// By [`Direction::index`], then by seat, so that one instruction serves the four seats.
pub(super) type ByMove = [BySeat; 4];

/// Two bits for each seat's move, and two for the side that a royale loses.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Joint(u16);

impl Joint {
    #[inline(always)]
    fn way(self, seat: usize) -> usize {
        usize::from(self.0 >> (2 * seat)) & 3
    }

    #[inline(always)]
    pub fn direction(self, seat: usize) -> Direction {
        Direction::ALL[self.way(seat)]
    }

    pub fn side(self) -> usize {
        self.way(4)
    }
}

/// A joint move that has been tried.
pub(super) struct Edge {
    pub value: BySeat,
    /// The network's policy after it, by seat and move, until it has a node.
    logits: [[i8; 4]; 4],
    pub child: Option<Tree>,
    pub joint: Joint,
    /// Those that ended on it or went through it, as far as this can count.
    pub visits: u16,
}

const STEPS_PER_LOGIT: f32 = 8.0;

impl Edge {
    pub fn new(joint: Joint, value: BySeat, logits: [[f32; 4]; 4]) -> Self {
        let logits = from_fn(|seat| from_fn(|way| (logits[seat][way] * STEPS_PER_LOGIT) as i8));
        Self { value, logits, child: None, joint, visits: 0 }
    }

    pub fn logit(&self, seat: usize, direction: Direction) -> f32 {
        f32::from(self.logits[seat][direction.index()]) / STEPS_PER_LOGIT
    }

    /// Its visits, however many.
    pub fn all_visits(&self) -> u32 {
        self.child.as_ref().map_or(self.visits.into(), |child| child.root().visits + 1)
    }
}

pub(super) struct Node {
    /// A hash of the position.
    pub key: u64,
    /// Each seat's expected result.
    pub value: BySeat,
    /// What the evaluation alone made of it.
    pub estimate: BySeat,
    /// 0 for a move that is not open. A dead seat has one move.
    prior: ByMove,
    /// How likely each seat is to make each move.
    pub strategy: ByMove,
    pub visits: u32,
    /// Most nodes never get more than two.
    pub edges: SmallVec<[Edge; 2]>,
    /// Its own, and those of all the nodes below it.
    pub bytes: usize,
    /// Which sequence of draws it follows, and where it is in that.
    seed: u32,
    draws: u16,
    is_dead: [bool; 4],
    /// By seat, its moves from the likeliest at first. Draws in this order are the same on a board
    /// that is turned or mirrored.
    order: [[u8; 4]; 4],
}

/// The steps of a low-discrepancy sequence (Roberts's), which spreads a few draws evenly over the
/// joint moves. They are fractions of 2^32, one for each seat and one for the shrink.
const STEPS: [u32; 5] = [0xE1A6_F2A5, 0xC6E6_A77D, 0xAF52_6A47, 0x9A89_E1B3, 0x8838_0A5F];

impl Node {
    pub fn new(key: u64, estimate: BySeat, prior: ByMove, is_dead: [bool; 4], seed: u32) -> Self {
        let (strategy, value) = (normalised(prior), estimate);
        let order = from_fn(|seat| {
            // The bits of a positive float have its order, and the lowest two make way for the move.
            let mut keys: [u32; 4] = from_fn(|way| !prior[way][seat].to_bits() & !3 | way as u32);
            for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
                (keys[low], keys[high]) = (keys[low].min(keys[high]), keys[low].max(keys[high]));
            }
            keys.map(|key| key as u8 & 3)
        });
        Self {
            key,
            value,
            estimate,
            prior,
            strategy,
            visits: 0,
            edges: SmallVec::new(),
            bytes: Tree::LEAST_BYTES,
            seed,
            draws: 0,
            is_dead,
            order,
        }
    }

    /// Leaves the first seat the moves that are `allowed`, and gives each of them a fair hearing.
    pub fn restrict(&mut self, allowed: [bool; 4]) {
        for (way, allowed) in allowed.into_iter().map(f32::from).enumerate() {
            self.prior[way][0] = allowed * (self.prior[way][0].sqrt() + 0.1);
            self.strategy[way][0] = allowed * (self.strategy[way][0] + 0.05);
        }
        self.strategy = normalised(self.strategy);
    }

    /// The index of the edge of `joint`, if that has been tried.
    #[inline(always)]
    pub fn find(&self, joint: Joint) -> Option<usize> {
        self.edges.iter().position(|edge| edge.joint == joint)
    }

    /// Returns the index of the edge. Another thread may have added it in the meantime.
    #[inline(always)]
    pub fn add(&mut self, edge: Edge) -> usize {
        self.find(edge.joint).unwrap_or_else(|| {
            self.edges.push(edge);
            self.edges.len() - 1
        })
    }

    /// Without those of the nodes below it.
    #[inline(always)]
    pub fn own_bytes(&self) -> usize {
        let spilled = if self.edges.spilled() { self.edges.capacity() } else { 0 };
        Tree::LEAST_BYTES + spilled * size_of::<Edge>()
    }

    /// The joint move to look at next: first the likeliest, and then draws from strategies that are
    /// flattened, so that a move that looked poor gets another look.
    #[inline(always)]
    pub fn draw(&mut self, shrinks: bool, parameters: &Parameters) -> Joint {
        let (index, seed) = (u32::from(self.draws), self.seed);
        self.draws = self.draws.wrapping_add(1);
        let point = |seat: usize| {
            index.wrapping_add(seed.rotate_left(7 * seat as u32)).wrapping_mul(STEPS[seat])
        };
        let odds = match self.visits {
            0 => {
                let most = largest(&self.strategy);
                each(|way, seat| f32::from(self.strategy[way][seat] == most[seat]))
            }
            _ => each(|way, seat| {
                let odds = self.strategy[way][seat];
                odds + parameters.exploration * (odds.sqrt() - odds)
            }),
        };
        let way = |seat: usize| {
            let order = &self.order[seat];
            let [a, b, c, d] = from_fn(|rank| odds[usize::from(order[rank]) & 3][seat]);
            let drawn = (point(seat) >> 9) as f32 / (1 << 23) as f32 * (a + b + c + d);
            let rank = usize::from(drawn >= a)
                + usize::from(drawn >= a + b)
                + usize::from(drawn >= a + b + c);
            u16::from(order[rank])
        };
        let side = if shrinks { (point(4) >> 30) as u16 } else { 0 };
        let crowd = if self.is_of_two() { 0 } else { way(2) << 4 | way(3) << 6 };
        Joint(way(0) | way(1) << 2 | crowd | side << 8)
    }

    /// Whether no seat after the first two has a choice, which halves the work of a duel.
    #[inline(always)]
    fn is_of_two(&self) -> bool {
        self.is_dead[2] && self.is_dead[3]
    }

    /// Counts so many more `visits`, and takes in the children's values.
    ///
    /// Each seat moves towards a smooth best response, which leaves the prior the more the longer
    /// the node is searched. The steps shrink, as in fictitious play, so that a guessing game settles.
    pub fn back_up(&mut self, visits: u32, parameters: &Parameters, steering: Option<&Steering>) {
        self.visits = self.visits.saturating_add(visits);
        if self.edges.len() > 1 {
            let (mut results, root) = (self.results(parameters), (self.visits as f32).sqrt());
            if let Some(steering) = steering {
                for (way, [ours, ..]) in results.iter_mut().enumerate() {
                    *ours = steering.favoured(way, steering.priced(way, *ours, &self.strategy));
                }
            }
            let open = each(
                |way, seat| if self.prior[way][seat] > 0.0 { results[way][seat] } else { -1.0 },
            );
            let best = largest(&open);
            let sharpness =
                (parameters.sharpness * root).clamp(1e-3, parameters.most_sharpness.max(1e-3));
            // Near a certain result, a small difference is a large share of what is left.
            let tolerance: BySeat = from_fn(|seat| {
                ((best[seat] * (1.0 - best[seat])).max(0.0).sqrt() + 0.05) / sharpness
            });
            let response = normalised(each(|way, seat| {
                let kept = tolerance[seat] / (tolerance[seat] + best[seat] - open[way][seat]);
                self.prior[way][seat] * ((kept * kept) * (kept * kept)).max(1e-6)
            }));
            let step = (parameters.pace * (visits as f32).sqrt() / root).clamp(0.0, 1.0);
            self.strategy = each(|way, seat| {
                self.strategy[way][seat] + step * (response[way][seat] - self.strategy[way][seat])
            });
        }
        let mut total = self.doubt(parameters);
        let mut sums = self.estimate.map(|value| value * total);
        for edge in &self.edges {
            let odds = self.odds(edge.joint);
            (total, sums) = (total + odds, from_fn(|seat| sums[seat] + odds * edge.value[seat]));
        }
        // A seat that died on the way here has its result already.
        self.value = from_fn(|seat| match self.is_dead[seat] {
            true => self.estimate[seat],
            false => sums[seat] / total,
        });
    }

    /// Each move's mean result against the others' strategies, over the cells that are known.
    #[inline(always)]
    pub fn results(&self, parameters: &Parameters) -> ByMove {
        let (doubt, most) = (self.doubt(parameters), largest(&self.strategy));
        let mut totals = each(|way, seat| doubt * self.strategy[way][seat] / most[seat] + 1e-30);
        let mut sums = each(|way, seat| totals[way][seat] * self.value[seat]);
        for edge in &self.edges {
            let odds = self.odds(edge.joint);
            let mut count = |seat: usize| {
                totals[edge.joint.way(seat)][seat] += odds;
                sums[edge.joint.way(seat)][seat] += odds * edge.value[seat];
            };
            (0..2).for_each(&mut count);
            if !self.is_of_two() {
                (2..4).for_each(count);
            }
        }
        each(|way, seat| sums[way][seat] / totals[way][seat])
    }

    #[inline(always)]
    pub fn odds(&self, joint: Joint) -> f32 {
        let odds = |seat: usize| self.strategy[joint.way(seat)][seat];
        (odds(0) * odds(1)) * (odds(2) * odds(3))
    }

    /// The weight that the cells which are not known have in a mean.
    #[inline(always)]
    fn doubt(&self, parameters: &Parameters) -> f32 {
        parameters.doubt.max(1e-3) * largest(&self.strategy).iter().product::<f32>()
    }
}

#[inline(always)]
fn each(number: impl Fn(usize, usize) -> f32) -> ByMove {
    from_fn(|way| from_fn(|seat| number(way, seat)))
}

#[inline(always)]
fn largest([a, b, c, d]: &ByMove) -> BySeat {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    from_fn(|seat| larger(larger(a[seat], b[seat]), larger(c[seat], d[seat])))
}

#[inline(always)]
fn normalised(odds: ByMove) -> ByMove {
    let shares: BySeat = from_fn(|seat| 1.0 / odds.iter().map(|it| it[seat]).sum::<f32>());
    each(|way, seat| odds[way][seat] * shares[seat])
}
