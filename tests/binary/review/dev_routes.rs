use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::*;

const GETS: [&str; 4] = ["/dev", "/dev/page/main.js", "/dev/settings", "/dev/games"];
const BOARD: &str = ". * .\n> A .\n. . .";

#[test]
fn without_the_flag_there_are_no_dev_routes() {
    let server = Running::server(&[]);
    assert_eq!(GETS.map(|path| server.get(path).status()), [404; 4]);
    assert_eq!(server.post("/dev/replay", BOARD)["field"], "path");
}

#[test]
fn a_review_is_the_same_as_on_the_command_line() {
    let server = Running::server(&["--dev", "--path-prefix=secret"]);
    assert_eq!(GETS.map(|path| server.get(path).status()), [200; 4]);
    assert_eq!(server.get("/dev/").headers()["location"], "../dev");
    let review =
        server.post("/dev/replay?you=classic&turn=9&nodes=2000", std::fs::read(LOST_GAME).unwrap());
    let flags = ["replay", LOST_GAME, "--you=classic", "--turn=9", "--nodes=2000"];
    assert_eq!(review, printed_json(&mut kingsnake(&flags)));
    assert!(!review["turns"][0]["thoughts"].as_array().unwrap().is_empty());
}

#[test]
fn weights_can_be_changed_and_a_bad_question_names_its_field() {
    let server = Running::server(&["--dev"]);
    let review = server.post("/dev/replay?snake=classic&weights=food%3D9", BOARD);
    assert_eq!(review["turns"][0]["scores"]["food"]["up"], 9.0);
    for field in ["you", "turn", "snake", "nodes", "weights"] {
        assert_eq!(server.post(&format!("/dev/replay?{field}=99999999"), BOARD)["field"], field);
    }
    assert_eq!(server.post("/dev/replay?turn=x", BOARD)["field"], "query");
    assert_eq!(server.post("/dev/timeline", "{\n\"board\": 3}")["field"], "game");
}

#[test]
fn without_a_token_one_is_made_and_even_a_local_caller_needs_it() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kingsnake"));
    command.env_clear().args(["--port=0", "--dev"]).stdout(Stdio::piped());
    let mut server = Running { child: command.spawn().unwrap(), url: String::new() };
    let greeting = BufReader::new(server.child.stdout.take().unwrap()).lines();
    let link = greeting.map(Result::unwrap).find(|line| line.contains("/dev")).unwrap();
    let (url, token) = link.rsplit(' ').next().unwrap().split_once("/dev?token=").unwrap();
    server.url = url.into();
    assert_eq!(GETS.map(|path| server.get(path).status()), [401; 4]);
    assert_eq!(server.post(&format!("/dev/replay?token={token}"), BOARD)["turns"][0]["turn"], 0);
}

#[test]
fn with_a_token_every_dev_route_requires_it() {
    let server = Running::server(&["--dev", "--dev-token=open-sesame"]);
    assert_eq!(GETS.map(|path| server.get(&format!("{path}?token=open")).status()), [401; 4]);
    assert_eq!(server.post("/dev/replay", BOARD)["field"], "token");
    let page = server.get("/dev?token=open-sesame");
    let (cookie, limits) = page.headers()["set-cookie"].to_str().unwrap().split_once(';').unwrap();
    // Other servers on this host neither get it nor replace it.
    let port = server.url.rsplit(':').next().unwrap();
    assert!(
        limits.split("; ").any(|it| it == "Path=/dev") && cookie.contains(port),
        "{cookie};{limits}"
    );
    for header in [("cookie", cookie), ("authorization", "Bearer open-sesame")] {
        assert_eq!(server.call("GET", "/dev/games", &[header], b"").status(), 200);
    }
}

#[test]
fn a_forked_board_passes_its_preflight_and_gets_thoughts() {
    let server = Running::server(&["--dev", "--dev-token=unknown-to-it"]);
    let preflight = |origin| {
        let headers = [
            ("origin", origin),
            ("access-control-request-method", "POST"),
            ("access-control-request-headers", "content-type"),
        ];
        server.call("OPTIONS", "/move", &headers, b"").headers().clone()
    };
    let allowed = preflight("http://localhost:3000");
    assert_eq!(allowed["access-control-allow-origin"], "http://localhost:3000");
    assert_eq!(allowed["access-control-allow-headers"], "content-type");
    assert!(!preflight("https://x.test").contains_key("access-control-allow-origin"));

    let snake =
        |id, x, dead| json!({"_id": id, "isDead": dead, "health": 9, "body": [{"x": x, "y": 0}]});
    let snakes = [snake("dead", 0, true), snake("living", 4, false)];
    let board = json!({"width": 5, "height": 1, "food": [{"x": 2, "y": 0}], "snakes": snakes});
    let request = json!({"game": {"ruleset": {"name": "royale"}}, "board": board}).to_string();
    let reply =
        server.call("POST", "/move", &[("origin", "http://localhost:3000")], request.as_bytes());
    assert_eq!(reply.headers()["access-control-allow-origin"], "http://localhost:3000");
    let reply: Value = serde_json::from_str(reply.body()).unwrap();
    assert!(reply["move"] == "left" && reply["thoughts"][0]["r"].is_number(), "{reply}");
}

#[test]
fn only_files_that_are_listed_can_be_fetched() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("games");
    let server = Running::server(&["--dev", "--record", folder.to_str().unwrap()]);
    for name in ["games/mine.jsonl", "games/notes.txt", "outside.jsonl"] {
        std::fs::write(parent.path().join(name), lost_game()).unwrap();
    }
    let list: Value = serde_json::from_str(server.get("/dev/games").body()).unwrap();
    assert!(list["games"][0]["name"] == "mine.jsonl" && list["games"][1].is_null());
    assert_eq!(*server.get("/dev/games/mine.jsonl").body(), lost_game());
    for name in ["notes.txt", "..%2Foutside.jsonl"] {
        assert_eq!(server.get(&format!("/dev/games/{name}")).status(), 404);
    }
}
