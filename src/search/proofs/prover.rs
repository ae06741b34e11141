//! The root's share of work for proofs that the tree would be slow to find: forced wins in the duels
//! that its joint moves lead to, and the certain deaths among our moves.

use super::bounds::{Bounds, Exact};
use super::chance::ChanceEvents;
use super::solver::{Attack, Solver};
use super::survival::{CertainDeath, HORIZONS, certain_death};
use crate::board::{Board, Direction};
use crate::search::counter::{NodeCounter, Stopped};
use crate::search::moves::Joint;

/// Proving gets this share of the nodes,
const SHARE: f32 = 0.06;
/// and this many more times the square root of all, so that a short search has proofs.
const EARLY: f32 = 4.0;
/// The least that it gets, once the tree needs no more.
const AFTER_THE_TREE: u64 = 20_000;

pub(in crate::search) struct Prover<const WORDS: usize> {
    /// By our move.
    pub deaths: [Option<CertainDeath>; 4],
    board: Board<WORDS>,
    solver: Solver<WORDS>,
    tasks: Vec<Task>,
    nodes: u64,
}

/// Adds to the bounds of one of the root's joint moves, and says whether that is now solved.
type Prove<'a> = &'a dyn Fn(Joint, Bounds) -> bool;

/// A question that is asked ever deeper, the cheapest first.
struct Task {
    question: Question,
    /// How often it has been answered.
    round: u32,
    /// The nodes that the next round is likely to take.
    cost: u64,
}

#[derive(Clone, Copy)]
enum Question {
    IsCertainDeath(Direction),
    /// After this joint move.
    IsForced(Joint, Attack),
}

impl<const WORDS: usize> Prover<WORDS> {
    /// For the root's `board`, our `moves` there and its `joints`.
    pub fn new(
        board: &Board<WORDS>,
        moves: impl Iterator<Item = Direction>,
        joints: &[Joint],
    ) -> Self {
        let attacks = |&joint| {
            Attack::both(board).into_iter().flatten().map(move |it| Question::IsForced(joint, it))
        };
        let questions = moves.map(Question::IsCertainDeath).chain(joints.iter().flat_map(attacks));
        let tasks = questions.map(|question| Task { question, round: 0, cost: 0 }).collect();
        let solver = Solver::new(board, ChanceEvents::of(board));
        Self { deaths: Default::default(), board: board.clone(), solver, tasks, nodes: 0 }
    }

    /// Works until it has had its share.
    pub fn run(
        &mut self,
        counter: &mut NodeCounter,
        tree_is_exhausted: bool,
        prove: Prove,
    ) -> Result<(), Stopped> {
        let all = counter.nodes as f32;
        let due = (SHARE * all + EARLY * all.sqrt()) as u64
            + u64::from(tree_is_exhausted) * AFTER_THE_TREE;
        while let Some(index) = (0..self.tasks.len()).min_by_key(|&index| self.tasks[index].cost)
            && self.nodes + self.tasks[index].cost <= due
        {
            let before = counter.nodes;
            counter.allow(2 * (due - self.nodes));
            let is_open = self.ask(index, counter, prove);
            let (task, nodes) = (&mut self.tasks[index], counter.nodes - before);
            (self.nodes, task.cost) = (self.nodes + nodes, 2 * nodes.max(1));
            match is_open {
                Ok(true) => task.round += 1,
                Ok(false) => _ = self.tasks.remove(index),
                Err(stopped) if counter.is_spent => return Err(stopped),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// The turns of a duel's forced win or loss from `board`, as far as the `counter` goes.
    pub fn line(
        &mut self,
        board: Board<WORDS>,
        is_won: bool,
        turns: u8,
        counter: &mut NodeCounter,
    ) -> Vec<Joint> {
        let attack = Attack::both(&board).map(|both| both[usize::from(!is_won)]);
        attack.map_or(Vec::new(), |attack| self.solver.line(board, attack, turns.into(), counter))
    }

    /// Whether a deeper round could find more.
    fn ask(
        &mut self,
        task: usize,
        counter: &mut NodeCounter,
        prove: Prove,
    ) -> Result<bool, Stopped> {
        let Task { question, round, .. } = self.tasks[task];
        match question {
            Question::IsCertainDeath(way) => {
                let (round, chance) = (round as usize, ChanceEvents::of(&self.board));
                let death = &mut self.deaths[way.index()];
                *death = certain_death(&self.board, chance, way, HORIZONS[round], counter)?;
                Ok(death.is_none() && round + 1 < HORIZONS.len())
            }
            Question::IsForced(joint, _) if prove(joint, Bounds::NONE) => Ok(false),
            Question::IsForced(joint, attack) => {
                let board = &mut self.board.clone();
                joint.play(board);
                match self.solver.solve(board, attack, round + 1, counter)? {
                    Ok(win) => {
                        let result = if attack.attacker == 0 { Exact::FIRST } else { Exact::LAST };
                        Ok(!prove(joint, Bounds::exactly(result, win.turns)))
                    }
                    Err(no_win) => Ok(no_win.may_be_deeper),
                }
            }
        }
    }
}
