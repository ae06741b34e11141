//! From the bytes of a file to text: unpacking, and the encodings that shells write.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use super::ReadError;

/// The largest game that we read, unpacked.
pub(crate) const MAX_GAME_BYTES: usize = 256 * 1024 * 1024;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads `source` to its end, or until it is clear that it is too large.
pub(crate) fn read_bounded(source: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    source.take(MAX_GAME_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_GAME_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}

/// The text in `bytes`. An archive that was cut off gives the text up to the cut.
pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if !bytes.starts_with(&GZIP_MAGIC) {
        return unpacked_text(bytes);
    }
    let mut unpacked = Vec::new();
    let mut archive = MultiGzDecoder::new(bytes).take(MAX_GAME_BYTES as u64 + 1);
    match archive.read_to_end(&mut unpacked) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(ReadError::Archive(error)),
        _ => Ok(unpacked_text(&unpacked)?.into_owned().into()),
    }
}

fn unpacked_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    match bytes {
        _ if bytes.len() > MAX_GAME_BYTES => Err(ReadError::TooLarge),
        // Every form starts with an ASCII character, so a zero gives away UTF-16 with no mark.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Ok(utf16(bytes, u16::from_le_bytes).into()),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Ok(utf16(bytes, u16::from_be_bytes).into()),
        // Checking first is several times faster than the lossy conversion.
        _ => Ok(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
