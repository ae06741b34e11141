//! Following one game from one seat.

use std::collections::BTreeSet;

use super::habits::{Habits, moves_seen};
use super::memory::{Key, Memory};
use super::neighbour::{Neighbour, Observation, OwnMove};
use crate::board::{Board, Canonical, Direction};
use crate::brain::{Beliefs, Brain};
use crate::eval::{self, ODDS_SCALE, Payoff};
use crate::record::Game;
use crate::record::elimination::Elimination;
use crate::record::turn::Turn;
use crate::rules::{Ladder, open_moves};
use crate::search::{OPENING_TURNS, Rival};
use crate::wire::{Frame, Identity};

/// A game with more snakes is followed from when it has no more, and one with more cells is not.
const MOST_SNAKES: usize = 4;
const MOST_CELLS: usize = 25 * 25;
/// The characters of a name that count.
const LONGEST_NAME: usize = 40;
/// A move surprises if the network gives it a smaller chance.
const UNLIKELY: f32 = 0.03;
/// An opening is judged by the position on this turn. The game's result would mostly be noise.
const JUDGED_AT: u32 = OPENING_TURNS + 5;
/// The most log-odds that earlier results give or take from a move.
const MOST_GAIN: f32 = 1.0;

/// It stays small whatever the requests hold, since a server keeps thousands.
pub(crate) struct Observer {
    memory: Memory,
    preset: Box<str>,
    ladder: Option<Ladder>,
    /// Our snake is the first.
    players: Vec<Player>,
    last: Option<Sight>,
    opening: Vec<OwnMove>,
    /// The share that the opening came to, if the game went on.
    promise: Option<f32>,
    is_counted: bool,
}

struct Player {
    /// A checksum of its id.
    id: u32,
    name: Box<str>,
}

/// The last turn that we were asked about.
struct Sight {
    turn: Turn,
    /// By seat, the logit of each move.
    policies: [[f32; 4]; 4],
    /// In the opening, if we had a choice: our position, and the share that we could expect.
    own: Option<(Canonical, f32)>,
}

impl Observer {
    pub fn new(memory: &Memory, preset: &str, ladder: Option<Ladder>) -> Self {
        Self {
            memory: memory.clone(),
            preset: preset.into(),
            ladder,
            players: Vec::new(),
            last: None,
            opening: Vec::new(),
            promise: None,
            is_counted: false,
        }
    }

    /// Learns from a whole game, as if `brain` had been asked on each turn of `player`.
    pub fn replay(mut self, game: &Game, player: usize, brain: &Brain) {
        let (death, mut end) = (game.eliminations()[player], 0);
        for index in game.life(player) {
            self.see(&game.frame(index), game.turns[index].seat(player).unwrap_or(0), brain);
            game.move_played(index, player, death).inspect(|&played| self.answered(played));
            end = index + 1;
        }
        self.end(&game.frame(end.min(game.turns.len() - 1)));
    }

    /// Learns from the moves that led to `frame`, and says what the snake in seat `you` is to believe there.
    pub fn see(&mut self, frame: &Frame, you: usize, brain: &Brain) -> Beliefs {
        self.enrol(frame, you);
        let Some(turn) = self.pack(frame) else {
            return Beliefs::default();
        };
        self.learn_up_to(frame, &turn);
        let Some(seat) = turn.seat(0).filter(|_| turn.poses.len() > 1) else {
            return Beliefs::default();
        };
        let board = &turn.unpack(&frame.board.grid, frame.board.mode);
        let prospects = eval::prospects(board, brain.weights().model());
        let share = self.payoff(frame).alive(turn.poses.len(), prospects.chances[seat]);
        if turn.number >= JUDGED_AT {
            self.promise.get_or_insert(share);
            self.conclude(share);
        }
        let own = opening(board, seat).map(|position| (position, share));
        let rival = |(seat, player): (usize, usize)| {
            let (key, position) = (self.key(player)?, opening(board, seat));
            self.memory.recall(&key, |it| it.rival(position))
        };
        let rivals = turn.poses.iter().map(|pose| pose.player).enumerate().map(rival);
        let beliefs = Beliefs {
            rivals: rivals.map(|it| it.unwrap_or(Rival::STRANGER)).collect(),
            openings: own.map_or([0; 4], |(position, _)| self.gains(position)),
            respect: self
                .duel_rival()
                .and_then(|key| self.memory.recall(&key, Neighbour::respect))
                .unwrap_or(0),
            seed: None,
        };
        self.last = Some(Sight { turn, policies: prospects.policies, own });
        beliefs.reseated(&Vec::from_iter(frame.board.living().map(|(seat, _)| seat)))
    }

    /// Our move on the turn that was last seen.
    pub fn answered(&mut self, direction: Direction) {
        let poses = self.last.iter_mut().flat_map(|last| &mut last.turn.poses);
        poses.filter(|pose| pose.player == 0).for_each(|pose| pose.sent = Some(direction));
    }

    /// The game's last board, which may be long after our death.
    pub fn end(mut self, frame: &Frame) {
        let (Some(turn), Some(last)) = (self.pack(frame), &self.last) else { return };
        let (before, number) = (last.turn.poses.len(), last.turn.number);
        let deaths = self.learn_up_to(frame, &turn);
        let died = |death: &&Elimination| death.turn - 1 == number && death.cause.is_some();
        let survivors = before.saturating_sub(deaths.iter().flatten().filter(died).count());
        let result = match deaths.first() {
            Some(Some(death)) if died(&death) => self.payoff(frame).dead(before, survivors, 0.5),
            _ if turn.poses.len() == 1 && turn.seat(0).is_some() => 1.0,
            _ => return,
        };
        self.conclude(result);
        if let Some(key) = self.duel_rival() {
            self.memory.update(&key, false, |it| {
                it.see_duel(self.promise.map(|promise| result - promise))
            });
        }
    }

