//! The root's share of work for proofs that the tree would be slow to find: forced wins in the duels
//! that its joint moves lead to, and the certain deaths among our moves.

use crate::board::{Board, Direction};
use crate::eval::{Payoff, Score};
use crate::rules;
use crate::search::bounds::{Bounds, Exact};
use crate::search::budget::{Budget, Stopped};
use crate::search::luck::Luck;
use crate::search::solver::{Attack, Solver};
use crate::search::survival::{CertainDeath, HORIZONS, certain_death};
use crate::search::tree::{Joint, SharedTree, Walker, dead_seats};

/// Proving gets this share of the nodes,
const SHARE: f32 = 0.06;
/// and this many more times the square root of all, so that a short search has proofs.
const EARLY: f32 = 4.0;
/// The least that it gets, once the tree needs no more.
const AFTER_THE_TREE: u64 = 20_000;

pub(super) struct Proving<const WORDS: usize> {
    pub solver: Solver<WORDS>,
    /// By our move.
    pub deaths: [Option<CertainDeath>; 4],
    luck: Luck,
    /// `None` until it has first had its turn.
    tasks: Option<Vec<Task>>,
    nodes: u64,
}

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

impl<const WORDS: usize> Proving<WORDS> {
    pub fn new(board: &Board<WORDS>, luck: Luck) -> Self {
        let (solver, deaths) = (Solver::new(board, luck), Default::default());
        Self { solver, deaths, luck, tasks: None, nodes: 0 }
    }

    /// Works until it has had its share.
    pub fn go_on(
        &mut self,
        tree: &SharedTree,
        board: &Board<WORDS>,
        bias: [Option<Score>; 4],
        tree_is_exhausted: bool,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        let mut tasks = self.tasks.take().unwrap_or_else(|| questions(tree, board, bias));
        let all = budget.nodes as f32;
        let due = (SHARE * all + EARLY * all.sqrt()) as u64
            + u64::from(tree_is_exhausted) * AFTER_THE_TREE;
        while let Some(index) = (0..tasks.len()).min_by_key(|&index| tasks[index].cost)
            && self.nodes + tasks[index].cost <= due
        {
            let (task, before) = (&mut tasks[index], budget.nodes);
            budget.allow(2 * (due - self.nodes));
            let is_open = self.ask(task, tree, board, budget);
            let nodes = budget.nodes - before;
            (self.nodes, task.cost) = (self.nodes + nodes, 2 * nodes.max(1));
            match is_open {
                Ok(true) => task.round += 1,
                Ok(false) => _ = tasks.remove(index),
                Err(stopped) if budget.is_spent => return Err(stopped),
                Err(_) => {}
            }
        }
        self.tasks = Some(tasks);
        Ok(())
    }

    /// Whether a deeper round could find more.
    fn ask(
        &mut self,
        task: &Task,
        tree: &SharedTree,
        board: &Board<WORDS>,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        match task.question {
            Question::IsCertainDeath(way) => {
                let round = task.round as usize;
                let death = &mut self.deaths[way.index()];
                *death = certain_death(board, self.luck, way, HORIZONS[round], budget)?;
                Ok(death.is_none() && round + 1 < HORIZONS.len())
            }
            Question::IsForced(joint, attack) => {
                let is_solved = tree
                    .lock()
                    .node()
                    .edges
                    .iter()
                    .any(|edge| edge.joint == joint && edge.bounds.solved().is_some());
                if is_solved {
                    return Ok(false);
                }
                let board = &mut after(board, joint);
                match self.solver.solve(board, attack, task.round + 1, budget)? {
                    Ok(win) => {
                        let chance = f32::from(attack.attacker == 0);
                        let result = Exact::of(Payoff::of(board).alive(2, chance));
                        tree.prove(joint, Bounds::exactly(result, win.turns), dead_seats(board));
                        Ok(false)
                    }
                    Err(no_win) => Ok(no_win.may_be_deeper),
                }
            }
        }
    }
}

fn questions<const WORDS: usize>(
    tree: &SharedTree,
    board: &Board<WORDS>,
    bias: [Option<Score>; 4],
) -> Vec<Task> {
    let ways = Direction::ALL.into_iter().filter(|way| bias[way.index()].is_some());
    let mut questions = Vec::from_iter(ways.map(Question::IsCertainDeath));
    if Attack::both(board).is_some() {
        for edge in tree.lock().node().edges.iter().filter(|edge| edge.bounds.solved().is_none()) {
            let attacks = Attack::both(board).into_iter().flatten();
            questions.extend(attacks.map(|attack| Question::IsForced(edge.joint, attack)));
        }
    }
    questions.into_iter().map(|question| Task { question, round: 0, cost: 0 }).collect()
}

/// Without the shrink of `joint`, which [`Luck`] allows for.
fn after<const WORDS: usize>(board: &Board<WORDS>, joint: Joint) -> Board<WORDS> {
    let mut after = board.clone();
    rules::play_turn(&mut after, &Walker::moves(board, joint));
    after
}
