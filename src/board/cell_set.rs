//! A set of cells as a bitboard.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::{ANY_SIZE, Cell};

/// A set of cells, one bit each. `|` is union, `&` intersection and `-` difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellSet<const WORDS: usize = ANY_SIZE>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    /// The set with no cells.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// A set this narrow lives in registers, where indexing a word would force it into memory.
    const IN_REGISTERS: bool = WORDS <= 2;

    #[inline(always)]
    pub(crate) fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut set = Self::EMPTY;
        for index in 0..WORDS {
            set.0[index] = word(index);
        }
        set
    }

    /// The set of one cell.
    #[inline(always)]
    pub fn single(cell: Cell) -> Self {
        Self::from_words(|word| u64::from(word == cell.index() / 64) << (cell.index() % 64))
    }

    /// Whether `cell` is in the set.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        if Self::IN_REGISTERS {
            let word = if cell.index() < 64 { self.0[0] } else { self.0[WORDS - 1] };
            word >> (cell.index() % 64) & 1 == 1
        } else {
            self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
        }
    }

    /// Adds `cell`.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        if Self::IN_REGISTERS {
            *self |= Self::single(cell);
        } else {
            self.insert_in_memory(cell);
        }
    }

    /// The quicker way to add a cell to a set that is not about to be read.
    #[inline(always)]
    pub(crate) fn insert_in_memory(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    /// Takes `cell` out.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) {
        if Self::IN_REGISTERS {
            *self -= Self::single(cell);
        } else {
            self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
        }
    }

    /// The number of cells.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are no cells.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The cells in index order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + use<WORDS> {
        let (mut words, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(Cell::from_index(at * 64 + bit))
        })
    }

    /// The set itself, or the empty set where `keep` is false, without a branch.
    #[inline(always)]
    pub(crate) fn only_if(self, keep: bool) -> Self {
        let mask = u64::from(keep).wrapping_neg();
        Self::from_words(|word| self.0[word] & mask)
    }

    pub(crate) fn resized<const OTHER: usize>(&self) -> CellSet<OTHER> {
        CellSet::from_words(|word| self.0.get(word).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64; WORDS] {
        &self.0
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $combine:expr) => {
        impl<const WORDS: usize> $trait for CellSet<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|word| $combine(self.0[word], other.0[word]))
            }
        }

        impl<const WORDS: usize> $assign_trait for CellSet<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(Sub sub, SubAssign sub_assign, without);

#[inline(always)]
fn without(word: u64, other: u64) -> u64 {
    word & !other
}

impl<const WORDS: usize> Default for CellSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<Cell> for CellSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<const WORDS: usize> fmt::Debug for CellSet<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Cell::index)).finish()
    }
}
