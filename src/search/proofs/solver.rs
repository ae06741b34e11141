//! Proving that a snake must die, by alpha-beta with the history heuristic. It evaluates nothing, so its
//! nodes are quick.
//!
//! An attacker moves first and the others reply knowing that move, so what it proves takes no guess.
//! With no attacker, one line that the victim lives through ends the search.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::chance::ChanceEvents;
use crate::board::{Board, Cause, Checkpoint, Direction, MAX_UNDO};
use crate::rules::MAX_TURNS;
use crate::search::counter::{NodeCounter, Stopped};
use crate::search::moves::{CHOOSERS, Joint, Options, options, solid};

/// The depth that a turn uses up. In an attack, one with fewer joint moves uses less, so that forced
/// lines are followed further.
const TURN: i32 = 8;
const DEPTH_BY_WIDTH: [i32; 10] = [0, 1, 3, 4, 5, 6, 7, 7, 8, TURN];
/// By this turn, new food is too likely for starving to count as certain.
const FOOD_LIKELY_BY: usize = 9;

/// That the snake in the seat `victim` dies.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub victim: usize,
    /// The rival in a duel that forces it, and lives. With none, no open moves of any snake avoid it.
    pub attacker: Option<usize>,
}

pub(in crate::search) struct Proof {
    /// The longest defence.
    pub line: SmallVec<[Joint; 8]>,
    /// The fewest of the victim's rivals that any line leaves alive.
    pub fewest_rivals: usize,
    /// No chance event could save the victim. An attack must have this.
    pub is_sure: bool,
}

pub(super) struct Solver<const WORDS: usize> {
    /// That of the root, between searches.
    board: Board<WORDS>,
    chance: ChanceEvents,
    /// By ply.
    checkpoints: Vec<Checkpoint<WORDS>>,
    /// How often each move from each cell has served the attack, and the defence.
    history: Vec<[[i32; 4]; 2]>,
    /// Whether the last search left a line open for lack of depth.
    pub hit_horizon: bool,
}

impl<const WORDS: usize> Solver<WORDS> {
    pub fn new(board: &Board<WORDS>) -> Self {
        let (history, chance) = (vec![[[0; 4]; 2]; board.grid.area()], ChanceEvents::of(board));
        Self { board: board.clone(), chance, checkpoints: Vec::new(), history, hit_horizon: false }
    }

    /// Looks about so many `turns` ahead. The first seats' moves on the first turn are `given`.
    pub fn solve(
        &mut self,
        claim: Claim,
        given: &[Direction],
        turns: u32,
        counter: &mut NodeCounter,
    ) -> Result<Option<Proof>, Stopped> {
        self.hit_horizon = false;
        self.search(claim, given, turns as i32 * TURN, 0, counter)
    }

