//! A network as bytes. `docs/reference/formats.md` has the layout.

use super::inputs::{CATEGORIES, NUMBERS, PLANES};
use super::layout::{BLOCK, Layers, MAX_BLOCKS, SECOND, Shape};
use super::network::{Network, STEP};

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

impl Shape {
    /// That of every network of release 0.2, which had no header.
    const HEADERLESS: Self = Self { width: BLOCK, planes: 4, categories: 747, numbers: 32 };

    fn is_known(self) -> bool {
        (1..=MAX_BLOCKS).any(|blocks| self.width == blocks * BLOCK)
            && self.planes <= PLANES
            && self.categories <= CATEGORIES
            && self.numbers <= NUMBERS
    }

    fn network(self, steps: &[i16]) -> Result<Network, NetworkFileError> {
        let mut layers = Layers::zeros(self.width);
        let all: usize = layers.rows_of(self).map(|row| row.len()).sum();
        // An older network's second layer has no policy.
        if ![all, all - 4 * SECOND].contains(&steps.len()) {
            return Err(NetworkFileError::Damaged);
        }
        layers
            .rows_of(self)
            .flatten()
            .zip(steps)
            .for_each(|(weight, steps)| *weight = steps.wrapping_mul(STEP));
        Ok(Network::new(layers))
    }
}

impl Network {
    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = Shape::full(self.width());
        let steps = Vec::from_iter(self.layers.clone().rows().flatten().map(|it| *it / STEP));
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

    /// What `packed` holds in a weights file: a network's file, or the bare weights that release 0.2 wrote.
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
    use crate::eval::{Networks, Row, WINDOW};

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
        let layers = Network::from_bytes(&file_of(shape, steps)).unwrap().layers;
        let (block, first) =
            (&layers.blocks[0], |rows: &[Row<i16>], at: usize| [rows[at].0[0], rows[at + 1].0[0]]);
        assert_eq!(
            [first(&block.cells, 48), first(&block.categories, 1), first(&block.numbers, 2)],
            [[STEP, 0]; 3]
        );
        assert_eq!([layers.second_bias, layers.output], [[STEP; _]; 2]);
    }
}
