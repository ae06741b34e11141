//! Every command names a snake in the same way, and takes `-t` for one at a URL.

use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::mock_snake::{classic, mock_snake};
use crate::scratch::Scratch;
use crate::support::{LOST_GAME, complaint, kingsnake, printed_json};

const BOARD: &str = "accept: up down right\n. . . . .\n> > A . .\n. . . . .\n. . . . .\n. B < < .";

/// Each command that asks a snake, with `snake` as that one.
fn commands(scratch: &Scratch, snake: &str) -> [assert_cmd::Command; 7] {
    let (board, tuned) = (scratch.file("board.txt", BOARD), scratch.path("tuned.toml"));
    [
        &["test", &board, "--snake", snake][..],
        &["explain", &board, "--snake", snake],
        &["replay", LOST_GAME, "--turn=3", "--nodes=50", "--snake", snake],
        &["rate", snake, "--games=1", "-o", &scratch.path("rated")],
        &["tune", "--rounds=1", "-W5", "-H5", "--nodes=20", "-o", &tuned, "--against", snake],
        &["play", snake, "level1", "-W5", "-H5", "-r1"],
        &["match", snake, "level1", "-W5", "-H5", "--games=2"],
    ]
    .map(kingsnake)
}

#[test]
fn a_name_a_weights_file_and_a_budget_work_in_every_command() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.toml", "[style]\nappetite = 0.1");
    for snake in [format!("mine=kingsnake:{file}@nodes=50"), format!("{file}@ms=1")] {
        commands(&Scratch::new(), &snake).iter_mut().for_each(|it| _ = it.assert().success());
    }
    let explain =
        |flags: &[&str]| kingsnake(&[&["explain", LOST_GAME, "--turn=3"], flags].concat());
    assert_eq!(
        printed_json(&mut explain(&["--snake=kingsnake@nodes=500"])),
        printed_json(&mut explain(&["--nodes=500"]))
    );
    let twice = complaint(&mut explain(&["--snake=kingsnake@nodes=500", "--nodes=9"]));
    assert!(twice.contains("has a limit after its @"), "{twice}");
}

#[test]
fn every_command_gives_a_named_url_its_timeout() {
    let timeouts = Arc::<Mutex<Vec<Value>>>::default();
    let seen = timeouts.clone();
    let url = mock_snake(move |path, body| {
        let request = serde_json::from_slice::<Value>(body).ok();
        seen.lock().unwrap().extend(request.map(|it| it["game"]["timeout"].clone()));
        classic(path, body)
    });
    for mut command in commands(&Scratch::new(), &format!("ana={url}")) {
        command.arg("-t54321").assert().success();
        let timeouts = std::mem::take(&mut *timeouts.lock().unwrap());
        assert!(!timeouts.is_empty() && timeouts.iter().all(|it| it == 54321), "{command:?}");
    }
}

#[test]
fn a_snake_in_the_place_of_a_path_or_a_weight_is_told_its_flag() {
    let url = mock_snake(classic);
    for snake in [&*url, "level3"] {
        assert!(complaint(&mut kingsnake(&["test", snake])).contains("put --snake before it"));
        assert!(complaint(&mut kingsnake(&["tune", snake])).contains("put --against before"));
    }
}

#[test]
fn the_command_that_rate_prints_is_quoted() {
    let scratch = Scratch::new();
    let folder = scratch.path("a;touch x;'b");
    let rated = printed_json(&mut kingsnake(&["rate", "level1", "--games=4", "-o", &folder]));
    let words = shlex::split(rated["command"].as_str().unwrap()).unwrap();
    assert!(words.len() == 3 && words[2].starts_with(&folder), "{words:?}");
}
