//! How each snake died. The official CLI's logs do not say, so there our rules work it out.

use serde::Serialize;

use super::Game;
use super::infer::{fatal_moves, likeliest_moves, mismatches};
use super::turn::Pose;
use crate::board::{Cause, Direction};
use crate::rules::play_turn;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Elimination {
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
    /// By move, whether it may have been the fatal one.
    #[serde(skip)]
    pub fits: [bool; 4],
}

impl Elimination {
    /// One that the file does not show, at `turn` or before.
    fn unseen(turn: u32) -> Self {
        Self { turn, cause: None, by: None, fatal_move: None, inferred: true, fits: [false; 4] }
    }
}

impl Game {
    /// For each player, how it died, if the file shows that it did. A recording shows nothing of
    /// the turns after its own snake's death.
    pub(crate) fn eliminations(&self) -> Vec<Option<Elimination>> {
        let last_seen = Vec::from_iter((0..self.roster.len()).map(|at| self.life(at).next_back()));
        let mut eliminations = vec![None; self.roster.len()];
        for index in (0..self.turns.len() - 1).filter(|&index| last_seen.contains(&Some(index))) {
            let turn = &self.turns[index];
            let deaths = self.deaths_after(index);
            let owner = self.owner.filter(|&owner| last_seen[owner] == Some(index));
            let owners_death = owner.and_then(|owner| deaths[turn.seat(owner)?]);
            let dying = turn.poses.iter().zip(deaths);
            for (pose, death) in dying.filter(|(pose, _)| last_seen[pose.player] == Some(index)) {
                let skipped = Elimination::unseen(self.turns[index + 1].number);
                let met_the_owner = |death: &Elimination| {
                    let is_mutual = owners_death.is_some_and(|it| it.by == Some(pose.player));
                    is_mutual && death.by == owner
                };
                eliminations[pose.player] = match owner {
                    _ if self.turn_after(index).is_some() => death.or(Some(skipped)),
                    Some(owner) if owner != pose.player => death.filter(met_the_owner),
                    Some(_) => {
                        death.filter(|death| self.is_plausible(pose, death)).or(Some(skipped))
                    }
                    None => Some(skipped),
                };
            }
        }
        if let Some(winner) = self.named_winner {
            let (index, last) = (self.turns.len() - 1, &self.turns[self.turns.len() - 1]);
            let all = last.poses.iter().zip(self.deaths_after(index));
            for (pose, death) in all.filter(|(pose, _)| pose.player != winner) {
                let death = death.filter(|death| self.is_plausible(pose, death));
                eliminations[pose.player] =
                    death.or(Some(Elimination::unseen(last.number.saturating_add(1))));
            }
        }
        eliminations
    }

    /// By seat, the deaths that the likeliest moves at `index` bring. The engine's word comes first.
    fn deaths_after(&self, index: usize) -> Vec<Option<Elimination>> {
        let (turn, moves) = (&self.turns[index], likeliest_moves(self, index));
        let mut board = self.board(index);
        play_turn(&mut board, &moves);
        let fits = self.turn_after(index).is_some_and(|it| mismatches(turn, &board, it).is_empty());
        let death = |(seat, pose): (usize, &Pose)| {
            let (cause, by, fatal_move, inferred) = match pose.stated_death {
                Some((cause, by)) => (cause, by, pose.sent, false),
                None => {
                    let death = board.snakes()[seat].death()?;
                    let killer = death.by.map(usize::from).filter(|&killer| killer != seat);
                    let is_known = pose.sent == Some(moves[seat]) && (fits || killer.is_none());
                    let by = killer.map(|killer| turn.poses[killer].player);
                    (death.cause, by, Some(moves[seat]), !is_known)
                }
            };
            let fits = match inferred && pose.sent.is_none() {
                true => fatal_moves(self, index, seat, &moves),
                false => Direction::ALL.map(|way| Some(way) == fatal_move),
            };
            let turn = turn.number.saturating_add(1);
            Some(Elimination { turn, cause: Some(cause), by, fatal_move, inferred, fits })
        };
        turn.poses.iter().enumerate().map(death).collect()
    }

    /// Whether a snake that vanished may have died so: by the move that it sent or, being late, by
    /// going straight on. Otherwise it lived on, and the file lacks those turns.
    fn is_plausible(&self, pose: &Pose, death: &Elimination) -> bool {
        let heading = pose.heading(&self.grid);
        match pose.sent {
            Some(sent) => death.fatal_move == Some(sent) || death.fatal_move == heading,
            None => death.fatal_move != heading.map(Direction::opposite),
        }
    }

    /// The move that `player`, who died of `elimination`, made at `index`, as far as the file tells.
    pub(crate) fn move_played(
        &self,
        index: usize,
        player: usize,
        elimination: Option<Elimination>,
    ) -> Option<Direction> {
        let turn = &self.turns[index];
        let fatal = elimination.filter(|elimination| elimination.turn - 1 == turn.number);
        let is_sure = |it: &Elimination| it.fits.iter().filter(|&&fits| fits).count() == 1;
        let fatal = fatal.filter(is_sure).and_then(|elimination| elimination.fatal_move);
        self.move_seen(index, player).or(fatal).or(turn.pose(player)?.sent)
    }
}
