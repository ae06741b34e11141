//! The dev routes that think about a position, play turns and list games for the page.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::*;

const POSTS: [&str; 4] = ["/dev/think", "/dev/step?move=up", "/dev/play", "/dev/play/log"];

/// Turn 72 of the lost game from the loser's seat, with the snakes in these seats.
fn blunder(seats: [u8; 2]) -> Value {
    let mut request = lost_turns().swap_remove(72);
    for (at, seat) in seats.into_iter().enumerate() {
        request["board"]["snakes"][at]["id"] = seat.to_string().into();
    }
    request["you"] = request["board"]["snakes"][0].clone();
    request
}

#[test]
fn the_page_thinks_as_a_review_does_whoever_has_died() {
    let server = Running::server(&["--dev"]);
    let review = server.post("/dev/replay?nodes=2000", blunder([0, 1]).to_string());
    let thoughts = server.post("/dev/think?nodes=2000", blunder([1, 3]).to_string());
    for key in ["move", "scores", "totals"] {
        assert_eq!(thoughts[key], review["turns"][0][key]);
    }
    let board = thoughts["board"].as_str().unwrap();
    assert!(board.contains("you: B\n") && board.contains("D: health 97"), "{board}");
}

#[test]
fn the_line_of_a_proven_loss_goes_on_to_the_death() {
    let server = Running::server(&["--dev"]);
    let thoughts = server.post("/dev/think?nodes=2000", blunder([0, 1]).to_string());
    assert_eq!(thoughts["totals"]["left"], "loss in 4");
    for (first, turns) in [("left", 4), ("up", 1)] {
        let steps = thoughts["steps"][first].as_array().unwrap();
        assert_eq!((steps.len(), &steps[0]["moves"][0]), (turns, &json!(first)));
        assert_eq!(steps[turns - 1]["deaths"][0]["player"], 0);
    }
}

#[test]
fn a_what_if_plays_our_move_and_the_others_answer() {
    let server = Running::server(&["--dev"]);
    let step = server.post("/dev/step?move=left&nodes=100", blunder([0, 2]).to_string());
    assert_eq!((&step["turn"], &step["over"]), (&json!(73), &json!(false)));
    let moves = &step["moves"];
    assert!(moves[0] == "left" && moves[1].is_null() && moves[2].is_string(), "{moves}");
    assert_eq!([&step["snakes"][0]["length"], &step["snakes"][0]["health"]], [9, 100]);
}

#[test]
fn a_game_on_the_page_is_the_game_that_play_gives_for_its_seed() {
    let server = Running::server(&["--dev"]);
    let mut script = json!({"ladder": "constrictor", "seed": 5, "seats": vec!["classic"; 4]});
    let mut moves = Vec::new();
    let last = loop {
        script["moves"] = json!(moves);
        let step = server.post("/dev/play", script.to_string());
        moves.push(step["moves"].clone());
        if step["over"].as_bool().unwrap() {
            break step;
        }
    };
    script["moves"] = json!(moves);
    assert_eq!(server.post("/dev/play", script.to_string())["field"], "moves");

    let log = server.call("POST", "/dev/play/log", &[], script.to_string().as_bytes()).into_body();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let flags = ["play", "--ladder=constrictor", "-r5", "-o", path.to_str().unwrap()];
    printed(kingsnake(&flags).args(["classic"; 4]));
    let turns = |log: &str| server.post("/dev/timeline", log)["turns"].take();
    assert_eq!(turns(&log), turns(&std::fs::read_to_string(path).unwrap()));
    assert_eq!(turns(&log)[moves.len()]["turn"], last["turn"]);
}

#[test]
fn a_bad_position_or_script_names_its_field() {
    let server = Running::server(&["--dev"]);
    for seats in [[0, 0], [0, 32]] {
        assert_eq!(server.post("/dev/think", blunder(seats).to_string())["field"], "board.snakes");
    }
    let duel = |seats: Value, moves: Value| {
        json!({"ladder": "duels", "seed": 1, "seats": seats, "moves": moves}).to_string()
    };
    let (position, steered) = (blunder([0, 1]).to_string(), || json!([null, "classic"]));
    for (path, body, field) in [
        ("/dev/think?nodes=10000001", position.clone(), "nodes"),
        ("/dev/step?move=back", position, "query"),
        ("/dev/play?nodes=10000001", duel(steered(), json!([])), "nodes"),
        ("/dev/play", duel(steered(), json!([])), "move"),
        ("/dev/play", duel(json!(["classic"]), json!([])), "seats"),
        ("/dev/play", duel(json!(["classic", "http://127.0.0.1:1"]), json!([])), "snake"),
        ("/dev/play/log", duel(steered(), json!([["up"]])), "moves"),
        ("/dev/play/log", "{}".into(), "game"),
    ] {
        assert_eq!(server.post(path, body)["field"], field, "{path}");
    }
}

