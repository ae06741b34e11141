//! Beliefs about rivals, and moves that are drawn.

use std::collections::BTreeSet;

use super::*;

/// On the ladders' board, with that cell between two heads.
fn face_to_face(facts: &str, between: char) -> Board {
    let rows = ". . . . . . . . . . .\n".repeat(5);
    text(&format!("{facts}\n{rows}. . > > A {between} B < < . .\n{rows}")).board
}

fn against(board: &Board, rival: Rival, seed: Option<u32>) -> Analysis {
    let (parameters, networks) = (&Parameters::default(), &Networks::default());
    let query = Query::new(board, 0, parameters, parameters.model(networks, Style::default()));
    let query = Query { rivals: &[Rival::STRANGER, rival], seed, ..query };
    analyse(&query, Limits::new(&TreeCache::for_nodes(3000), &mut |it| it >= 3000)).unwrap()
}

#[test]
fn it_takes_contested_food_only_from_a_rival_that_gives_way() {
    let takes = |dares_equal| {
        against(&face_to_face("", '*'), Rival { dares_equal, ..Rival::STRANGER }, None)
            .best()
            .direction
            == Right
    };
    assert_eq!([2, 50, 98].map(takes), [true, false, false]);
}

#[test]
fn a_rival_is_expected_to_make_the_move_that_it_has_made_here_before() {
    let rival = Rival {
        repeats: Direction::ALL.map(|way| if way == Down { 95 } else { 0 }),
        ..Rival::STRANGER
    };
    let analysis = against(&face_to_face("", '*'), rival, None);
    assert!(analysis.seats[1].unwrap().strategy[Down.index()] > 0.94);
    assert_eq!(analysis.best().direction, Right);
}

#[test]
fn beliefs_beyond_their_range_still_give_chances() {
    for all in [0, 255] {
        let rival = Rival {
            dares_equal: all,
            dares_longer: all,
            attacks: all,
            precision: all,
            repeats: [all; 4],
        };
        assert!(
            against(&face_to_face("", '*'), rival, Some(1))
                .moves
                .iter()
                .all(|it| (0.0..=1.0).contains(&it.chance))
        );
    }
}

#[test]
fn a_seed_draws_among_the_moves_that_are_as_good_and_always_the_same() {
    // Up and down mirror each other, and right runs into a longer head.
    let board = &face_to_face("B: length 4", '.');
    let drawn = || {
        Vec::from_iter(
            (0..24).map(|seed| against(board, Rival::STRANGER, Some(seed)).best().direction),
        )
    };
    assert_eq!(BTreeSet::from_iter(drawn()), BTreeSet::from([Up, Down]));
    assert_eq!(drawn(), drawn());
}

#[test]
fn no_draw_costs_more_than_two_points() {
    let mut differing = 0;
    for seed in 0..150 {
        let board = Board { turn: 0, ..random_board(11, 11, 2, seed) };
        let analysis = against(&board, Rival::STRANGER, Some(seed as u32));
        let most = analysis.moves.iter().map(|it| it.chance).fold(0.0, f32::max);
        assert!(most - analysis.best().chance < 0.021, "seed {seed}");
        differing += usize::from(most > analysis.best().chance);
    }
    assert!(differing > 0);
}
