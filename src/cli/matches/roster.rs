//! A file of seats: typed as on the command line, or saved from a spreadsheet.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::brain::Presets;
use crate::cli::seats::{Seat, Snake, split_name};
use crate::files::decode_text;
use crate::url::Url;

const MAX_BYTES: u64 = 1 << 20;
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// A first row with one of these words, and with no snake, names the columns.
const HEADINGS: [&str; 6] = ["name", "url", "snake", "seat", "address", "preset"];

/// A line is a seat, or a comment after `#`.
pub fn read(path: &Path, presets: &Presets) -> Result<Vec<Seat>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        let text = decode_text(&bytes).replace("\r\n", "\n");
        ensure!(
            (bytes.len() as u64) < MAX_BYTES && !text.contains('\0'),
            "is not a list of snakes"
        );
        Ok(text)
    };
    let text = read().with_context(|| format!("roster {path:?}"))?;
    let lines = text.split(['\n', '\r']).map(|line| line.split(" #").next().unwrap_or(line).trim());
    let is_blank = |line: &str| line.starts_with('#') || cells(line).concat().is_empty();
    let (mut seats, mut name_column) = (Vec::new(), None);
    for (row, (line, number)) in lines.zip(1..).filter(|(line, _)| !is_blank(line)).enumerate() {
        let (place, snake) =
            (format!("roster {path:?}: line {number}"), snake_in(line, name_column, presets));
        let heads = cells(&line.to_lowercase());
        let headed = |word: &str| heads.iter().position(|it| it.split(' ').any(|it| it == word));
        let has_headings =
            !Url::is_meant(line) && HEADINGS.into_iter().any(|it| headed(it).is_some());
        if row == 0 && snake.is_err() && has_headings {
            name_column = heads.iter().position(|it| it == "snake name").or(headed("name"));
        } else {
            seats.push(Seat { snake: snake.context(place.clone())?, place });
        }
    }
    ensure!(!seats.is_empty(), "roster {path:?} lists no snake, such as ana=http://127.0.0.1:8001");
    Ok(seats)
}

/// In a row of cells, the snake is the first URL or else a preset. Its name is in `name_column`, or else
/// in the first other cell. Any more are the user's notes.
fn snake_in(line: &str, name_column: Option<usize>, presets: &Presets) -> Result<Snake> {
    let has_cells = |text: &str| text.contains(SEPARATORS) || text.contains('"');
    // A URL may hold a comma or a semicolon itself, but the spreadsheet's come before it.
    let is_whole = !has_cells(line.split("://").next().unwrap_or(line));
    if let Some(snake) = Snake::recognised(line, presets).filter(|_| is_whole) {
        return Ok(snake);
    }
    let mut cells = cells(line);
    if let ([only], None) = (&cells[..], split_name(line).0) {
        cells = only.rsplitn(2, ' ').map(|cell| cell.trim().into()).collect();
        cells.reverse();
    }
    let url = cells.iter().position(|cell| Url::is_meant(cell));
    let preset =
        || (1..cells.len()).chain([0]).find(|&at| Snake::recognised(&cells[at], presets).is_some());
    let Some(at) = url.or_else(preset) else {
        bail!(
            "no snake there: expected NAME=SNAKE or NAME,SNAKE, with a URL or a preset as the snake"
        );
    };
    let mut snake = Snake::parse(&std::mem::take(&mut cells[at]))?;
    let mut names = name_column.and_then(|it| cells.get(it)).into_iter().chain(&cells);
    snake.name = snake.name.or(names.find(|it| !it.is_empty() && !Url::is_meant(it)).cloned());
    Ok(snake)
}

/// A separator between quotes is text.
fn cells(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let cells = line.split(|it: char| {
        is_quoted ^= it == '"';
        !is_quoted && SEPARATORS.contains(&it)
    });
    let bare = |cell: &str| cell.trim().trim_matches('"').replace("\"\"", "\"");
    cells.map(bare).collect()
}
