use super::*;
use crate::board::Direction::{Left, Right, Up};
use crate::eval::{Networks, Style};
use crate::testing::text;

fn simulated<T>(drawn: &str, bytes: usize, simulations: u32, read: impl Fn(&Mcts<2>) -> T) -> T {
    let (board, parameters, networks) =
        (text(drawn).board, Parameters::default(), Networks::default());
    let start = board.reseated(&Vec::from_iter(0..board.snakes.len()));
    let model = parameters.model(&networks, Style::default());
    let mut mcts =
        Mcts::new(start.clone(), model, &parameters, 0).resumed(&KeptTrees::new(0), bytes);
    (0..simulations).for_each(|_| _ = mcts.simulate());
    assert_eq!(mcts.board, start, "a simulation is taken back, with its shrink");
    read(&mcts)
}

fn duel(header: &str) -> String {
    let rows = ". . . . . . . . . . .\n".repeat(9);
    format!("{header}\n> > A . . . * . . . .\n{rows}. . . . . . . . B < <")
}

#[test]
fn a_tree_that_outgrows_its_memory_is_pruned_and_keeps_its_value() {
    let read = |mcts: &Mcts<2>| (counted(&mcts.tree).1, mcts.finding().value[0]);
    let [roomy, cramped] = [1 << 24, 1 << 15].map(|bytes| simulated(&duel(""), bytes, 3000, read));
    assert!(roomy.0 > 1 << 18 && cramped.0 < 1 << 16, "{roomy:?} {cramped:?}");
    assert!((roomy.1 - cramped.1).abs() < 0.05, "{roomy:?} {cramped:?}");
}

#[test]
fn each_side_that_a_royale_may_lose_is_tried_on_the_turn_of_the_shrink() {
    let hazards = |turn: u32| {
        let shrunk = |mcts: &Mcts<2>| {
            Vec::from_iter(mcts.shrunk.iter().flatten().map(|it| it.0.hazards.cells()))
        };
        simulated(&duel(&format!("map: royale\nturn: {turn}")), 1 << 20, 20, shrunk)
    };
    let sides = hazards(24);
    assert!(sides.len() == 4 && sides.iter().all(|side| side.len() == 11));
    assert_eq!(sides.into_iter().reduce(|all, side| all | side).unwrap().len(), 40);
    assert_eq!(hazards(0), []);
}

#[test]
fn a_snake_that_must_outguess_a_longer_one_mixes_its_moves_and_so_does_that_one() {
    let empty = ". . . . . . .\n".repeat(2);
    let drawn = format!(
        "B: length 9
         {empty}. . v < < . .
         . . B . . . .
         . . . A < . .
         . . . > ^ . .
         . . . ^ . . ."
    );
    let strategies = |mcts: &Mcts<2>| [0, 1].map(|seat| mcts.finding().strategies[seat]);
    let [ours, theirs] = simulated(&drawn, 1 << 24, 3000, strategies);
    assert!(ours[Up.index()] > 0.1 && ours[Left.index()] > 0.1, "{ours:?}");
    assert!(theirs[Right.index()] > 0.1 && theirs[Right.index()] < 0.9, "{theirs:?}");
}

#[test]
fn a_move_to_a_position_in_the_tree_keeps_what_was_found_there() {
    let (mut board, parameters, networks) =
        (text(&duel("")).board.reseated::<2>(&[0, 1]), Parameters::default(), Networks::default());
    let model = parameters.model(&networks, Style::default());
    let mut mcts = Mcts::new(board.clone(), model, &parameters, 0);
    (0..100).for_each(|_| _ = mcts.simulate());
    let found = mcts.findings(10).into_iter().find(|it| it.line.len() == 2).unwrap();
    found.line.iter().for_each(|moves| rules::play_turn(&mut board, moves));
    mcts.move_to(board);
    assert!(mcts.visits() >= 10);
    assert_eq!((mcts.finding().value, mcts.finding().strategies), (found.value, found.strategies));
}

/// The nodes and the bytes of `tree`, by a walk that also looks for a joint move with two edges.
fn counted(tree: &Tree) -> (usize, usize) {
    let node = tree.root();
    assert!(node.edges.iter().enumerate().all(|(at, edge)| node.find(edge.joint) == Some(at)));
    let below = node.edges.iter().filter_map(|edge| edge.child.as_ref()).map(counted);
    below.fold((1, node.own_bytes()), |all, part| (all.0 + part.0, all.1 + part.1))
}

#[test]
fn threads_add_all_their_simulations_to_one_tree() {
    let grow = |mut fork: Mcts<2>| (0..200).map(|_| fork.simulate().simulations).sum::<u32>();
    simulated(&duel(""), 1 << 26, 0, |mcts| {
        let simulations: u32 = std::thread::scope(|scope| {
            let forks = [1, 2, 3].map(|seed| mcts.fork(seed));
            forks.map(|fork| scope.spawn(move || grow(fork))).map(|it| it.join().unwrap())
        })
        .iter()
        .sum();
        let (nodes, bytes) = counted(&mcts.tree);
        let root = mcts.tree.root();
        assert_eq!((root.visits, root.bytes), (simulations, bytes));
        assert!(nodes > simulations as usize / 4, "{nodes} {simulations}");
    });
}

#[test]
fn a_tree_stays_within_its_memory_while_threads_grow_it() {
    let most_bytes = 1 << 16;
    simulated(&duel(""), most_bytes, 0, |mcts| {
        std::thread::scope(|scope| {
            for mut fork in [1, 2, 3].map(|seed| mcts.fork(seed)) {
                scope.spawn(move || (0..300).for_each(|_| _ = fork.simulate()));
            }
        });
        let (nodes, bytes) = counted(&mcts.tree);
        assert!(nodes > 1 && bytes < 2 * most_bytes, "{nodes} {bytes}");
    });
}

#[test]
fn a_large_tree_is_pruned_in_steps_and_its_nodes_are_used_again() {
    let (board, parameters, networks) =
        (text(&duel("")).board.reseated::<2>(&[0, 1]), Parameters::default(), Networks::default());
    let mut mcts = Mcts::new(board, parameters.model(&networks, Style::default()), &parameters, 0);
    while mcts.tree.root().bytes < 40 * pruning::NODES_PER_STEP * Tree::LEAST_BYTES {
        mcts.simulate();
    }
    let (_, bytes) = counted(&mcts.tree);
    let mut steps = 0;
    while mcts.tree.root().bytes >= bytes {
        mcts.pruning.step(&mcts.tree, bytes - 1, &mcts.free);
        steps += 1;
    }
    assert!(steps > 5, "a search looks at its clock only between steps, and got {steps}");
    assert!(counted(&mcts.tree).1 < bytes * 2 / 3);
    assert_eq!(counted(&mcts.tree).1, mcts.tree.root().bytes);

    let unused = |mcts: &Mcts<2>| mcts.free.lock().iter().map(|it| counted(it).0).sum::<usize>();
    let (before, nodes) = (unused(&mcts), counted(&mcts.tree).0);
    (0..50).for_each(|_| _ = mcts.simulate());
    let grown = counted(&mcts.tree).0 - nodes;
    assert!(grown > 100 && before - unused(&mcts) >= grown, "{grown} {before}");
}
