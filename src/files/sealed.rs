//! A binary file: four letters, a format, a checksum and the data. `docs/reference/formats.md` has the
//! layouts.

use std::fs;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::FileError;

const FORMAT: u8 = 1;

/// One kind of them.
pub(crate) struct Sealed {
    pub magic: &'static [u8; 4],
    /// What to say of one that is not sound.
    pub damaged: &'static str,
}

impl Sealed {
    pub fn bytes(&self, data: &(impl Serialize + ?Sized)) -> Vec<u8> {
        let body = postcard::to_stdvec(data).expect("these are plain numbers and lists");
        [&self.magic[..], &[FORMAT], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<T, FileError> {
        let bytes = fs::read(path).map_err(|cause| FileError::new(path, cause))?;
        let data = match bytes.strip_prefix(self.magic).and_then(<[u8]>::split_first_chunk::<5>) {
            Some(([_, checksum @ ..], body))
                if *checksum != crc32fast::hash(body).to_le_bytes() =>
            {
                None
            }
            Some(([FORMAT, ..], body)) => postcard::from_bytes(body).ok(),
            Some(([format, ..], _)) if *format > FORMAT => {
                let cause =
                    format!("has format {format}, and this Kingsnake reads {FORMAT}; upgrade it");
                return Err(FileError::new(path, cause));
            }
            _ => None,
        };
        data.ok_or_else(|| FileError::new(path, self.damaged))
    }
}
