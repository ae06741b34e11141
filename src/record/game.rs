//! A game that was read from a file.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Origin;
use super::turn::Turn;
use crate::board::{Board, Cause, Direction, Grid, Mode, letter};
use crate::brain::Beliefs;
use crate::rules::{Ladder, MAX_TURNS};
use crate::wire::{Frame, GameInfo, Identity};

/// Its coordinates and its four neighbours.
const GRID_BYTES_PER_CELL: usize = 10;

/// One or more turns of a game, from a log, a recording, a request or a text board.
///
/// ```
/// let game = kingsnake::record::Game::parse(b". * .\n> A .")?;
/// assert_eq!(game.boards().count(), 1);
/// # Ok::<(), kingsnake::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(crate) info: GameInfo,
    pub(crate) grid: Grid,
    pub(crate) mode: Mode,
    /// Everyone who played. Their texts are safe to print.
    pub(crate) roster: Vec<Identity>,
    /// Never empty, and in rising order, but there may be gaps.
    pub(crate) turns: Vec<Turn>,
    /// The player whose file this is. The official CLI's logs are nobody's.
    pub(crate) owner: Option<usize>,
    /// The file goes on to the end of the game.
    pub(crate) finished: bool,
    /// The engine broke the game off, so it has no result for anyone.
    pub(crate) aborted: bool,
    /// The player that its last line names as the winner, where its last board still has others.
    pub(crate) named_winner: Option<usize>,
    /// The players whose servers went away.
    pub(crate) forfeits: Vec<usize>,
    pub(crate) origin: Origin,
    /// The moves that it accepts, if it is a test.
    pub(crate) accept: Vec<Direction>,
    pub(crate) warnings: Vec<String>,
}

/// Why a game does not have the snake or turn that was asked for.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum ChoiceError {
    #[error("no snake is called \"{asked}\"; choose from {known}")]
    NoSuchSnake { asked: String, known: String },
    #[error("several snakes are called \"{asked}\"; choose by letter from {known}")]
    SeveralSnakes { asked: String, known: String },
    #[error("no turn {asked} for {name}, who is on the board from turn {first} to turn {last}")]
    NoSuchTurn { asked: u32, name: String, first: u32, last: u32 },
    #[error("the game has no living snake")]
    Deserted,
}

