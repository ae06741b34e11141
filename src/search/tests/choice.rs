//! The move that is chosen, and each move's chance.

use super::*;
use crate::search::choice::choose;
use crate::search::proofs::{Bounds, Exact};

#[test]
fn the_best_chance_is_chosen_and_of_equals_the_quickest_win_or_the_slowest_loss() {
    let open = |direction, chance| MoveAnalysis {
        direction,
        chance,
        verdict: Verdict::RuledOut,
        bounds: Bounds::NONE,
        line: Vec::new(),
        dead_by: None,
        lost_in: None,
        risks_heads: false,
    };
    let won = |way, turns| MoveAnalysis {
        bounds: Bounds::exactly(Exact::FIRST, turns),
        ..open(way, 1.0)
    };
    let lost = |way, chance, turns| MoveAnalysis { lost_in: Some(turns), ..open(way, chance) };
    let dead = |way, turns| MoveAnalysis { dead_by: Some(turns), ..lost(way, 0.0, 1) };
    let (win, loss) =
        (|turns| ProvenWin { turns }, |turns, punished| ProvenLoss { turns, punished });
    // The priorities have 3 points against any move but up.
    for (mut moves, choice, verdicts) in [
        ([won(Up, 3), won(Left, 2)], Left, [win(2), win(3)]),
        ([open(Up, 0.75), won(Left, 2)], Left, [win(2), Points(4.39)]),
        ([open(Left, 0.6), open(Up, 0.5)], Up, [Points(0.0), Points(1.62)]),
        ([open(Up, 0.5), open(Left, 0.75)], Left, [Points(4.39), Points(0.0)]),
        ([lost(Up, 0.5, 2), open(Left, 0.6)], Left, [Points(1.62), loss(2, 0.5)]),
        ([lost(Left, 0.5, 2), open(Down, 0.25)], Left, [Points(0.0), Points(-4.39)]),
        ([lost(Up, 0.25, 2), lost(Left, 0.25, 3)], Left, [loss(3, 0.75), loss(2, 0.75)]),
        ([dead(Up, 4), dead(Left, 5)], Left, [loss(5, 1.0), loss(4, 1.0)]),
        ([dead(Up, 4), lost(Left, 0.0, 2)], Left, [loss(2, 1.0), loss(4, 1.0)]),
        (
            [MoveAnalysis { dead_by: Some(2), ..open(Up, 0.5) }, open(Left, 0.6)],
            Left,
            [Points(1.62), Points(-1.38)],
        ),
    ] {
        choose(&mut moves, |way| if way == Up { 0 } else { -300 });
        assert_eq!((moves[0].direction, moves.map(|it| it.verdict)), (choice, verdicts));
    }
}

/// Small boards on which some moves die within five turns whatever the rivals do, and some need not.
#[test]
fn it_finds_each_certain_death_and_takes_one_only_for_a_draw_or_a_place() {
    let mut tried = 0;
    for seed in 0..3000 {
        let (side, snakes) = (4 + seed as usize % 3, 2 + seed as usize / 3 % 2);
        let board = &random_board(side, side, snakes, seed);
        let ways = Vec::from_iter(
            oracle::open_moves(board, 0).into_iter().map(|it| (it, oracle::can_live(board, it, 5))),
        );
        if board.snakes.len() > 1 && ways.iter().any(|it| it.1 != ways[0].1) {
            let (analysis, shown) = (searched(board, 10_000), TextBoard::new(board.clone(), 0));
            let best = analysis.best();
            // A search that has proven a win looks no further.
            for &(way, can_live) in ways.iter().filter(|_| best.chance < 1.0) {
                let is_found = analysis[way].dead_by.is_some_and(|turns| turns <= 5);
                assert_eq!(is_found, !can_live, "{way}, seed {seed}:\n{shown}");
                tried += usize::from(is_found);
            }
            let beats = |&(way, can_live): &(Direction, bool)| {
                !can_live || best.chance > analysis[way].chance
            };
            assert!(
                ways.contains(&(best.direction, true)) || ways.iter().all(beats),
                "seed {seed}:\n{shown}"
            );
        }
    }
    assert!(tried > 80, "only {tried} moves died for certain");
}

#[test]
fn contested_food_beats_starving_for_certain() {
    for (health, verdict) in [(2, ProvenLoss { turns: 2, punished: 1.0 }), (4, Points(-70.0))] {
        let rows = ". . . . . . .\n. A * B < < <\n. ^ . . . . .\n. ^ . . . . .";
        let analysis = analysis(&format!("A: health {health}\n{rows}"));
        assert!(analysis.best().dead_by.is_none() && analysis.best().chance > 0.0, "{analysis:?}");
        assert_eq!((analysis[Left].verdict, analysis[Left].dead_by), (verdict, Some(health)));
    }
}

