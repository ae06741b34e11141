//! A match of more than two sides, with snakes that crash, come late and join.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::frames::picked;
use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, all_output, json_lines, utf16};
use crate::support::*;

fn night(seats: &[&str], flags: &[&str]) -> assert_cmd::Command {
    kingsnake(&[&["match", "-W7", "-H7", "-t60000"], seats, flags].concat())
}

fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["standings"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

/// A classic snake that answers only its calls in `up`, counted from 0.
fn up_for(up: std::ops::Range<usize>) -> String {
    let calls = Arc::new(AtomicUsize::new(0));
    mock_snake(move |path, body| {
        classic(path, body).filter(|_| up.contains(&calls.fetch_add(1, Relaxed)))
    })
}

#[test]
fn a_snake_that_crashes_forfeits_and_the_rest_play_on() {
    let crasher = format!("cy={}", up_for(0..12));
    let report = printed_json(&mut night(&["ana=level3", &crasher, "bo=level1"], &["--games=12"]));
    assert_eq!(
        picked(&report, "/games /standings/2/name /standings/2/forfeits /standings/2/outlasted"),
        json!([12, "cy", 8, 0.0])
    );
    let record = json!({"name": "cy", "ahead": 4, "level": 0, "behind": 0});
    assert_eq!(standing(&report, "bo")["head_to_head"][2], record);
}

#[test]
fn one_that_comes_late_catches_up_and_one_that_never_comes_is_absent() {
    let [late, absent] =
        [("di", 4..usize::MAX), ("ed", 0..0)].map(|(name, up)| format!("{name}={}", up_for(up)));
    let output = night(&["ana=level3", "bo=level3", &late, &absent], &["--games=12", "--json"])
        .output()
        .unwrap();
    let (report, news) = (
        serde_json::from_slice::<Value>(&output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    );
    assert!(
        output.status.success() && news.starts_with("check-in") && news.contains("di is up"),
        "{news}"
    );
    assert_eq!(picked(standing(&report, "di"), "/games /forfeits"), json!([8, 0]));
    assert_eq!(picked(&report["standings"][3], "/name /games /rating"), json!(["ed", 0, null]));
}

#[test]
fn snakes_join_and_leave_between_runs_and_every_game_is_kept() {
    let scratch = Scratch::new();
    let folder = scratch.path("night");
    let run = |seats: &[&str], games| night(seats, &[games, "-o", &folder]);
    printed(&mut run(&["ana=level3", "bo=level2", "cy=level1"], "--games=6"));
    let report = printed_json(&mut run(&["di=classic", "cy=level1", "ana=level3"], "--games=10"));
    let games = ["ana", "bo", "cy", "di"].map(|name| standing(&report, name)["games"].clone());
    assert_eq!(json!(games), json!([9, 4, 8, 7]));
    assert_eq!(printed_json(&mut kingsnake(&["match", "--report", &folder])), report);
    let refusal = complaint(&mut run(&["ana=classic", "bo=level2", "cy=level1"], "--games=20"));
    assert!(refusal.contains("another \"ana\""), "{refusal}");

    let own = printed_json(&mut kingsnake(&["replay", &folder, "--you=bo", "--nodes=20"]));
    assert_eq!(own["games"].as_array().unwrap().len(), 4);
    let server = Running::server(&["--dev", "--games", &folder]);
    let get = |path| serde_json::from_str::<Value>(server.get(path).body()).unwrap();
    assert_eq!(
        get("/dev/matches")["matches"],
        json!([{"name": "night", "running": false, "report": report}])
    );
    assert_eq!(get("/dev/games")["total"], report["games"]);
}

#[test]
fn a_roster_reads_as_people_save_it_and_a_snake_keeps_its_colour() {
    let url = mock_snake(|_, _| Some((200, json!({"color": "#123456", "move": "up"}).to_string())));
    let scratch = Scratch::new();
    let roster = format!(
        "# Tuesday\r\nAna Lee = {url}/a  # hers\r\n\r\n\"bo\",\"{url}/b\"\r\ncy\t{url}/c\r\nclassic\r\n"
    );
    let flags = [
        "--games=6",
        "--roster",
        &scratch.file("roster.txt", utf16(&roster)),
        "-o",
        &scratch.path("night"),
    ];
    let report = printed_json(&mut night(&[], &flags));
    assert_eq!(
        ["Ana Lee", "bo", "cy", "classic"].map(|name| &standing(&report, name)["games"]),
        [3; 4]
    );
    assert!(json_lines(scratch.path("night/games/1a.jsonl"))[1].to_string().contains("#123456"));
    assert!(
        all_output(&mut night(&["bo=classic"], &flags)).contains("two snakes are named \"bo\"")
    );
}

#[test]
fn a_night_is_the_same_on_any_number_of_cores_and_shows_its_draws() {
    let seats = ["ana=level3", "bo=level3", "cy=level3", "di=level2", "ed=classic"];
    let report = |jobs| printed_json(&mut night(&seats, &["--games=30", jobs]));
    let alone = report("-j1");
    assert_eq!(alone, report("-j4"));
    let total = |key| {
        alone["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[key].as_u64().unwrap())
            .sum::<u64>()
    };
    assert!(total("draws") > 0 && total("wins") + total("draws") / 2 == 30);
}

#[test]
fn a_finished_night_plays_nothing_with_fewer_snakes() {
    let scratch = Scratch::new();
    let seats = ["a", "b", "c", "d", "e", "f", "g", "h"].map(|name| format!("{name}=level2"));
    for (all, ladder) in [(6, "duels"), (8, "standard")] {
        let folder = scratch.path(ladder);
        let run = |count: usize| {
            let mut night = kingsnake(&["match", "--games=14", "--ladder", ladder, "-o", &folder]);
            night.args(&seats[..count]);
            night
        };
        let whole = printed_json(&mut run(all));
        assert_eq!(printed_json(&mut run(all - 3)), whole);
        assert!(all_output(&mut run(all - 3)).contains("nothing was played"));
    }
}

#[test]
fn a_second_night_in_a_folder_is_refused_while_the_first_runs() {
    let (scratch, (started, has_started)) = (Scratch::new(), std::sync::mpsc::channel());
    let gate = Arc::new(std::sync::RwLock::new(()));
    let (closed, entrance) = (gate.write().unwrap(), gate.clone());
    let slow = mock_snake(move |path, body| {
        if path == "/start" {
            _ = started.send(());
            drop(entrance.read());
        }
        classic(path, body)
    });
    let folder = scratch.path("night");
    let run = || night(&["level1", "level2", &slow], &["--games=3", "-o", &folder]);
    std::thread::scope(|scope| {
        let first = scope.spawn(|| printed_json(&mut run()));
        has_started.recv().unwrap();
        let second = run().timeout(std::time::Duration::from_secs(50)).output().unwrap();
        drop(closed);
        assert!(String::from_utf8_lossy(&second.stderr).contains("another club night"));
        assert_eq!(first.join().unwrap(), printed_json(&mut run()));
    });
}

#[test]
fn a_roster_may_have_presets_a_header_and_more_columns_and_an_error_names_its_line() {
    let (url, scratch) = (mock_snake(classic), Scratch::new());
    let run = |roster: &str| night(&[], &["--games=2", "--roster", &scratch.file("r.csv", roster)]);
    for roster in [
        format!("ana,{url}/level2\nbob,level3\n"),
        format!("Name,URL\r\nana,{url}/level2\r\nbob,{url}/level3\r\n,\r\n"),
        format!("Snake name;Address;Author\nana;{url};\"Lee; Ana\"\nbob;kingsnake@nodes=9;Bob\n"),
        format!("ana,{url}/a,classic\nbob\tlevel3\tthe house\n"),
        format!("Author,Snake,Name\nLee,{url},ana\n,level3,bob\n"),
        format!("ana {url}\nbob=level3,the house\n"),
        format!("ana={url}/a,Ana Lee\nbob level3\n"),
    ] {
        let report = printed_json(&mut run(&roster));
        assert_eq!(
            picked(&report, "/sides/0/name /sides/1/name"),
            json!(["ana", "bob"]),
            "{roster}"
        );
    }
    for (roster, line) in [
        ("ana,levl3\nbob,level3", "line 1"),
        ("Name,URL\n\n# ours\nana,level3\nbob,", "line 5"),
        ("ana,level3\r\nbob,http://", "line 2"),
        ("ana,level3\nbob,classic:absent.toml", "line 2"),
        ("ana,level3\nana,level2", "line 2"),
    ] {
        let error = complaint(&mut run(roster));
        assert!(error.contains(line), "{error}");
    }
}

#[test]
fn the_page_lists_a_loss_once_and_knows_that_the_match_is_running() {
    let scratch = Scratch::new();
    let folder = scratch.path("night");
    printed(&mut night(&["ana=level1", "bo=level3", "cy=classic"], &["--games=6", "-o", &folder]));
    // As while a game is being stored: it is among the losses alone.
    let lost = std::fs::read_dir(scratch.path("night/lost")).unwrap().next().unwrap().unwrap();
    std::fs::remove_file(std::path::Path::new(&folder).join("games").join(lost.file_name()))
        .unwrap();
    let lock = std::fs::File::open(scratch.path("night/.lock")).unwrap();
    lock.lock().unwrap();
    let server = Running::server(&["--dev", "--games", &folder]);
    let get = |path| serde_json::from_str::<Value>(server.get(path).body()).unwrap();
    assert_eq!(get("/dev/games")["games"].as_array().unwrap().len(), 6);
    assert_eq!(get("/dev/matches")["matches"][0]["running"], true);
}
