use std::io::{Read, Write};

use kingsnake::brain::Weights;
use serde_json::Value;

use crate::support::*;

fn replay(game: &str) -> assert_cmd::Command {
    kingsnake(&["replay", game, "--you=classic", "--nodes=2000"])
}

#[test]
fn a_review_is_repeatable_and_names_the_death_and_the_rescue() {
    let review = printed_json(&mut replay(LOST_GAME));
    assert_eq!(review, printed_json(replay("-").write_stdin(lost_game())));
    assert_eq!(review["outcome"], "lost");
    assert_eq!(review["turns"].as_array().unwrap().len(), lost_turns().len() - 1);
    let (loss, text) = (&review["loss"], printed(&mut replay(LOST_GAME)));
    assert!(loss["cause"].is_string() && text.contains(loss["summary"].as_str().unwrap()));
    assert_ne!(loss["rescue"]["move"], loss["rescue"]["played"]);
    assert!(loss["rescue"]["turn"].as_u64().unwrap() < loss["turn"].as_u64().unwrap());
}

#[test]
fn explain_takes_a_turn_and_a_seat_of_a_log() {
    let flags = ["--you=classic", "--nodes=2000", "--turn=9"];
    let explained = printed_json(kingsnake(&["explain", LOST_GAME]).args(flags));
    let reviewed = printed_json(kingsnake(&["replay", LOST_GAME]).args(flags));
    assert!(explained["scores"].is_object());
    assert_eq!(explained["scores"], reviewed["turns"][0]["scores"]);
    assert!(
        complaint(&mut kingsnake(&["explain", LOST_GAME, "--turn=9999"])).contains("no turn 9999")
    );
}

#[test]
fn a_folder_is_summed_up_past_a_broken_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(LOST_GAME, folder.path().join("a.jsonl.gz")).unwrap();
    let rematch = lost_game().replace(&lost_turns()[0]["game"]["id"].to_string(), "\"rematch\"");
    std::fs::write(folder.path().join("b.jsonl"), rematch).unwrap();
    std::fs::write(folder.path().join("c.jsonl"), "{]").unwrap();
    let tally = printed_json(&mut replay(folder.path().to_str().unwrap()));
    assert_eq!(tally["outcomes"], serde_json::json!({"lost": 2}));
    assert_eq!(tally["causes"][tally["games"][0]["loss"]["cause"].as_str().unwrap()], 2);
    assert!(tally["skipped"]["c.jsonl"].as_str().unwrap().starts_with("line 1"));
}

#[test]
fn escape_codes_in_a_name_do_not_reach_the_terminal() {
    let log = lost_game().replace("classic", r"\u001b[2J\u009b").replace("seat-", r"\u009b");
    for flag in ["--you=A", "--json", "--you=nobody", "--turn=9999"] {
        let output =
            kingsnake(&["replay", "-", "--nodes=100", flag]).write_stdin(&*log).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.is_empty() && text.chars().all(|c| c == '\n' || !c.is_control()), "{text:?}");
    }
}

#[test]
fn check_rules_passes_a_played_game_and_not_its_altered_copy_or_moves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let log = path.to_str().unwrap();
    printed(&mut kingsnake(&[
        "play",
        "classic",
        "classic",
        "classic",
        "-g=royale",
        "-r=1",
        "-o",
        log,
    ]));
    assert!(printed(&mut kingsnake(&["check-rules", log])).starts_with("The rules agree"));

    let altered = lost_game().replacen("\"health\":99", "\"health\":42", 1);
    let report = complaint(kingsnake(&["check-rules", "-"]).write_stdin(altered));
    assert!(report.contains("turn 1: the health of") && report.contains("42 in the log, but 99"));

    // Not a move that can follow the first one.
    let moves = r#"[{"seat-0": "up"}, {"seat-0": "down"}]"#;
    std::fs::write(folder.path().join("game.moves.json"), moves).unwrap();
    assert!(complaint(&mut kingsnake(&["check-rules", log])).contains("by the rules"));
}

/// The text messages on a websocket, up to the end of the game.
fn viewer_events(engine: &Running) -> Vec<Value> {
    let mut socket = std::net::TcpStream::connect(&engine.url["http://".len()..]).unwrap();
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13";
    let key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    write!(socket, "GET /games/local/events HTTP/1.1\r\nHost: x\r\n{upgrade}\r\n{key}\r\n\r\n")
        .unwrap();
    let mut take = |count: usize| {
        let mut bytes = vec![0; count];
        socket.read_exact(&mut bytes).unwrap();
        bytes
    };
    let (mut head, mut events) = (Vec::new(), Vec::<Value>::new());
    while !head.ends_with(b"\r\n\r\n") {
        head.extend(take(1));
    }
    while events.last().is_none_or(|event| event["Type"] != "game_end") {
        let length = match take(2)[1] {
            126 => u16::from_be_bytes(take(2).try_into().unwrap()),
            short => short.into(),
        };
        events.push(serde_json::from_slice(&take(length.into())).unwrap());
    }
    events
}

#[test]
fn the_official_viewer_gets_every_turn_and_the_death() {
    let commands = [&["replay", LOST_GAME, "--nodes=1"][..], &["play", "--nodes=500", "-r=1"]];
    for engine in commands.map(Running::viewer) {
        let info = engine.call("GET", "/games/local", &[("origin", "https://board.test")], b"");
        assert_eq!(info.headers()["access-control-allow-origin"], "*");
        assert!(info.body().contains("\"Width\":11"));
        let events = viewer_events(&engine);
        let frames = &events[..events.len() - 1];
        assert!(frames.iter().zip(0..).all(|(frame, turn)| frame["Data"]["Turn"] == turn));
        let last = &frames[frames.len() - 1]["Data"];
        let snakes = last["Snakes"].as_array().unwrap();
        assert!(
            snakes.len() == 2 && snakes.iter().any(|snake| snake["Death"]["Turn"] == last["Turn"])
        );
    }
}

#[test]
fn help_groups_the_commands_with_examples_and_completions_know_their_flags() {
    let help = printed(&mut kingsnake(&["--help"]));
    assert!(
        help.contains("Coach your own snake:\n  rate ") && help.contains("kingsnake rate http")
    );
    assert!(printed(&mut kingsnake(&["rate", "-h"])).contains("Example:\n  kingsnake rate http"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(printed(&mut kingsnake(&["completions", shell])).contains("base-url"), "{shell}");
    }
}

#[test]
fn weights_prints_the_defaults_as_a_file_with_a_meaning_for_each_key() {
    let file = printed(&mut kingsnake(&["weights"]));
    assert_eq!(Weights::from_toml(&file), Ok(Weights::default()));
    let table = |text: &str| text.parse::<toml::Table>().unwrap();
    assert_eq!(table(&file), table(&Weights::default().to_toml()));
    assert!(file.contains("  # from -0.45 to 0.45\n"));
    for paragraph in file.split("\n\n") {
        assert!(paragraph.starts_with("# "), "{paragraph}");
    }
}

#[test]
fn an_unknown_key_names_the_table_that_has_it() {
    let refusal = |text| Weights::from_toml(text).unwrap_err().to_string();
    assert!(refusal("contempt = 0.1").ends_with("`contempt` belongs under [lookahead]"));
    assert!(refusal("[style]\nchase = 1").ends_with("`chase` belongs before any table"));
    assert!(refusal("[lookahead]\nroom = 1").contains("under [lookahead.duel]"));
    assert!(refusal("luck = 1").contains("`kingsnake weights` lists"));
}
