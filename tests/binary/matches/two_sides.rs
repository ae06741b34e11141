//! `match`: ladders, more than two snakes, saved positions, progress, and rivals that fail.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use serde_json::{Value, json};

use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, json_lines, small};
use crate::support::{complaint, kingsnake, printed, printed_json};

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// A seat that likes dead ends and shuns food.
fn reckless(scratch: &Scratch) -> String {
    format!("classic:{}", scratch.file("reckless.toml", "tunnel = 100.0\nfood = -100.0"))
}

#[test]
fn all_ladders_get_a_row_and_a_folder() {
    let scratch = Scratch::new();
    let folder = scratch.path("all");
    let play = || {
        kingsnake(&[
            "match",
            "classic",
            &reckless(&scratch),
            "--ladder=all",
            "--games=2",
            "-o",
            &folder,
        ])
    };
    let (report, ladders) =
        (printed_json(&mut play()), ["duels", "standard", "royale", "constrictor"]);
    assert_eq!(column(&report["matches"], "ladder"), json!(ladders));
    assert_eq!(printed_json(&mut kingsnake(&["match", "--report", &folder])), report);
    let text = printed(&mut play());
    let rows = Vec::from_iter(text.lines().skip(2).filter_map(|it| it.split(' ').next()));
    assert_eq!(rows, [&ladders[..], &["pooled:"]].concat());
}

#[test]
fn a_round_robin_and_mixed_tables_rank_the_snakes_whatever_the_cores() {
    let scratch = Scratch::new();
    let names = [reckless(&scratch), "kingsnake@nodes=300".into(), "classic".into()];
    for (mode, each) in [("-mstandard", 16), ("-mroyale", 24)] {
        let play = |jobs| printed_json(small(&["match", "--games=24", mode, jobs]).args(&names));
        let report = play("-j1");
        assert_eq!(report, play("-j3"));
        let standings = &report["standings"];
        assert_eq!(standings[2]["name"], names[0], "{report}");
        assert_eq!(column(standings, "games"), json!([each, each, each]));
        let [best, worst] = [0, 2].map(|at| &standings[at]);
        assert!(best["rating_interval"][0].as_f64() > worst["rating"].as_f64());
        assert!(best["mean_place"].as_f64() < worst["mean_place"].as_f64());
    }
    assert!(complaint(small(&["match", "--sprt=0,9"]).args(&names)).contains("--sprt needs two"));
    assert!(complaint(small(&["match", "--seats=2"]).args(&names)).contains("--seats needs two"));
}

#[test]
fn a_match_from_a_position_says_who_wins_there() {
    let scratch = Scratch::new();
    let board =
        scratch.file("starving.txt", "you: B\nA: health 1\n> A . . .\n. . . . .\n. . . B <");
    let report = printed_json(&mut kingsnake(&["match", "classic", "--games=5", "--from", &board]));
    assert_eq!((&report["games"], &report["score"]), (&json!(5), &json!(1.0)));
    assert_eq!(column(&report["standings"], "plays"), json!(["B", "A"]));
}

#[test]
fn piped_progress_shows_the_share_and_the_test() {
    let mut command = small(&["match", "classic", "classic", "--games=20", "--sprt=0,5"]);
    let progress = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(progress.contains("20/20 games, outlasted 50.0% (95%: "), "{progress}");
    assert!(progress.contains("SPRT undecided: LLR "), "{progress}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_result_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_kingsnake"));
    command.args(["match", "classic", "classic", "-W5", "-H5", "--games=4000000", "-j1", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.code() == Some(130) && report["games"].as_u64() > Some(0));
}

#[test]
fn games_of_a_rival_that_has_gone_are_dropped_and_played_again() {
    // Hanging up is a killed server, and 502 is one behind a proxy.
    for when_gone in [None, Some((502, String::new()))] {
        let (scratch, games_left) = (Scratch::new(), Arc::new(AtomicI64::new(2)));
        let (folder, counter) = (scratch.path("match"), games_left.clone());
        let url = mock_snake(move |path, body| {
            let is_gone = counter.fetch_sub((path == "/start").into(), Ordering::Relaxed) < 0;
            if is_gone { when_gone.clone() } else { classic(path, body) }
        });
        let play = |rival: &str| {
            kingsnake(&["match", "classic", rival, "-W5", "-H5", "--games=6", "-j1", "-t60000"])
        };
        assert!(complaint(play(&url).args(["-o", &folder])).contains("in flight were dropped"));
        assert_eq!(json_lines(format!("{folder}/results.jsonl")).len(), 1 + 2);
        games_left.store(100, Ordering::Relaxed);
        let (resumed, whole) =
            (printed_json(play(&url).args(["-o", &folder])), printed_json(&mut play("classic")));
        for key in ["wins", "deaths", "errors", "late"] {
            assert_eq!(column(&resumed["sides"], key), column(&whole["sides"], key));
        }
    }
}

#[test]
fn another_build_or_other_weights_are_refused() {
    let (scratch, redeployed) = (Scratch::new(), Arc::new(AtomicBool::new(false)));
    let is_new = redeployed.clone();
    let url = mock_snake(move |path, body| match path {
        "/" if is_new.load(Ordering::Relaxed) => Some((200, json!({"version": "2"}).to_string())),
        _ => classic(path, body),
    });
    let mine = format!("classic:{}", scratch.file("mine.toml", "food = 3.0"));
    let play =
        || kingsnake(&["match", &mine, &url, "-W5", "-H5", "--games=2", "-o", &scratch.path("m")]);
    play().assert().success();
    redeployed.store(true, Ordering::Relaxed);
    assert!(complaint(&mut play()).contains(&format!("this run has \"{url} version \"2\"")));
    redeployed.store(false, Ordering::Relaxed);
    play().assert().success();
    scratch.file("mine.toml", "food = 2.0");
    assert!(complaint(&mut play()).contains("holds another match: it has \"classic@"));
}
