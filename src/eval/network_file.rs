//! A network as bytes. `docs/formats.md` has the layout.

use serde::{Deserialize, Serialize};

use super::inputs::{CATEGORIES, NUMBERS, PLANES, WINDOW};
use super::network::{BLOCK, MAX_BLOCKS, Network, STEP, rows};

const MAGIC: &[u8; 4] = b"KSNN";
const FORMAT: u8 = 1;
/// The bytes of those two, and of the checksum.
pub(super) const HEADER: usize = 9;

/// Why bytes are not a network.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum NetworkFileError {
    #[error("is no network of Kingsnake's")]
    Foreign,
    #[error("is cut short or damaged; copy it whole from where it was written")]
    Damaged,
    #[error("has format {0}, and this Kingsnake reads {FORMAT}; upgrade it")]
    Format(u8),
    #[error("has more inputs or units than this Kingsnake knows; upgrade it")]
    Shape,
}

/// New inputs go after the old ones of their kind, so a smaller shape is a larger one with zeros.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Shape {
    width: usize,
    planes: usize,
    categories: usize,
    numbers: usize,
}

impl Shape {
    /// That of every network of a164073, which had no header.
    const HEADERLESS: Self = Self { width: BLOCK, planes: 4, categories: 747, numbers: 32 };

    fn is_known(self) -> bool {
        (1..=MAX_BLOCKS).any(|blocks| self.width == blocks * BLOCK)
            && self.planes <= PLANES
            && self.categories <= CATEGORIES
            && self.numbers <= NUMBERS
    }

    /// Those of a [`Network`] that a file of this shape holds.
    fn rows(self) -> impl Iterator<Item = usize> {
        let (blocks, first) = (self.width / BLOCK, |start: usize, count| start..start + count);
        let parts = [
            first(rows::CELLS.start, self.planes * WINDOW * WINDOW),
            first(rows::CATEGORY.start, self.categories),
            first(rows::NUMBER.start, self.numbers),
            rows::MIX.start..rows::ALL,
        ];
        let of_block = move |block| {
            parts.clone().into_iter().flatten().map(move |row| block * rows::ALL + row)
        };
        (0..blocks).flat_map(of_block).chain([blocks * rows::ALL])
    }

    fn network(self, steps: &[i16]) -> Result<Network, NetworkFileError> {
        if steps.len() != self.rows().count() * BLOCK {
            return Err(NetworkFileError::Damaged);
        }
        let mut weights = vec![[0; BLOCK]; self.width / BLOCK * rows::ALL + 1];
        for (row, steps) in self.rows().zip(steps.as_chunks().0) {
            weights[row] = steps.map(|it| it.wrapping_mul(STEP));
        }
        Ok(Network::new(weights))
    }
}

impl Network {
    pub fn to_bytes(&self) -> Vec<u8> {
        let shape =
            Shape { width: self.width(), planes: PLANES, categories: CATEGORIES, numbers: NUMBERS };
        let steps = Vec::from_iter(self.weights.as_flattened().iter().map(|it| it / STEP));
        let body = postcard::to_stdvec(&(shape, steps)).expect("these are plain numbers");
        [&MAGIC[..], &[FORMAT], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkFileError> {
        use NetworkFileError::{Damaged, Foreign, Format};
        let rest = bytes.strip_prefix(MAGIC).ok_or(Foreign)?;
        let (&[format, ref checksum @ ..], body) = rest.split_first_chunk::<5>().ok_or(Damaged)?;
        if format != FORMAT {
            return Err(Format(format));
        }
        if *checksum != crc32fast::hash(body).to_le_bytes() {
            return Err(Damaged);
        }
        let (shape, steps): (Shape, Vec<i16>) = postcard::from_bytes(body).map_err(|_| Damaged)?;
        if shape.is_known() { shape.network(&steps) } else { Err(NetworkFileError::Shape) }
    }

    /// What `packed` holds in a weights file: a network's file, or the bare weights that a164073 wrote.
    pub(super) fn from_packed(bytes: &[u8]) -> Result<Self, NetworkFileError> {
        match Self::from_bytes(bytes) {
            Err(NetworkFileError::Foreign) => Shape::HEADERLESS
                .network(&postcard::from_bytes::<Vec<i16>>(bytes).unwrap_or_default()),
            read => read,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Networks;

    fn file_of(shape: Shape, steps: Vec<i16>) -> Vec<u8> {
        let body = postcard::to_stdvec(&(shape, steps)).unwrap();
        [&b"KSNN\x01"[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    #[test]
    fn a_file_that_is_cut_changed_foreign_or_newer_says_which() {
        let sound = Networks::default().get("duel").unwrap().to_bytes();
        let fault = |bytes: &[u8]| Network::from_bytes(bytes).err();
        let with = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
        assert_eq!(fault(&sound), None);
        for damaged in [&sound[..6], &sound[..9000], &with(9000, sound[9000] ^ 1)] {
            assert_eq!(fault(damaged), Some(NetworkFileError::Damaged));
        }
        assert_eq!(fault(b""), Some(NetworkFileError::Foreign));
        assert_eq!(fault(&with(4, 2)), Some(NetworkFileError::Format(2)));
        let larger = Shape { planes: PLANES + 1, ..Shape::HEADERLESS };
        assert_eq!(fault(&file_of(larger, Vec::new())), Some(NetworkFileError::Shape));
        assert_eq!(fault(&file_of(Shape::HEADERLESS, vec![1])), Some(NetworkFileError::Damaged));
    }

    #[test]
    fn a_file_with_fewer_inputs_has_zeros_for_the_others() {
        let shape = Shape { width: BLOCK, planes: 1, categories: 2, numbers: 3 };
        let steps = vec![1; (WINDOW * WINDOW + 2 + 3 + BLOCK + 6) * BLOCK];
        let weights = Network::from_bytes(&file_of(shape, steps)).unwrap().weights;
        let first = |part: std::ops::Range<usize>, at: usize| weights[part][at][0];
        assert_eq!([48, 49].map(|at| first(rows::CELLS, at)), [STEP, 0]);
        assert_eq!([1, 2].map(|at| first(rows::CATEGORY, at)), [STEP, 0]);
        assert_eq!([2, 3].map(|at| first(rows::NUMBER, at)), [STEP, 0]);
        assert_eq!(weights[rows::ALL], [STEP; BLOCK]);
    }
}