impl Game {
    /// The board of each turn, with the snakes that live on it.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        (0..self.turns.len()).map(|index| self.board(index))
    }

    /// What was wrong with a file that opened all the same.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A game of one turn, whose players are the seats of `frame`.
    pub(crate) fn of_frame(frame: &Frame, owner: Option<usize>) -> Self {
        let GameInfo { id, ruleset, map, source, timeout_ms } = &frame.game;
        let [id, ruleset, map, source] = [id, ruleset, map, source].map(|text| printable(text));
        Self {
            info: GameInfo { id, ruleset, map, source, timeout_ms: *timeout_ms },
            grid: frame.board.grid.clone(),
            mode: frame.board.mode,
            roster: frame.snakes.iter().enumerate().map(enrolled).collect(),
            turns: vec![Turn::pack(frame, &Vec::from_iter(0..frame.snakes.len()))],
            owner,
            finished: false,
            aborted: false,
            named_winner: None,
            forfeits: Vec::new(),
            origin: Origin::default(),
            accept: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn board(&self, index: usize) -> Board {
        let mut board = self.turns[index].unpack(&self.grid, self.mode);
        for (snake, pose) in board.snakes.iter_mut().zip(&self.turns[index].poses) {
            snake.set_name(&self.roster[pose.player].name);
        }
        board
    }

    /// The board with each player in the seat of its letter, so that it keeps that when others die.
    pub(crate) fn lettered_board(&self, index: usize) -> Board {
        let players = Vec::from_iter(self.turns[index].poses.iter().map(|pose| pose.player));
        spread_out(&self.board(index), &players, self.roster.len())
    }

    /// What `player` knew at `index`, by the seats of the [`Self::lettered_board`].
    pub(crate) fn beliefs(&self, index: usize, player: usize) -> Beliefs {
        let (turn, is_own) = (&self.turns[index], self.owner == Some(player));
        let players = Vec::from_iter(turn.poses.iter().map(|pose| pose.player));
        let recorded =
            turn.answer.as_ref().filter(|_| is_own).map(|it| it.beliefs.reseated(&players));
        recorded.unwrap_or_default().in_game(&self.info.id)
    }

    pub(crate) fn ladder(&self) -> Option<Ladder> {
        self.origin.ladder.or_else(|| self.info.ladder(&self.board(0), self.roster.len()))
    }

    /// Whether it is a health probe that the arena sent to `player`.
    pub(crate) fn is_probe(&self, player: usize) -> bool {
        let rivals = self.roster.iter().enumerate().filter(|&(other, _)| other != player);
        let last = self.turns[self.turns.len() - 1].number;
        self.info.is_probe(last, rivals.map(|(_, rival)| &*rival.name))
    }

    pub(crate) fn frame(&self, index: usize) -> Frame {
        let snakes = self.turns[index].poses.iter().map(|pose| Identity {
            latency_ms: pose.latency_ms,
            ..self.roster[pose.player].clone()
        });
        Frame { game: self.info.clone(), board: self.board(index), snakes: snakes.collect() }
    }

    /// About the memory of all that a sender can make large.
    pub(super) fn heap_bytes(&self) -> usize {
        let GameInfo { id, ruleset, map, source, .. } = &self.info;
        let of_snakes = self.roster.iter().flat_map(|Identity { id, name, look, .. }| {
            [id, name, &look.color, &look.head, &look.tail]
        });
        let texts = of_snakes.chain([id, ruleset, map, source]).map(String::capacity);
        texts.chain(self.turns.iter().map(Turn::heap_bytes)).sum::<usize>()
            + self.grid.area() * GRID_BYTES_PER_CELL
    }

    /// Whether the last board is one on which a game ends: by the rules, or at the arena's limit.
    pub(crate) fn reaches_an_end(&self) -> bool {
        let last = &self.turns[self.turns.len() - 1];
        let has_a_winner = self.roster.len() > 1 && !self.mode.solo;
        last.poses.len() <= usize::from(has_a_winner) || last.number >= MAX_TURNS - 1
    }

    /// The turn after the one at `index`, unless the file skips it.
    pub(crate) fn turn_after(&self, index: usize) -> Option<&Turn> {
        self.turns.get(index + 1).filter(|next| next.number - 1 == self.turns[index].number)
    }

    /// The move that `player` made at `index`, as the next turn shows it.
    pub(crate) fn move_seen(&self, index: usize, player: usize) -> Option<Direction> {
        let (from, to) = (self.turns[index].pose(player)?, self.turn_after(index)?.pose(player)?);
        self.grid.direction(from.head(), to.head())
    }

    /// The indices of the turns on which `player` lives.
    pub(crate) fn life(&self, player: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.turns.len()).filter(move |&index| self.turns[index].seat(player).is_some())
    }

    /// The player with this id, name or letter. With none given it is the file's owner, else a
    /// Kingsnake, else the first.
    pub(crate) fn player(&self, asked: Option<&str>) -> Result<usize, ChoiceError> {
        let matching = |test: &dyn Fn(usize, &Identity) -> bool| {
            Vec::from_iter((0..self.roster.len()).filter(|&at| test(at, &self.roster[at])))
        };
        let Some(asked) = asked.map(printable) else {
            let ours = matching(&|_, snake| snake.name.to_lowercase().contains("kingsnake"));
            let first = self.turns[0].poses.iter().map(|pose| pose.player).min();
            return self.owner.or(ours.first().copied()).or(first).ok_or(ChoiceError::Deserted);
        };
        let ways = [
            matching(&|_, snake| snake.id == asked),
            matching(&|_, snake| snake.name == asked),
            matching(&|player, _| asked.chars().eq([letter(player)])),
            matching(&|_, snake| snake.name.to_lowercase() == asked.to_lowercase()),
        ];
        let known = self.roster.iter().enumerate();
        let known =
            Vec::from_iter(known.map(|(at, snake)| format!("{} ({})", snake.name, letter(at))));
        let known = known.join(", ");
        match ways.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
            Some(&[player]) => Ok(player),
            Some(_) => Err(ChoiceError::SeveralSnakes { asked, known }),
            None => Err(ChoiceError::NoSuchSnake { asked, known }),
        }
    }

    /// Whether a snake has this id or name, so that it is no letter.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        let name = printable(name);
        self.roster.iter().any(|snake| snake.id == name || snake.name == name)
    }

    /// As far as its name or a recording tells.
    pub(crate) fn is_kingsnake(&self, player: usize) -> bool {
        self.roster[player].name.to_lowercase().contains("kingsnake")
            || (self.owner == Some(player) && self.origin.brain.is_some())
    }

    /// The same for equal games, in one build of this program.
    pub(crate) fn content_hash(&self) -> u64 {
        let (mut hasher, Self { info, grid, mode, roster, owner, finished, aborted, .. }) =
            (DefaultHasher::new(), self);
        let ending = (finished, aborted, self.named_winner, &self.forfeits, &self.warnings);
        format!("{:?}", (info, grid, mode, roster, owner, &self.origin, ending)).hash(&mut hasher);
        self.turns.iter().for_each(|turn| format!("{turn:?}").hash(&mut hasher));
        hasher.finish()
    }

    /// Whether [`Self::player`] can only guess, where it is given no name.
    pub(crate) fn seat_is_guess(&self) -> bool {
        self.owner.is_none() && self.roster.len() > 1
    }

    /// The index of turn `asked`, or of the last turn, in the life of `player`.
    pub(crate) fn index(&self, player: usize, asked: Option<u32>) -> Result<usize, ChoiceError> {
        let last = self.life(player).next_back().ok_or(ChoiceError::Deserted)?;
        let Some(asked) = asked else { return Ok(last) };
        let number = |index: usize| self.turns[index].number;
        self.life(player).find(|&index| number(index) == asked).ok_or_else(|| {
            let first = number(self.life(player).next().unwrap_or(last));
            let name = self.roster[player].name.clone();
            ChoiceError::NoSuchTurn { asked, name, first, last: number(last) }
        })
    }
}

/// Puts each snake in its place in `seats`, and dead snakes in the others, `at_least` so many in all. So the survivors keep
/// their letters, in sentences and in text boards.
pub(crate) fn spread_out(living: &Board, seats: &[usize], at_least: usize) -> Board {
    let mut board = living.clone();
    let Some(mut absent) = living.snakes.first().cloned() else { return board };
    absent.kill(Cause::OutOfHealth, None);
    board.snakes = vec![absent; seats.iter().max().map_or(0, |last| last + 1).max(at_least)];
    for (&seat, snake) in seats.iter().zip(living.snakes()) {
        board.snakes[seat] = snake.clone();
    }
    board
}

/// The roster's entry for a snake. One that has no name or id goes by its letter.
pub(super) fn enrolled((player, snake): (usize, &Identity)) -> Identity {
    let or_letter =
        |text: &str| if text.is_empty() { letter(player).into() } else { printable(text) };
    Identity { id: or_letter(&snake.id), name: or_letter(&snake.name), ..snake.clone() }
}

/// `text` with the characters escaped that would command a terminal or reorder a line.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
