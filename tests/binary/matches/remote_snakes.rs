//! A result is of the snake at a URL, and not of the way that we call it.

use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};

use serde_json::{Value, json};

use crate::mock_snake::*;
use crate::scratch::{Scratch, all_output, small};
use crate::support::{LOST_GAME, complaint, kingsnake, printed, printed_json};

fn duels(seat: &str) -> assert_cmd::Command {
    small(&["match", seat, "classic", "--games=2", "-t60000"])
}

/// It greets as usual, and gives every move this reply.
fn failing(status: u16, text: &'static str) -> String {
    mock_snake(move |path, body| match path {
        "/move" => Some((status, text.into())),
        _ => classic(path, body),
    })
}

#[test]
fn a_snake_at_a_url_has_one_game_at_a_time_unless_more_are_asked_for() {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let url = mock_snake(move |path, body| {
        match path {
            "/start" => seen.fetch_max(open.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst),
            "/end" => open.fetch_sub(1, Ordering::SeqCst),
            _ => 0,
        };
        classic(path, body)
    });
    let scratch = Scratch::new();
    let mut play = small(&["match", "classic", &url, "--games=12", "-t60000"]);
    play.args(["-o", &scratch.path("")]).env("RAYON_NUM_THREADS", "4").assert().success();
    let mut replay = kingsnake(&["replay", &scratch.path("lost"), "--nodes=0", "--snake", &url]);
    replay.env("RAYON_NUM_THREADS", "4").assert().success();
    assert_eq!(most.load(Ordering::SeqCst), 1);

    // Neither game starts until both do.
    let both = Barrier::new(2);
    let url = mock_snake(move |path, body| {
        (path == "/start").then(|| both.wait());
        classic(path, body)
    });
    let started = std::time::Duration::from_secs(50);
    duels(&url).arg("-j2").timeout(started).assert().success();
}

#[test]
fn a_server_that_takes_one_connection_at_a_time_can_hold_several_seats() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| _ = serve(stream, &Asked::classic));
    });
    let report = printed_json(duels(&url).arg("--seats=2"));
    assert_eq!([&report["sides"][0]["late"], &report["sides"][0]["errors"]], [0, 0]);
}

#[test]
fn what_plays_under_the_official_cli_plays_here() {
    let reworded = |reword: fn(&str) -> Vec<u8>| {
        mock_server(move |asked| {
            let reply: Value = serde_json::from_str(&classic(&asked.path, &asked.body)?.1).ok()?;
            Some(with_status(200, &reword(reply["move"].as_str().unwrap_or("up"))))
        })
    };
    let redirecting = |status| {
        mock_server(move |asked| match asked.path.starts_with("/new") {
            true => asked.classic(),
            false => redirect(status, &format!("new{}", asked.path)),
        })
    };
    let snakes = [
        redirecting(307),
        redirecting(308),
        reworded(|it| format!(r#"{{"Move": "{it}"}}"#).into()),
        reworded(|it| format!(r#"{{"move": "{it}", "shout": "half \ud83d"}}"#).into()),
        reworded(|it| [b"{\"shout\": \"caf\xe9\", \"move\": \"", it.as_bytes(), b"\"}"].concat()),
        mock_snake(|path, body| match path {
            "/" => Some((404, json!({"detail": "Not Found"}).to_string())),
            _ => classic(path, body),
        }),
    ];
    let expected = printed_json(&mut duels("classic"));
    for (number, url) in snakes.iter().enumerate() {
        let report = printed_json(&mut duels(url));
        assert_eq!(report["sides"][0]["errors"], 0, "snake {number}");
        assert_eq!(report["mean_turns"], expected["mean_turns"], "snake {number}");
    }
    let page = mock_snake(|_, _| Some((404, "<h1>Not Found</h1>".into())));
    assert!(complaint(&mut duels(&page)).contains("http status: 404: <h1>Not Found</h1>"));
    let circle = mock_server(|_| redirect(307, "/"));
    assert!(complaint(&mut duels(&circle)).contains("more than 10 redirects"));
}

#[test]
fn every_command_quotes_the_first_error() {
    for (url, cause) in [
        (failing(200, "null"), "a reply with no move: null"),
        (failing(500, "KeyError:\n\x1b'you'"), r"http status: 500: KeyError: \u{1b}'you'"),
    ] {
        let scratch = Scratch::new();
        let (log, folder) = (scratch.path("game.jsonl"), scratch.path("match"));
        let game = printed(&mut small(&["play", &url, "classic", "-t60000", "-o", &log]));
        for output in [
            game,
            complaint(duels(&url).args(["-o", &folder])),
            all_output(&mut kingsnake(&["match", "--report", &folder])),
            complaint(&mut kingsnake(&["explain", &log, "--snake", &url])),
            complaint(&mut kingsnake(&["replay", &log, "--nodes=0", "--snake", &url])),
        ] {
            assert!(output.contains(cause), "{output}");
        }
    }
    let gone = mock_snake(|path, body| classic(path, body).filter(|_| path == "/"));
    let refusal = complaint(&mut kingsnake(&["explain", LOST_GAME, "--snake", &gone]));
    assert!(refusal.contains("gave no move"), "{refusal}");
}

#[test]
fn a_side_whose_every_move_failed_gets_no_rating_and_moves_nobodys() {
    let url = failing(500, "");
    let report = |flags: &[&str]| -> Value {
        let failed = duels(&url).args(flags).arg("--json").assert().code(1);
        serde_json::from_slice(&failed.get_output().stdout).unwrap()
    };
    let two = report(&["--sprt=0,20"]);
    let ours = &two["sides"][0];
    assert!(ours["late"] == 0 && ours["errors"].as_u64() > Some(0));
    assert_eq!(ours["first_error"], "http status: 500");
    assert_eq!([&two["elo"], &two["sprt"], &ours["rating"]], [&Value::Null; 3]);
    // The two classics are rated by their one game alone, which makes 3 to 2 with the imagined ones.
    let three = &report(&["classic"])["standings"];
    assert_eq!([&three[2]["name"], &three[2]["rating"]], [&json!(url), &Value::Null]);
    assert_eq!((2.0 * three[0]["rating"].as_f64().unwrap()).round(), 70.0, "{three}");
}

#[test]
fn a_snake_that_fails_now_and_then_is_rated_with_its_first_error() {
    let url = mock_snake(|path, body| match serde_json::from_slice::<Value>(body) {
        Ok(request) if request["turn"] == 1 => Some((503, "warming up".into())),
        _ => classic(path, body),
    });
    let text = printed(&mut duels(&url));
    assert!(
        text.contains(&format!("first error of {url}: http status: 503: warming up")),
        "{text}"
    );
    assert!(printed_json(&mut duels(&url))["elo"].is_number());
}
