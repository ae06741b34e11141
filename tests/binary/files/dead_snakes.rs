//! What the arena's server sends that the official engine does not: dead snakes, and health probes.

use serde_json::{Value, json};

use crate::frames::*;
use crate::scratch::Scratch;
use crate::support::*;

/// Heron runs into the top wall on turn 10, and Lynx died where it stood. Both stay in the list.
fn requests() -> Vec<Value> {
    let won = Duel { moves: ["uuuuuuuuuu", CIRCLES], ..Duel::default() };
    let mut requests = won.requests();
    let corpse = json!({"id": "lynx", "name": "Lynx", "health": 99, "body": [{"x": 5, "y": 3}, {"x": 5, "y": 2}, {"x": 5, "y": 1}]});
    for request in &mut requests {
        request["board"]["snakes"].as_array_mut().unwrap().push(corpse.clone());
    }
    requests
}

/// Sends a whole game, and returns the metrics and the recordings after it.
fn served(requests: &[Value], scratch: &Scratch) -> (String, String) {
    let folder = scratch.path("recordings");
    let mut server = Running::server(&["--record", &folder, "--label=first try"]);
    let (end, moves) = requests.split_last().unwrap();
    moves
        .iter()
        .for_each(|request| assert!(server.post("/move", request.to_string())["move"].is_string()));
    server.call("POST", "/end", &[], end.to_string().as_bytes());
    let metrics = server.get("/metrics").into_body();
    server.terminate();
    server.child.wait().unwrap();
    (metrics, folder)
}

#[test]
fn a_snake_whose_body_has_not_moved_is_dead_in_metrics_recordings_and_reviews() {
    let scratch = Scratch::new();
    let (metrics, folder) = served(&requests(), &scratch);
    assert!(
        metrics.contains(r#"result="won"} 1"#) && metrics.contains(r#"place="1"} 1"#),
        "{metrics}"
    );
    let tally = printed_json(&mut kingsnake(&["replay", &folder, "--nodes=50"]));
    assert_eq!(picked(&tally["games"][0], "/outcome /place /same_brain"), json!(["won", 1, true]));
    assert!(tally["games"][0]["version"].as_str().unwrap().starts_with("first try"));
    assert_eq!(tally["days"].as_object().unwrap().len(), 1);
    let other = printed(&mut kingsnake(&["replay", &folder, "--nodes=50", "--snake=classic"]));
    assert!(other.contains("Another version"), "{other}");
    let review = printed_json(&mut replay_of(lines(&requests()), &[]));
    assert_eq!(review["outcome"], "won");
    assert!(!review["turns"][3]["board"].as_str().unwrap().contains('C'));
}

#[test]
fn play_goes_through_a_snake_that_is_listed_dead() {
    let server = Running::server(&[]);
    let request = |turn: u32, body| {
        let mut request = duel(body);
        let wall = Value::from_iter((0..4).map(|y| json!({"x": 1, "y": y})));
        let living = [3, 2, 1].map(|y| json!({"x": 7, "y": y + turn}));
        request["board"]["snakes"][1]["body"] = json!(living);
        let corpse = json!({"id": "c", "health": 50, "body": wall});
        request["board"]["snakes"].as_array_mut().unwrap().push(corpse);
        request["turn"] = json!(turn);
        server.post("/move", request.to_string())["move"].clone()
    };
    assert_eq!(request(1, [(0, 1), (0, 2), (0, 3)]), "down");
    assert_eq!(request(2, [(0, 0), (0, 1), (0, 2)]), "right");
}

#[test]
fn a_health_probe_is_answered_and_is_in_no_result() {
    let probe = Duel { moves: ["uu", "uu"], ..Duel::default() }.requests();
    let probe = probe
        .iter()
        .map(|it| serde_json::from_str(&it.to_string().replace("Heron", "Opponent 1")).unwrap());
    let mut probe: Vec<Value> = probe.collect();
    probe.iter_mut().for_each(|request| request["game"]["source"] = json!("arena"));
    probe[2]["board"]["snakes"].as_array_mut().unwrap().remove(0);
    let (scratch, beside) = (Scratch::new(), Scratch::new());
    let (metrics, folder) = served(&probe, &scratch);
    assert!(!metrics.contains("result="), "{metrics}");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
    beside.file("probe.jsonl", lines(&probe));
    assert!(complaint(&mut kingsnake(&["replay", &beside.path("")])).contains("a health probe"));
}

#[test]
fn a_replay_is_answered_and_is_in_no_result() {
    let mut replay = requests();
    replay.iter_mut().for_each(|request| request["game"]["id"] = json!("replay-1"));
    let scratch = Scratch::new();
    let (metrics, folder) = served(&replay, &scratch);
    assert!(!metrics.contains("result="), "{metrics}");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
}
