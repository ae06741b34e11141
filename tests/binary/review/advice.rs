//! Advice that a review must not give, and the tests that it saves.

use std::fs;

use serde_json::{Value, json};

use crate::frames::*;
use crate::scratch::{Scratch, json_lines};
use crate::support::*;

type Body<'a> = &'a [(i32, i32)];

/// A duel on 7x7 as the official CLI logs it, with no fatal move. Each turn has Otter's body, which is
/// empty once it is dead, and Heron's.
fn official_log(turns: &[[Body; 2]], change: impl Fn(usize, &mut Value)) -> String {
    let point = |&(x, y): &(i32, i32)| json!({"x": x, "y": y});
    let requests = turns.iter().enumerate().map(|(turn, bodies)| {
        let living = ["Otter", "Heron"].into_iter().zip(bodies).filter(|it| !it.1.is_empty());
        let snakes = Vec::from_iter(living.map(|(name, body)| {
            json!({"id": name, "name": name, "health": 90 - turn, "body": Value::from_iter(body.iter().map(point))})
        }));
        let mut board = json!({"width": 7, "height": 7, "snakes": snakes});
        change(turn, &mut board);
        json!({"game": {"id": "g"}, "turn": turn, "board": board, "you": snakes[0]})
    });
    let (header, result) =
        (json!({"id": "g", "ruleset": {}}), json!({"winnerId": "Heron", "isDraw": false}));
    lines(&Vec::from_iter([header].into_iter().chain(requests).chain([result])))
}

#[test]
fn where_several_moves_fit_a_log_it_says_so_and_builds_nothing_on_one() {
    // Otter went right into the longer head, or down into the wall.
    let log = official_log(
        &[
            [&[(2, 0), (1, 0), (0, 0)], &[(4, 0), (5, 0), (6, 0), (6, 1)]],
            [&[], &[(3, 0), (4, 0), (5, 0), (6, 0)]],
        ],
        |_, _| (),
    );
    let review = printed_json(&mut replay_of(&log, &["--you=Otter"]));
    assert_eq!(
        picked(
            &review,
            "/loss/fatal_moves /turns/0/played /loss/rescue /loss/costliest /turning_points"
        ),
        json!([["down", "right"], null, null, null, []])
    );
    assert!(review["loss"]["summary"].as_str().unwrap().contains("several fit it: down or right"));
    let scratch = Scratch::new();
    printed(&mut replay_of(&log, &["--you=Otter", "--save-tests", &scratch.path("tests")]));
    assert!(fs::read_dir(scratch.path("tests")).is_err());
}

#[test]
fn food_that_a_rival_takes_first_is_no_last_chance() {
    // Otter has the health for the two moves up to (1, 3), but Heron is there after one.
    let turns: [[Body; 2]; 3] = [
        [&[(1, 1), (0, 1), (0, 0)], &[(2, 3), (3, 3), (4, 3), (5, 3)]],
        [&[(2, 1), (1, 1), (0, 1)], &[(1, 3), (2, 3), (3, 3), (4, 3), (4, 3)]],
        [&[], &[(1, 4), (1, 3), (2, 3), (3, 3), (4, 3)]],
    ];
    let log = official_log(&turns, |turn, board| {
        board["food"] =
            json!([if turn == 0 { json!({"x": 1, "y": 3}) } else { json!({"x": 6, "y": 6}) }]);
        let snakes = board["snakes"].as_array_mut().unwrap();
        snakes[0]["health"] = json!(2 - turn);
        snakes.last_mut().unwrap()["health"] = json!([50, 100, 99][turn]);
    });
    let mut replay = kingsnake(&["replay", "-", "--you=Otter", "--nodes=5000"]);
    let review = printed_json(replay.write_stdin(log));
    assert_eq!(picked(&review, "/loss/why /loss/rescue"), json!(["starved", null]));
}

