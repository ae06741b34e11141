//! From text to a board.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{ARROWS, LETTERS, TextBoard, TextError, letter};
use crate::board::{
    Board, Cell, Direction, FULL_HEALTH, Grid, MAX_HAZARDS, MAX_LENGTH, MAX_SIDE, Mode, Snake,
};

impl FromStr for TextBoard {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Ok(Self::with_letters(text)?.0)
    }
}

impl TextBoard {
    /// Seats leave no gaps, so this also gives each one's place in the alphabet of `text`.
    pub(crate) fn with_letters(text: &str) -> Result<(Self, Vec<usize>), TextError> {
        let mut sheet = Sheet::default();
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        // In Markdown, only what is between fences counts.
        let is_fence = |line: &str| line.starts_with("```") || line.starts_with("~~~");
        let mut is_board = !lines.clone().any(is_fence);
        for (line, number) in lines.zip(1..) {
            if is_fence(line) {
                is_board = !is_board;
            } else if is_board {
                let content = line.split('#').next().unwrap_or_default().trim();
                sheet.read(number, content).map_err(at(number))?;
            }
        }
        sheet.build()
    }
}

fn at(line: usize) -> impl Fn(String) -> TextError {
    move |cause| TextError { line, cause }
}

/// A user's word, short and safe to print.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}

fn number(what: &str, word: &str, range: RangeInclusive<i64>) -> Result<i64, String> {
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        format!("{what} must be {} to {}, not {}", range.start(), range.end(), quoted(word))
    })
}

fn seat_of(word: &str) -> Option<usize> {
    LETTERS.iter().position(|&letter| [letter] == word.as_bytes())
}

/// What a `A: health 80, length 5` line says.
#[derive(Default)]
struct SnakeFacts {
    line: usize,
    health: Option<i64>,
    length: Option<i64>,
    body: Vec<(i64, i64)>,
}

impl SnakeFacts {
    fn read(line: usize, text: &str) -> Result<Self, String> {
        let mut facts = Self { line, ..Self::default() };
        let mut words = text.split_whitespace().map(|word| word.trim_end_matches(','));
        while let Some(word) = words.next() {
            let mut value = |range| number(word, words.next().unwrap_or_default(), range).map(Some);
            match word {
                "health" => facts.health = value(1..=FULL_HEALTH.into())?,
                "length" => facts.length = value(1..=MAX_LENGTH as i64)?,
                "body" => {}
                _ if facts.body.len() == MAX_LENGTH => {
                    return Err(format!("a snake has at most {MAX_LENGTH} segments"));
                }
                _ => {
                    let (x, y) = word.split_once(',').ok_or_else(|| {
                        format!("expected health, length or body, not {}", quoted(word))
                    })?;
                    let side = 0..=MAX_SIDE as i64 - 1;
                    facts.body.push((number("x", x, side.clone())?, number("y", y, side)?));
                }
            }
        }
        Ok(facts)
    }
}

#[derive(Clone, Copy)]
struct Token {
    head: Option<usize>,
    arrow: Option<Direction>,
    food: bool,
    hazards: u16,
}

impl Token {
    fn read(word: &str) -> Result<Self, String> {
        let (rest, hazards) = match word.split_once('~') {
            None => (word, 0),
            Some((rest, "")) => (rest, 1),
            Some((rest, count)) => (rest, number("a stack", count, 1..=u16::MAX.into())? as u16),
        };
        let mark = rest.strip_suffix('*').unwrap_or(rest);
        let arrow = Direction::ALL.into_iter().find(|way| mark.chars().eq([ARROWS[way.index()]]));
        let head = seat_of(mark);
        if head.is_none() && arrow.is_none() && !matches!(mark, "" | ".") {
            return Err(format!(
                "{} is not a cell: use . * ~ ^ v < > or a capital, with spaces between",
                quoted(word)
            ));
        }
        Ok(Self { head, arrow, food: mark.len() < rest.len(), hazards })
    }
}

/// The lines of a text board, sorted by kind.
#[derive(Default)]
struct Sheet<'a> {
    ruleset: &'a str,
    map: &'a str,
    numbers: Mode,
    turn: u32,
    /// The line that names our seat, and that seat.
    you: Option<(usize, usize)>,
    accept: Vec<Direction>,
    snakes: BTreeMap<usize, SnakeFacts>,
    hazards: usize,
    /// Top row first, each with its line.
    rows: Vec<(usize, Vec<Token>)>,
}

impl<'a> Sheet<'a> {
    fn read(&mut self, line: usize, content: &'a str) -> Result<(), String> {
        match content.split_once(':') {
            Some((key, value)) => self.read_setting(line, key.trim(), value.trim()),
            None if content.is_empty() => Ok(()),
            None => self.read_row(line, content),
        }
    }