#[test]
fn food_that_is_just_in_reach_is_told_from_food_that_is_not_in_200_nodes() {
    let drawn = include_str!("../../../tests/positions/food-just-in-reach.txt");
    let [near, far] = ["health 5", "health 4"]
        .map(|it| searched(&text(&drawn.replace("health 5", it)).board, 200));
    assert!(near.best().direction == Down && near[Down].chance > 0.4, "{near:?}");
    assert!(far.best().direction != Down && far[Down].chance < 0.25, "{far:?}");
}

#[test]
fn an_exit_that_the_rival_must_guess_beats_a_dead_end_that_lasts_longer() {
    let analysis = analysis(
        ". . . > v . .
         . . . . v . .
         . . . . v > v
         . > v . > ^ v
         . ^ v . . B v
         . . v . . ^ <
         . . > A . . .",
    );
    assert_eq!(analysis.best().direction, Up);
    assert!(analysis[Up].chance > 0.0 && analysis[Up].dead_by.is_none());
    assert_eq!(analysis[Right].verdict, ProvenLoss { turns: 4, punished: 1.0 });
    assert_eq!((analysis[Right].line.len(), analysis[Right].chance), (4, 0.0));
}

#[test]
fn it_avoids_an_equal_head_at_the_same_price_on_a_board_and_on_its_mirror_image() {
    let empty = ". . . . . . . . . . .\n".repeat(5);
    let [east, west] = [". . > > A . B < < . .", ". . > > B . A < < . ."]
        .map(|row| analysis(&format!("{empty}{row}\n{empty}")));
    assert!(east.best().direction != Right && west.best().direction != Left);
    assert!((east[Right].chance - west[Left].chance).abs() < 0.02, "{east:?}\n{west:?}");
    assert!(east[Right].risks_heads && east[Right].chance > 0.3, "a risk, and no loss");
}

#[test]
fn an_equal_head_with_nowhere_else_to_go_is_a_draw_worth_a_half_less_contempt() {
    let board = &text(&format!(". . . A . B\n{}. . . . . .", ". . . ^ . ^\n".repeat(3))).board;
    for (contempt, choice) in [(-0.25, Right), (0.25, Left)] {
        let (parameters, cache) =
            (Parameters { contempt, ..Default::default() }, TreeCache::new(1 << 20));
        let analysis = analyse_with(board, &parameters, Limits::new(&cache, &mut |it| it >= 5000));
        assert_eq!((analysis.best().direction, analysis[Right].chance), (choice, 0.5 - contempt));
        assert!(matches!(analysis[Right].verdict, Points(_)), "a draw is no loss");
    }
}

#[test]
fn a_forced_draw_beats_a_game_that_is_lost_later() {
    let analysis = analysis(
        "ruleset: constrictor
         map: empty
         A: length 8
         B: length 8
         . . . . . . .
         . . v . . . .
         . . v . . . .
         . . v v < . .
         . . v B ^ . .
         . . A . . . .",
    );
    assert!(
        analysis.best().direction == Right && (analysis[Right].chance - 0.3).abs() < 0.001,
        "{analysis:?}"
    );
    assert!(analysis[Left].chance < 0.1);
}

#[test]
fn a_certain_draw_that_is_no_proof_keeps_its_worth_in_a_tournament_too() {
    for source in ["arena", "tournament"] {
        let analysis = analysis(&format!("source: {source}\n> > A . . . . . . . B < <"));
        assert!((analysis[Right].chance - 0.29).abs() < 0.001, "{source}: {analysis:?}");
    }
}

#[test]
fn a_snake_that_lives_to_turn_5000_shares_first_place() {
    let rows = "v . . . . . v\n> > v . . . v\n. . A . B < <";
    let left = |turn| {
        let analysis =
            analysis(&format!("turn: {turn}\nA: length 9\nB: length 10\n{}{rows}", empty_rows(2)));
        (analysis[Left].chance, analysis[Left].dead_by)
    };
    assert_eq!(
        [4997, 4998, 4999, 5000].map(left),
        [(0.0, Some(3)), (0.3, None), (0.3, None), (0.0, Some(3))]
    );
}

/// C must die on the second turn. Up is a corridor in which we last four. Down leads to the open
/// board, unless B, which is longer, takes that cell.
#[test]
fn a_sure_second_place_is_worth_a_half_and_in_a_tournament_nothing() {
    let outcome = |is_tournament| {
        let mut board = text(
            "ruleset: constrictor
             map: empty
             A: length 20
             B: length 30
             C: length 20
             . v . . . . . . .
             . v . . . . . . .
             . v . . . . . . .
             A < . . . . . . .
             . B < < . . . . .
             . . . . . . v < <
             . . . . . . > C .",
        )
        .board;
        board.mode.tournament = is_tournament;
        let analysis = searched(&board, 20_000);
        (analysis.best().direction, (analysis[Up].chance * 10.0).round())
    };
    assert_eq!([false, true].map(outcome), [(Up, 5.0), (Down, 0.0)]);
}
