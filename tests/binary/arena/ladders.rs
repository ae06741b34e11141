//! From a snake's name to its losses, against a mock of the public arena.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::frames::*;
use crate::support::*;

const TOKEN: &str = "open-sesame";
const OTTER: &str = "00000000-0000-4000-8000-000000000001";

/// Each game's id, how it went, and the winner that the list names.
fn games() -> [(&'static str, Duel, Option<&'static str>); 5] {
    let (lost, wall) = (Duel::into_the_wall(), Some("wall-collision"));
    let both_run = [lost.moves[1]; 2];
    let deaths = [None, Some("snake-collision")];
    [
        ("late", Duel { late: 4, ..lost }, Some("heron")),
        ("won", Duel { moves: [both_run[0], CIRCLES], deaths: [wall, None], ..lost }, Some(OTTER)),
        ("drawn", Duel { moves: both_run, deaths: [wall; 2], ..lost }, Some("heron")),
        ("failed", Duel { moves: [CIRCLES, "uu"], ..Duel::default() }, None),
        ("edge", Duel { moves: ["ru", "ll"], deaths, wrapped: true, ..lost }, Some("heron")),
    ]
}

/// Otter's pages list one of its custom games too.
fn page(path: &str) -> Option<String> {
    Some(match Vec::from_iter(path.split('?').next()?.split('/').skip(1))[..] {
        ["leaderboards", id] => format!(r#"<a href="/leaderboards/{id}/entries/e{id}">Otter</a>"#),
        ["leaderboards", _, "entries", _] => format!(
            r#"<a href="/battlesnakes/{OTTER}/profile">Otter</a>
            <p>2026-12-01 10:00 2nd <a href="/games/late">Watch</a></p>"#
        ),
        _ => return None,
    })
}

fn body(path: &str) -> Option<Value> {
    let entry = |rank: u32, id: &str, name: &str| {
        json!({"rank": rank, "battlesnake_id": id, "snake_name": name, "owner": format!("of-{id}"),
            "display_score": 40.5 - f64::from(rank), "games_played": 200, "first_place_rate": 0.3})
    };
    let game = |id: &str| games().into_iter().find(|game| game.0 == id).map(|game| game.1);
    let listed = games().map(|(id, _, winner)| {
        json!({"id": id, "status": winner.map_or("failed", |_| "finished"), "winner": winner,
            "snakes": [{"id": OTTER, "name": "Otter"}, {"id": "heron", "name": "Heron"}]})
    });
    Some(match Vec::from_iter(path.split('?').next()?.split('/').skip(1))[..] {
        ["leaderboards"] => json!([{"id": "d", "name": "Duels"}, {"id": "r", "name": "Royale"}]),
        ["leaderboards", "d", _] => json!({"ranked": [
            entry(1, "twin-1", "Twin"), entry(2, OTTER, "Otter"), entry(3, "twin-2", "Twin"),
        ]}),
        ["leaderboards", "r", _] => {
            json!({"min_games": 500, "ranked": [], "placement": [entry(0, OTTER, "Otter")]})
        }
        ["games"] => json!(listed),
        ["games", "bare"] => json!({"Game": {"ID": "bare", "Width": 11, "Height": 11}}),
        ["games", "bare", _] => json!({"frames": game("edge")?.frames()}),
        ["games", id] => {
            let mut described = game(id)?.description(id);
            described["Status"] = json!(if id == "failed" { "error" } else { "complete" });
            json!({"Game": described})
        }
        ["games", id, _] => json!({"Frames": game(id)?.frames()}),
        _ => return None,
    })
}

struct MockArena {
    url: String,
    /// Each request's path, and whether it bore the token.
    requests: Arc<Mutex<Vec<(String, bool)>>>,
}

impl MockArena {
    /// Paths that start with `faulty` get the raw `reply`.
    fn with_fault(faulty: &'static str, reply: String) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let seen = requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                let path = head[0].split(' ').nth(1).unwrap();
                let has_token = head.iter().any(|line| line.ends_with(&format!("Bearer {TOKEN}")));
                seen.lock().unwrap().push((path.to_owned(), has_token));
                let reply = match page(path).or(body(path).map(|json| json.to_string())) {
                    _ if path.starts_with(faulty) => reply.clone(),
                    _ if path.starts_with("/games?") && !has_token => {
                        format!("401 -\r\n\r\n{head:?}")
                    }
                    Some(body) => format!("200 -\r\nconnection: close\r\n\r\n{body}"),
                    None => "404 -\r\nconnection: close\r\n\r\n".into(),
                };
                _ = write!(stream, "HTTP/1.1 {reply}");
            }
        });
        Self { url, requests }
    }

    fn new() -> Self {
        Self::with_fault("none", String::new())
    }

    fn run(&self, folder: &Path, args: &str) -> assert_cmd::Command {
        let mut command = kingsnake(&Vec::from_iter(args.split(' ')));
        command.args(["--base-url", &self.url]).env("KINGSNAKE_ARENA_TOKEN", TOKEN);
        command.current_dir(folder);
        command
    }
}

