//! The server learns its rivals, and keeps what it has learnt.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

const NODES: &str = "--nodes=300";

/// Serves three games of Constrictor against `classic`, which is called Otter.
fn serve_games(flags: &[&str]) {
    let mut server = Running::after("", &[&[NODES], flags].concat());
    for seed in ["-r=1", "-r=1", "-r=2"] {
        let seats = [&server.url, "Otter=classic"];
        printed(kingsnake(&["play", "--ladder=constrictor", seed, "-t=60000"]).args(seats));
    }
    server.terminate();
    assert!(server.child.wait().unwrap().success());
}

fn games_known(table: &str) -> Option<&str> {
    table.lines().find(|line| line.ends_with("Otter"))?.split_whitespace().next()
}

fn shown(memory: &Path) -> String {
    printed(kingsnake(&["rivals", "--memory"]).arg(memory))
}

#[test]
fn its_memory_outlasts_a_restart_and_recordings_give_the_same_one() {
    let folder = tempfile::tempdir().unwrap();
    let [memory, games, built] =
        ["rivals.memory", "games", "built"].map(|it| folder.path().join(it));
    let kept = format!("--memory={}", memory.display());
    serve_games(&["--learning=on", &kept, &format!("--record={}", games.display())]);
    assert_eq!(games_known(&shown(&memory)), Some("3"));

    let mut build = kingsnake(&["rivals"]);
    assert_eq!(games_known(&printed(build.arg(&games).arg("-o").arg(&built))), Some("3"));
    assert_eq!(games_known(&shown(&built)), Some("3"));
    assert!(complaint(&mut build).contains("exists already"));

    serve_games(&[&kept]);
    assert_eq!(games_known(&shown(&memory)), Some("3"));
    serve_games(&["--learning=on", &kept]);
    assert_eq!(games_known(&shown(&memory)), Some("6"));
}

#[test]
fn a_review_of_a_recording_believes_what_the_snake_did_and_so_shows_its_moves() {
    let folder = tempfile::tempdir().unwrap();
    serve_games(&["--learning=on", &format!("--record={}", folder.path().display())]);
    let mut explained = String::new();
    for file in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let review = printed_json(kingsnake(&["replay", NODES, "--all"]).arg(&file));
        let turns = review["turns"].as_array().unwrap();
        let is_as_played =
            |turn: &Value| turn["answered"].is_null() || turn["answered"] == turn["move"];
        assert!(turns.len() > 5 && turns.iter().all(is_as_played), "{review}");
        explained += &printed(kingsnake(&["explain", NODES, "--turn=5"]).arg(&file));
    }
    assert!(explained.contains("gives way in"), "{explained}");
}

#[test]
fn a_damaged_memory_is_named_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rivals.memory");
    fs::write(&path, "KSRV and no more").unwrap();
    for command in [&["serve", "--port=0"][..], &["rivals"]] {
        let error = complaint(kingsnake(command).arg("--memory").arg(&path));
        assert!(error.contains("rivals.memory") && error.contains("damaged"), "{error}");
    }
    assert_eq!(fs::read(&path).unwrap(), b"KSRV and no more");
}

#[test]
fn a_match_learns_where_its_snakes_think_by_time_unless_it_is_told_not_to() {
    let learns = |flags: &[&str]| {
        let mut command =
            kingsnake(&["match", "kingsnake", "level3", "--ladder=constrictor", "--games=2"]);
        let folder = tempfile::tempdir().unwrap();
        printed(command.args(flags).arg("-o").arg(folder.path()));
        fs::read_to_string(folder.path().join("results.jsonl")).unwrap().contains(" learning")
    };
    let cases = [
        &["--think-ms=1"][..],
        &["--think-ms=1", "--learning=off"],
        &[NODES],
        &[NODES, "--learning=on"],
    ];
    assert_eq!(cases.map(learns), [true, false, false, true]);
}

#[test]
fn a_memory_of_release_0_4_opens_whole() {
    let table = shown(Path::new("tests/samples/rivals-0.4.memory"));
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace()).join(" ");
    assert_eq!(row, "12 40 of 41 0 of 0 25 of 86 82 of 89 282 constrictor kingsnake Otter");
}
