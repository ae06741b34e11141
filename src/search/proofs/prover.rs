//! The solver's share of a search, for proofs that the tree would be slow to find: the certain deaths
//! among our moves and, in a duel, a forced win of either snake after each joint move.

use super::bounds::{Bounds, Exact};
use super::solver::{Claim, Proof, Solver};
use crate::board::Board;
use crate::search::counter::{NodeCounter, Stopped};
use crate::search::moves::Joint;

/// Proving gets this share of the nodes,
const SHARE: f32 = 0.06;
/// and this many more times the square root of all, so that a short search has proofs.
const EARLY: f32 = 4.0;
/// The least that it gets, once the tree needs no more.
const AFTER_THE_TREE: u64 = 20_000;
/// A death that is further off than so many turns is left to the tree.
const DEATH_HORIZON: u32 = 12;

pub(in crate::search) struct Prover<const WORDS: usize> {
    /// By our move, that we die whatever the rivals do.
    pub deaths: [Option<Proof>; 4],
    /// The forced wins of either snake.
    pub wins: Vec<Proof>,
    solver: Solver<WORDS>,
    tasks: Vec<Task>,
    nodes: u64,
}

/// A claim that is tried ever deeper, the cheapest first.
struct Task {
    claim: Claim,
    /// The root's joint move for an attack. Otherwise only our move counts.
    after: Joint,
    /// How far it has been tried.
    turns: u32,
    /// The nodes that the next try is likely to take.
    cost: u64,
}

impl<const WORDS: usize> Prover<WORDS> {
    /// For the root's `board` and its `joints`.
    pub fn new(board: &Board<WORDS>, joints: &[Joint]) -> Self {
        let task = |victim, attacker, after| Task {
            claim: Claim { victim, attacker },
            after,
            turns: 0,
            cost: 0,
        };
        let ours = (0..4).filter_map(|way| joints.iter().find(|joint| joint.way(0) == way));
        let mut tasks = Vec::from_iter(ours.map(|&joint| task(0, None, joint)));
        // No shrink is played, so one of its sides stands for all.
        for &joint in joints.iter().filter(|joint| board.snakes.len() == 2 && joint.side() == 0) {
            tasks.extend([task(1, Some(0), joint), task(0, Some(1), joint)]);
        }
        Self {
            deaths: Default::default(),
            wins: Vec::new(),
            solver: Solver::new(board),
            tasks,
            nodes: 0,
        }
    }

    /// Works until it has had its share. `prove` adds to the bounds of a joint move, and says whether
    /// that is solved.
    pub fn run(
        &mut self,
        counter: &mut NodeCounter,
        tree_is_exhausted: bool,
        prove: &dyn Fn(Joint, Bounds) -> bool,
    ) -> Result<(), Stopped> {
        let all = counter.nodes as f32;
        let due = (SHARE * all + EARLY * all.sqrt()) as u64
            + u64::from(tree_is_exhausted) * AFTER_THE_TREE;
        self.tasks.retain(|task| task.claim.attacker.is_none() || !prove(task.after, Bounds::NONE));
        while let Some(index) = (0..self.tasks.len()).min_by_key(|&index| self.tasks[index].cost)
            && let task = &mut self.tasks[index]
            && self.nodes + task.cost <= due
        {
            let (is_attack, before) = (task.claim.attacker.is_some(), counter.nodes);
            let given = &[0, 1].map(|seat| task.after.direction(seat))[..=usize::from(is_attack)];
            let turns = task.turns + if is_attack { 1 } else { 2 };
            counter.allow(2 * (due - self.nodes));
            let found = self.solver.solve(task.claim, given, turns, counter);
            let nodes = counter.nodes - before;
            (self.nodes, task.cost) = (self.nodes + nodes, 2 * nodes.max(1));
            match found {
                Ok(Some(proof)) if is_attack => {
                    let result = if task.claim.victim == 0 { Exact::LAST } else { Exact::FIRST };
                    prove(task.after, Bounds::exactly(result, proof.line.len() - 1));
                    self.wins.push(proof);
                    let solved = task.after;
                    self.tasks.retain(|task| task.claim.attacker.is_none() || task.after != solved);
                }
                Ok(Some(proof)) => self.deaths[self.tasks.remove(index).after.way(0)] = Some(proof),
                Ok(None) if self.solver.hit_horizon && (is_attack || turns < DEATH_HORIZON) => {
                    task.turns = turns
                }
                Ok(None) => _ = self.tasks.remove(index),
                Err(stopped) if counter.is_spent => return Err(stopped),
                Err(_) => {}
            }
        }
        Ok(())
    }
}
