use std::path::{Path, PathBuf};

use kingsnake::record::Game;
use serde_json::Value;

use crate::support::*;

fn files(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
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
