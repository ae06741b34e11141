//! A match of more than two sides, with snakes that crash, come late and join.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::frames::picked;
use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, all_output, json_lines, utf16};
use crate::support::*;

fn night(seats: &[&str], flags: &[&str]) -> assert_cmd::Command {
    kingsnake(&[&["match", "-W7", "-H7", "-t60000"], seats, flags].concat())
}

fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["standings"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

/// A classic snake that answers only its calls in `up`, counted from 0.
fn up_for(up: std::ops::Range<usize>) -> String {
    let calls = Arc::new(AtomicUsize::new(0));
    mock_snake(move |path, body| {
        classic(path, body).filter(|_| up.contains(&calls.fetch_add(1, Relaxed)))
    })
}

#[test]
fn a_snake_that_crashes_forfeits_and_the_rest_play_on() {
    let crasher = format!("cy={}", up_for(0..12));
    let report = printed_json(&mut night(&["ana=level3", &crasher, "bo=level1"], &["--games=12"]));
    assert_eq!(
        picked(&report, "/games /standings/2/name /standings/2/forfeits /standings/2/outlasted"),
        json!([12, "cy", 8, 0.0])
    );
    let record = json!({"name": "cy", "ahead": 4, "level": 0, "behind": 0});
    assert_eq!(standing(&report, "bo")["head_to_head"][2], record);
}

#[test]
fn one_that_comes_late_catches_up_and_one_that_never_comes_is_absent() {
    let [late, absent] =
        [("di", 4..usize::MAX), ("ed", 0..0)].map(|(name, up)| format!("{name}={}", up_for(up)));
    let output = night(&["ana=level3", "bo=level3", &late, &absent], &["--games=12", "--json"])
        .output()
        .unwrap();
    let (report, news) = (
        serde_json::from_slice::<Value>(&output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    );
    assert!(
        output.status.success() && news.starts_with("check-in") && news.contains("di is up"),
        "{news}"
    );
    assert_eq!(picked(standing(&report, "di"), "/games /forfeits"), json!([8, 0]));
    assert_eq!(picked(&report["standings"][3], "/name /games /rating"), json!(["ed", 0, null]));
}

#[test]
fn snakes_join_and_leave_between_runs_and_every_game_is_kept() {
    let scratch = Scratch::new();
    let folder = scratch.path("night");
    let run = |seats: &[&str], games| night(seats, &[games, "-o", &folder]);
    printed(&mut run(&["ana=level3", "bo=level2", "cy=level1"], "--games=6"));
    let report = printed_json(&mut run(&["di=classic", "cy=level1", "ana=level3"], "--games=10"));
    let games = ["ana", "bo", "cy", "di"].map(|name| standing(&report, name)["games"].clone());
    assert_eq!(json!(games), json!([9, 4, 8, 7]));
    assert_eq!(printed_json(&mut kingsnake(&["match", "--report", &folder])), report);
    let refusal = complaint(&mut run(&["ana=classic", "bo=level2", "cy=level1"], "--games=20"));
    assert!(refusal.contains("another \"ana\""), "{refusal}");

    let own = printed_json(&mut kingsnake(&["replay", &folder, "--you=bo", "--nodes=20"]));
    assert_eq!(own["games"].as_array().unwrap().len(), 4);
    let server = Running::server(&["--dev", "--games", &folder]);
    let get = |path| serde_json::from_str::<Value>(server.get(path).body()).unwrap();
    assert_eq!(get("/dev/matches")["matches"], json!([{"name": "night", "report": report}]));
    assert_eq!(get("/dev/games")["total"], report["games"]);
}

#[test]
fn a_roster_reads_as_people_save_it_and_a_snake_keeps_its_colour() {
    let url = mock_snake(|_, _| Some((200, json!({"color": "#123456", "move": "up"}).to_string())));
    let scratch = Scratch::new();
    let roster = format!(
        "# Tuesday\r\nAna Lee = {url}/a  # hers\r\n\r\n\"bo\",\"{url}/b\"\r\ncy\t{url}/c\r\nclassic\r\n"
    );
    let flags = [
        "--games=6",
        "--roster",
        &scratch.file("roster.txt", utf16(&roster)),
        "-o",
        &scratch.path("night"),
    ];
    let report = printed_json(&mut night(&[], &flags));
    assert_eq!(
        ["Ana Lee", "bo", "cy", "classic"].map(|name| &standing(&report, name)["games"]),
        [3; 4]
    );
    assert!(json_lines(scratch.path("night/games/1a.jsonl"))[1].to_string().contains("#123456"));
    assert!(all_output(&mut night(&["bo=classic"], &flags)).contains("two seats are named \"bo\""));
}

#[test]
fn a_night_is_the_same_on_any_number_of_cores_and_shows_its_draws() {
    let seats = ["ana=level3", "bo=level3", "cy=level3", "di=level2", "ed=classic"];
    let report = |jobs| printed_json(&mut night(&seats, &["--games=30", jobs]));
    let alone = report("-j1");
    assert_eq!(alone, report("-j4"));
    let total = |key| {
        alone["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[key].as_u64().unwrap())
            .sum::<u64>()
    };
    assert!(total("draws") > 0 && total("wins") + total("draws") / 2 == 30);
}
