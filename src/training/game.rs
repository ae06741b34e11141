//! A game of self-play as it is stored: all that gives back its positions, and their labels.
//!
//! It holds no input of a network and needs no random numbers, so any later shape can learn from it.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Direction, TextBoard};
use crate::rules;

#[derive(Serialize, Deserialize)]
pub(super) struct Game {
    pub turns: Vec<Turn>,
    /// By seat, after the last turn.
    pub survivors: [bool; 4],
    /// For each turn. It is stored after the rest, and older games have none.
    #[serde(skip)]
    pub luck: Vec<Luck>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Turn {
    pub label: Label,
    /// Turns that lead off the game from here, each with the label where they end.
    pub side_lines: Vec<(Vec<Moves>, Label)>,
    pub moves: Moves,
    /// The cells on which food then appeared.
    food: Vec<u16>,
    /// The cells that a shrink then took.
    hazards: Vec<u16>,
}

/// By seat, the share of its rivals that chance gave it on one turn, out of [`Luck::WHOLE`].
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Luck([i16; 4]);

/// Two bits for each seat, from the lowest: its [`Direction::index`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Moves(u8);

/// What a search made of each seat that lives in a position.
pub(super) type Label = [Option<SeatLabel>; 4];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct SeatLabel {
    /// The share of the living rivals that it outlasts, out of [`u16::MAX`].
    share: u16,
    /// How likely each move is, out of 255. It is 0 only for a move that is not open.
    pub strategy: [u8; 4],
}

/// A game that waits in memory, where its bytes take a quarter of the room.
#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StoredGame {
    pub(super) seed: u64,
    /// A text board.
    start: String,
    /// A [`Game`].
    rest: Box<[u8]>,
}

impl Moves {
    pub fn new(moves: [Direction; 4]) -> Self {
        Self(moves.iter().rev().fold(0, |bits, way| bits << 2 | way.index() as u8))
    }

    pub fn by_seat(self) -> [Direction; 4] {
        std::array::from_fn(|seat| Direction::ALL[usize::from(self.0 >> (2 * seat) & 3)])
    }
}

impl Luck {
    const WHOLE: f32 = 4096.0;

    pub fn new(shares: [f32; 4]) -> Self {
        Self(shares.map(|share| (share * Self::WHOLE).round() as i16))
    }

    pub fn shares(self) -> [f32; 4] {
        self.0.map(|luck| f32::from(luck) / Self::WHOLE)
    }
}

impl SeatLabel {
    pub fn new(share: f32, strategy: [f32; 4]) -> Self {
        let share = (share * f32::from(u16::MAX)).round() as u16;
        Self { share, strategy: strategy.map(|odds| (odds * 254.0).ceil() as u8) }
    }

    pub fn share(self) -> f32 {
        f32::from(self.share) / f32::from(u16::MAX)
    }
}

impl Turn {
    /// The turn that led from `before` to `after`.
    pub fn new(
        (label, side_lines): (Label, Vec<(Vec<Moves>, Label)>),
        moves: Moves,
        [before, after]: [&Board; 2],
    ) -> Self {
        let mut by_rules = before.clone();
        rules::play_turn(&mut by_rules, &moves.by_seat());
        let [food, hazards] =
            [after.food - by_rules.food, after.hazards.cells() - by_rules.hazards.cells()]
                .map(|cells| cells.iter().map(|cell| cell.index() as u16).collect());
        Self { label, side_lines, moves, food, hazards }
    }

    pub fn play<const WORDS: usize>(&self, board: &mut Board<WORDS>) {
        rules::play_turn(board, &self.moves.by_seat());
        let cell = |&index: &u16| Cell::from_index(index.into());
        self.food.iter().map(cell).for_each(|cell| board.food.insert(cell));
        self.hazards.iter().map(cell).for_each(|cell| board.hazards.set(cell, 1));
    }
}

impl StoredGame {
    pub(super) fn new(seed: u64, start: Board, game: &Game) -> Self {
        let rest = postcard::to_stdvec(&(game, &game.luck))
            .expect("a game is plain numbers and lists")
            .into();
        Self { seed, start: TextBoard::new(start, 0).to_string(), rest }
    }

    pub(super) fn start(&self) -> Option<Board> {
        self.start.parse::<TextBoard>().ok().map(|text| text.board)
    }

    pub(super) fn game(&self) -> Option<Game> {
        let (game, rest): (Game, _) = postcard::take_from_bytes(&self.rest).ok()?;
        let luck = if rest.is_empty() { Vec::new() } else { postcard::from_bytes(rest).ok()? };
        Some(Game { luck, ..game })
    }
}
