use std::path::{Path, PathBuf};

use kingsnake::record::Game;
use serde_json::Value;
#[cfg(unix)]
use serde_json::json;

use crate::support::*;

fn files(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// On several cells, since a stack stops growing at 65,535.
#[cfg(unix)]
fn hazards(count: usize) -> Value {
    (0..count).map(|at| json!([at % 7, 0])).collect()
}

fn turns_recorded(folder: &Path) -> usize {
    let game = files(folder).first().and_then(|path| Game::parse(&std::fs::read(path).ok()?).ok());
    game.map_or(0, |game| game.boards().count())
}

#[test]
fn a_server_killed_in_mid_game_leaves_a_recording_that_its_successor_continues() {
    let folder = tempfile::tempdir().unwrap();
    let (flags, turns) = (["--record", folder.path().to_str().unwrap()], lost_turns());
    for part in [0..6, 6..12] {
        let server = Running::server(&flags);
        turns[part.clone()].iter().for_each(|turn| _ = server.post("/move", turn.to_string()));
        for _ in (0..3000).take_while(|_| turns_recorded(folder.path()) < part.end) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        drop(server);
        assert_eq!((files(folder.path()).len(), turns_recorded(folder.path())), (1, part.end));
    }
    let text = std::fs::read_to_string(&files(folder.path())[0]).unwrap();
    let notes = |at| {
        serde_json::from_str::<Value>(text.lines().nth(at).unwrap()).unwrap()["kingsnake"].take()
    };
    assert_eq!(notes(0)["format"], 1);
    assert!(["move", "scores", "depth", "ms"].iter().all(|key| !notes(1)[key].is_null()));
}

#[cfg(unix)]
#[test]
fn each_seat_of_a_game_has_a_whole_file_after_sigterm() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Running::server(&["--record", folder.path().to_str().unwrap()]);
    let seat = format!("{}/classic", server.url);
    printed(&mut kingsnake(&["play", &seat, &seat, "-r=1", "-W=7", "-H=7", "-t=60000"]));
    server.terminate();
    assert!(server.child.wait().unwrap().success());
    let recordings = files(folder.path());
    assert_eq!(recordings.len(), 2);
    for path in recordings {
        let checked = kingsnake(&["check-rules"]).arg(path).assert().success();
        assert_eq!(String::from_utf8_lossy(&checked.get_output().stderr), "");
    }
}

#[test]
fn a_folder_that_cannot_be_written_stops_the_start() {
    let refusal =
        complaint(kingsnake(&["serve", "--port=0"]).env("KINGSNAKE_RECORD", "Cargo.toml/games"));
    assert!(refusal.starts_with("error: cannot record in") && refusal.lines().count() == 1);
}

#[cfg(unix)]
#[test]
fn a_renamed_recording_is_kept_and_a_pruning_is_logged() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flag: &str, turns: &[Value]| {
        let mut server = Running::server(&["--record", folder.path().to_str().unwrap(), flag]);
        turns.iter().for_each(|turn| _ = server.post("/move", turn.to_string()));
        server.terminate();
        std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap()
    };
    let mut turn = lost_turns().remove(0);
    turn["board"]["hazards"] = hazards(100_000);
    run("--record-max-mb=9", &[turn]);
    let recording = files(folder.path()).remove(0);
    let name = recording.file_name().unwrap().to_str().unwrap();
    let renamed = folder.path().join(name.replace("kingsnake-", "kingsnake-great-loss-"));
    std::fs::copy(&recording, &renamed).unwrap();
    let log = run("--record-max-mb=1", &[]);
    assert!(log.lines().any(|line| line.contains("pruned") && line.contains(name)), "{log}");
    assert_eq!(files(folder.path()), [renamed]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_largest_requests_are_recorded_or_refused_in_64_megabytes() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::server(&["--record", folder.path().to_str().unwrap()]);
    let mut request = duel([(1, 1), (1, 2), (1, 3)]);
    request["board"]["hazards"] = hazards(340_000);
    assert_eq!(server.post("/move", request.to_string())["field"], "board.hazards");

    let mut crowded = request.clone();
    crowded["board"]["hazards"] = hazards(150_000);
    let snakes = (0..18).map(|at| json!({"id": at, "body": vec![[at % 9, 8 + at / 9]; 10_000]}));
    crowded["board"]["snakes"] = snakes.collect();
    request["board"]["hazards"] = json!([]);
    (request["Turn"], request["unknown"]) = (json!(0), json!(vec![json!({"": 0}); 290_000]));
    for (turn, mut request) in [crowded.clone(), crowded].into_iter().enumerate() {
        request["turn"] = json!(turn);
        assert!(server.post("/move", request.to_string())["move"].is_string());
    }
    for _ in (0..600).take_while(|_| turns_recorded(folder.path()) < 2) {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert_eq!(turns_recorded(folder.path()), 2);
    assert!(server.post("/move", request.to_string())["move"].is_string());
    let peak = crate::frames::peak_kilobytes(server.child.id()).unwrap();
    assert!(peak < 64_000, "{peak} kB");
}
