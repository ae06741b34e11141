//! `serve --nodes`: the move explained is the move played.

use serde_json::{Value, json};

use crate::support::{Running, kingsnake, printed_json, turns_of};

const NODES: &str = "--nodes=1500";

/// Requests from the official engine's games, with the seats in turn and time to spare.
fn positions() -> Vec<Value> {
    let modes = ["standard", "royale", "constrictor", "wrapped", "snail-mode"];
    let turns = modes.map(|mode| turns_of(&format!("tests/samples/official-cli/{mode}.jsonl.gz")));
    let seated = |(number, turn): (usize, &Value)| {
        let mut request = turn.clone();
        let snakes = turn["board"]["snakes"].as_array().unwrap();
        request["you"] = snakes.get(number.checked_rem(snakes.len())?)?.clone();
        request["game"]["timeout"] = json!(600_000);
        Some(request)
    };
    turns.iter().flatten().step_by(4).enumerate().filter_map(seated).collect()
}

fn with_thoughts(request: &Value) -> String {
    let mut request = request.clone();
    request["thoughts"] = json!(true);
    request.to_string()
}

#[test]
fn a_position_gets_the_same_search_on_any_thread_whatever_came_before() {
    let (server, positions) = (Running::after("", &[NODES, "--threads=3"]), positions());
    let think = |request| server.post("/move", with_thoughts(request));
    let forwards = Vec::from_iter(positions.iter().map(think));
    assert!(forwards.iter().any(|reply| reply["search"]["nodes"].as_u64() > Some(500)));
    for (request, first) in positions.iter().zip(&forwards).rev() {
        assert_eq!(&think(request), first);
    }
}

#[test]
fn move_with_and_without_thoughts_and_explain_choose_alike() {
    let server = Running::after("", &[NODES]);
    for request in positions() {
        let explained =
            printed_json(kingsnake(&["explain", "-", NODES]).write_stdin(request.to_string()));
        for body in [request.to_string(), with_thoughts(&request)] {
            assert_eq!(server.post("/move", &body)["move"], explained["move"], "{body}");
        }
    }
}

#[test]
fn the_deadline_still_ends_a_search_by_nodes() {
    let mut request = positions().remove(0);
    request["game"]["timeout"] = json!(50);
    let server = Running::after("", &[&format!("--nodes={}", u64::MAX)]);
    assert!(server.post("/move", request.to_string())["move"].is_string());
}

#[test]
fn a_limit_on_time_is_refused_beside_it() {
    for flag in ["--think-ms", "--cpu-quota", "--cpu-burst"] {
        let refused = kingsnake(&["serve", "--port=0", NODES, flag, "1"]).assert().code(2);
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains(flag));
    }
}
