//! The folders of `match -o`, and `match --report`.

use std::fs;

use serde_json::{Value, json};

use crate::frames::picked;
use crate::scratch::{Scratch, small, utf16};
use crate::support::{complaint, kingsnake, printed_json};

/// `match classic kingsnake -W5 -H5 --nodes 300 --games 4 -r 2`, by the first release.
const FIRST_RELEASE: &str = "tests/samples/match-0.1.0";

fn play(folder: &str, flags: &[&str]) -> assert_cmd::Command {
    let mut command = small(&["match", "classic", "kingsnake", "-o", folder]);
    command.args(flags);
    command
}

fn report(folders: &[&str]) -> Value {
    printed_json(kingsnake(&["match", "--report"]).args(folders))
}

#[test]
fn a_report_adds_up_seed_ranges_and_keeps_other_conditions_apart() {
    let scratch = Scratch::new();
    let [whole, early, late, other] =
        ["whole", "early", "late", "other"].map(|it| scratch.path(it));
    let expected = printed_json(&mut play(&whole, &["--games=6"]));
    play(&early, &["--games=4"]).assert().success();
    // Seed 2 is in both, and must count once.
    play(&late, &["--games=4", "-r2"]).assert().success();
    assert_eq!(report(&[&late, &early]), expected);
    play(&other, &["--games=2", "-gwrapped"]).assert().success();
    let apart = &report(&[&early, &other, &late])["matches"];
    assert_eq!([&apart[0]["games"], &apart[1]["games"]], [6, 2]);
    assert!(
        complaint(&mut kingsnake(&["match", "--report", &scratch.path("")])).contains("no results")
    );
    kingsnake(&["match", "--report", &whole, "--games=8"]).assert().code(2);
}

#[test]
fn a_report_decides_a_sequential_test_where_the_match_did() {
    let scratch = Scratch::new();
    let folder = scratch.path("match");
    let live = printed_json(&mut play(&folder, &["--games=200", "--sprt=0,200", "-j3"]));
    assert_eq!(live["sprt"]["passed"], false);
    assert_eq!(report(&[&folder, "--sprt=0,200"]), live);
}

#[test]
fn a_folder_of_the_first_release_is_reported_and_left_whole() {
    let old = report(&[FIRST_RELEASE]);
    assert_eq!((&old["games"], &old["mean_turns"]), (&json!(4), &json!(11.75)));
    assert_eq!([&old["sides"][0]["name"], &old["standings"][0]["name"]], ["classic", "kingsnake"]);
    assert_eq!(old["sides"][0]["deaths"], json!({"snake-collision": 3, "head-collision": 1}));
    assert_eq!(old["sides"][1]["wins"], 4);
    let scratch = Scratch::new();
    let stored = fs::read(format!("{FIRST_RELEASE}/results.jsonl")).unwrap();
    let copy = scratch.file("results.jsonl", &stored);
    let same =
        ["match", "classic", "kingsnake", "-W5", "-H5", "--nodes=300", "-o", &scratch.path("")];
    assert!(complaint(&mut kingsnake(&same)).contains("from an earlier build"));
    assert_eq!(fs::read(copy).unwrap(), stored);
    kingsnake(&["check-rules", &format!("{FIRST_RELEASE}/lost/2b.jsonl")]).assert().success();
}

#[test]
fn a_match_and_a_club_night_of_the_third_release_are_reported() {
    let keys = |report: &Value, name: &str| {
        let mut standings = report["standings"].as_array().unwrap().iter();
        picked(
            standings.find(|it| it["name"] == name).unwrap(),
            "/games /wins /forfeits /outlasted",
        )
    };
    let (two, night) = (report(&["tests/samples/match-0.3"]), report(&["tests/samples/night-0.3"]));
    assert_eq!(keys(&two, "level3"), json!([4, 3, 0, (1.0 + 1.0 / 6.0 + 1.0 + 1.0) / 4.0]));
    assert_eq!(
        json!(["ana", "cy", "di"].map(|name| keys(&night, name))),
        json!([[2, 1, 0, 0.75], [2, 0, 2, 0.0], [1, 1, 0, 1.0]])
    );
}

#[test]
fn results_as_editors_save_them_lose_nothing() {
    let scratch = Scratch::new();
    let (folder, file) = (scratch.path(""), scratch.path("results.jsonl"));
    play(&folder, &["--games=2"]).assert().success();
    let clean = fs::read_to_string(&file).unwrap();
    let expected = printed_json(&mut play(&folder, &["--games=2", "-r2"]));
    let texts = [
        clean.trim_end().into(),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}\n\n"),
        clean.repeat(2),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16(&clean)]) {
        fs::write(&file, saved).unwrap();
        assert_eq!(printed_json(&mut play(&folder, &["--games=2", "-r2"])), expected);
        assert_eq!(report(&[&folder]), expected);
    }
}

#[test]
fn a_foreign_file_is_refused_and_left_as_it_is() {
    let scratch = Scratch::new();
    for foreign in
        [&b"my notes"[..], b"a\rb\r", b"{\"seed\":", b"{\"id\":1}\n{\"id\"", b"\x89PNG\0"]
    {
        let file = scratch.file("results.jsonl", foreign);
        assert!(
            complaint(&mut play(&scratch.path(""), &[])).contains("is not the results of a match")
        );
        assert_eq!(fs::read(file).unwrap(), foreign);
    }
}

#[test]
fn every_kept_game_is_a_loss_from_our_seat() {
    for seats in ["--seats=1", "--seats=2"] {
        let scratch = Scratch::new();
        play(&scratch.path(""), &["--games=8", seats]).assert().success();
        let lost = Vec::from_iter(fs::read_dir(scratch.path("lost")).unwrap().flatten());
        assert!(lost.len() >= 3);
        for file in lost {
            let review = printed_json(kingsnake(&["replay", "--nodes=0"]).arg(file.path()));
            assert_eq!([&review["you"]["name"], &review["outcome"]], ["classic", "lost"]);
            assert_eq!(review["loss"]["inferred"], false);
        }
    }
}
