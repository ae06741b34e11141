//! A review says only what its judge's figures bear out.

use serde_json::{Value, json};

use crate::frames::*;
use crate::scratch::Scratch;
use crate::support::*;

const NODES: &str = "--nodes=400";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

#[test]
fn seeded_losses_on_every_ladder_hold_to_the_rule() {
    let scratch = Scratch::new();
    let sides =
        ["match", "kingsnake@nodes=40", "level8", "--one-seat", "--games=4", "--ladder=all"];
    printed(kingsnake(&sides).args(["-o", &scratch.path("")]));
    let tally = printed_json(&mut kingsnake(&["replay", &scratch.path(""), NODES]));
    assert_eq!(tally["ladders"].as_object().unwrap().len(), 4);
    let (mut costs, mut rescues, mut reasons) = (Vec::new(), 0, 0);
    for game in tally["games"].as_array().unwrap() {
        let (file, loss) = (scratch.path(game["file"].as_str().unwrap()), &game["loss"]);
        let story = loss["summary"].as_str().unwrap();
        assert!(
            ["blunder", "trapped", "outgrown", "guess", "starved", "hazard"]
                .contains(&loss["why"].as_str().unwrap())
        );
        assert_eq!(story.contains("probably"), loss["inferred"] == true, "{story}");
        if let Some(turn) = loss["rescue"]["turn"].as_u64().filter(|_| loss["why"] != "starved") {
            let asked =
                printed_json(&mut kingsnake(&["explain", &file, NODES, &format!("--turn={turn}")]));
            let [better, played] =
                ["move", "played"].map(|key| loss["rescue"][key].as_str().unwrap());
            assert!(
                asked["move"] == better
                    && number(&asked["chances"][better]) - number(&asked["chances"][played])
                        > 0.049,
                "{story}"
            );
            assert!(
                asked["sentence"]
                    .as_str()
                    .unwrap()
                    .to_lowercase()
                    .starts_with(&format!("{played}, which was played"))
            );
            rescues += 1;
        } else if loss["why"] != "starved" {
            assert!(story.contains("no move was 5 points better"), "{story}");
        }
        costs.push((
            number(&loss["costliest"]["chance"]) - number(&loss["costliest"]["played_chance"]),
            &game["file"],
        ));
        let review = printed_json(&mut kingsnake(&["replay", &file, NODES]));
        reasons += check_turns(&review, game["ladder"] == "constrictor");
    }
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));
    assert!(
        rescues >= 4 && reasons >= 40 && tally["worth_opening"][0] == *costs[0].1,
        "{rescues} {reasons}"
    );
}

/// Returns how many sentences gave a reason.
fn check_turns(review: &Value, is_constrictor: bool) -> usize {
    let (turns, points) =
        (review["turns"].as_array().unwrap(), review["turning_points"].as_array().unwrap());
    let by_food = Vec::from_iter(points.iter().map(|point| point["kind"] == "food"));
    assert!(by_food.is_sorted() && !(is_constrictor && by_food.contains(&true)));
    for point in points {
        assert_eq!(point["chance"], turns[point["turn"].as_u64().unwrap() as usize]["chance"]);
    }
    let gives_a_reason = |turn: &&Value| {
        let sentence = turn["sentence"].as_str().unwrap();
        let words = Vec::from_iter(sentence.split(' '));
        let mut cells = words
            .windows(2)
            .filter(|pair| pair[1] == "cells")
            .map(|pair| pair[0].parse::<u32>().unwrap());
        assert!(!sentence.contains('`') && cells.all(|count| count < 121), "{sentence}");
        let named = words.iter().map(|word| word.trim_matches([',', '.', ':']).to_lowercase());
        let chances =
            Vec::from_iter(named.filter_map(|word| turn["chances"][word].as_f64()).take(2));
        let has_reason = [
            " it gets ",
            " it eats",
            " it keeps ",
            ", which gets ",
            ", which eats",
            ", which keeps ",
        ]
        .iter()
        .any(|it| sentence.contains(it));
        assert!(!has_reason || (chances[0] - chances[1]).abs() > 0.018, "{sentence}");
        has_reason
    };
    turns.iter().filter(gives_a_reason).count()
}

#[test]
fn a_late_reply_that_cost_nothing_is_a_side_note() {
    let mut export = Duel::into_the_wall().export();
    export["frames"][3]["Snakes"][1]["Latency"] = json!("500");
    let loss = &printed_json(&mut replay_of(&export, &["--you=Otter"]))["loss"];
    assert_eq!(picked(loss, "/why /late"), json!(["blunder", 1]));
    let story = loss["summary"].as_str().unwrap();
    assert!(
        story.starts_with("A blunder") && story.ends_with("Nothing shows that this lost the game.")
    );

    export["frames"][10]["Snakes"][1]["Error"] = json!("status 500");
    let review = printed_json(&mut replay_of(&export, &["--you=Otter"]));
    assert_eq!(picked(&review, "/loss/why /turning_points/0/kind"), json!(["late", "late"]));
}

#[test]
fn advice_on_starving_names_no_move_that_is_as_short_as_the_one_played() {
    // Each move is a step towards the food on (5, 5), which is eight away.
    for moves in ["urururu", "rururur"] {
        let starving = Duel {
            moves: [CIRCLES, moves],
            deaths: [None, Some("out-of-health")],
            hunger: 93,
            ..Duel::default()
        };
        let loss = &printed_json(&mut replay_of(starving.export(), &["--you=Otter"]))["loss"];
        assert_eq!(picked(loss, "/why /rescue"), json!(["starved", null]));
    }
}

#[test]
fn a_snake_keeps_its_letter_after_others_have_died() {
    let scratch = Scratch::new();
    let game = scratch.path("game.jsonl");
    printed(&mut kingsnake(&[
        "play",
        "--ladder=standard",
        "-r1",
        "level3",
        "level3",
        "classic",
        "classic",
        "-o",
        &game,
    ]));
    let review = printed_json(&mut kingsnake(&["replay", &game, "--you=D", "--nodes=20"]));
    let last = review["turns"].as_array().unwrap().last().unwrap();
    let board = last["board"].as_str().unwrap();
    assert!(board.contains("you: D") && !board.contains('A'), "{board}");
    let asked = printed_json(&mut kingsnake(&["explain", &game, "--you=D", "--nodes=20"]));
    let saved = printed_json(&mut kingsnake(&[
        "explain",
        &scratch.file("test.txt", board),
        "--you=D",
        "--nodes=20",
    ]));
    assert_eq!([&asked["move"], &saved["move"]], [&last["move"]; 2]);
}

#[test]
fn explain_the_page_and_a_test_share_one_budget() {
    let board = std::fs::read_to_string("tests/positions/contested-food-or-starve.txt").unwrap();
    let asked = printed_json(kingsnake(&["explain", "-"]).write_stdin(board.clone()));
    let page = Running::server(&["--dev"]).post("/dev/replay", &board)["turns"][0].take();
    assert_eq!(
        picked(&page, "/move /chances /sentence"),
        picked(&asked, "/move /chances /sentence")
    );
}

#[test]
fn alone_the_sentence_names_the_tour_and_no_points() {
    let alone = printed_json(
        kingsnake(&["explain", "-"]).write_stdin(". . . .\n. . . .\n> > A .\n. . . *"),
    );
    assert!(alone["sentence"].as_str().unwrap().ends_with("it follows the tour."), "{alone}");
}
