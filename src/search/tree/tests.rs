use smallvec::SmallVec;

use super::context::Context;
use super::node::{Key, Node};
use super::pruning::{NODES_PER_STEP, Pruning};
use super::*;
use crate::board::Board;
use crate::eval::{Networks, Payoff, Style};

use crate::search::choice::ranked_moves;
use crate::search::moves::Joint;
use crate::search::proofs::{Bounds, Exact, Proof};
use crate::search::tests::oracle;
use crate::search::{Parameters, Query, Verdict};
use crate::testing::{random_board, text};

/// Gives `read` the tree of `board` after up to so many `batches`, and a way to make more walkers.
fn grown<T>(
    board: &Board,
    bytes: usize,
    batches: usize,
    read: impl for<'a> FnOnce(&SharedTree, Worker<'a, 2>, &(dyn Fn() -> Worker<'a, 2> + Sync)) -> T,
) -> T {
    let (parameters, networks) =
        (Parameters { contempt: 0.0, ..Default::default() }, Networks::default());
    let (start, cache) =
        (board.reseated(&Vec::from_iter(0..board.snakes.len())), TreeCache::new(bytes));
    let model = parameters.model(&networks, Style::default());
    let new_worker = || Worker::new(start.clone(), model, &parameters, &STRANGERS, &cache);
    let mut worker = new_worker();
    let bias = RootBias::new(
        &start,
        Query::new(board, 0, &parameters, model).bias,
        &parameters,
        &STRANGERS,
    )
    .unwrap();
    let tree = SharedTree::new(&mut worker, &cache, &bias, false);
    (0..batches).map_while(|_| tree.simulate(&mut worker)).for_each(drop);
    assert_eq!(worker.board, start, "a simulation is taken back, with its shrink");
    read(&tree, worker, &new_worker)
}

static STRANGERS: [crate::search::Rival; 4] = [crate::search::Rival::STRANGER; 4];

fn duel(header: &str) -> Board {
    let rows = ". . . . . . . . . . .\n".repeat(9);
    text(&format!("{header}\n> > A . . . * . . . .\n{rows}. . . . . . . . B < <")).board
}

/// The nodes of a tree, by a walk that also checks the count of its bytes and that nothing is lent.
fn counted(node: &Node) -> usize {
    let below = |edge: &Edge| {
        assert_eq!(
            (edge.bytes, edge.is_lent),
            (edge.child.as_ref().map_or(0, |it| it.bytes()), false)
        );
        assert_eq!(node.edges.iter().filter(|other| other.joint == edge.joint).count(), 1);
        edge.child.as_deref().map_or(0, counted)
    };
    1 + node.edges.iter().map(below).sum::<usize>()
}

#[test]
fn a_tree_that_outgrows_its_memory_is_pruned_and_keeps_its_value() {
    let [roomy, cramped] = [1 << 24, 1 << 15].map(|bytes| {
        grown(&duel(""), bytes, 1000, |tree, _, _| {
            let tree = tree.lock();
            (counted(tree.node()) * Node::LEAST_BYTES, tree.root.value[0])
        })
    });
    assert!(roomy.0 > 1 << 18 && cramped.0 < 1 << 16, "{roomy:?} {cramped:?}");
    assert!((roomy.1 - cramped.1).abs() < 0.05, "{roomy:?} {cramped:?}");
}

#[test]
fn each_side_that_a_royale_may_lose_is_tried_on_the_turn_of_the_shrink() {
    let hazards = |turn: u32| {
        grown(&duel(&format!("map: royale\nturn: {turn}")), 1 << 20, 20, |_, worker, _| {
            Vec::from_iter(worker.shrunk.iter().flatten().map(|it| it.0.hazards.cells()))
        })
    };
    let sides = hazards(24);
    assert!(sides.len() == 4 && sides.iter().all(|side| side.len() == 11));
    assert_eq!(sides.into_iter().reduce(|all, side| all | side).unwrap().len(), 40);
    assert_eq!(hazards(0), []);
}

#[test]
fn a_proof_gives_each_rival_its_own_result_whatever_our_contempt() {
    let payoff = Payoff::among(4, &Default::default());
    let sixths = |ours: f32, is_dead, value: [f32; 4]| {
        let mut edge = Edge::new(Joint::default(), value.map(|it| it / 6.0));
        edge.prove(Bounds::exactly(Exact::of(ours / 6.0), 1), is_dead, payoff);
        edge.value.map(|it| (it * 60.0).round() / 10.0)
    };
    let duel = |ours| sixths(ours, [false, true, false, true], [5.2, 0.0, 4.5, 2.0]);
    assert_eq!([6.0, 4.6, 4.0].map(|ours| duel(ours)[2]), [4.0, 5.0, 6.0]);
    assert_eq!(
        sixths(2.0, [false, false, false, true], [3.0, 5.0, 4.0, 0.0]),
        [2.0, 5.3, 4.7, 0.0]
    );
}

/// A game of two seats, in which each cell of `payoffs` is known and is the first seat's result.
fn matrix(payoffs: &[&[f32]]) -> Node {
    let widths = [payoffs.len() as u8, payoffs[0].len() as u8, 1, 1];
    // A policy that is wrong must not keep the mix from its solution.
    let prior = ByMove::each(|way, seat| f32::from(way < widths[seat].into()) * (1 + way) as f32);
    let mut edges = SmallVec::new();
    for (row, cells) in payoffs.iter().enumerate() {
        let edge = |(column, &ours): (usize, &f32)| {
            Edge::new(Joint::new([row, column, 0, 0], 0), [ours, 1.0 - ours, 0.0, 0.0])
        };
        edges.extend(cells.iter().enumerate().map(edge));
    }
    Node {
        key: Key { snakes: 0, food: 0 },
        estimate: [0.9, 0.1, 0.0, 0.0],
        prior,
        strategy: prior.normalised(),
        temper: Default::default(),
        edges,
        visits: 0,
        outlasted: Exact::LAST,
        widths,
        sides: 1,
        is_dead: [false, false, true, true],
        pruning: 0,
    }
}

#[test]
fn the_mix_of_a_small_game_is_its_known_solution() {
    let third = 1.0 / 3.0;
    let games = [
        (&[&[1.0, 0.0][..], &[0.0, 1.0]][..], [0.5f32, 0.5], 0.5),
        (&[&[0.8, 0.2], &[0.3, 0.6]], [third, 4.0 / 9.0], 7.0 / 15.0),
        (&[&[0.5, 0.0, 1.0], &[1.0, 0.5, 0.0], &[0.0, 1.0, 0.5]], [third, third], 0.5),
        (&[&[0.6, 0.7], &[0.2, 0.9]], [1.0, 1.0], 0.6),
    ];
    for (payoffs, first_moves, solution) in games {
        let (mut visited, mut settled) = (matrix(payoffs), matrix(payoffs));
        let (parameters, start) = (Parameters::default(), visited.estimate);
        let context = Context {
            parameters: &parameters,
            rivals: &STRANGERS,
            payoff: Payoff::of(&duel("")),
            bias: None,
        };
        let visit = |value, _| visited.estimate_again(value, 1, context);
        let values = [(0..20_000).fold(start, visit), settled.settle(start, context)];
        for (node, value) in [visited, settled].iter().zip(values) {
            let mix = node.strategy.0[0];
            assert!((value[0] - solution).abs() < 0.02, "{payoffs:?}: {value:?}");
            assert!(
                (0..2).all(|seat| (mix[seat] - first_moves[seat]).abs() < 0.08),
                "{payoffs:?}: {mix:?}"
            );
        }
    }
}

#[test]
fn a_moves_chance_allows_for_a_rival_that_errs_and_for_a_certain_death() {
    let mut node = matrix(&[&[0.0, 1.0], &[1.0, 1.0], &[0.0, 0.0]]);
    (node.strategy.0[0][1], node.strategy.0[1][1]) = (1.0, 1e-9);
    let (board, root) =
        (&duel(""), Edge { child: Some(node.into()), ..Edge::new(Joint::default(), [0.5; 4]) });
    let bias =
        [Verdict::Points(0.0), Verdict::Points(0.0), Verdict::Points(0.0), Verdict::RuledOut];
    let bias = &RootBias::new(board, bias, &Parameters::default(), &STRANGERS).unwrap();
    let ranked = |deaths: [Option<(usize, bool)>; 4]| {
        let proof = |(fewest_rivals, is_sure)| Proof {
            line: [Joint::default()][..].into(),
            fewest_rivals,
            is_sure,
        };
        let moves = ranked_moves(&root, board, bias, &deaths.map(|it| it.map(proof)), None);
        Vec::from_iter(moves.iter().map(|it| ((it.chance * 1e4).round(), it.lost_in)))
    };
    assert_eq!(ranked([None, Some((1, false)), None, None])[2], (0.0, None));
    assert_eq!(ranked([None; 4]), [(9999.0, None), (50.0, None), (1.0, None)]);
    let deaths = [Some((1, true)), Some((0, true)), Some((1, false)), None];
    assert_eq!(ranked(deaths), [(9900.0, None), (0.0, Some(1)), (0.0, None)]);
}

#[test]
fn the_bounds_hold_as_the_tree_grows_and_end_as_those_of_an_exhaustive_search() {
    let (mut guessing_games, mut tried) = (0, 0);
    for seed in 0..6000 {
        let mut board = random_board(5, 4, 2 + seed as usize % 2, seed);
        let (grid, mode) = (board.grid.clone(), &mut board.mode);
        (mode.constrictor, mode.royale, mode.snail, mode.hazard_damage) = (true, false, false, 100);
        (mode.food_chance, mode.minimum_food) = (0, 0);
        for snake in &mut board.snakes {
            snake.grow();
            snake.set_health(100);
        }
        if grid.is_wrapped() || board.occupied().len() < 8 {
            continue;
        }
        let halves = 2.0 * (board.snakes.len() - 1) as f32;
        let (lower, upper) = oracle::bounds(&board);
        let [lower, upper] = [lower, upper].map(|it| Exact::of(it as f32 / halves));
        grown(&board, 1 << 26, 0, |tree, mut worker, _| {
            let bounds = || tree.lock().node().matrix(None).bounds();
            while tree.simulate(&mut worker).is_some() {
                let bounds = bounds();
                assert!(bounds.lower.0 <= lower && upper <= bounds.upper.0, "seed {seed}");
            }
            assert_eq!(bounds().upper.0, upper, "seed {seed}");
            assert!(board.snakes.len() > 2 || bounds().lower.0 == lower, "seed {seed}");
            let value = tree.lock().root.value[0];
            assert!(value >= lower.result() - 0.02, "seed {seed}");
            assert!(board.snakes.len() > 2 || value <= upper.result() + 0.02, "seed {seed}");
        });
        (guessing_games, tried) = (guessing_games + usize::from(lower < upper), tried + 1);
    }
    assert!(tried > 150 && guessing_games > 10, "{tried} {guessing_games}");
}

#[test]
fn a_solved_branch_gets_no_more_visits() {
    let drawn = ". . . . . . .\n".repeat(5) + "> > > > A . .\n. > > B . . .";
    grown(&text(&drawn).board, 1 << 24, 50, |tree, mut worker, _| {
        let closed = || {
            let tree = tree.lock();
            let edges = tree.node().edges.iter().filter(|edge| edge.is_closed);
            Vec::from_iter(edges.map(|edge| (edge.joint, edge.visits)))
        };
        let before = closed();
        (0..200).for_each(|_| _ = tree.simulate(&mut worker));
        assert!(!before.is_empty() && before.iter().all(|edge| closed().contains(edge)));
    });
}

#[test]
fn threads_add_all_their_simulations_to_one_tree_within_its_memory() {
    for most_bytes in [1 << 26, 1 << 16] {
        grown(&duel(""), most_bytes, 0, |tree, _, new_worker| {
            let grow = || {
                let worker = &mut new_worker();
                (0..400).map(|_| tree.simulate(worker).unwrap().simulations).sum::<u32>()
            };
            let simulations: u32 = std::thread::scope(|scope| {
                [(); 3].map(|()| scope.spawn(grow)).map(|it| it.join().unwrap()).iter().sum()
            });
            let tree = tree.lock();
            let nodes = counted(tree.node());
            assert!(tree.root.bytes as usize <= 2 * most_bytes);
            let is_whole = tree.node().visits == simulations && nodes > simulations as usize / 5;
            assert_eq!(is_whole, most_bytes > 1 << 20, "{nodes} {simulations}");
        });
    }
}

#[test]
fn a_large_tree_is_pruned_in_steps_and_its_nodes_are_used_again() {
    grown(&duel(""), 1 << 26, 0, |tree, mut worker, _| {
        while (tree.lock().root.bytes as usize) < 40 * NODES_PER_STEP * Node::LEAST_BYTES {
            tree.simulate(&mut worker);
        }
        let (bytes, mut pruning, mut steps) =
            (tree.lock().root.bytes as usize, Pruning::default(), 0);
        while tree.lock().root.bytes as usize > bytes / 2 {
            pruning.step(&mut tree.lock().root, bytes - 1, &worker.free);
            steps += 1;
        }
        assert!(steps > 3, "a search looks at its clock only between steps, and got {steps}");

        let unused =
            |worker: &Worker<2>| worker.free.lock().iter().map(|it| counted(it)).sum::<usize>();
        let (before, nodes) = (unused(&worker), counted(tree.lock().node()));
        (0..50).for_each(|_| _ = tree.simulate(&mut worker));
        let grown = counted(tree.lock().node()) - nodes;
        assert!(grown > 100 && before - unused(&worker) + 32 >= grown, "{grown} {before}");
    });
}
