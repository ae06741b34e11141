mod choice;
mod engine;
pub(super) mod oracle;
mod proofs;
mod rivals;

use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, TextBoard};
use crate::eval::{Networks, Style};
use crate::rules;
use crate::testing::{random_board, text};
use Verdict::{Points, ProvenLoss, ProvenWin};

fn analyse_with(board: &Board, parameters: &Parameters, limits: Limits) -> Analysis {
    let networks = &Networks::default();
    let model = parameters.model(networks, Style::default());
    analyse(&Query::new(board, 0, parameters, model), limits).unwrap()
}

fn in_cache(board: &Board, cache: &TreeCache, nodes: u64) -> Analysis {
    analyse_with(board, &Parameters::default(), Limits::new(cache, &mut |it| it >= nodes))
}

fn searched(board: &Board, nodes: u64) -> Analysis {
    in_cache(board, &TreeCache::for_nodes(nodes), nodes)
}

fn analysis(drawn: &str) -> Analysis {
    searched(&text(drawn).board, 20_000)
}

fn empty_rows(count: usize) -> String {
    ". . . . . . .\n".repeat(count)
}

impl std::ops::Index<Direction> for Analysis {
    type Output = MoveAnalysis;

    fn index(&self, direction: Direction) -> &MoveAnalysis {
        self.of(direction).unwrap()
    }
}
