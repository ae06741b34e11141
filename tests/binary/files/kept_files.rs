//! Games in the forms in which people keep them.

use serde_json::{Value, json};

use crate::frames::*;
use crate::scratch::{Scratch, all_output};
use crate::support::*;

fn requests() -> Vec<Value> {
    Duel::into_the_wall().requests()
}

fn ending(game: impl ToString) -> Value {
    let review = printed_json(&mut replay_of(game, &["--you=Otter"]));
    json!([review["outcome"], review["turns"].as_array().unwrap().len(), review["loss"]["turn"]])
}

#[test]
fn requests_in_any_order_and_with_a_start_are_the_whole_game() {
    let with_start = [&requests()[..1], &requests()].concat();
    for requests in [with_start, Vec::from_iter(requests().into_iter().rev())] {
        assert_eq!(ending(json!(requests)), json!(["lost", 10, 10]));
    }
}

#[test]
fn a_log_that_lacks_its_last_turn_and_names_the_winner_is_a_loss() {
    let result = json!({"winnerId": "seat-0", "winnerName": "Heron", "isDraw": false});
    let log =
        lines(&[&[json!({"id": "duel", "ruleset": {}})], &requests()[..10], &[result]].concat());
    assert_eq!(ending(&log)[0], "lost");
    assert_eq!(printed_json(&mut replay_of(log, &["--you=Heron"]))["outcome"], "won");
}

#[test]
fn a_reply_on_the_line_after_its_request_is_that_turns_move() {
    let log = requests().into_iter().take(4).flat_map(|request| [request, json!({"move": "up"})]);
    let review = printed_json(&mut replay_of(lines(&Vec::from_iter(log)), &[]));
    assert_eq!(picked(&review, "/you/name /turns/3/played"), json!(["Otter", "up"]));
}

#[test]
fn a_folder_with_one_request_a_file_is_one_game() {
    let scratch = Scratch::new();
    for (turn, request) in requests().iter().enumerate() {
        scratch.file(&format!("game_{turn:03}.json"), request.to_string());
    }
    let tally = printed_json(&mut kingsnake(&["replay", &scratch.path(""), "--nodes=50"]));
    assert_eq!(tally["outcomes"], json!({"lost": 1}));
    let server = Running::server(&["--dev", "--games", &scratch.path("")]);
    let list: Value = serde_json::from_str(server.get("/dev/games").body()).unwrap();
    assert_eq!(picked(&list, "/total /games/0/outcome"), json!([1, "lost"]));
}

#[test]
fn the_folder_of_a_match_on_all_ladders_has_its_games() {
    let scratch = Scratch::new();
    printed(&mut kingsnake(&[
        "match",
        "level1",
        "classic",
        "--ladder=all",
        "--games=2",
        "-o",
        &scratch.path(""),
    ]));
    let tally = printed_json(&mut kingsnake(&["replay", &scratch.path(""), "--nodes=20"]));
    assert_eq!(tally["ladders"].as_object().unwrap().len(), 4);
}

#[test]
fn a_servers_log_of_several_games_is_taken_as_a_folder_is() {
    let record = |request: &Value, id| json!({"level": "info", "body": request.to_string().replace("duel", id)});
    let log = lines(&Vec::from_iter(
        requests().iter().flat_map(|it| [record(it, "one"), record(it, "two")]),
    ));
    assert_eq!(printed_json(&mut replay_of(&log, &[]))["outcomes"], json!({"lost": 2}));
    assert_eq!(
        picked(&printed_json(&mut replay_of(&log, &["--game=two"])), "/game /loss/turn"),
        json!(["two", 10])
    );
    let listed = Running::server(&["--dev"]).post("/dev/timeline", &log);
    assert_eq!(picked(&listed, "/total /games/1/game"), json!([2, "two"]));
}

#[test]
fn requests_are_found_among_the_other_lines_of_a_console() {
    let capture = |start: &str| {
        let turn = |(turn, request): (usize, &Value)| {
            let before = ["", "[2026-12-01 03:15:00] ", "INFO {main} got "][turn % 3];
            format!("{before}{request}\nturn {turn}: {{'move': 'up'}}\n{{\"cut\": [\"short\n")
        };
        start.to_owned() + &String::from_iter(requests().iter().enumerate().map(turn))
    };
    for start in ["", "Serving on port 8000\n", "[1] started\n"] {
        assert_eq!(ending(capture(start)), json!(["lost", 10, 10]));
    }
    let damaged = capture("Serving\n").replacen(r#""height":11"#, r#""height":x"#, 1);
    assert!(complaint(&mut replay_of(damaged, &[])).contains("line 2: board.height"));
}

#[test]
fn a_request_as_a_language_prints_it_is_refused_with_the_remedy() {
    let python = requests()[0].to_string().replace('"', "'");
    let node = "{\n  turn: 3,\n  board: { height: 11, width: 11, snakes: [ [Object] ] }\n}";
    for (text, remedy) in [
        (&*python, "json.dumps"),
        (&format!("MOVE {python}"), "json.dumps"),
        (node, "JSON.stringify"),
    ] {
        let refusal = complaint(&mut replay_of(text, &[]));
        assert!(refusal.contains("not JSON") && refusal.contains(remedy), "{refusal}");
    }
}

fn explain(text: impl ToString) -> assert_cmd::Command {
    let mut command = kingsnake(&["explain", "-", "--nodes=50"]);
    command.write_stdin(text.to_string());
    command
}

#[test]
fn a_text_board_opens_from_a_markdown_fence() {
    let board = "turn: 4\n. * .\n> A .\n";
    let plain = printed(&mut explain(board));
    for (before, after) in [("```\n", "```"), ("Why: left?\n\n```text\n", "```\n\nThanks!\n")] {
        assert_eq!(printed(&mut explain(format!("{before}{board}{after}"))), plain);
    }
    assert!(complaint(&mut explain("Look:\n```\n. A ?\n```")).contains("line 3"));
}

#[test]
fn the_dead_you_of_a_logs_line_is_not_revived() {
    let mut line = duel([(1, 1), (1, 2), (1, 3)]);
    line["you"] = Value::Null;
    let as_listed = printed(&mut explain(&line));
    // Its old body lies under a living head.
    let body = [(0, 1), (1, 1), (1, 0)].map(|(x, y)| json!({"x": x, "y": y}));
    line["you"] = json!({"id": "dead", "health": 70, "body": body});
    assert_eq!(printed(&mut explain(&line)), as_listed);
    assert!(all_output(&mut explain(&line)).contains("not among the living"));
}

#[test]
fn fog_of_war_is_refused_by_name() {
    let mut request = duel([(1, 1), (1, 2), (1, 3)]);
    request["game"]["ruleset"] = json!({"name": "standard", "settings": {"viewRadius": 2}});
    assert!(complaint(&mut explain(&request)).contains("viewRadius: fog of war"));
    request["game"]["ruleset"]["settings"]["viewRadius"] = Value::Null;
    printed(&mut explain(request));
}
