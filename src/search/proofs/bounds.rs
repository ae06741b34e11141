//! What is proven of our result in a position.

use std::cmp::Reverse;

/// A result from 0 to 1 as a whole number, so that two of them can be equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) struct Exact(u16);

impl Exact {
    pub const LAST: Self = Self(0);
    pub const FIRST: Self = Self(60_000);

    #[inline(always)]
    pub fn of(result: f32) -> Self {
        Self((result * f32::from(Self::FIRST.0) + 0.5) as u16)
    }

    #[inline(always)]
    pub fn result(self) -> f32 {
        f32::from(self.0) / f32::from(Self::FIRST.0)
    }
}

/// What our best moves get against the worst replies, within so many turns. Sooner is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) struct Lower(pub Exact, pub Reverse<u8>);

/// What a rival's best moves leave us against our best replies, with our death within so many turns.
/// Later is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) struct Upper(pub Exact, pub u8);

/// Neither side knows the other's move, so a guessing game stays open between the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Bounds {
    pub lower: Lower,
    pub upper: Upper,
}

impl Bounds {
    pub const NONE: Self = Self::at_least(Exact::LAST);

    /// Where all that is known is the rivals that we have `outlasted` already.
    #[inline(always)]
    pub const fn at_least(outlasted: Exact) -> Self {
        Self { lower: Lower(outlasted, Reverse(0)), upper: Upper(Exact::FIRST, u8::MAX) }
    }

    /// Where the game ends with `result` within so many `turns`.
    #[inline(always)]
    pub fn exactly(result: Exact, turns: usize) -> Self {
        let turns = turns.min(u8::MAX.into()) as u8;
        Self { lower: Lower(result, Reverse(turns)), upper: Upper(result, turns) }
    }

    /// The result, if the position is solved.
    #[inline(always)]
    pub fn solved(self) -> Option<Exact> {
        (self.lower.0 >= self.upper.0).then_some(self.upper.0)
    }

    /// The turns within which we can force first place.
    pub fn won_in(self) -> Option<u32> {
        let Lower(result, Reverse(turns)) = self.lower;
        (result == Exact::FIRST).then_some(turns.into())
    }

    /// What both say.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// As seen from the turn before, as far as that turn lets them pass.
    #[inline(always)]
    pub fn a_turn_before(self, validity: Validity) -> Self {
        let Self { lower: Lower(least, Reverse(soon)), upper: Upper(most, late) } = self;
        let (lower, upper) =
            (Lower(least, Reverse(soon.saturating_add(1))), Upper(most, late.saturating_add(1)));
        Self {
            lower: if validity.lower { lower } else { Self::NONE.lower },
            upper: if validity.upper { upper } else { Self::NONE.upper },
        }
    }
}

/// Which bounds may pass through a turn, since no chance event could have turned it the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Validity {
    pub lower: bool,
    pub upper: bool,
}

impl Validity {
    pub const BOTH: Self = Self { lower: true, upper: true };
}
