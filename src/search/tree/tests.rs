use smallvec::SmallVec;

use super::node::{Key, Node};
use super::pruning::{NODES_PER_STEP, Pruning};
use super::*;
use crate::board::{Board, Direction};
use crate::eval::{Networks, Style};
use crate::rules;
use crate::search::moves::Joint;
use crate::search::proofs::Exact;
use crate::search::{Parameters, Query};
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
    let new_worker = || Worker::new(start.clone(), model, &parameters, &cache);
    let mut worker = new_worker();
    let bias =
        RootBias::new(&start, Query::new(board, 0, &parameters, model).bias, &parameters).unwrap();
    let tree = SharedTree::new(&mut worker, &cache, &bias);
    (0..batches).map_while(|_| tree.simulate(&mut worker)).for_each(drop);
    assert_eq!(worker.board, start, "a simulation is taken back, with its shrink");
    read(&tree, worker, &new_worker)
}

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
fn our_contempt_adds_nothing_to_the_rivals_half_of_a_draw_that_the_walks_prove() {
    let rows = ". . . v v . . .\n".repeat(4);
    let header = "ruleset: constrictor\nmap: empty\nA: length 8\nB: length 8";
    let board = text(&format!("{header}\n{rows}. . A < > B . .")).board.reseated::<2>(&[0, 1]);
    let (parameters, networks) = (Parameters::default(), Networks::default());
    let model = parameters.model(&networks, Style::default());
    let root = Worker::new(board, model, &parameters, &TreeCache::new(1 << 20)).plant();
    assert_eq!(root.bounds.solved(), Some(Exact::of(0.3)));
    assert!((root.value[1] - 0.5).abs() < 1e-4, "{:?}", root.value);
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
        let visit = |value, _| visited.estimate_again(value, 1, &parameters, None);
        let values = [(0..20_000).fold(start, visit), settled.settle(start, None)];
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

/// Our lower and upper bound, in halves of a rival, by trying every line. It knows only the rules.
fn exhaustive(board: &Board) -> (usize, usize) {
    let mut joints = vec![Vec::new()];
    for snake in &board.snakes {
        let open = rules::open_moves(board, snake).filter(|_| snake.is_alive());
        let mut ways = Vec::from_iter(open.map(|(way, _)| way));
        if ways.is_empty() {
            ways.extend(board.grid.neighbours(snake.head()).next().map(|(way, _)| way));
        }
        let longer =
            |joint: &Vec<_>| Vec::from_iter(ways.iter().map(|&way| [&joint[..], &[way]].concat()));
        joints = joints.iter().flat_map(longer).collect();
    }
    let cells = Vec::from_iter(joints.into_iter().map(|moves| {
        let mut after = board.clone();
        rules::play_turn(&mut after, &moves);
        let (seats, before, living) =
            (board.snakes.len(), board.living().count(), after.living().count());
        let bounds = match after.snakes[0].is_alive() {
            true if living > 1 => exhaustive(&after),
            true => (2 * (seats - 1), 2 * (seats - 1)),
            false => [2 * (seats - before) + (before - living - 1); 2].into(),
        };
        (moves, bounds)
    }));
    let with = |seat: usize, way| cells.iter().filter(move |it| it.0[seat] == way).map(|it| it.1);
    let worst_replies = Direction::ALL.map(|way| with(0, way).map(|it| it.0).min());
    let best_replies = (1..board.snakes.len())
        .flat_map(|seat| Direction::ALL.map(|way| with(seat, way).map(|it| it.1).max()));
    (worst_replies.into_iter().flatten().max().unwrap(), best_replies.flatten().min().unwrap())
}

#[test]
fn the_bounds_hold_as_the_tree_grows_and_end_as_those_of_an_exhaustive_search() {
    let (mut guessing_games, mut tried) = (0, 0);
    for seed in 0..1500 {
        let mut board = random_board(5, 4, 2 + seed as usize % 2, seed);
        let (grid, mode) = (board.grid.clone(), &mut board.mode);
        (mode.constrictor, mode.royale, mode.snail, mode.hazard_damage) = (true, false, false, 0);
        (mode.food_chance, mode.minimum_food) = (0, 0);
        for snake in &mut board.snakes {
            snake.grow();
            snake.set_health(100);
        }
        if grid.is_wrapped() || board.occupied().len() < 8 {
            continue;
        }
        let halves = 2.0 * (board.snakes.len() - 1) as f32;
        let (lower, upper) = exhaustive(&board);
        let [lower, upper] = [lower, upper].map(|it| Exact::of(it as f32 / halves));
        grown(&board, 1 << 26, 0, |tree, mut worker, _| {
            let bounds = || tree.lock().node().matrix(None).bounds();
            while tree.simulate(&mut worker).is_some() {
                let bounds = bounds();
                assert!(bounds.lower.0 <= lower && upper <= bounds.upper.0, "seed {seed}");
            }
            assert_eq!((bounds().lower.0, bounds().upper.0), (lower, upper), "seed {seed}");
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