    fn read_setting(&mut self, line: usize, key: &str, value: &'a str) -> Result<(), String> {
        let count = || number(key, value, 0..=u32::MAX.into()).map(|count| count as u32);
        let known = |names: &[&str]| match names.contains(&value) {
            true => Ok(value),
            false => Err(format!("{key} {} is none of {}", quoted(value), names.join(", "))),
        };
        match key {
            "ruleset" => self.ruleset = known(&Mode::RULESETS)?,
            "map" => self.map = known(&Mode::MAPS)?,
            "source" => {
                self.numbers.tournament =
                    known(&[Mode::TOURNAMENT, "arena", "custom"])? == Mode::TOURNAMENT
            }
            "turn" => self.turn = count()?,
            "shrink" => self.numbers.shrink_every = count()?,
            "food-chance" => self.numbers.food_chance = count()?,
            "minimum-food" => self.numbers.minimum_food = count()?,
            "damage" => {
                let most = i64::from(Mode::MAX_DAMAGE);
                self.numbers.hazard_damage = number(key, value, -most..=most)? as i32;
            }
            "you" => {
                let seat = seat_of(value).ok_or_else(|| format!("no snake {}", quoted(value)))?;
                self.you = Some((line, seat));
            }
            "accept" => {
                for word in value.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                    let direction = Direction::named(word);
                    let direction = direction.ok_or_else(|| format!("no move {}", quoted(word)))?;
                    if !self.accept.contains(&direction) {
                        self.accept.push(direction);
                    }
                }
            }
            _ => {
                let seat = seat_of(key).ok_or_else(|| format!("unknown key {}", quoted(key)))?;
                if self.snakes.insert(seat, SnakeFacts::read(line, value)?).is_some() {
                    return Err(format!("a second line for snake {key}"));
                }
            }
        }
        Ok(())
    }

    fn read_row(&mut self, line: usize, content: &str) -> Result<(), String> {
        let words = content.split_whitespace().take(MAX_SIDE + 1);
        let row = words.map(Token::read).collect::<Result<Vec<_>, _>>()?;
        if row.len() > MAX_SIDE || self.rows.len() == MAX_SIDE {
            return Err(format!("a board has at most {MAX_SIDE} cells a side"));
        }
        if let Some((_, first)) = self.rows.first().filter(|(_, first)| first.len() != row.len()) {
            return Err(format!(
                "{} cells in this row, but {} in the first",
                row.len(),
                first.len()
            ));
        }
        self.hazards += row.iter().map(|token| usize::from(token.hazards)).sum::<usize>();
        if self.hazards > MAX_HAZARDS {
            return Err(format!("a board has at most {MAX_HAZARDS} hazards"));
        }
        self.rows.push((line, row));
        Ok(())
    }

    fn build(mut self) -> Result<(TextBoard, Vec<usize>), TextError> {
        let (named, wrapped) = Mode::named(self.ruleset, self.map);
        let Mode { constrictor, solo, royale, snail, .. } = named;
        let mut mode = Mode { constrictor, solo, royale, snail, ..self.numbers };
        if self.map == "empty" {
            (mode.food_chance, mode.minimum_food) = (0, 0);
        }
        let (first_line, width) =
            self.rows.first().map_or((1, 0), |(line, row)| (*line, row.len()));
        let grid = Grid::new(width, self.rows.len(), wrapped);
        let grid = grid.ok_or_else(|| at(1)("no rows of cells".into()))?;
        let mut board = Board::empty(grid.clone(), mode);
        board.turn = self.turn;

        let mut bodies = self.drawn_bodies(&grid)?;
        for cell in grid.cells() {
            let (_, token) = self.token(&grid, cell);
            board.hazards.add(cell, token.hazards);
            if token.food {
                board.food.insert(cell);
            }
        }
        for (&seat, facts) in &self.snakes {
            let listed = facts.body.iter().map(|&(x, y)| grid.cell(x, y));
            let fault = match (listed.collect::<Option<Vec<_>>>(), bodies.contains_key(&seat)) {
                (None, _) => "has a segment off the board",
                (Some(body), true) if body.is_empty() => continue,
                (Some(body), false) if body.is_empty() => "is not on the board",
                (Some(_), true) => "is both drawn and listed",
                (Some(body), false) => {
                    bodies.insert(seat, body);
                    continue;
                }
            };
            return Err(at(facts.line)(format!("snake {} {fault}", letter(seat))));
        }
        for (seat, body) in &bodies {
            let facts = self.snakes.remove(seat).unwrap_or_default();
            let length = facts.length.map_or(body.len(), |length| length as usize);
            if length < body.len() {
                return Err(at(facts.line)(format!(
                    "length {length}, but {} segments",
                    body.len()
                )));
            }
            let health = facts.health.map_or(FULL_HEALTH, |health| health as i32);
            board.snakes.push(Snake::new(&grid, body, length, health));
        }
        let (line, you) = self.you.unwrap_or((first_line, 0));
        let missing = || at(line)(format!("our snake, {}, is not on the board", letter(you)));
        let you = bodies.keys().position(|&seat| seat == you).ok_or_else(missing)?;
        Ok((TextBoard { board, you, accept: self.accept }, bodies.into_keys().collect()))
    }

    fn token(&self, grid: &Grid, cell: Cell) -> (usize, Token) {
        let (x, y) = grid.xy(cell);
        let (line, row) = &self.rows[grid.height() - 1 - y as usize];
        (*line, row[x as usize])
    }

    /// Follows the arrows backwards from each head.
    fn drawn_bodies(&self, grid: &Grid) -> Result<BTreeMap<usize, Vec<Cell>>, TextError> {
        let fault = |cell, cause: &str| {
            let (x, y) = grid.xy(cell);
            at(self.token(grid, cell).0)(format!("{cause} at {x},{y}"))
        };
        let mut behind = vec![None; grid.area()];
        for cell in grid.cells() {
            let Some(arrow) = self.token(grid, cell).1.arrow else { continue };
            let ahead =
                grid.step(cell, arrow).ok_or_else(|| fault(cell, "an arrow into the wall"))?;
            if behind[ahead.index()].replace(cell).is_some() {
                return Err(fault(ahead, "two arrows meet"));
            }
        }
        let mut bodies = BTreeMap::new();
        for cell in grid.cells() {
            let Some(seat) = self.token(grid, cell).1.head else { continue };
            let body = std::iter::successors(Some(cell), |cell| behind[cell.index()].take());
            if bodies.insert(seat, body.collect()).is_some() {
                return Err(fault(cell, "a second head with the same letter"));
            }
        }
        match behind.into_iter().flatten().next() {
            Some(stray) => Err(fault(stray, "an arrow that leads to no head")),
            None => Ok(bodies),
        }
    }
}