    fn search(
        &mut self,
        claim: Claim,
        given: &[Direction],
        depth: i32,
        ply: usize,
        counter: &mut NodeCounter,
    ) -> Result<Option<Proof>, Stopped> {
        let (board, solid, only) =
            (&self.board, solid(&self.board), |way| Options::from_iter([way]));
        let mut moves = [Direction::Up; CHOOSERS].map(only);
        for (seat, snake) in board.living().take_while(|&(seat, _)| seat < CHOOSERS) {
            moves[seat] =
                given.get(seat).map_or_else(|| options(board, snake, &solid), |&way| only(way));
        }
        // An attack goes on against a single way out, since two cannot both be closed in one turn.
        let is_forcing = claim.attacker.is_some() && moves[claim.victim].len() == 1;
        if ply + 1 >= MAX_UNDO || (depth <= 0 && !is_forcing) {
            self.hit_horizon = true;
            return Ok(None);
        }
        if self.checkpoints.len() <= ply {
            self.checkpoints.push(Checkpoint::default());
        }
        board.save(&mut self.checkpoints[ply]);
        let Some(attacker) = claim.attacker else {
            return self.defend(claim, moves, depth - TURN, ply, counter);
        };
        let below =
            depth - DEPTH_BY_WIDTH[(moves[attacker].len() * moves[claim.victim].len()).min(9)];
        self.order(&mut moves[attacker], attacker, 0);
        for way in moves[attacker].clone() {
            moves[attacker] = only(way);
            if let Some(proof) = self.defend(claim, moves.clone(), below, ply, counter)? {
                self.reward(attacker, 0, way, depth);
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// The proof, if it holds after every one of these `moves`.
    #[inline(always)]
    fn defend(
        &mut self,
        claim: Claim,
        mut moves: [Options; CHOOSERS],
        depth: i32,
        ply: usize,
        counter: &mut NodeCounter,
    ) -> Result<Option<Proof>, Stopped> {
        self.order(&mut moves[claim.victim], claim.victim, 1);
        let mut all = Proof { line: SmallVec::new(), fewest_rivals: usize::MAX, is_sure: true };
        for joint in Joint::all(&moves) {
            counter.spend(1)?;
            let proof = self.after_turn(claim, joint, depth, ply, counter);
            let death = self.board.snakes[claim.victim].death();
            self.board.restore(&self.checkpoints[ply]);
            let Some(Proof { line, fewest_rivals, is_sure }) = proof? else {
                self.reward(claim.victim, 1, joint.direction(claim.victim), depth);
                return Ok(None);
            };
            (all.fewest_rivals, all.is_sure) =
                (all.fewest_rivals.min(fewest_rivals), all.is_sure && is_sure);
            if line.len() >= all.line.len() {
                all.line = [joint].into_iter().chain(line).collect();
            }
            // No other reply would change a death that took no rival's help.
            let is_own =
                death.is_some_and(|it| it.by.is_none_or(|by| usize::from(by) == claim.victim));
            if is_own && moves[claim.victim].len() == 1 {
                break;
            }
        }
        Ok(Some(all))
    }

    /// Plays `joint`. The line of the proof starts after it.
    #[inline(always)]
    fn after_turn(
        &mut self,
        claim: Claim,
        joint: Joint,
        depth: i32,
        ply: usize,
        counter: &mut NodeCounter,
    ) -> Result<Option<Proof>, Stopped> {
        let (validity, board) = (self.chance.play(&mut self.board, joint), &self.board);
        let is_sure = if claim.victim == 0 { validity.upper } else { validity.lower };
        let fewest_rivals = board.rivals(claim.victim).count();
        let proof = match board.snakes[claim.victim].death().map(|death| death.cause) {
            _ if claim.attacker.is_some() && (!is_sure || fewest_rivals == 0) => None,
            Some(Cause::OutOfHealth | Cause::Hazard) if !is_sure && ply + 1 >= FOOD_LIKELY_BY => {
                None
            }
            Some(_) => Some(Proof { line: SmallVec::new(), fewest_rivals, is_sure: true }),
            None if fewest_rivals == 0 || board.turn == MAX_TURNS => None,
            None => self.search(claim, &[], depth, ply + 1, counter)?,
        };
        Ok(proof.map(|proof| Proof { is_sure: proof.is_sure && is_sure, ..proof }))
    }

    #[inline(always)]
    fn order(&self, moves: &mut Options, seat: usize, role: usize) {
        let merits = &self.history[self.board.snakes[seat].head().index()][role];
        moves.sort_unstable_by_key(|way| (Reverse(merits[way.index()]), *way));
    }

    /// Raises the merit of a move and lets the others from that cell fade.
    #[inline(always)]
    fn reward(&mut self, seat: usize, role: usize, way: Direction, depth: i32) {
        let merits = &mut self.history[self.board.snakes[seat].head().index()][role];
        merits.iter_mut().for_each(|merit| *merit -= *merit >> 2);
        merits[way.index()] += 16 * depth.max(TURN / 2);
    }
}
