//! `play`: its seats, ladders, saved positions, official flags and logs.

use std::collections::HashSet;
use std::fs;
use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, json_lines, small, unheard, utf16};
use crate::support::{LOST_GAME, complaint, kingsnake, lost_turns, printed};

fn log_of(args: &[&str]) -> Vec<Value> {
    let scratch = Scratch::new();
    let log = scratch.path("game.jsonl");
    kingsnake(&["play", "-o", &log]).args(args).assert().success();
    json_lines(log)
}

fn bodies(line: &Value) -> Vec<Value> {
    line["board"]["snakes"].as_array().unwrap().iter().map(|it| it["body"].clone()).collect()
}

fn course(log: &[Value]) -> Vec<Vec<Value>> {
    log[1..log.len() - 1].iter().map(bodies).collect()
}

#[test]
fn a_seat_has_its_own_budget() {
    let play = |seat, nodes| course(&log_of(&[seat, "classic", "-W7", "-H7", "-r2", nodes]));
    let own = play("kingsnake@nodes=500", "--nodes=0");
    assert_eq!(own, play("kingsnake", "--nodes=500"));
    assert_ne!(own, play("kingsnake", "--nodes=0"));
    for seat in ["kingsnake@node=5", "kingsnake@ms=-1", "kingsnake@5", "kingsnake@nodes="] {
        assert!(complaint(&mut kingsnake(&["play", seat])).contains("@nodes=N or @ms=N"), "{seat}");
    }
    let remote = format!("{}@ms=5", mock_snake(classic));
    assert!(complaint(&mut kingsnake(&["play", &remote])).contains("decides for itself"));
}

#[test]
fn a_weights_file_reads_the_same_in_utf_16_and_with_an_at_in_its_name() {
    let (scratch, weights) = (Scratch::new(), "food = -4.0\r\n");
    let play = |seat: &str| course(&log_of(&[seat, "classic", "-W7", "-H7", "-r2"]));
    let plain = play(&format!("classic:{}@ms=5", scratch.file("plain.toml", weights)));
    assert_eq!(play(&format!("classic:{}", scratch.file("a@b.toml", utf16(weights)))), plain);
    assert_ne!(play("classic"), plain);
}

#[test]
fn a_ladder_has_the_arenas_seats_and_settings() {
    for (ladder, snakes, rules) in [
        ("duels", 2, json!(["standard", "standard", 15, 1, 15])),
        ("standard", 4, json!(["standard", "standard", 15, 1, 15])),
        ("royale", 4, json!(["standard", "royale", 15, 1, 14])),
        ("constrictor", 4, json!(["constrictor", "empty", 0, 0, 15])),
    ] {
        let log = log_of(&["classic", "-r1", "--ladder", ladder]);
        let (ruleset, settings) = (&log[0]["ruleset"], &log[0]["ruleset"]["settings"]);
        let numbers = ["foodSpawnChance", "minimumFood", "hazardDamagePerTurn"];
        let found =
            [&ruleset["name"], &log[0]["map"]].into_iter().chain(numbers.map(|it| &settings[it]));
        assert_eq!((bodies(&log[1]).len(), Value::from_iter(found.cloned())), (snakes, rules));
        let has_food = log.iter().any(|line| line["board"]["food"][0].is_object());
        assert_eq!(has_food, ladder != "constrictor");
    }
    let all = printed(&mut kingsnake(&["play", "classic", "-r1", "--ladder=all"]));
    assert_eq!(all.matches("Game over").count(), 4);
    kingsnake(&["play", "--ladder=duels", "-W7"]).assert().code(2);
    let crowd = ["play", "classic", "classic", "classic", "--ladder=duels"];
    assert!(complaint(&mut kingsnake(&crowd)).contains("3 snakes were given for a game of 2"));
}

#[test]
fn a_game_goes_on_from_a_turn_of_another() {
    let turns = lost_turns();
    let log = log_of(&["classic", "--from", LOST_GAME, "--turn=10"]);
    assert_eq!((&log[1]["turn"], bodies(&log[1])), (&json!(10), bodies(&turns[10])));
    assert_eq!(log[1]["board"]["food"], turns[10]["board"]["food"]);
    let from = |turn: usize| {
        complaint(kingsnake(&["play", "--from", LOST_GAME]).arg(format!("--turn={turn}")))
    };
    assert!(from(turns.len() - 1).contains("the game is over"));
    assert!(from(turns.len()).contains("has no turn"));
}

