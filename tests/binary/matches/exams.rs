//! `test`: the puzzles, and tests on file.

use serde_json::{Value, json};

use super::coach::{POCKET, always};
use crate::frames::*;
use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, all_output, utf16};
use crate::support::*;

fn failed_json(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().code(1).get_output().stdout).unwrap()
}

#[test]
fn kingsnake_passes_every_puzzle_and_a_careless_snake_gets_advice_by_theme() {
    let marks = printed_json(&mut kingsnake(&["test"]));
    assert!(marks["failed"] == 0 && marks["passed"].as_u64() >= Some(150));
    assert_eq!(marks["themes"].as_array().unwrap().len(), 9);
    let careless = failed_json(&mut kingsnake(&["test", "--snake=level3"]));
    assert_eq!(picked(&careless["themes"][0], "/theme /failed"), json!(["walls and bodies", 0]));
    let text = all_output(&mut kingsnake(&["test", "--theme=pockets", "--snake", &always("up")]));
    assert!(
        text.contains("It played up; accepted: ") && text.contains("Flood-fill from each move")
    );
}

#[test]
fn test_takes_folders_and_any_kind_of_snake_and_names_each_file_that_it_leaves() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("more")).unwrap();
    scratch.file("more/POCKET.TXT", utf16(&POCKET.replace('\n', "\r\n")));
    scratch.file("README.md", "My tests.");
    scratch.file("plain.txt", POCKET.replace("accept: right", ""));
    let (folder, weights) =
        (scratch.path(""), scratch.file(".mine.toml", "[style]\nappetite = 0.1"));
    let test = |snake: &str| kingsnake(&["test", &folder, "--snake", snake]);
    for snake in [&*weights, &always("right"), "level8"] {
        assert_eq!(picked(&printed_json(&mut test(snake)), "/passed /failed"), json!([1, 0]));
    }
    let failure = &failed_json(&mut test(&always("up")))["positions"][0];
    assert_eq!(picked(failure, "/passed /move /accept"), json!([false, "up", ["right"]]));
    assert!(failure["why"].as_str().unwrap().starts_with("Up, which was played, runs into a body"));
    let silent = failed_json(&mut test(&always("nowhere")));
    assert!(silent["positions"][0]["why"].as_str().unwrap().contains("gave no move"));
    let warnings = all_output(&mut test("classic"));
    assert!(warnings.contains("README.md") && warnings.contains("plain.txt: no `accept:`"));
    scratch.file("typo.txt", POCKET.replace("right", "rihgt"));
    assert!(complaint(&mut test("level8")).contains("typo.txt: line 1"));
    assert!(complaint(&mut kingsnake(&["test", &scratch.path("absent")])).contains("absent"));
}

#[test]
fn a_loss_becomes_a_test_once_which_the_mended_snake_passes() {
    let scratch = Scratch::new();
    let (game, tests) = (
        scratch.file("game.json", Duel::into_the_wall().export().to_string()),
        scratch.path("tests"),
    );
    let save = || {
        all_output(&mut kingsnake(&[
            "replay",
            &game,
            "--you=Otter",
            "--nodes=500",
            "--save-tests",
            &tests,
        ]))
    };
    assert!(save().contains("Saved 1 tests") && save().contains("1 were there already"));
    assert_eq!(
        failed_json(&mut kingsnake(&["test", &tests, "--snake", &always("up")]))["failed"],
        1
    );
    assert_eq!(
        printed_json(&mut kingsnake(&["test", &tests, "--snake", &always("right")]))["passed"],
        1
    );
}

#[test]
fn kingsnake_passes_the_puzzles_of_every_upper_level() {
    for level in ["6", "7", "8", "9"] {
        let marks = printed_json(&mut kingsnake(&["test", "--level", level]));
        assert_eq!(picked(&marks, "/passed /failed"), json!([40, 0]), "level {level}");
    }
    assert!(all_output(&mut kingsnake(&["test", "--level=5"])).contains("expected 6, 7, 8 or 9"));
}

#[test]
fn one_theme_is_posed_and_each_reason_is_true_of_the_move_that_was_made() {
    let marks = failed_json(&mut kingsnake(&["test", "--theme=hazards", "--snake", &always("up")]));
    let positions = marks["positions"].as_array().unwrap();
    assert_eq!((positions.len(), &positions[0]["name"]), (18, &json!("puzzle 91 (hazard)")));
    assert!(
        positions[0]["why"]
            .as_str()
            .unwrap()
            .starts_with("Up, which was played, runs into a body.")
    );
    assert!(
        all_output(&mut kingsnake(&["test", "--theme=luck"])).contains("one of: walls and bodies")
    );
}

#[test]
fn a_wrong_answer_with_about_as_good_a_chance_is_still_told_its_risk() {
    let marks =
        failed_json(&mut kingsnake(&["test", "--theme=heads", "--snake", &always("right")]));
    let mut positions = marks["positions"].as_array().unwrap().iter();
    let why = positions.find(|it| it["name"] == "puzzle 65 (equal-head)").unwrap()["why"].as_str();
    assert!(why.unwrap().ends_with("but up keeps away from the equal head of B."), "{why:?}");
}

#[test]
fn a_theme_that_fails_by_errors_gets_the_error_and_no_advice() {
    let snake =
        mock_snake(|path, body| match String::from_utf8_lossy(body).contains(r#""food":[]"#) {
            true => Some((500, String::new())),
            false => classic(path, body),
        });
    let test = || kingsnake(&["test", "--theme=constrictor", "--snake", &snake]);
    let theme = failed_json(&mut test())["themes"][0].take();
    assert_eq!(picked(&theme, "/passed /errors /advice"), json!([0, 18, null]));
    assert!(theme["first_error"].as_str().unwrap().contains("500"), "{theme}");
    assert!(!all_output(&mut test()).contains("No tail ever moves"));
}

#[test]
fn requests_are_tests_where_they_accept_or_forbid_moves() {
    let (scratch, request) = (Scratch::new(), duel([(0, 5), (1, 5), (2, 5)]));
    let with = |key: &str, moves: Value| {
        let mut test = request.clone();
        test[key] = moves;
        test
    };
    scratch.file("one.json", utf16(&format!("{:#}", with("accept", json!("Up")))));
    scratch.file(
        "list.json",
        json!([with("forbid", json!(["left", "right"])), with("accept", json!(["down"]))])
            .to_string(),
    );
    scratch.file(
        "lines.jsonl",
        format!("{}\r\n", json!({"name": "wall", "request": request, "forbidden": ["up"]})),
    );
    let test = || kingsnake(&["test", &scratch.path(""), "--snake", &always("up")]);
    let marks = failed_json(&mut test());
    let mark =
        |it: &Value| json!([it["name"].as_str().unwrap().rsplit(['/', '\\']).next(), it["passed"]]);
    assert_eq!(
        Value::from_iter(marks["positions"].as_array().unwrap().iter().map(mark)),
        json!([
            ["lines.jsonl#wall", false],
            ["list.json#1", true],
            ["list.json#2", false],
            ["one.json", true]
        ])
    );
    scratch.file("typo.json", with("accept", json!(["north"])).to_string());
    assert!(complaint(&mut test()).contains("typo.json: accept: \"north\" is not up"));
}
