//! What is proven, and what may not be.

use std::cell::Cell;

use super::*;
use crate::search::counter::NodeCounter;
use crate::search::moves::Joint;
use crate::search::proofs::{Bounds, ChanceEvents, Exact, Prover, Validity, walks};
use crate::terrain::Chambers;

const NO_FOOD: &str = "food-chance: 0\nminimum-food: 0";

#[test]
fn no_bound_passes_through_a_turn_that_a_chance_event_could_change() {
    // The board, the turns since the root, and whether the lower and the upper bound pass. All move right.
    for (drawn, ply, passes) in [
        ("A: health 1; > A . . > B . .", 1, [true, true]),
        ("A: health 1; > A . . > B . .", 2, [true, false]),
        ("B: health 1; > A . . > B . .", 2, [false, true]),
        ("B: health 1; ruleset: wrapped; > A . . > B . .", 1, [false, true]),
        ("B: health 1; food-chance: 0; minimum-food: 0; > A . . > B . .", 2, [true, true]),
        ("> A . . > B ~8 .", 2, [false, true]),
        ("> A > > B . .", 2, [true, true]),
        ("> A > > B . .", 3, [false, true]),
        ("> B > > A . .", 3, [true, false]),
        ("map: royale; turn: 24; A: health 15; > A . . > B . .", 0, [true, true]),
        ("map: royale; turn: 24; A: health 16; > A . . > B . .", 1, [true, true]),
        ("map: royale; turn: 24; A: health 15; > A . . > B . .", 1, [false, true]),
        ("map: royale; turn: 24; B: health 29; > A . . > B . .", 2, [true, false]),
        ("map: royale; turn: 24; damage: -14; A: health 15; > A . . > B . .", 1, [false, false]),
        ("> A . > B . > C .", 0, [false, true]),
        ("C: health 1; > A . > B . > C .", 2, [false, false]),
    ] {
        let validity = validity_at(ply, &drawn.replace("; ", "\n"), [Right; 4]);
        assert_eq!([validity.lower, validity.upper], passes, "{drawn}, at ply {ply}");
    }
    let meeting = |(length, ply)| {
        validity_at(ply, &format!("A: length {length}\n> A . B <"), [Right, Left, Up, Up])
    };
    assert_eq!([(3, 2), (3, 3), (4, 3)].map(|it| meeting(it).lower), [true, false, true]);
}

fn validity_at(ply: u32, drawn: &str, moves: [Direction; 4]) -> Validity {
    let mut board = text(drawn).board;
    let chance = ChanceEvents::of(&board);
    board.turn += ply;
    chance.play(&mut board, Joint::new(moves.map(Direction::index), 0))
}

#[test]
fn the_solver_alone_proves_a_chase_along_the_wall_for_either_snake() {
    for (first, second, result) in [("A", "B", Exact::FIRST), ("B", "A", Exact::LAST)] {
        let rows =
            format!("{NO_FOOD}\n~8 ~8 ~8 ~8 ~8 ~8 .\n> > > {first} . . .\n> > > {second} . . .");
        let (board, proven) = (text(&rows).board, Cell::new(Bounds::NONE));
        let prove = &|_, bounds| proven.replace(proven.get().and(bounds)).solved().is_some();
        let mut prover = Prover::new(&board, &[Joint::new([Right.index(); 4], 0)]);
        _ = prover.run(&mut NodeCounter::new(&mut |_| false, 128), true, prove);
        assert_eq!((proven.get().solved(), proven.get().upper.1), (Some(result), 3));
    }
}

#[test]
fn starving_is_certain_within_eight_turns_or_where_no_food_appears() {
    let dead_by = |(food, health)| {
        let (way, wall) = (" .".repeat(14), "~8 ".repeat(17));
        analysis(&format!("{food}\nA: health {health}\n> > A{way}\n{wall}\n> > B{way}"))
            .best()
            .dead_by
    };
    assert_eq!(
        [("", 8), ("", 9), (NO_FOOD, 12), (NO_FOOD, 13)].map(dead_by),
        [Some(8), None, Some(12), None]
    );
}

#[test]
fn a_rival_that_will_starve_is_no_proof_while_food_may_appear_in_time() {
    let best = |health| {
        let drawn = format!("B: health {health}\n> > A . . . .\n{}. . . . B < <", empty_rows(2));
        analysis(&drawn).best().clone()
    };
    assert_eq!(best(3).chance, 0.9999, "as sure as an estimate can be");
    assert_eq!(best(2).verdict, ProvenWin { turns: 2 }, "no food appears beside a head");
}

#[test]
fn a_win_is_no_proof_past_a_shrink_that_could_kill_us_first() {
    let right = |turn, health| {
        let rows = empty_rows(5) + "> > > A . . .\n. > > B . . .";
        analysis(&format!("map: royale\nturn: {turn}\nA: health {health}\n{rows}"))[Right].clone()
    };
    assert_eq!([right(10, 10), right(24, 90)].map(|it| it.verdict), [ProvenWin { turns: 4 }; 2]);
    // The shrink takes the side that we run to one time in four, and no other line is lost.
    let risky = right(24, 10);
    assert!(matches!(risky.verdict, Points(_)) && (0.7..1.0).contains(&risky.chance), "{risky:?}");
}

#[test]
fn no_win_is_proven_past_a_deadly_hazard_that_new_food_could_cover() {
    let verdict = |food| {
        let rows = format!(
            "{}> > > A . . . .\n~8 ~8 ~8 ~8 ~8 ~8 ~8 ~8\n. > > B . . . .",
            ". . . . . . . .\n".repeat(3)
        );
        analysis(&format!("{food}\n{rows}")).best().verdict
    };
    assert_eq!(verdict(NO_FOOD), ProvenWin { turns: 5 });
    assert!(matches!(verdict(""), Points(_)));
}