fn files(folder: &Path) -> String {
    let names = folder.read_dir().unwrap().map(|file| file.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
    names.sort();
    names.join(" ")
}

fn reviewed(path: &Path, flags: &[&str]) -> Value {
    printed_json(kingsnake(&["replay", "--nodes=200"]).arg(path).args(flags))
}

#[test]
fn ladder_shows_each_rank_with_its_neighbours_and_needs_no_token() {
    let (arena, here) = (MockArena::new(), Path::new("."));
    let standings = printed_json(&mut arena.run(here, "ladder otter"));
    let duels = picked(&standings["ladders"][0], "/rank /rating /games /first_places");
    assert_eq!(duels, json!([2, 38.5, 200, 60]));
    let others = picked(&standings, "/ladders/0/above/0/id /ladders/0/below/0/id /ladders/1/rank");
    assert_eq!(others, json!(["twin-1", "twin-2", null]));
    let text = printed(&mut arena.run(here, &format!("ladder {OTTER}")));
    assert!(text.contains("Duels: rank 2 of 3") && text.contains("until it has played 500 games"));
    assert!(
        complaint(&mut arena.run(here, "ladder Twin")).contains("twin-1 (by of-twin-1), twin-2")
    );
    assert!(complaint(&mut arena.run(here, "ladder Eel")).contains("check the spelling"));
    assert!(arena.requests.lock().unwrap().iter().all(|(_, has_token)| !has_token));
}

#[test]
fn a_snakes_losses_are_saved_once_with_its_seat_and_summed_up() {
    let (arena, folder) = (MockArena::new(), tempfile::tempdir().unwrap());
    let (import, lost) = ("import --snake Otter --lost -o lost", folder.path().join("lost"));
    let said = printed(&mut arena.run(folder.path(), import));
    assert!(said.starts_with("Saved 2 of 4 games"), "{said}");
    assert_eq!(files(&lost), "edge.jsonl late.jsonl");
    let requests = std::mem::take(&mut *arena.requests.lock().unwrap());
    assert!(requests.iter().all(|(path, has_token)| *has_token == path.starts_with("/games?")));
    assert!(printed(&mut arena.run(folder.path(), import)).contains("2 already there"));
    assert!(arena.requests.lock().unwrap().iter().all(|(path, _)| !path.contains("late")));

    let edge = reviewed(&lost.join("edge.jsonl"), &[]);
    let death = picked(&edge, "/you/name /loss/by/name /loss/inferred /turns/1/played");
    assert_eq!(death, json!(["Otter", "Heron", false, "left"]));

    printed(&mut arena.run(folder.path(), "import --snake Otter -o lost"));
    let tally = reviewed(&lost, &[]);
    assert_eq!(tally["outcomes"], json!({"won": 1, "drawn": 1, "lost": 2}));
    assert_eq!(tally["causes"], json!({"wall-collision": 1, "snake-collision": 1}));
    assert_eq!(picked(&tally, "/mean_place /late /worth_opening"), json!([1.5, 1, ["edge.jsonl"]]));
    assert_eq!(
        picked(&tally["ladders"]["duels"], "/games /lost /mean_place"),
        json!([3, 1, 1.333])
    );
    assert_eq!(picked(&tally["rivals"]["Heron"], "/games /ahead /kills"), json!([4, 2, 1]));
}

#[test]
fn a_fault_is_told_with_its_remedy_and_the_next_run_carries_on() {
    let slow_down = "429 -\r\nretry-after: 30\r\nconnection: close\r\n\r\n";
    for (reply, told, kept) in [
        (slow_down, "wait 30 seconds", "late.jsonl won.jsonl"),
        (
            "200 -\r\ncontent-length: 99\r\n\r\n{",
            "cut short; try",
            "edge.jsonl late.jsonl won.jsonl",
        ),
        ("200 -\r\n\r\n{\"Frames\": [", "cut short; try", "edge.jsonl late.jsonl won.jsonl"),
    ] {
        let arena = MockArena::with_fault("/games/drawn/frames", reply.into());
        let folder = tempfile::tempdir().unwrap();
        let refusal = complaint(&mut arena.run(folder.path(), "import --snake Otter"));
        assert!(refusal.contains(told), "{refusal}");
        assert_eq!(files(folder.path()), kept);
        printed(&mut MockArena::new().run(folder.path(), "import --snake Otter"));
        assert_eq!(files(folder.path()), "drawn.jsonl edge.jsonl late.jsonl won.jsonl");
    }
}

#[test]
fn the_token_is_never_printed_or_sent_elsewhere() {
    let (elsewhere, folder) = (MockArena::new(), tempfile::tempdir().unwrap());
    let import = |arena: &MockArena| arena.run(folder.path(), "import --snake Otter");
    for (token, told) in [("guessed", "refused the token"), ("gues\nsed", "copy")] {
        let refusal = complaint(import(&elsewhere).env("KINGSNAKE_ARENA_TOKEN", token));
        assert!(refusal.contains(told) && !refusal.contains("gues"), "{refusal}");
    }
    elsewhere.requests.lock().unwrap().clear();
    let moved = format!("302 -\r\nlocation: {}/games?\r\nconnection: close\r\n\r\n", elsewhere.url);
    assert!(complaint(&mut import(&MockArena::with_fault("/games?", moved))).contains("redirects"));
    assert!(elsewhere.requests.lock().unwrap().is_empty());
}

#[test]
fn several_ids_are_saved_and_a_failed_game_has_no_result() {
    let (arena, folder) = (MockArena::new(), tempfile::tempdir().unwrap());
    let refusal = complaint(&mut arena.run(folder.path(), "import failed absent late"));
    assert!(refusal.contains("no game absent") && refusal.contains("no result"), "{refusal}");
    assert_eq!(files(folder.path()), "failed.jsonl late.jsonl");
    let failed = reviewed(&folder.path().join("failed.jsonl"), &[]);
    assert_eq!(picked(&failed, "/outcome /place"), json!(["unfinished", null]));
    assert_eq!(reviewed(&folder.path().join("late.jsonl"), &["--you=Otter"])["loss"]["late"], 4);
    arena.run(folder.path(), "import late --lost").assert().code(2);
}

#[test]
fn flags_supply_the_rules_that_a_reply_lacks_and_no_other_file_is_overwritten() {
    let (arena, folder) = (MockArena::new(), tempfile::tempdir().unwrap());
    let (saved, notes) = (folder.path().join("bare.jsonl"), folder.path().join("notes.txt"));
    printed(&mut arena.run(folder.path(), "import bare"));
    let first = std::fs::read(&saved).unwrap();
    arena.requests.lock().unwrap().clear();
    assert!(printed(&mut arena.run(folder.path(), "import bare")).contains("already"));
    assert!(complaint(&mut arena.run(folder.path(), "import bare -g wrapped")).contains("exists"));
    assert!(complaint(&mut arena.run(folder.path(), "import bare -o no/a")).contains("folder"));
    assert!(arena.requests.lock().unwrap().is_empty() && std::fs::read(&saved).unwrap() == first);
    std::fs::remove_file(&saved).unwrap();
    printed(&mut arena.run(folder.path(), "import bare -g wrapped -m royale"));
    let board = reviewed(&saved, &["--turn=0"])["turns"][0]["board"].to_string();
    assert!(board.contains("ruleset: wrapped") && board.contains("map: royale"), "{board}");
    let unused = arena.run(folder.path(), "import late -g solo").assert().success();
    assert!(String::from_utf8_lossy(&unused.get_output().stderr).contains("were not used"));

    std::fs::write(&notes, "mine").unwrap();
    assert!(
        complaint(&mut arena.run(folder.path(), "import late -o notes.txt")).contains("exists")
    );
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "mine");
}