#[test]
fn a_saved_royale_shrinks_on_from_where_it_was() {
    let scratch = Scratch::new();
    let rows = "~ ~ ~ ~ ~ ~\n~ . . . . ~\n~ . A . . ~\n~ . . . . ~\n~ . . . B ~\n~ ~ ~ ~ ~ ~";
    let board = scratch.file("royale.txt", format!("map: royale\nturn: 124\n{rows}"));
    let log = log_of(&["classic", "--from", &board]);
    let hazards = |line: &Value| line["board"]["hazards"].as_array().unwrap().len();
    assert_eq!([hazards(&log[1]), hazards(&log[2])], [20, 24]);
}

#[test]
fn the_official_flags_are_taken() {
    let play = |flags: &[&str]| printed(small(&["play", "classic", "classic", "-v"]).args(flags));
    let plain = play(&["-r", "-5", "-s", "-D1"]);
    assert!(plain.contains("(seed -5)") && !plain.contains('\x1b'));
    assert_eq!(plain, play(&["-r-5"]));
    assert!(play(&["-r-5", "-c"]).contains("\x1b[1;31mA"));
}

#[test]
fn a_map_that_we_lack_gets_the_official_command() {
    let args = ["play", "-marcade_maze", "-gwrapped", "-nmy snake", "classic@ms=1", "-r-4"];
    let command = "battlesnake play -m arcade_maze -g wrapped -W 19 -H 21 -n 'my snake' \
                   -u http://127.0.0.1:8000/classic -r -4\n";
    assert!(complaint(&mut kingsnake(&args)).ends_with(command));
    assert!(!complaint(&mut kingsnake(&["play", "-mnowhere"])).contains("battlesnake play"));
}

#[test]
fn remote_snakes_are_asked_at_once_unless_sequential() {
    let scratch = Scratch::new();
    let board = scratch.file("last-turn.txt", "map: empty\nA: health 1\nB: health 1\nA . . B");
    // Neither answers until both have been asked.
    let meet = || {
        let both = Barrier::new(2);
        mock_snake(move |path, body| {
            (path == "/move").then(|| both.wait());
            classic(path, body)
        })
    };
    let on_time = |url: &str, flag| {
        printed(&mut kingsnake(&["play", url, url, "--from", &board, flag]))
            .matches(" 0 late")
            .count()
    };
    assert_eq!(on_time(&meet(), "-t60000"), 2);
    assert!(on_time(&meet(), "-st200") < 2);
}

#[test]
fn a_log_holds_the_fatal_move_and_the_late_replies() {
    let scratch = Scratch::new();
    let board = scratch.file("wall.txt", "map: empty\n. > > A .\n. . . . .\n. . . . .\nB < . . .");
    let silent = mock_snake(|path, body| {
        (path == "/move").then(|| std::thread::sleep(Duration::from_secs(60)));
        classic(path, body)
    });
    let log = log_of(&[&silent, "classic", "-t20", "--from", &board]);
    assert_eq!(log[1]["kingsnake"], json!({"late": ["seat-0"]}));
    assert_eq!(log[2]["board"]["snakes"][0]["latency"], "20");
    assert_eq!(log[2]["kingsnake"], json!({"late": ["seat-0"], "moves": {"seat-0": "right"}}));
}

#[test]
fn each_game_with_a_remote_snake_has_its_own_id_and_a_seed_repeats_the_play() {
    let ids = Arc::new(Mutex::new(HashSet::new()));
    let seen = ids.clone();
    let url = mock_snake(move |path, body| {
        let request = serde_json::from_slice::<Value>(body).ok();
        seen.lock().unwrap().extend(request.map(|it| it["game"]["id"].to_string()));
        classic(path, body)
    });
    let flags = [&url, &url, "-W5", "-H5", "-r1", "-t60000"];
    assert_eq!(course(&log_of(&flags)), course(&log_of(&flags)));
    kingsnake(&["match", "--games=2"]).args(flags).assert().success();
    assert_eq!(ids.lock().unwrap().len(), 4);
}

#[test]
fn a_log_is_finished_when_nobody_reads_the_output() {
    let scratch = Scratch::new();
    let log = scratch.path("game.jsonl");
    assert_eq!(unheard(&["play", "classic", "classic", "-r1", "-v", "-o", &log]), Some(0));
    assert!(json_lines(&log).last().unwrap()["isDraw"].is_boolean());
    // A cut log opens with a warning, and a missing one is an error.
    let text = fs::read_to_string(&log).unwrap();
    let cut = scratch.file("cut.jsonl", &text[..text.len() / 2]);
    assert_eq!(unheard(&["explain", &cut, "--nodes=0"]), Some(0));
    assert_eq!(unheard(&["check-rules", &scratch.path("missing")]), Some(1));
}