#[test]
fn a_move_that_only_the_rivals_choice_made_better_is_hindsight_and_the_rival_has_its_letter() {
    // Both of Otter's moves are beside the longer head, and the board is its own mirror image.
    let turns: [[Body; 2]; 2] =
        [[&[(2, 2); 3], &[(3, 3); 4]], [&[], &[(2, 3), (3, 3), (3, 3), (3, 3)]]];
    let log = official_log(&turns, |_, board| {
        board["hazards"] = json!([{"x": 1, "y": 2}, {"x": 2, "y": 1}])
    });
    let deadly = r#"{"id":"g","ruleset":{"settings":{"hazardDamagePerTurn":100}}}"#;
    let log =
        log.replace(r#"{"id":"g"}"#, deadly).replace(r#""name":"Heron""#, r#""name":"Otter""#);
    let review = printed_json(&mut replay_of(log, &["--you=A"]));
    let story = review["loss"]["summary"].as_str().unwrap();
    assert!(
        story.contains("the head of Otter (B). In hindsight, right would have played on."),
        "{story}"
    );
}

/// The losses of a snake that takes no notice of heads.
fn careless_losses() -> Scratch {
    let scratch = Scratch::new();
    let sides = ["match", "Adder=level3", "level8", "--ladder=duels", "--games=10"];
    printed(kingsnake(&sides).args(["-o", &scratch.path("")]));
    scratch
}

#[test]
fn the_test_is_the_plain_mistake_that_the_story_names() {
    let (losses, tests) = (careless_losses(), Scratch::new());
    let flags = ["replay", &losses.path("lost"), "--nodes=500", "--save-tests", &tests.path("")];
    let (tally, mut blunders) = (printed_json(&mut kingsnake(&flags)), 0);
    let saved =
        Vec::from_iter(fs::read_dir(tests.path("")).unwrap().map(|it| it.unwrap().file_name()));
    for game in
        tally["games"].as_array().unwrap().iter().filter(|it| it["loss"]["lesson"].is_object())
    {
        let (loss, turn) = (&game["loss"], game["loss"]["lesson"]["turn"].as_u64().unwrap());
        assert!(loss["summary"].as_str().unwrap().contains(&format!("on turn {turn}: it played")));
        let name = game["file"].as_str().unwrap().replace(".jsonl", &format!("-turn-{turn}-"));
        assert!(saved.iter().any(|it| it.to_str().unwrap().starts_with(&name)), "{name} {saved:?}");
        if loss["why"] == "blunder" {
            assert_eq!(loss["turn"], turn + 1);
            blunders += 1;
        }
    }
    assert!(blunders > 0);
}

#[test]
fn no_test_from_a_log_without_moves_accepts_the_move_that_killed() {
    let (losses, logs, mut fatal) = (careless_losses(), Scratch::new(), Vec::new());
    let tally = |folder: &str| {
        printed_json(&mut kingsnake(&["replay", folder, "--nodes=500", "--you=Adder"]))
    };
    for game in tally(&losses.path("lost"))["games"].as_array().unwrap() {
        let file = game["file"].as_str().unwrap();
        let mut log = json_lines(losses.path(&format!("lost/{file}")));
        log.iter_mut().for_each(|line| _ = line.as_object_mut().unwrap().remove("kingsnake"));
        logs.file(file, lines(&log));
        fatal.extend(
            ["loss", "draw"].iter().filter_map(|key| game[key]["fatal_moves"].get(0)).cloned(),
        );
    }
    let guessed = tally(&logs.path(""));
    assert!(fatal.len() >= 5);
    for (game, fatal) in guessed["games"].as_array().unwrap().iter().zip(&fatal) {
        let loss = if game["loss"].is_null() { &game["draw"] } else { &game["loss"] };
        assert!(loss["fatal_moves"].as_array().unwrap().contains(fatal), "{loss}");
        let is_last = loss["lesson"]["turn"].as_u64().is_some_and(|turn| loss["turn"] == turn + 1);
        assert!(!is_last || loss["lesson"]["played"] == *fatal, "{loss}");
    }
}

#[test]
fn only_a_snake_that_played_or_was_named_is_said_to_get_its_tests_right() {
    let scratch = Scratch::new();
    let weights = scratch.file("bold.toml", "[lookahead]\ncontempt = 0.1");
    let marks = |name: &str, flags: &[&str]| {
        scratch
            .file("game.json", Duel::into_the_wall().export().to_string().replace("Otter", name));
        let replay = || {
            kingsnake(
                &[&["replay", &scratch.path(""), "--nodes=200", "--you", name], flags].concat(),
            )
        };
        let marks = picked(&printed_json(&mut replay()), "/asked /mended");
        assert_eq!(printed(&mut replay()).contains("now gets"), marks[0] == 1);
        marks
    };
    for (name, flags, asked) in [
        ("Otter", &[][..], 0),
        ("Otter", &["--weights", &weights], 0),
        ("Otter", &["--snake=kingsnake"], 0),
        ("Kingsnake", &[], 0),
        ("Kingsnake", &["--weights", &weights], 1),
        ("Otter", &["--snake=classic"], 1),
    ] {
        assert_eq!(marks(name, flags), json!([asked, asked]), "{name} {flags:?}");
    }
}
