//! A request or a notice, from what it lists to the snakes that live.

use super::read::living_snake;
use super::shape::{RawBoard, RawRequest, RawSnake};
use super::{Frame, LastMove, Miss, Request, Sighting, WireError};

/// Whose move a request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seating {
    /// The snake in `you`, which must be there.
    Named,
    /// The same, or the first living snake where `you` is absent or dead.
    NamedOrFirst,
}

/// A request that may still hold dead snakes, since only an earlier turn gives some of them away.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listed<T> {
    pub as_sent: T,
    sighting: Sighting,
}

impl<T> Listed<T> {
    fn new(as_sent: T, turn: u32, raw: &RawRequest) -> Self {
        let snakes = raw.board.as_ref().map_or(&[][..], RawBoard::snakes);
        Self { as_sent, sighting: Sighting::of(turn, snakes) }
    }
}

impl Listed<Request> {
    pub fn request(json: &[u8], seating: Seating) -> Result<Self, WireError> {
        let mut raw = RawRequest::parse(json)?;
        let (you, wants_thoughts) = (raw.you.take(), raw.thoughts.is_true());
        let mut frame = Frame::as_listed(&raw)?;
        let playable = |you: &RawSnake| living_snake(you, &frame.board.grid).is_some();
        let you = match (you, seating) {
            (Some(you), _) if seating == Seating::Named || playable(&you) => frame.seat(&you)?,
            (_, Seating::NamedOrFirst) if !frame.snakes.is_empty() => 0,
            _ => return Err(WireError::new("you", "missing")),
        };
        let turn = frame.board.turn;
        Ok(Self::new(Request { frame, you, wants_thoughts }, turn, &raw))
    }

    /// Without its dead, and with what the next turn is to be compared with.
    pub fn living(self, earlier: Option<&Sighting>) -> (Request, Sighting) {
        let Self { as_sent: mut request, mut sighting } = self;
        earlier.inspect(|earlier| sighting.compare(earlier));
        request.you = request.frame.drop_dead(Some(request.you), &sighting);
        (request, sighting)
    }
}

impl Listed<Notice> {
    pub fn notice(json: &[u8]) -> Result<Self, WireError> {
        Self::from_raw(&RawRequest::parse(json)?)
    }

    pub(super) fn from_raw(raw: &RawRequest) -> Result<Self, WireError> {
        let frame = Frame::as_listed(raw)?;
        let everyone = raw.board.iter().flat_map(RawBoard::snakes).chain(&raw.you);
        let last_moves = everyone.filter_map(|snake| LastMove::of(snake, &frame)).collect();
        let (turn, you_id) = (frame.board.turn, raw.you.as_ref().map(RawSnake::id));
        Ok(Self::new(Notice { frame, you_id, last_moves }, turn, raw))
    }

    /// As for a request.
    pub fn living(self, earlier: Option<&Sighting>) -> (Notice, Sighting) {
        let Self { as_sent: mut notice, mut sighting } = self;
        earlier.inspect(|earlier| sighting.compare(earlier));
        notice.frame.drop_dead(None, &sighting);
        notice.last_moves.retain_mut(|last| {
            let is_alive = notice.frame.snakes.iter().any(|snake| snake.id == last.id);
            last.fatal = last.fatal.filter(|_| !is_alive);
            !is_alive || last.miss == Some(Miss::Failed)
        });
        (notice, sighting)
    }
}

impl Request {
    pub(crate) fn read(json: &[u8], seating: Seating) -> Result<Self, WireError> {
        Ok(Listed::request(json, seating)?.living(None).0)
    }
}

/// A `/start`, an `/end` or a line of a log, in which `you` may be dead or absent.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub frame: Frame,
    pub you_id: Option<String>,
    /// Of the snakes that are dead here or whose reply failed, since the board cannot show that.
    pub last_moves: Vec<LastMove>,
}

impl Notice {
    pub fn parse(json: &[u8]) -> Result<Self, WireError> {
        Ok(Listed::notice(json)?.living(None).0)
    }

    /// A request that was saved by itself, and the seat of its `you`. It may be a line of a log,
    /// whose `you` can be dead, so the list of snakes decides.
    pub fn of_saved_request(json: &[u8]) -> Result<(Self, Option<usize>), WireError> {
        let raw = RawRequest::parse(json)?;
        let notice = Listed::from_raw(&raw)?.living(None).0;
        let seat = raw.you.as_ref().and_then(|you| notice.frame.seat_of(you));
        Ok((notice, seat))
    }

    /// The seat of `you`, if it lives.
    pub fn seat(&self) -> Option<usize> {
        self.frame.snakes.iter().position(|snake| Some(&snake.id) == self.you_id.as_ref())
    }
}

impl Frame {
    /// Drops the snakes that have stopped, and those that have just crashed, with a head inside what
    /// it hit. The seat `you` always stays, and its new seat is returned.
    fn drop_dead(&mut self, you: Option<usize>, sighting: &Sighting) -> usize {
        let moves =
            |&seat: &usize| you == Some(seat) || sighting.death_of(&self.snakes[seat].id).is_none();
        let mut kept = Vec::from_iter((0..self.snakes.len()).filter(moves));
        let snakes = &self.board.snakes;
        let hit = |seat: usize, other: usize| {
            let (snake, obstacle) = (&snakes[seat], &snakes[other]);
            let outsized = you == Some(other) || obstacle.length() >= snake.length();
            let lost_head_on = seat != other && obstacle.head() == snake.head() && outsized;
            you != Some(seat) && (lost_head_on || obstacle.trunk().contains(snake.head()))
        };
        // The living may be crossing a dead body, so those who hit a living one go first.
        let moving = kept.clone();
        let suspects = (0..snakes.len()).map(|seat| moving.iter().any(|&other| hit(seat, other)));
        let suspects = Vec::from_iter(suspects);
        let is_solid = |seat: usize, other: usize| other == seat || !suspects[other];
        kept.retain(|&seat| !moving.iter().any(|&other| is_solid(seat, other) && hit(seat, other)));
        let left = kept.clone();
        kept.retain(|&seat| !left.iter().any(|&other| hit(seat, other)));
        if kept.len() < snakes.len() {
            self.board = self.board.reseated(&kept);
            self.snakes = kept.iter().map(|&seat| self.snakes[seat].clone()).collect();
        }
        kept.partition_point(|&seat| Some(seat) < you)
    }
}