/// Sends the head of a POST, and gives the status of the first reply.
fn announce(server: &Running, path: &str, bytes: usize) -> (TcpStream, String) {
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let headers = format!(
        "authorization: Bearer {DEV_TOKEN}\r\nexpect: 100-continue\r\ncontent-length: {bytes}"
    );
    write!(stream, "POST {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    let status = next_status(&mut stream);
    (stream, status)
}

fn next_status(stream: &mut TcpStream) -> String {
    let mut start = [0; "HTTP/1.1 100 Continue\r\n\r\n".len()];
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..12]).into()
}

#[test]
fn they_have_the_guards_and_limits_of_the_other_dev_routes() {
    let (open, locked) = (["--dev"], ["--dev", "--dev-token=open-sesame", "--path-prefix=secret"]);
    let (open, locked) = (Running::server(&open), Running::server(&locked));
    for path in POSTS {
        assert_eq!(announce(&open, path, 3 << 20).1, "413");
        let refusal = "token: missing or wrong; open /secret/dev?token=TOKEN";
        assert_eq!(locked.post(path, "")["error"], refusal);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_upload_is_read_as_it_arrives() {
    let (server, padding) = (Running::server(&["--dev"]), " ".repeat(800_000));
    let log = lost_game().replace("\"board\":", &format!("{padding}\"board\":"));
    let peak = || crate::frames::peak_kilobytes(server.child.id()).unwrap();
    // What the server needs for any game is no part of the upload.
    server.post("/dev/timeline", lost_game());
    let before = peak();
    assert_eq!(server.post("/dev/timeline", &log)["turns"][76]["turn"], 76);
    assert!((peak() - before) * 1024 < log.len() / 3, "{before} kB, then {}", peak());
}

#[test]
fn the_turn_on_show_does_not_wait_for_reviews() {
    let (server, board) = (Running::server(&["--dev"]), "> A .");
    // A review is told to continue once it has its slot, and then holds that until its body comes.
    let reviews = [(); 2].map(|()| announce(&server, "/dev/replay", board.len()));
    assert_eq!(server.post("/dev/think?nodes=2000", blunder([0, 1]).to_string())["move"], "right");
    assert_eq!(server.post("/dev/timeline", board)["width"], 3);
    for (mut stream, status) in reviews {
        stream.write_all(board.as_bytes()).unwrap();
        assert_eq!([status, next_status(&mut stream)], ["100", "200"]);
    }
}

#[test]
fn a_folder_is_listed_with_its_subfolders_and_a_changed_file_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let (games, lost) = (folder.path().join("night"), folder.path().join("night/lost"));
    let flags = ["--dev", "--games", games.to_str().unwrap()];
    assert!(complaint(kingsnake(&["serve", "--port=0"]).args(flags)).contains("cannot list"));
    std::fs::create_dir_all(&lost).unwrap();
    let server = Running::server(&flags);
    for rival in ["Otter", "Kestrel"] {
        std::fs::write(lost.join("7.jsonl"), lost_game().replace("kingsnake", rival)).unwrap();
        let list: Value = serde_json::from_str(server.get("/dev/games").body()).unwrap();
        let game = &list["games"][0];
        assert!(game["name"] == "1:night/lost/7.jsonl" && game["outcome"] == "lost", "{game}");
        let summary = json!({
            "you": "classic", "rivals": [rival], "ladder": "duels",
            "place": 2, "cause": "snake-collision", "late": 0, "turns": 76,
            "outcome": "lost", "why": "trapped", "inferred": true, "failed": 0, "warnings": [],
            "game": null, "date": null, "version": null, "letter": "A", "seat_is_guess": true,
            "ahead": [rival], "outlasted": 0.0, "by": rival,
        });
        assert_eq!(game["summary"], summary);
    }
    assert_eq!(server.get("/dev/games/1:night/lost/7.jsonl").status(), 200);
    assert_eq!(server.get("/dev/games/1:night/lost/..%2Flost/7.jsonl").status(), 404);
}
