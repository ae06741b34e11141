//! Numbers for the four seats that choose, laid out so that one instruction serves them all.

use crate::search::moves::Joint;

pub(super) type BySeat = [f32; 4];

/// As `array::from_fn`, which is not always inlined, and then not vectorised.
#[inline(always)]
pub(super) fn four<T>(each: impl Fn(usize) -> T) -> [T; 4] {
    [each(0), each(1), each(2), each(3)]
}

/// A number for each move of each seat. It is by [`Direction::index`] first, so that one instruction
/// serves the four seats.
#[derive(Clone, Copy)]
pub(in crate::search) struct ByMove(pub [BySeat; 4]);

impl ByMove {
    #[inline(always)]
    pub fn each(number: impl Fn(usize, usize) -> f32) -> Self {
        Self(four(
            #[inline(always)]
            |way| four(|seat| number(way, seat)),
        ))
    }

    #[inline(always)]
    pub fn largest(&self) -> BySeat {
        let ([a, b, c, d], larger) = (&self.0, |a: f32, b: f32| if a > b { a } else { b });
        four(|seat| larger(larger(a[seat], b[seat]), larger(c[seat], d[seat])))
    }

    #[inline(always)]
    fn sums(&self) -> BySeat {
        let [a, b, c, d] = &self.0;
        four(|seat| (a[seat] + b[seat]) + (c[seat] + d[seat]))
    }

    /// Each seat's numbers as shares of their sum.
    #[inline(always)]
    pub fn normalised(self) -> Self {
        let sums = self.sums();
        let shares = four(|seat| 1.0 / sums[seat]);
        Self::each(|way, seat| self.0[way][seat] * shares[seat])
    }

    /// The product of the four seats' numbers for their moves in `joint`.
    #[inline(always)]
    pub fn product(&self, joint: Joint) -> f32 {
        let of = |seat: usize| self.0[joint.way(seat)][seat];
        (of(0) * of(1)) * (of(2) * of(3))
    }
}
