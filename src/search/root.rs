//! The root: deepening round by round, and the choice among moves that all lose.

use super::matrix::{Matrix, Odds};
use super::options::{CHOOSERS, Choices};
use super::score::{INFINITE, LIKELY_WIN, PROVEN, Score, Value, WIN};
use super::table::{Reply, Table};
use super::tree::{Moves, TURN, Tree};
use super::window::{Stopped, Window};
use super::{Query, Report};
use crate::board::{Direction, MAX_SNAKES};
use crate::{rules, terrain};

const MAX_LINE: usize = 16;

/// One of our moves, and the latest that is known of it.
struct Candidate {
    direction: Direction,
    bias: Score,
    score: Score,
    /// The score is no mere upper bound.
    exact: bool,
    round: u32,
    reply: Reply,
    punished: f32,
}

impl Candidate {
    fn is_lost(&self) -> bool {
        self.score <= -PROVEN
    }

    fn is_won(&self) -> bool {
        self.exact && self.score >= PROVEN
    }

    fn total(&self) -> Score {
        if self.score.abs() >= PROVEN { self.score } else { self.score + self.bias }
    }

    fn value(&self) -> Value {
        match Value::of(self.score, self.exact) {
            Value::Loss { turns, .. } => Value::Loss { turns, punished: self.punished },
            value => value,
        }
    }
}

struct Root<'a, const WORDS: usize> {
    tree: Tree<'a, WORDS>,
    /// The best first.
    candidates: Vec<Candidate>,
    moves: Moves,
    exact: bool,
    settled_nodes: u64,
    /// In a crowd.
    matrix: Option<Matrix>,
}

/// How far to search, and against what.
pub(super) struct Plan {
    pub rounds: u32,
    /// The rivals' likely first moves. Without them, we expect the worst.
    pub odds: Option<Odds>,
}

impl Plan {
    pub const UNLIMITED: Self = Self { rounds: 100, odds: None };
}

pub(super) fn deepen<const WORDS: usize>(
    query: &Query,
    plan: Plan,
    table: &mut Table,
    stop: &mut dyn FnMut(u64) -> bool,
) -> Option<Report> {
    let seats = terrain::nearest_first(query.board, query.you);
    let candidate = |direction: Direction| {
        let bias = query.bias[direction.index()]?.clamp(-2 * LIKELY_WIN, 2 * LIKELY_WIN);
        let reply = Reply::default();
        Some(Candidate { direction, bias, score: 0, exact: false, round: 0, reply, punished: 1.0 })
    };
    let mut root = Root {
        tree: Tree::<WORDS>::new(query, &seats, table, stop),
        candidates: Direction::ALL.into_iter().filter_map(candidate).collect(),
        moves: [Direction::Up; MAX_SNAKES],
        exact: query.exact,
        settled_nodes: 0,
        matrix: None,
    };
    root.matrix = plan.odds.map(|odds| Matrix::new(&root.tree, &odds));
    root.tree.save(0);
    let mut depth = 0;
    while depth < plan.rounds && !root.candidates.is_empty() && root.play_round(depth + 1).is_ok() {
        depth += 1;
        root.settled_nodes = root.tree.nodes;
        let open = root.candidates.iter().filter(|candidate| !candidate.is_lost()).count();
        if open == 0 {
            // An interrupted count leaves the last whole one in place.
            let _ = root.count_punishments(depth);
        }
        let decided = open <= usize::from(!query.thorough) || root.candidates[0].is_won();
        if decided || !root.tree.hit_horizon {
            break;
        }
    }
    (depth > 0).then(|| root.report(depth, &seats, query.board.snakes.len()))
}

