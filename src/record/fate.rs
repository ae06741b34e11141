//! How the game ended for each snake. Logs give no causes of death, so our rules work them out.

use serde::{Deserialize, Serialize};

use super::Game;
use super::infer::{likeliest_moves, mismatches};
use crate::board::{Cause, Direction};
use crate::rules::play_turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    /// It was among the last, who died together or were still alive at the end.
    Drawn,
    Lost,
    /// The file stops while the snake lives and the game goes on.
    Unfinished,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Demise {
    /// The first turn that it did not see.
    pub turn: u32,
    /// `None` where the file skips the death, or no move explains it.
    pub cause: Option<Cause>,
    /// The player that it ran into.
    pub by: Option<usize>,
    #[serde(rename = "move")]
    pub fatal_move: Option<Direction>,
    /// The file does not hold the fatal move, so this is the likeliest of those that fit.
    pub inferred: bool,
}

impl Game {
    /// For each player, how it died, if it did.
    pub(crate) fn demises(&self) -> Vec<Option<Demise>> {
        let last_seen = Vec::from_iter((0..self.roster.len()).map(|at| self.life(at).next_back()));
        let mut demises = vec![None; self.roster.len()];
        for index in (0..self.turns.len() - 1).filter(|&index| last_seen.contains(&Some(index))) {
            let (turn, after) = (&self.turns[index], self.turn_after(index));
            let (mut board, moves) = (self.board(index), likeliest_moves(self, index));
            play_turn(&mut board, &moves);
            let fits = after.is_some_and(|after| mismatches(turn, &board, after).is_empty());
            let dying = turn.poses.iter().enumerate();
            for (seat, pose) in dying.filter(|(_, pose)| last_seen[pose.player] == Some(index)) {
                let witnessed = after.is_some() || self.owner == Some(pose.player);
                let death = board.snakes()[seat].death().filter(|_| witnessed);
                let by = death.and_then(|death| death.by).map(usize::from);
                let by = by.filter(|&killer| killer != seat);
                let was_sent = pose.sent == Some(moves[seat]);
                demises[pose.player] = Some(Demise {
                    turn: if witnessed { turn.number + 1 } else { self.turns[index + 1].number },
                    cause: death.map(|death| death.cause),
                    by: by.map(|killer| turn.poses[killer].player),
                    fatal_move: death.map(|_| moves[seat]),
                    inferred: !(was_sent && death.is_some() && (fits || by.is_none())),
                });
            }
        }
        demises
    }

    /// The move that `player`, who died of `demise`, made at `index`, as far as the file tells.
    pub(crate) fn move_played(
        &self,
        index: usize,
        player: usize,
        demise: Option<Demise>,
    ) -> Option<Direction> {
        let turn = &self.turns[index];
        let fatal = demise.filter(|demise| demise.turn - 1 == turn.number);
        let fatal = fatal.and_then(|demise| demise.fatal_move);
        self.move_seen(index, player).or(fatal).or(turn.pose(player)?.sent)
    }

    pub(crate) fn outcome(&self, player: usize) -> Outcome {
        let last = self.turns.len() - 1;
        let survivors = self.turns[last].poses.len();
        let had_rivals = self.roster.len() > 1;
        match self.life(player).next_back() {
            Some(index) if index == last => match survivors {
                1 if had_rivals && !self.mode.solo => Outcome::Won,
                _ if self.finished => Outcome::Drawn,
                _ => Outcome::Unfinished,
            },
            Some(index)
                if had_rivals
                    && self.turn_after(index).is_some_and(|next| next.poses.is_empty()) =>
            {
                Outcome::Drawn
            }
            _ => Outcome::Lost,
        }
    }
}
