//! Forced wins in a duel, by alpha-beta. It evaluates nothing, so its nodes are quick.
//!
//! One snake attacks. It moves first and the other replies knowing that move, so what it proves
//! takes no guess.

use std::cmp::Reverse;

use super::chance::ChanceEvents;
use crate::board::{Board, Checkpoint, Direction, MAX_UNDO};
use crate::search::counter::{NodeCounter, Stopped};
use crate::search::moves::{Joint, Options, options, solid};

/// The depth that a turn with full choice uses up. One with less choice uses less, so that forced
/// lines are followed further.
const TURN: i32 = 8;
const DEPTH_BY_WIDTH: [i32; 10] = [0, 1, 3, 4, 5, 6, 7, 7, 8, TURN];

/// The seats of a duel.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub attacker: usize,
    pub defender: usize,
}

/// A forced win.
#[derive(Clone, Copy)]
pub(super) struct Win {
    /// Against the best defence.
    pub turns: usize,
    /// The attacker's first move, and the reply that lasts longest.
    moves: [Direction; 2],
}

/// The depth ran out, or else the defender escapes however deep the search.
pub(super) struct NoWin {
    pub may_be_deeper: bool,
}

pub(super) struct Solver<const WORDS: usize> {
    chance: ChanceEvents,
    /// By ply.
    checkpoints: Vec<Checkpoint<WORDS>>,
    /// The history heuristic: how often each move from each cell has served the attack, and the defence.
    history: Vec<[[i32; 4]; 2]>,
    hit_horizon: bool,
}

impl<const WORDS: usize> Solver<WORDS> {
    pub fn new(board: &Board<WORDS>, chance: ChanceEvents) -> Self {
        let history = vec![[[0; 4]; 2]; board.grid.area()];
        Self { chance, checkpoints: Vec::new(), history, hit_horizon: false }
    }

    /// Looks about so many `turns` ahead, and leaves `board` as it was.
    pub fn solve(
        &mut self,
        board: &mut Board<WORDS>,
        attack: Attack,
        turns: u32,
        counter: &mut NodeCounter,
    ) -> Result<Result<Win, NoWin>, Stopped> {
        self.hit_horizon = false;
        let win = self.attack(board, attack, turns as i32 * TURN, 0, counter)?;
        Ok(win.ok_or(NoWin { may_be_deeper: self.hit_horizon }))
    }

    /// The turns of a win that takes no more than so many `turns`, as far as the budget goes.
    pub fn line(
        &mut self,
        mut board: Board<WORDS>,
        attack: Attack,
        turns: u32,
        counter: &mut NodeCounter,
    ) -> Vec<Joint> {
        let mut line = Vec::new();
        while board.living().count() == 2 && line.len() < turns as usize {
            let mut tries = (1..=turns).map(|turns| self.solve(&mut board, attack, turns, counter));
            let Some(Ok(Ok(win))) = tries.find(|it| !matches!(it, Ok(Err(_)))) else { break };
            line.push(attack.turn(win.moves));
            self.chance.play(&mut board, attack.turn(win.moves));
        }
        line
    }

    fn attack(
        &mut self,
        board: &mut Board<WORDS>,
        attack: Attack,
        depth: i32,
        ply: usize,
        counter: &mut NodeCounter,
    ) -> Result<Option<Win>, Stopped> {
        let (solid, seats) = (solid(board), [attack.attacker, attack.defender]);
        let heads = seats.map(|seat| board.snakes[seat].head().index());
        let [mut moves, mut replies] =
            seats.map(|seat| options(board, &board.snakes[seat], &solid));
        // Two ways out cannot both be closed in one turn.
        if ply + 1 >= MAX_UNDO || (depth <= 0 && replies.len() > 1) {
            self.hit_horizon = true;
            return Ok(None);
        }
        self.order(&mut moves, heads[0], 0);
        let below = depth - DEPTH_BY_WIDTH[(moves.len() * replies.len()).min(9)];
        if self.checkpoints.len() <= ply {
            self.checkpoints.push(Checkpoint::default());
        }
        board.save(&mut self.checkpoints[ply]);
        'moves: for way in moves {
            self.order(&mut replies, heads[1], 1);
            let mut longest = Win { turns: 0, moves: [way; 2] };
            for &reply in &replies {
                counter.spend(1)?;
                let turns = self.after_turn(board, attack, [way, reply], below, ply, counter);
                board.restore(&self.checkpoints[ply]);
                match turns? {
                    Some(turns) if turns > longest.turns => {
                        longest = Win { turns, moves: [way, reply] }
                    }
                    Some(_) => {}
                    None => {
                        self.remember(heads[1], 1, reply, depth);
                        continue 'moves;
                    }
                }
            }
            self.remember(heads[0], 0, way, depth);
            return Ok(Some(longest));
        }
        Ok(None)
    }

    /// The turns that the win takes with these `moves`.
    #[inline(always)]
    fn after_turn(
        &mut self,
        board: &mut Board<WORDS>,
        attack: Attack,
        moves: [Direction; 2],
        depth: i32,
        ply: usize,
        counter: &mut NodeCounter,
    ) -> Result<Option<usize>, Stopped> {
        let validity = self.chance.play(board, attack.turn(moves));
        let is_sure = if attack.attacker == 0 { validity.lower } else { validity.upper };
        if !is_sure || !board.snakes[attack.attacker].is_alive() {
            Ok(None)
        } else if !board.snakes[attack.defender].is_alive() {
            Ok(Some(1))
        } else {
            Ok(self.attack(board, attack, depth, ply + 1, counter)?.map(|win| win.turns + 1))
        }
    }

    #[inline(always)]
    fn order(&self, moves: &mut Options, cell: usize, role: usize) {
        moves.sort_unstable_by_key(|way| (Reverse(self.history[cell][role][way.index()]), *way));
    }

    /// Raises the merit of a move and lets the others from that cell fade.
    #[inline(always)]
    fn remember(&mut self, cell: usize, role: usize, way: Direction, depth: i32) {
        let merits = &mut self.history[cell][role];
        merits.iter_mut().for_each(|merit| *merit -= *merit >> 2);
        merits[way.index()] += 16 * depth.max(TURN / 2);
    }
}

impl Attack {
    /// Ours and the rival's, if `board` is a duel of ours.
    pub fn both<const WORDS: usize>(board: &Board<WORDS>) -> Option<[Self; 2]> {
        let mut living = board.living().map(|(seat, _)| seat);
        let (Some(0), Some(rival), None) = (living.next(), living.next(), living.next()) else {
            return None;
        };
        Some([Self { attacker: 0, defender: rival }, Self { attacker: rival, defender: 0 }])
    }

    #[inline(always)]
    pub fn turn(self, [way, reply]: [Direction; 2]) -> Joint {
        let mut ways = [way.index(); 4];
        ways[self.defender & 3] = reply.index();
        Joint::new(ways, 0)
    }
}