impl<const WORDS: usize> Root<'_, WORDS> {
    fn play_round(&mut self, round: u32) -> Result<(), Stopped> {
        self.tree.hit_horizon = false;
        let depth = round as i32 * TURN;
        let choices = self.tree.choices(depth, &mut self.moves);
        let mut best: Option<Score> = None;
        let mut result = Ok(());
        for index in 0..self.candidates.len() {
            if !self.candidates[index].is_lost() {
                result = self.search(index, choices, round, best.filter(|_| !self.exact));
                if result.is_err() {
                    break;
                }
                let candidate = &self.candidates[index];
                best = best.max(candidate.exact.then(|| candidate.total()));
            }
        }
        let rank = |it: &Candidate| (!it.is_lost(), it.round, it.exact, it.total());
        self.candidates.sort_by_key(|candidate| std::cmp::Reverse(rank(candidate)));
        result
    }

    /// Finds the score of a candidate, or only that its total does not exceed `to_beat`.
    fn search(
        &mut self,
        index: usize,
        choices: Choices,
        round: u32,
        to_beat: Option<Score>,
    ) -> Result<(), Stopped> {
        let Self { tree, candidates, moves, matrix, .. } = self;
        let candidate = &mut candidates[index];
        moves[0] = candidate.direction;
        let depth = (round as i32 - 1) * TURN;
        let mut reply = candidate.reply;
        if let Some(matrix) = matrix {
            (candidate.score, candidate.reply) = matrix.row(tree, candidate.direction, depth)?;
            (candidate.round, candidate.exact) = (round, true);
            return Ok(());
        }
        let mut probe = |window| tree.their_reply(choices, moves, &mut reply, depth, 0, window);
        let mut window = Window::FULL;
        if let Some(total) = to_beat.filter(|&total| total > -PROVEN) {
            let bar = if total >= PROVEN { total } else { total - candidate.bias };
            let score = probe(Window::above(bar))?;
            if score <= bar {
                (candidate.score, candidate.exact) = (score, false);
                (candidate.round, candidate.reply) = (round, reply);
                return Ok(());
            }
            window.alpha = bar;
        } else if candidate.exact && round > 2 {
            window = Window::around(Some(candidate.score));
        }
        let score = window.settle(probe)?;
        (candidate.score, candidate.exact) = (score, true);
        (candidate.round, candidate.reply) = (round, reply);
        Ok(())
    }

    /// Every move loses to the right reply, but the rivals must still guess ours. So this counts
    /// the replies that punish each move.
    fn count_punishments(&mut self, rounds: u32) -> Result<(), Stopped> {
        let choices = self.tree.choices(INFINITE, &mut self.moves);
        for round in [rounds, rounds + 1, rounds + 2] {
            let mut shares = Vec::new();
            for candidate in &self.candidates {
                self.moves[0] = candidate.direction;
                let (mut punishing, mut at) = (0, [0; CHOOSERS]);
                for _ in 0..choices.replies {
                    choices.next_reply(&mut at, &mut self.moves);
                    let depth = (round as i32 - 1) * TURN;
                    let score =
                        self.tree.after_turn(&self.moves, depth, 0, Window::above(-PROVEN))?;
                    punishing += usize::from(score <= -PROVEN);
                }
                shares.push(punishing.max(1) as f32 / choices.replies as f32);
            }
            self.candidates.iter_mut().zip(shares).for_each(|(it, share)| it.punished = share);
            self.candidates
                .sort_by(|a, b| a.punished.total_cmp(&b.punished).then(b.score.cmp(&a.score)));
        }
        Ok(())
    }

    fn report(mut self, depth: u32, seats: &[usize], all_seats: usize) -> Report {
        let best = &self.candidates[0];
        let (ceiling, round, first) =
            (best.total().min(WIN), best.round, (best.direction, best.reply));
        let mut values = [None; 4];
        for (rank, candidate) in self.candidates.iter_mut().enumerate() {
            // A bound, or a score from a shallower round, must not outrank the best move.
            let unsure = !candidate.exact || candidate.round < round;
            if rank > 0 && unsure && !candidate.is_lost() && candidate.total() >= ceiling {
                (candidate.score, candidate.exact) = (ceiling - candidate.bias - 1, false);
            }
            values[candidate.direction.index()] = Some(candidate.value());
        }
        let line = self.line(first, seats, all_seats);
        Report { depth, nodes: self.tree.nodes, settled_nodes: self.settled_nodes, values, line }
    }

    /// Follows the table from the root, in the seats of the board that was asked about.
    fn line(
        &mut self,
        first: (Direction, Reply),
        seats: &[usize],
        all_seats: usize,
    ) -> Vec<Vec<Option<Direction>>> {
        let (tree, moves) = (&mut self.tree, &mut self.moves);
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some((ours, reply)) = next.filter(|_| line.len() < MAX_LINE) {
            let mut choices = tree.choices(0, moves);
            for seat in 1..CHOOSERS {
                choices.options[seat].prefer(reply.direction(seat));
            }
            choices.next_reply(&mut [0; CHOOSERS], moves);
            moves[0] = ours;
            let mut turn = vec![None; all_seats];
            tree.board.living().for_each(|(seat, _)| turn[seats[seat]] = Some(moves[seat]));
            line.push(turn);
            let before = tree.living_seats();
            rules::play_turn(&mut tree.board, moves);
            let hints = tree.hints().filter(|_| tree.outcome(before, 0).is_none());
            next = hints.and_then(|hints| {
                let answered = |way: &Direction| hints.replies[way.index()] != Reply::default();
                let ours = hints.best.or_else(|| Direction::ALL.into_iter().find(answered))?;
                Some((ours, hints.replies[ours.index()]))
            });
        }
        line
    }
}
