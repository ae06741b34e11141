//! From the bytes of a file to text.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use super::ReadError;

/// The largest game that we read, unpacked.
pub(crate) const MAX_GAME_BYTES: usize = 256 * 1024 * 1024;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// `bytes` as UTF-8, or as the UTF-16 that a byte order mark announces. The mark is dropped.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads `source` to its end, or until it is clear that it is too large.
pub(crate) fn read_bounded(source: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    source.take(MAX_GAME_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_GAME_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}

/// `bytes`, unpacked if they are gzip. An archive that was cut off gives what precedes the cut.
pub(super) fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    let mut content = Cow::from(bytes);
    if bytes.starts_with(&GZIP_MAGIC) {
        let mut unpacked = Vec::new();
        let mut archive = MultiGzDecoder::new(bytes).take(MAX_GAME_BYTES as u64 + 1);
        match archive.read_to_end(&mut unpacked) {
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
                return Err(ReadError::Archive(error));
            }
            _ => content = unpacked.into(),
        }
    }
    if content.len() > MAX_GAME_BYTES { Err(ReadError::TooLarge) } else { Ok(content) }
}
