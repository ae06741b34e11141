use std::collections::HashMap;
use std::net::TcpListener;

use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::support::*;

const TURNS: i64 = 230;

/// Two snakes circle a wrapped board, a row each and with health to spare, until `b` turns back.
fn frame(turn: i64) -> Value {
    let snake = |id: &str, y: i64| {
        let dead = id == "b" && turn == TURNS - 1;
        let behind = if dead { [2, 1, 2] } else { [0, 1, 2] };
        let body = behind.map(|back| json!({"X": (turn - back).rem_euclid(11), "Y": y}));
        let death = json!({"Cause": "self-collision", "Turn": turn, "EliminatedBy": "b"});
        json!({"ID": id, "Name": id, "Health": 90, "Latency": "timeout", "Body": body, "Death": dead.then_some(death)})
    };
    json!({"Turn": turn, "Snakes": [snake("a", 1), snake("b", 5)], "Food": [], "Hazards": []})
}

/// The game `new` has today's replies, `old` those of an earlier arena, and the rest misbehave.
fn mock_arena() -> String {
    let game = async |Path(id): Path<String>| {
        let mut game = json!({"ID": id, "Status": "complete", "Width": 11, "Height": 11});
        match &*id {
            "new" => game["Ruleset"] = json!({"name": "wrapped", "damagePerTurn": "9"}),
            "old" | "stuck" => {}
            "silent" => std::future::pending().await,
            "odd" => game = json!(null),
            "broken" => return Err(StatusCode::BAD_GATEWAY),
            _ => return Err(StatusCode::NOT_FOUND),
        }
        Ok(Json(json!({"Game": game})))
    };
    let frames = async |Path(id): Path<String>, Query(query): Query<HashMap<String, i64>>| {
        let offset = if id == "stuck" { 0 } else { query["offset"] };
        let frames = Value::from_iter((offset..TURNS).take(100).map(frame));
        Json(json!({if id == "old" { "frames" } else { "Frames" }: frames}))
    };
    let router = Router::new()
        .route("/api/games/{id}", get(game))
        .route("/api/games/{id}/frames", get(frames));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let base_url = format!("--base-url=http://{}/api", listener.local_addr().unwrap());
    listener.set_nonblocking(true).unwrap();
    std::thread::spawn(|| {
        let serve =
            async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await };
        tokio::runtime::Runtime::new().unwrap().block_on(serve).unwrap();
    });
    base_url
}

#[test]
fn a_game_is_saved_page_by_page_with_its_rules_and_its_fatal_move() {
    let (folder, arena) = (tempfile::tempdir().unwrap(), mock_arena());
    let run = |args: &[&str]| {
        let mut command = kingsnake(args);
        command.current_dir(folder.path());
        command
    };
    let saved = printed(&mut run(&["import", &arena, "/game/new?turn=4"]));
    assert_eq!(saved, "Saved 230 turns to \"new.jsonl\"\n");
    let review =
        printed_json(&mut run(&["replay", "new.jsonl", "--you=b", "--turn=0", "--nodes=99"]));
    assert_eq!(review["warnings"], json!([]));
    let (loss, board) = (&review["loss"], review["turns"][0]["board"].as_str().unwrap());
    assert!(board.contains("ruleset: wrapped") && board.contains("damage: 9"), "{board}");
    assert_eq!(
        json!([loss["turn"], loss["cause"], loss["inferred"]]),
        json!([229, "snake-self-collision", false])
    );

    let old = run(&["import", &arena, "old", "-o", "kept.jsonl"]).assert().success();
    assert!(String::from_utf8_lossy(&old.get_output().stderr).contains("did not name the rules"));
    assert!(folder.path().join("kept.jsonl").exists());
}

#[test]
fn a_failed_import_says_why_and_leaves_no_file() {
    let (folder, arena) = (tempfile::tempdir().unwrap(), mock_arena());
    for (args, cause) in [
        (&["absent"][..], "the arena has no game absent"),
        (&["broken"], "status 502"),
        (&["odd"], "not a game: Game: missing"),
        (&["stuck"], "turn 0 out of order"),
        (&["silent", "--timeout-ms=50"], "no answer in time"),
        (&["../up"], "neither a game's id nor a link"),
    ] {
        let refusal =
            complaint(kingsnake(&["import", &arena]).args(args).current_dir(folder.path()));
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
