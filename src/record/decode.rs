//! From the bytes of a file to text.

use std::io::{ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use super::ReadError;
use crate::wire::{MAX_GAME_BYTES, TurnGauge};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Of a longer text, a reader may take the start as it goes.
const PIECE_BYTES: usize = 1 << 20;
const BLOCK_BYTES: usize = 64 * 1024;
/// A byte becomes three at most, and the block before may have left part of a character.
const DECODED_BLOCK_BYTES: usize = 4 * BLOCK_BYTES;

/// Reads `source` to its end, or until it is clear that it is too large.
pub(crate) fn read_bounded(source: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    source.take(MAX_GAME_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_GAME_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}

/// The text in `source`, unpacked if it is gzip. It is refused as soon as it passes a limit. An
/// archive that was cut off gives what precedes the cut.
pub(crate) fn read_text(source: impl Read) -> Result<String, ReadError> {
    read_in_pieces(source, &mut |_| Ok(0))
}

/// Is offered the text so far, and says how many bytes of it it has taken.
type Taker<'a> = &'a mut dyn FnMut(&str) -> Result<usize, ReadError>;

/// The same, less what `take` takes on the way.
pub(super) fn read_in_pieces(mut source: impl Read, take: Taker) -> Result<String, ReadError> {
    let mut start = Vec::new();
    source.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let source = start.as_slice().chain(source);
    if start == GZIP_MAGIC {
        let archive = MultiGzDecoder::new(source.take(MAX_GAME_BYTES as u64));
        decoded(archive, take).map_err(|error| match error {
            ReadError::Io(error) => ReadError::Archive(error),
            other => other,
        })
    } else {
        decoded(source, take)
    }
}

fn decoded(mut source: impl Read, take: Taker) -> Result<String, ReadError> {
    let (mut text, mut block, mut bytes) = (String::new(), Vec::new(), 0);
    let (mut decoder, mut gauge) = (encoding_rs::UTF_8.new_decoder(), TurnGauge::default());
    // The decoder touches all the room that it is given, so it is not given that of `text`.
    let mut piece = String::with_capacity(DECODED_BLOCK_BYTES);
    let mut next_offer = PIECE_BYTES;
    loop {
        block.clear();
        match source.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block) {
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => return Err(error.into()),
            _ => bytes += block.len(),
        }
        let is_last = block.len() < BLOCK_BYTES;
        piece.clear();
        _ = decoder.decode_to_string(&block, &mut piece, is_last);
        text += &piece;
        if bytes.max(text.len()) > MAX_GAME_BYTES {
            return Err(ReadError::TooLarge);
        } else if gauge.is_past_limit(&text) {
            return Err(ReadError::TurnTooLarge);
        } else if is_last {
            return Ok(text);
        } else if text.len() >= next_offer {
            text.drain(..take(&text)?);
            // Doubling keeps a text that has no pieces from being searched again and again.
            (gauge, next_offer) = (TurnGauge::default(), PIECE_BYTES.max(2 * text.len()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Game;
    use crate::record::tests::gzipped;
    use crate::wire::MAX_TURN_BYTES;

    const FRAME: &str = r#"{"Turn":0,"Snakes":[{"Body":[[1,1]]}]}"#;

    #[test]
    fn a_turn_past_the_limit_is_refused_before_the_rest_is_unpacked() {
        let utf8 = |text: &str| text.as_bytes().to_vec();
        let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        for (start, item) in [
            (r#"{"a":["#, "0,"),
            (r#"{"board":{"snakes":[],"hazards":["#, "[0,0],"),
            (&format!(r#"{{"frames":[{FRAME},"#), "{},"),
            (r#"{"a":""#, "a"),
            ("accept:", " up"),
            ("", " "),
        ] {
            for encode in [utf8, utf16] {
                let megabyte = gzipped(&encode(&item.repeat((1 << 20) / item.len())));
                let bomb = [gzipped(&encode(&format!("\u{feff}{start}"))), megabyte.repeat(250)];
                let bomb = bomb.concat();
                let mut unread = bomb.as_slice();
                assert!(matches!(read_text(&mut unread), Err(ReadError::TurnTooLarge)), "{start}");
                assert!(unread.len() > bomb.len() * 3 / 4, "{start}");
            }
        }
        assert!(matches!(read_text(std::io::repeat(b'[')), Err(ReadError::TurnTooLarge)));
    }

    #[test]
    fn a_turn_cannot_pass_for_many() {
        let padding = format!(r#""{}","snakes","#, "a".repeat(MAX_TURN_BYTES / 2)).repeat(2);
        let turn = format!(r#"{{"board":{{"width":3,"height":3}},"a":[{padding}0]}}"#);
        for file in [format!(r#"{{"state":{turn}}}"#), turn] {
            let refusal = Game::parse(file.as_bytes()).unwrap_err().to_string();
            assert_eq!(refusal, "line 1: turn: larger than 8 MB");
        }
    }

    #[test]
    fn one_object_may_hold_a_game_far_larger_than_a_turn() {
        let frame = |turn| FRAME.replacen('0', &format!("{turn}{}", " ".repeat(4000)), 1);
        let export =
            format!(r#"{{"frames":[{}]}}"#, Vec::from_iter((0..5000).map(frame)).join(","));
        assert!(export.len() > 2 * MAX_TURN_BYTES);
        assert_eq!(Game::parse(export.as_bytes()).unwrap().turns.len(), 5000);
    }

    #[test]
    fn a_long_log_is_read_in_pieces_and_gives_the_same_games_and_line_numbers() {
        let turn = |turn| {
            let board = r#"{"width":3,"height":3,"snakes":[{"id":"a","body":[[1,1]]}]}"#;
            format!(
                r#"{{"turn":{turn},"board":{board},"padding":"{}"}}"#,
                " ".repeat(PIECE_BYTES / 4)
            )
        };
        for header in [r#"{"id":"","ruleset":{}}"#, ""] {
            let lines = Vec::from_iter([header.into()].into_iter().chain((0..12).map(turn)));
            let game = Game::parse(lines.join("\n").as_bytes()).unwrap();
            assert!(
                game.turns.len() == 12 && game == Game::parse(lines.concat().as_bytes()).unwrap()
            );
            let damaged = lines.join("\n").replace(r#""turn":10,"#, r#""turn":10;"#);
            assert!(matches!(
                Game::parse(damaged.as_bytes()),
                Err(ReadError::Line { line: 12, .. })
            ));
        }
    }

    #[test]
    fn an_archive_that_unpacks_past_the_limit_of_a_game_is_refused() {
        let turn = gzipped((" ".repeat(1 << 20) + FRAME).as_bytes());
        assert!(matches!(read_text(&*turn.repeat(MAX_GAME_BYTES >> 20)), Err(ReadError::TooLarge)));
    }
}
