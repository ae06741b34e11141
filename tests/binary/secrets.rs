//! The user, password, path and query of a URL go to its own server, and nowhere else.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::mock_snake::{Asked, mock_server, redirect, with_status};
use crate::scratch::{Scratch, all_output};
use crate::support::{LOST_GAME, complaint, kingsnake, printed_json};

/// `user:hunter2`
const LOGIN: &str = "dXNlcjpodW50ZXIy";
/// Four games of `match URL1 URL2 --seats 2 -W7 -H7` by release 0.2, whose snakes were at
/// `http://user:hunter2@127.0.0.1:8101/SECRET?key=SESAME` and `http://127.0.0.1:8101/SECRET2`.
const SECOND_RELEASE: &str = "tests/samples/match-a164073";
const QUICK: [&str; 3] = ["-W5", "-H5", "-t60000"];

fn secret(server: &str) -> String {
    format!("{}/SECRET?key=SESAME", server.replace("//", "//user:hunter2@"))
}

#[track_caller]
fn assert_clean(text: &str) {
    assert!(["hunter2", "SECRET", "SESAME", LOGIN].iter().all(|it| !text.contains(it)), "{text}");
}

/// A classic snake, and what it was asked.
fn listener() -> (String, Arc<Mutex<Vec<Asked>>>) {
    let heard = Arc::<Mutex<Vec<Asked>>>::default();
    let seen = heard.clone();
    let url = mock_server(move |asked| {
        seen.lock().unwrap().push(asked.clone());
        asked.classic()
    });
    (url, heard)
}

fn contents(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn no_rival_file_or_report_gets_a_snakes_secret() {
    let ((ours, asked_us), (rival, asked_rival)) = (listener(), listener());
    let (scratch, url) = (Scratch::new(), secret(&ours));
    let (log, folder) = (scratch.path("game.jsonl"), scratch.path("match"));
    for command in [
        &[&["play", &url, &rival, "-v", "-o", &log], &QUICK[..]].concat(),
        &[&["match", &url, &rival, "--games=4", "-o", &folder], &QUICK[..]].concat(),
        &["match", "--report", &folder, "--json"][..],
        &["replay", &log, "--snake", &url, "--nodes=0", "--json"],
        &["replay", &scratch.path(""), "--snake", &url, "--nodes=0"],
    ] {
        let output = all_output(&mut kingsnake(command));
        assert!(output.contains(&ours) && !output.contains("error:"), "{output}");
        assert_clean(&output);
    }
    assert_clean(&contents(scratch.path("").as_ref()));
    for asked in asked_rival.lock().unwrap().iter() {
        assert_clean(&format!("{:?} {}", asked.head, String::from_utf8_lossy(&asked.body)));
    }
    for asked in asked_us.lock().unwrap().iter() {
        assert!(asked.path.starts_with("/SECRET") && asked.path.ends_with("?key=SESAME"));
        assert_eq!(asked.header("authorization"), Some(&*format!("Basic {LOGIN}")));
    }
}

#[test]
fn no_error_quotes_a_secret() {
    // It echoes each request but the greeting, as error pages do.
    let echo = secret(&mock_server(|asked| match &*asked.path {
        "/SECRET?key=SESAME" => asked.classic(),
        path => {
            Some(with_status(404, format!("{path} {:?}", asked.header("authorization")).as_bytes()))
        }
    }));
    let gone = secret(&mock_server(|_| None));
    let (malformed, bare) = (gone.replace("hunter2", "hunter2/"), gone.replace("http://", ""));
    for url in [&echo, &gone, &malformed, &bare] {
        for command in [
            &["play", url, "classic", "-r1"][..],
            &["match", url, "classic", "--games=2"],
            &["play", &format!("{url}@ms=5")],
            &["explain", LOST_GAME, "--snake", url],
            &["replay", LOST_GAME, "--turn=3", "--nodes=0", "--snake", url],
            &["ladder", "Otter", "--base-url", url],
        ] {
            let output = all_output(&mut kingsnake(command));
            assert!(output.contains("error"), "{command:?}: {output}");
            assert_clean(&output);
        }
    }
    for misplaced in [&["explain", &gone][..], &["explain", "-", &gone], &["import", &gone]] {
        let output = all_output(&mut kingsnake(misplaced));
        assert!(output.contains("http://127.0.0.1:"), "{output}");
        assert_clean(&output);
    }
}

#[test]
fn the_official_command_leaves_a_secret_url_to_be_filled_in() {
    let url = secret("http://127.0.0.1:8101");
    let refusal = complaint(&mut kingsnake(&["play", "-msinkholes", "classic", &url]));
    assert!(refusal.ends_with(" -n http://127.0.0.1:8101 -u URL_OF_SEAT_2\n"), "{refusal}");
}

#[test]
fn a_redirect_takes_the_login_only_to_the_same_server() {
    let (elsewhere, asked_elsewhere) = listener();
    let url = secret(&mock_server(move |asked| {
        let route = asked.path.split('?').next()?;
        match route.strip_prefix("/SECRET") {
            _ if asked.header("authorization").is_none() => Some(with_status(401, b"")),
            Some(rest) => redirect(307, &format!("/moved{rest}")),
            None => redirect(308, &format!("{elsewhere}{route}")),
        }
    }));
    let report = printed_json(kingsnake(&["match", &url, "classic", "--games=2"]).args(QUICK));
    assert_eq!(report["sides"][0]["errors"], 0);
    let asked = asked_elsewhere.lock().unwrap();
    assert!(asked.iter().any(|it| it.path == "/moved/move"));
    asked.iter().for_each(|it| assert_clean(&it.head.join("\n")));
}

#[test]
fn a_folder_of_the_second_release_resumes_and_tells_two_on_one_port_apart() {
    let (scratch, (server, _)) = (Scratch::new(), listener());
    fs::create_dir(scratch.path("lost")).unwrap();
    for entry in fs::read_dir(format!("{SECOND_RELEASE}/lost")).unwrap().flatten() {
        fs::copy(entry.path(), Path::new(&scratch.path("lost")).join(entry.file_name())).unwrap();
    }
    let stored = fs::read_to_string(format!("{SECOND_RELEASE}/results.jsonl")).unwrap();
    let stored = stored.replace("127.0.0.1:8101", &server["http://".len()..]);
    let results = scratch.file("results.jsonl", &stored);
    let play = |rival: &str| {
        let flags = ["--seats=2", "-W7", "-H7", "-t60000", "--games=6", "-o", &scratch.path("")];
        kingsnake(
            &[&["match", &secret(&server), &format!("{server}/{rival}")], &flags[..]].concat(),
        )
    };
    let old = printed_json(&mut kingsnake(&["match", "--report", &scratch.path("")]));
    let resumed = printed_json(&mut play("SECRET2"));
    assert_eq!([&old["games"], &resumed["games"]], [4, 6]);
    for report in [old, resumed] {
        let names = [0, 1].map(|side| report["sides"][side]["name"].clone());
        assert_eq!(names, [format!("{server} #1"), format!("{server} #2")]);
        assert_clean(&report.to_string());
    }
    assert_clean(fs::read_to_string(results).unwrap().strip_prefix(&stored).unwrap());
    let refusal = complaint(&mut play("SECRET3"));
    assert!(refusal.contains("holds another match"), "{refusal}");
    assert_clean(&refusal);
}
