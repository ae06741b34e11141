//! What an explanation shows, and that asking for one changes nothing.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, TextBoard};
use crate::brain::{Brain, Effort, Weights};
use crate::rules;
use crate::testing::{any_board, seeded, text};

fn why(board: &Board, nodes: u64) -> (Direction, Value) {
    let brain = Brain::strongest(&Weights::default());
    let decision = brain.decide(board, 0, &mut Effort::nodes(nodes).explained());
    (decision.direction, json!(decision.thoughts(board, None)))
}

/// An 11x11 board whose top left corner is `corner`, with the rival far away.
fn board(header: &str, corner: &[&str]) -> Board {
    let row = |y: usize| {
        let drawn = if y == 10 { ". . . . . . B < < < <" } else { corner.get(y).unwrap_or(&".") };
        format!("{drawn}{}\n", " .".repeat(11 - drawn.split(' ').count()))
    };
    text(&format!("{header}\n{}", String::from_iter((0..11).map(row)))).board
}

/// The move, the reason that gives it most over `other`, and the sentence.
fn leading_reason(board: &Board, nodes: u64, other: Direction) -> (Direction, String, String) {
    let (best, why) = why(board, nodes);
    let points =
        |way: Direction, reason: &String| why["reasons"][way.name()][reason].as_f64().unwrap();
    let lead = |reason: &&String| points(best, reason) - points(other, reason);
    let reasons = why["reasons"][best.name()].as_object().unwrap().keys();
    let leading = reasons.max_by(|a, b| lead(a).total_cmp(&lead(b))).unwrap();
    (best, leading.clone(), why["sentence"].as_str().unwrap().into())
}

#[test]
fn space_leads_where_one_way_is_a_small_room() {
    let corner = [
        ". . . . A",
        ". . . . ^",
        ". . . . ^",
        ". . . . ^",
        "> > > > ^",
        "^",
        "^ . . . . . . . C < <",
    ];
    let mut board =
        board("ruleset: constrictor\nA: length 11\nB: length 11\nC: length 11", &corner);
    board.turn = 8;
    let (best, reason, sentence) = leading_reason(&board, 300, Left);
    assert_eq!((best, &*reason), (Right, "space"), "{sentence}");
    // The rivals contest the larger room, so no count of cells bears that out.
    assert!(sentence.starts_with("Right, ") && sentence.ends_with("% for left."), "{sentence}");
}

#[test]
fn food_leads_where_only_one_way_gets_to_it_before_starving() {
    let corner =
        [". . . . . A . . . . *", ". . . . . ^", ". . . . . ^", ". . . . . ^", ". . . . . ^"];
    let (best, reason, sentence) = leading_reason(&board("A: health 6", &corner), 300, Left);
    assert_eq!((best, &*reason), (Right, "food"), "{sentence}");
}

#[test]
fn length_leads_where_one_way_eats_its_way_past_the_rival() {
    let corner = [". . . . . A * * *", ". . . . . ^", ". . . . . ^", ". . . . . ^"];
    let (best, reason, sentence) = leading_reason(&board("", &corner), 300, Left);
    assert_eq!((best, &*reason), (Right, "length"), "{sentence}");
    assert!(sentence.contains("it eats"), "{sentence}");
}

#[test]
fn heads_lead_where_an_equal_rival_may_take_the_same_cell() {
    let empty = ". . . . . . . . . . .\n".repeat(5);
    let board = text(&format!("{empty}. . > > A . B < < . .\n{empty}")).board;
    let (best, reason, sentence) = leading_reason(&board, 2000, Right);
    assert!(matches!(best, Up | Down) && reason == "heads", "{reason}: {sentence}");
}

#[test]
fn a_proof_says_how() {
    let sentence = |drawn: &str| why(&text(drawn).board, 20_000).1["sentence"].clone();
    let empty = ". . . . . . .\n".repeat(4);
    assert_eq!(
        sentence(&format!("{empty}> > > A . . .\n. > > B . . .")),
        "Right wins in 4: B runs out of room."
    );
    let corridor = sentence(&format!(
        "A: length 7\nB: length 7\n{empty}. . . . . . .\n. . B < < . .\n. . . v < . .\n. . . A ^ . ."
    ));
    assert_eq!(corridor, "Left loses in 4: B cuts it off. Every other move is ruled out.");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn thoughts_change_no_move_of_a_game(mut board in any_board(), nodes in 200..3000u64) {
        let brain = Brain::strongest(&Weights::default());
        let (mut plain, mut explained) = (Effort::nodes(nodes), Effort::nodes(nodes).explained());
        for _ in 0..4 {
            if !board.snakes[0].is_alive() {
                break;
            }
            let ours = brain.decide(&board, 0, &mut plain).direction;
            prop_assert_eq!(brain.decide(&board, 0, &mut explained).direction, ours);
            let of_seat = |seat| match seat {
                0 => Some(ours),
                _ => rules::open_moves(&board, &board.snakes[seat]).next().map(|(way, _)| way),
            };
            let moves = Vec::from_iter((0..board.snakes.len()).map(of_seat));
            rules::play_listed_turn(&mut board, &moves);
        }
    }

    #[test]
    fn what_is_shown_agrees_with_the_move_and_adds_up(board in any_board()) {
        let (best, why) = why(&board, 3000);
        let shown = TextBoard::new(board.clone(), 0);
        for way in Direction::ALL.map(Direction::name) {
            let (chance, total) = (why["chances"][way].as_f64(), &why["totals"][way]);
            prop_assert_eq!(chance.is_some(), !why["search"].is_null() && total != "ruled out");
            prop_assert!(chance.is_none_or(|chance| (0.0..=1.0).contains(&chance)));
            prop_assert!(chance.is_none() || why["lines"][way][0][0] == way);
            if let (Some(total), Some(chosen)) = (total.as_f64(), why["totals"][best.name()].as_f64()) {
                prop_assert!(total <= chosen + 0.011, "{way} over {best}:\n{shown}");
            }
            if let Some(reasons) = why["reasons"][way].as_object() {
                let sum: f64 = reasons.values().filter_map(Value::as_f64).sum();
                let points = why["scores"]["lookahead"][way].as_f64().unwrap();
                prop_assert!((sum - points).abs() < 0.001, "{sum} for {points}:\n{shown}");
            }
        }
    }
}

#[test]
fn only_a_sure_thing_is_rounded_to_0_or_100() {
    let read = [0.0, 0.004, 0.1346, 0.135, 0.995, 1.0].map(crate::brain::percent);
    assert_eq!(read, ["0%", "under 1%", "13%", "14%", "over 99%", "100%"]);
}
