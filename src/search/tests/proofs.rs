//! What is proven, and what may not be.

use super::*;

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
    assert_eq!(verdict("food-chance: 0\nminimum-food: 0"), ProvenWin { turns: 5 });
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
fn walled_apart_in_constrictor_the_longer_walk_is_a_proven_win() {
    let best = |turn| {
        let rows = ". . . . v v . .\n".repeat(5) + ". . . A < > B .";
        let header =
            format!("ruleset: constrictor\nmap: empty\nturn: {turn}\nA: length 9\nB: length 9");
        searched(&text(&format!("{header}\n{rows}")).board, 200).best().clone()
    };
    assert_eq!((best(4988).verdict, best(4988).line.len()), (ProvenWin { turns: 12 }, 12));
    assert!(matches!(best(4989).verdict, Points(_)), "the arena stops the game first");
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
