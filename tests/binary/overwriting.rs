//! No command destroys what it did not make in this run.

use std::fs;

use crate::scratch::{Scratch, small};
use crate::support::{complaint, kingsnake};

#[test]
fn play_writes_over_no_file_not_even_its_own_log() {
    let scratch = Scratch::new();
    let (notes, log) = (scratch.file("notes.txt", "mine"), scratch.file("game.jsonl", ""));
    small(&["play", "classic", "classic", "-o", &log]).assert().success();
    for path in [&notes, &log] {
        let before = fs::read(path).unwrap();
        let refusal = complaint(&mut kingsnake(&["play", "--from", &log, "-o", path]));
        assert!(refusal.contains(&format!("{path:?}: exists")), "{refusal}");
        assert_eq!(fs::read(path).unwrap(), before);
    }
}

#[test]
fn a_match_is_refused_where_a_lost_game_would_take_a_users_file() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("lost")).unwrap();
    let mine = scratch.file("lost/2b.jsonl", "mine");
    let play = |games| small(&["match", "classic", "kingsnake", games, "-o", &scratch.path("")]);
    assert!(complaint(&mut play("--games=4")).contains("2b.jsonl\": exists"));
    assert!(!fs::exists(scratch.path("results.jsonl")).unwrap());
    play("--games=2").assert().success();
    assert!(complaint(&mut play("--games=4")).contains("2b.jsonl\": exists"));
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
}

#[test]
fn a_game_that_is_played_again_leaves_its_earlier_log() {
    let scratch = Scratch::new();
    let board = scratch.file("starving.txt", "map: empty\nA: health 1\n> A . . .\n. . . B <");
    let play = ["match", "classic@ms=1", "--games=1", "--from", &board, "-o", &scratch.path("m")];
    kingsnake(&play).assert().success();
    let first = fs::read(scratch.path("m/lost/1a.jsonl")).unwrap();
    let results = fs::read(scratch.path("m/results.jsonl")).unwrap();
    scratch.file("m/results.jsonl", &results[..results.len() - 20]);
    kingsnake(&play).assert().success();
    assert_eq!(fs::read(scratch.path("m/lost/1a.jsonl")).unwrap(), first);
    assert!(fs::exists(scratch.path("m/lost/1a-2.jsonl")).unwrap());
}

#[test]
fn a_second_training_leaves_the_firsts_networks() {
    let scratch = Scratch::new();
    let (file, data) = (scratch.path("trained.toml"), scratch.path("data"));
    let train =
        || small(&["train", "--games=1", "--generations=1", "--match-games=0", "-o", &file]);
    train().assert().success();
    let first = fs::read(&file).unwrap();
    for flags in [&["-r7"][..], &["--weights", &file], &["--data", &data]] {
        assert!(complaint(train().args(flags)).contains("the networks of another run"));
    }
    assert!(fs::read(file).unwrap() == first && !fs::exists(data).unwrap());
}

#[cfg(unix)]
#[test]
fn a_size_limit_gives_an_error_that_names_the_file_and_leaves_no_draft() {
    let scratch = Scratch::new();
    let limited = |command: &str| {
        // What `tune` writes fits in one block.
        let blocks = u8::from(!command.starts_with("tune"));
        let script = format!("ulimit -f {blocks}; exec \"$0\" {command} -W7 -H7 --nodes=300");
        let mut shell = assert_cmd::Command::new("sh");
        shell.env_clear().current_dir(scratch.path(""));
        complaint(shell.args(["-c", &script, env!("CARGO_BIN_EXE_kingsnake")]))
    };
    small(&["tune", "--rounds=1", "-o", &scratch.path("tuned.toml")]).assert().success();
    let tuned = fs::read(scratch.path("tuned.toml")).unwrap();
    for (command, file) in [
        ("tune --rounds=2", "tuned.toml\""),
        ("train --games=1 --generations=1 --match-games=0", "trained.toml\""),
        ("play -r1 -o game.jsonl", "game.jsonl\""),
        ("match classic kingsnake -o match", ".jsonl\""),
        ("play -r1 >drawn.txt", "standard output"),
    ] {
        let error = limited(command);
        assert!(error.contains(&format!("{file}: File too large")), "{error}");
    }
    assert_eq!(fs::read(scratch.path("tuned.toml")).unwrap(), tuned);
    let entries = fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut left = Vec::from_iter(entries);
    left.sort();
    assert_eq!(left, ["drawn.txt", "game.jsonl", "match", "tuned.toml"]);
}