    /// Takes the players from the first frame that is small enough.
    fn enrol(&mut self, frame: &Frame, you: usize) {
        let board = &frame.board;
        if self.players.is_empty()
            && board.living().count() <= MOST_SNAKES
            && board.grid.area() <= MOST_CELLS
        {
            let rivals = board.living().map(|(seat, _)| seat).filter(|&seat| seat != you);
            let player = |Identity { id, name, .. }: &Identity| Player {
                id: crc32fast::hash(id.as_bytes()),
                name: String::from_iter(name.chars().take(LONGEST_NAME)).into(),
            };
            self.players =
                [you].into_iter().chain(rivals).map(|seat| player(&frame.snakes[seat])).collect();
        }
    }

    /// `None` unless each of its living snakes is a player of its own.
    fn pack(&self, frame: &Frame) -> Option<Turn> {
        let (mut players, mut seen) = (vec![0; frame.snakes.len()], BTreeSet::new());
        for (seat, _) in frame.board.living() {
            let id = crc32fast::hash(frame.snakes[seat].id.as_bytes());
            players[seat] =
                self.players.iter().position(|it| it.id == id).filter(|&it| seen.insert(it))?;
        }
        Some(Turn::pack(frame, &players))
    }

    /// Learns the moves between the last turn and this one, and returns the deaths among them by player.
    fn learn_up_to(&mut self, frame: &Frame, turn: &Turn) -> Vec<Option<Elimination>> {
        let Some(last) = self.last.take().filter(|last| last.turn.number < turn.number) else {
            return Vec::new();
        };
        let roster = vec![Identity::default(); self.players.len()];
        let game =
            Game { roster, turns: vec![last.turn, turn.clone()], ..Game::of_frame(frame, Some(0)) };
        let (board, deaths) = (&game.board(0), game.eliminations());
        if !std::mem::replace(&mut self.is_counted, true) {
            self.keys().iter().for_each(|key| self.memory.update(key, true, |_| ()));
        }
        for (seat, played) in moves_seen(&game, 0, &deaths) {
            let player = game.turns[0].poses[seat].player;
            if let Some(key) = self.key(player) {
                let seen = Observation {
                    habits: Habits::of_move(board, seat, played),
                    is_surprise: is_surprise(board, seat, last.policies[seat], played),
                    opening: opening(board, seat).map(|it| (it.key, it.index(played))),
                };
                self.memory.update(&key, false, |it| it.see(&seen));
            } else if let Some((position, expected)) = last.own.filter(|_| player == 0) {
                self.opening.push(OwnMove {
                    position: position.key,
                    way: position.index(played),
                    expected,
                });
            }
        }
        self.opening.truncate(OPENING_TURNS as usize);
        deaths
    }

    /// Our opening has come to this share of the rivals.
    fn conclude(&mut self, result: f32) {
        if self.opening.is_empty() {
            return;
        }
        let moves = std::mem::take(&mut self.opening);
        for key in &self.keys() {
            self.memory.update(key, false, |it| it.see_result(&moves, result));
        }
    }

    /// By move, the score for what it has gained in our `position`, as the mean over our rivals.
    fn gains(&self, position: Canonical) -> [i16; 4] {
        let keys = self.keys();
        let each = Vec::from_iter(
            keys.iter().filter_map(|key| self.memory.recall(key, |it| it.gains(position))),
        );
        std::array::from_fn(|way| {
            // Around an even chance, the log-odds change four times as fast.
            let gain = 4.0 * each.iter().map(|it| it[way]).sum::<f32>() / keys.len().max(1) as f32;
            (gain.clamp(-MOST_GAIN, MOST_GAIN) * ODDS_SCALE) as i16
        })
    }

    fn payoff(&self, frame: &Frame) -> Payoff {
        Payoff::among(self.players.len(), &frame.board.mode)
    }

    /// `None` for our own snake, and for one with no name.
    fn key(&self, player: usize) -> Option<Key> {
        let Player { name, .. } =
            self.players.get(player).filter(|it| player > 0 && !it.name.is_empty())?;
        Some(Key { preset: self.preset.to_string(), ladder: self.ladder, name: name.to_string() })
    }

    fn duel_rival(&self) -> Option<Key> {
        self.key(1).filter(|_| self.players.len() == 2)
    }

    fn keys(&self) -> BTreeSet<Key> {
        (0..self.players.len()).filter_map(|player| self.key(player)).collect()
    }
}

/// The position of `seat`, if it is early and leaves a choice.
fn opening(board: &Board, seat: usize) -> Option<Canonical> {
    let has_choice = || open_moves(board, &board.snakes[seat]).count() > 1;
    (board.turn < OPENING_TURNS && has_choice()).then(|| board.canonical(seat))
}

fn is_surprise(board: &Board, seat: usize, logits: [f32; 4], played: Direction) -> Option<bool> {
    let open = Vec::from_iter(open_moves(board, &board.snakes[seat]).map(|(way, _)| way));
    let chances = eval::softmax(&Vec::from_iter(open.iter().map(|way| logits[way.index()])));
    let unlikely =
        Vec::from_iter(open.iter().zip(chances).filter(|&(_, chance)| chance < UNLIKELY));
    (!unlikely.is_empty()).then(|| unlikely.iter().any(|&(&way, _)| way == played))
}
