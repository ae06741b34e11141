//! One snake in one game: what the file and the rules say of it, with no search.

use crate::board::{Board, CellSet, Direction};
use crate::eval::Payoff;
use crate::record::Game;
use crate::record::infer::likeliest_moves;
use crate::record::synopsis::Synopsis;
use crate::rules::{can_enter, open_moves, play_turn};

/// A turn goes by its index in the game. On its boards a snake's seat is its place in the roster.
pub(super) struct Seat<'a> {
    pub game: &'a Game,
    pub player: usize,
    pub synopsis: Synopsis,
}

impl<'a> Seat<'a> {
    pub fn new(game: &'a Game, player: usize) -> Self {
        Self { game, player, synopsis: game.synopsis(player) }
    }

    pub fn board(&self, index: usize) -> Board {
        self.game.lettered_board(index)
    }

    pub fn turn(&self, index: usize) -> u32 {
        self.game.turns[index].number
    }

    /// `None` where the file does not tell, and for a forfeit, whose moves may be the engine's.
    pub fn played(&self, index: usize) -> Option<Direction> {
        let played = self.game.move_played(index, self.player, self.synopsis.elimination);
        played.filter(|_| !self.synopsis.forfeited)
    }

    /// The turns that led up to its death with no gap, the last first.
    pub fn last_turns(&self) -> impl Iterator<Item = usize> {
        let death = self.synopsis.elimination.filter(|_| !self.synopsis.forfeited);
        let back = self.game.life(self.player).rev().zip((0..death.map_or(0, |it| it.turn)).rev());
        back.take_while(|&(index, number)| self.turn(index) == number).map(|(index, _)| index)
    }

    /// Whether the engine moved it at `index`, in place of a reply that was late or failed.
    pub fn is_missed(&self, index: usize) -> bool {
        let Synopsis { late_turns, failed_turns, elimination, .. } = &self.synopsis;
        let is_noted = |turn: u32| late_turns.contains(&turn) || failed_turns.contains(&turn);
        let turn = &self.game.turns[index];
        // A log lacks the fatal move's latency. One that goes straight on after a missed reply is another.
        let unseen = elimination.filter(|it| it.inferred && it.turn - 1 == turn.number);
        let heading = turn.pose(self.player).and_then(|pose| pose.heading(&self.game.grid));
        let follows_one = unseen.zip(heading).is_some_and(|(death, way)| death.fits[way.index()])
            && turn.number.checked_sub(1).is_some_and(is_noted);
        let answer = turn.answer.as_ref().filter(|_| self.game.owner == Some(self.player));
        (is_noted(turn.number) || follows_one)
            && answer.is_none_or(|it| Some(it.direction) != self.played(index))
    }

    pub fn payoff(&self) -> Payoff {
        Payoff::among(self.game.roster.len(), &self.game.mode)
    }

    /// The share of all its rivals that it has outlasted already.
    pub fn banked(&self, index: usize) -> f64 {
        self.payoff().alive(self.game.turns[index].poses.len(), 0.0).into()
    }

    /// The food that appeared after the turn at `index`.
    pub fn new_food(&self, index: usize) -> CellSet {
        let food = self.game.turn_after(index).into_iter().flat_map(|next| &next.food);
        food.filter(|it| !self.game.turns[index].food.contains(it)).copied().collect()
    }

    /// The board after the turn at `index`, had some seats made these moves. The others, the food and
    /// the hazards do as they did.
    pub fn replayed(&self, index: usize, changes: &[(usize, Direction)]) -> Board {
        let (mut board, turn) = (self.board(index), &self.game.turns[index]);
        let mut moves = vec![Direction::Up; board.snakes.len()];
        let made = turn.poses.iter().map(|pose| pose.player).zip(likeliest_moves(self.game, index));
        made.chain(changes.iter().copied()).for_each(|(seat, way)| moves[seat] = way);
        play_turn(&mut board, &moves);
        board.food |= self.new_food(index) - board.occupied();
        if board.mode.royale && self.game.turn_after(index).is_some() {
            board.hazards = self.game.board(index + 1).hazards;
        }
        board
    }

    /// The open moves at `index` that it is known not to have played.
    pub fn other_moves(&self, index: usize) -> Vec<Direction> {
        let (board, played) = (self.board(index), self.played(index));
        let death = self.synopsis.elimination.filter(|it| it.turn - 1 == self.turn(index));
        let open = open_moves(&board, &board.snakes[self.player]).map(|(way, _)| way);
        open.filter(|&way| Some(way) != played && death.is_none_or(|it| !it.fits[way.index()]))
            .collect()
    }

    /// Whether no head that is as long as its own can meet that move.
    pub fn is_uncontested(&self, board: &Board, way: Direction) -> bool {
        let you = &board.snakes[self.player];
        let cell = board.grid.step(you.head(), way);
        let mut deadly = board.rivals(self.player).filter(|rival| rival.length() >= you.length());
        !deadly.any(|rival| cell.is_some_and(|cell| can_enter(board, rival, cell)))
    }
}
