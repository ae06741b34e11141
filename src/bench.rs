//! How fast the rules, the evaluation, the brain and the search are, on one core.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crc32fast::Hasher;
use serde::Serialize;

use crate::board::{Board, Checkpoint, Direction};
use crate::brain::{Brain, Effort, Weights};
use crate::eval::Evaluator;
use crate::rules::{self, Ladder, Simulation};
use crate::terrain::{self, Clearing};

const POSITIONS: usize = 24;
const TIME_EACH: Duration = Duration::from_millis(300);

/// Measured on 11x11 positions from games of the classic snake.
#[derive(Serialize)]
pub(crate) struct Speed {
    /// With four snakes, each turn played and taken back.
    turns_per_second: f64,
    /// The fill of one snake's room, which the classic priorities use.
    fills_per_second: f64,
    /// The search's leaves, most of whose cost is the fill of every snake's territory.
    evaluations_per_second: f64,
    classic_decisions_per_second: f64,
    duel: SearchSpeed,
    four_snakes: SearchSpeed,
    /// The nodes that the searches stopped at.
    node_count: u64,
    /// A checksum of the searches' nodes, moves and values. A refactor or a speed-up leaves it alone.
    signature: String,
}

#[derive(Serialize)]
struct SearchSpeed {
    nodes_per_second: f64,
    mean_depth: f64,
    #[serde(skip)]
    nodes: u64,
}

impl Speed {
    pub fn measure(nodes: u64) -> Self {
        let classic = Brain::classic(&Weights::default());
        let (duels, crowds) =
            (positions(&classic, Ladder::Duels), positions(&classic, Ladder::Standard));
        let decide =
            |board: &Board, seat| classic.decide(board, seat, &mut Effort::none()).direction;
        let mut turns: Vec<(Board<2>, _, [Direction; 4])> = crowds
            .iter()
            .map(|board| {
                (
                    board.reseated(&[0, 1, 2, 3]),
                    Checkpoint::default(),
                    [0, 1, 2, 3].map(|seat| decide(board, seat)),
                )
            })
            .collect();
        turns.iter_mut().for_each(|(board, checkpoint, _)| board.save(checkpoint));
        let mut fills: Vec<_> = crowds
            .iter()
            .filter_map(|board| {
                Some((
                    board,
                    Clearing::new(board, 0, true),
                    board.grid.step(board.snakes[0].head(), decide(board, 0))?,
                ))
            })
            .collect();
        let weights = Weights::default();
        let mut evaluator = Evaluator::new(&turns[0].0, weights.model());
        let mut signature = Hasher::new();
        let [duel, four_snakes] =
            [&duels, &crowds].map(|boards| SearchSpeed::measure(boards, nodes, &mut signature));
        Self {
            turns_per_second: rate(&mut turns, |(board, checkpoint, moves)| {
                rules::play_turn(black_box(&mut *board), moves);
                black_box(board).restore(checkpoint);
            }),
            fills_per_second: rate(&mut fills, |(board, clearing, start)| {
                terrain::room_after(board, clearing, *start)
            }),
            evaluations_per_second: rate(&mut turns, |(board, ..)| evaluator.prospects(board)),
            classic_decisions_per_second: rate(&mut crowds.clone(), |board| decide(board, 0)),
            node_count: duel.nodes + four_snakes.nodes,
            signature: format!("{:08x}", signature.finalize()),
            duel,
            four_snakes,
        }
    }
}

impl SearchSpeed {
    fn measure(positions: &[Board], nodes: u64, signature: &mut Hasher) -> Self {
        let (brain, mut effort) = (Brain::strongest(&Weights::default()), Effort::nodes(nodes));
        let start = Instant::now();
        let (mut nodes, mut depths, mut searches) = (0, 0, 0);
        for board in positions {
            let decision = brain.decide(board, 0, &mut effort);
            if let Some(search) = &decision.search {
                (nodes, depths, searches) =
                    (nodes + search.nodes, depths + search.depth, searches + 1);
            }
            let values = Direction::ALL.map(|way| (decision.estimate(way), decision.verdict(way)));
            signature.update(format!("{nodes} {} {values:?}", decision.direction).as_bytes());
        }
        Self {
            nodes_per_second: nodes as f64 / start.elapsed().as_secs_f64(),
            mean_depth: f64::from(depths) / f64::from(searches.max(1)),
            nodes,
        }
    }
}

/// Every twentieth turn of seeded games, while all the snakes live.
fn positions(brain: &Brain, ladder: Ladder) -> Vec<Board> {
    let (mut positions, mut seed) = (Vec::new(), 0);
    while positions.len() < POSITIONS {
        seed += 1;
        let mut game = Simulation::on_ladder(ladder, seed);
        while game.board().living().count() == ladder.seats() {
            if game.board().turn % 20 == 10 {
                positions.push(game.board().clone());
            }
            game.play_turn(|board, seat| brain.decide(board, seat, &mut Effort::none()).direction);
        }
    }
    positions.truncate(POSITIONS);
    positions
}

/// Calls of `work` a second, over and over on `inputs`.
fn rate<Input, Output>(inputs: &mut [Input], mut work: impl FnMut(&mut Input) -> Output) -> f64 {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < TIME_EACH {
        inputs.iter_mut().for_each(|input| _ = black_box(work(input)));
        calls += inputs.len();
    }
    calls as f64 / start.elapsed().as_secs_f64()
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "11x11, one core")?;
        writeln!(f, "rules, 4 snakes   {:>12.0} turns/s", self.turns_per_second)?;
        writeln!(f, "classic room fill {:>12.0} fills/s", self.fills_per_second)?;
        writeln!(f, "evaluation        {:>12.0} leaves/s, 4 snakes", self.evaluations_per_second)?;
        let decisions = self.classic_decisions_per_second;
        writeln!(
            f,
            "classic brain     {decisions:>12.0} decisions/s, {:.1} µs each",
            1e6 / decisions
        )?;
        for (name, search) in
            [("search, duel    ", &self.duel), ("search, 4 snakes", &self.four_snakes)]
        {
            writeln!(
                f,
                "{name}  {:>12.0} nodes/s, depth {:.1}",
                search.nodes_per_second, search.mean_depth
            )?;
        }
        writeln!(f, "node count        {:>12}", self.node_count)?;
        writeln!(f, "signature         {:>12}", self.signature)
    }
}