#[test]
fn a_file_with_no_game_or_no_mark_is_mended_and_a_mark_is_kept() {
    let (arena, folder) = (MockArena::new(), tempfile::tempdir().unwrap());
    let seat =
        |name: &str| picked(&reviewed(&folder.path().join(name), &[]), "/you/name /seat_is_guess");
    printed(&mut arena.run(folder.path(), "import edge"));
    assert_eq!(seat("edge.jsonl"), json!(["Heron", true]));
    std::fs::write(folder.path().join("late.jsonl"), "").unwrap();
    printed(&mut arena.run(folder.path(), "import --snake Otter --lost"));
    printed(&mut arena.run(folder.path(), "import late edge"));
    assert_eq!(["edge.jsonl", "late.jsonl"].map(seat), [(); 2].map(|()| json!(["Otter", false])));
}

#[cfg(unix)]
#[test]
fn a_device_a_pipe_and_a_dangling_link_are_never_replaced() {
    let (arena, folder) = (MockArena::new(), tempfile::tempdir().unwrap());
    let at = |name: &str| folder.path().join(name);
    std::os::unix::fs::symlink("nowhere/game", at("dangling")).unwrap();
    std::os::unix::fs::symlink("/dev/null", at("device")).unwrap();
    assert_cmd::Command::new("mkfifo").arg(at("pipe")).assert().success();
    for name in ["dangling", "device", "pipe"] {
        let kind = || at(name).symlink_metadata().unwrap().file_type();
        let before = kind();
        let refusal = complaint(&mut arena.run(folder.path(), &format!("import late -o {name}")));
        assert!(kind() == before && refusal.contains(name), "{refusal}");
    }
}