/// B and C can only meet on the food, and both die. But either may run into the wall and spare the other.
#[test]
fn no_win_is_proven_that_a_rival_could_undo_by_running_into_a_wall() {
    let analysis = analysis("> > B * C < <\n> > > > > > v\n. . . A < < <\n. . . . . . .");
    assert_eq!((analysis.best().chance, analysis.best().bounds.won_in()), (0.9999, None));
}

#[test]
fn a_trapped_snake_dies_where_it_still_blocks() {
    let board = text("damage: 100\n~ .\nA <\n~ ^").board;
    assert_eq!(moves::blocking_move(&board, &board.snakes[0]), Right);
}

#[test]
fn a_kept_tree_proves_what_has_come_too_near_for_food_to_change() {
    let (mut board, cache) =
        (text("B: length 4\n> > A . . . . . . . B < <").board, TreeCache::new(1 << 20));
    let verdicts = [(); 4].map(|()| {
        let analysis = in_cache(&board, &cache, 500);
        rules::play_turn(&mut board, &[Right, Left]);
        analysis[Right].verdict
    });
    assert!(matches!(verdicts, [Points(_), .., ProvenLoss { turns: 1, .. }]), "{verdicts:?}");
}

#[test]
fn walled_apart_in_constrictor_the_longer_walk_wins_and_equal_ones_draw() {
    let best = |turn: u32, left: usize, right: usize| {
        let row = |middle: &str| format!("{}{middle}{}\n", ". ".repeat(left), " .".repeat(right));
        let header =
            format!("ruleset: constrictor\nmap: empty\nturn: {turn}\nA: length 9\nB: length 9");
        let best = searched(
            &text(&format!("{header}\n{}{}", row(". v v .").repeat(5), row("A < > B"))).board,
            30,
        )
        .best()
        .clone();
        (best.bounds.solved().map(|it| it.result()), best.line.len())
    };
    assert_eq!([best(0, 2, 1), best(0, 1, 2)], [(Some(1.0), 12), (Some(0.0), 12)]);
    assert_eq!(best(0, 1, 1).0, Some(0.3));
    assert_eq!(
        [best(4988, 2, 1).0, best(4989, 2, 1).0],
        [Some(1.0), None],
        "the arena stops at 5,000"
    );
}

#[test]
fn the_walks_prove_nothing_among_hazards_or_beyond_a_walk_that_they_have_found() {
    // Two rooms that mirror each other, and in which the tails leave some cells as pillars.
    let is_proven = |(header, pillars): (&str, u64)| {
        let body = |x: fn(u64) -> u64| {
            let cells =
                (0..6).map(|y| (5, y)).chain((0..6).map(|it| (pillars >> (4 * it) & 3, it + 1)));
            String::from_iter(
                [(4, 0)]
                    .into_iter()
                    .chain(cells)
                    .chain([(5, 6); 2])
                    .map(|(at, y)| format!(" {},{y}", x(at))),
            )
        };
        let (a, b, rows) = (body(|x| x), body(|x| 11 - x), (". ".repeat(12) + "\n").repeat(7));
        let drawn = format!("ruleset: constrictor\n{header}\nA: body{a}\nB: body{b}\n{rows}");
        let board = &text(&drawn).board;
        let chambers = &Chambers::new(&board.grid, board.grid.black_cells());
        let turns = walks::outcome(board, chambers).map(|it| it.turns);
        turns.inspect(|&it| assert_eq!(walks::line(board, chambers).unwrap().len(), it)).is_some()
    };
    let proven = |header| (0..60).filter(|it| is_proven((header, it * 0x9e37_79b9))).count();
    assert!((1..60).contains(&proven("")) && proven("map: royale") == 0, "{}", proven(""));
}

#[test]
fn in_a_crowd_a_longer_rivals_reach_is_a_proven_loss_and_an_equal_ones_a_risk() {
    let value = |length| {
        let analysis = analysis(&format!(
            "A: length 4
             B: length {length}
             . . . . . . . . .
             . . . . . . C < <
             > > > B . . . . .
             . . . . . . . . .
             . . > A . . . . .
             . . ^ . . . . . .
             . . . . . . . . ."
        ));
        assert_ne!(analysis.best().direction, Up);
        analysis[Up].verdict
    };
    assert!(matches!(value(6), ProvenLoss { turns: 1, .. }));
    assert!(matches!(value(4), Points(_)));
}

#[test]
fn a_duel_that_is_proven_won_or_lost_is_so_wherever_a_new_food_appears() {
    let mut deep = [0, 0];
    for seed in 0..1500 {
        let mut board = random_board(4 + seed as usize % 2, 4, 2, seed);
        (board.mode.royale, board.mode.snail) = (false, false);
        for it in searched(&board, 2000).moves {
            let shown =
                format!("{}, seed {seed}:\n{}", it.direction, TextBoard::new(board.clone(), 0));
            for (winner, turns) in [it.bounds.won_in(), it.lost_in].into_iter().enumerate() {
                let Some(turns @ ..=5) = turns else { continue };
                let turns = turns.max(it.dead_by.unwrap_or(0));
                deep[winner] += usize::from(turns > 2);
                assert!(oracle::forces(&board, winner, Some(it.direction), turns, true), "{shown}");
                let mut end = board.clone();
                it.line.iter().for_each(|turn| rules::play_listed_turn(&mut end, turn));
                assert!(!end.snakes[1 - winner].is_alive(), "{shown}");
            }
        }
    }
    assert!(deep.iter().all(|&it| it > 20), "only {deep:?} took long enough for food to matter");
}
