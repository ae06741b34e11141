//! `play`, `match`, `tune` and `train`.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use crate::scratch::{Scratch, json_lines, small};
use crate::support::{Running, complaint, kingsnake, printed, printed_json};

#[test]
fn a_log_of_each_mode_is_repeatable_and_passes_the_rules_check() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("game.jsonl");
    for mode in ["-gstandard", "-gconstrictor", "-gwrapped", "-mroyale", "-msnail_mode"] {
        let play = || {
            _ = fs::remove_file(&log);
            small(&["play", "kingsnake", "classic", "classic", "-r5", mode])
                .arg("-o")
                .arg(&log)
                .assert()
                .success();
            fs::read_to_string(&log).unwrap()
        };
        assert_eq!(play(), play());
        kingsnake(&["check-rules"]).arg(&log).assert().success();
    }
}

#[test]
fn a_snake_at_a_url_plays_as_it_does_built_in() {
    let server = Running::server(&[]);
    let play = |seat: &str| {
        printed(&mut small(&[
            "play",
            "-r3",
            "-t60000",
            "-v",
            "-na",
            "-u",
            seat,
            "-nb",
            "-uclassic",
        ]))
    };
    assert_eq!(play(&format!("{}/classic/", server.url)), play("classic"));
}

#[test]
fn a_match_resumes_and_its_seed_ranges_add_up_whatever_the_cores() {
    let folder = tempfile::tempdir().unwrap();
    let kept = |args: &[&str]| {
        let mut command = small(&["match", "classic", "kingsnake"]);
        printed_json(command.args(args).arg("-o").arg(folder.path()))
    };
    let whole = printed_json(&mut small(&["match", "classic", "kingsnake", "--games=8", "-j1"]));
    kept(&["--games=4", "--seed=3"]);
    kept(&["--games=4", "--seed=1"]);
    let results = folder.path().join("results.jsonl");
    let text = fs::read_to_string(&results).unwrap();
    fs::write(&results, &text[..text.len() - 20]).unwrap();
    assert_eq!(kept(&["--games=8"]), whole);
    let lost = fs::read_dir(folder.path().join("lost")).unwrap().count();
    assert!(lost > 0 && whole["sides"][1]["wins"] == lost);
    let other = complaint(small(&["match", "classic", "classic"]).arg("-o").arg(folder.path()));
    assert!(other.contains("holds another match"), "{other}");
}

#[test]
fn constrictor_has_real_starts_unless_asked_and_its_seeds_differ_and_repeat() {
    // The heads on each turn of each game.
    let games = |seats: [&str; 3], flag: &str| {
        let folder = tempfile::tempdir().unwrap();
        let mut night = small(&["match", "--games=36", "-gconstrictor", "-mempty", flag]);
        night.args(seats).arg("-o").arg(folder.path()).assert().success();
        let heads = |line: &Value| {
            let snakes = line["board"]["snakes"].as_array().into_iter().flatten();
            String::from_iter(snakes.map(|snake| snake["head"].to_string()))
        };
        let game = |seed| json_lines(folder.path().join(format!("games/{seed}a.jsonl")));
        Vec::from_iter((1..=36).map(|seed| Vec::from_iter(game(seed).iter().map(heads))))
    };
    let count = |games: &[Vec<String>], lines: usize| {
        games.iter().map(|game| &game[..lines.min(game.len())]).collect::<HashSet<_>>().len()
    };
    // The header and the start are two lines. From the same start, only random turns lead apart.
    let [real, random] = ["-j2", "--random-turns=2"].map(|flag| games(["classic"; 3], flag));
    assert_eq!(count(&real, usize::MAX), count(&real, 2));
    assert!(count(&random, 4) > count(&random, 2));
    let searched = games(["kingsnake"; 3], "-j1");
    assert!(count(&searched, usize::MAX) > count(&searched, 2));
    assert_eq!(searched, games(["kingsnake"; 3], "-j2"));
}

#[test]
fn looking_ahead_passes_a_sequential_test_against_the_classic_snake() {
    let report = printed_json(&mut small(&["match", "--games=1000", "--sprt=0,100"]));
    assert!(
        report["sprt"]["passed"] == true && report["games"].as_u64().unwrap() < 100,
        "{report}"
    );
}

#[test]
fn tuning_moves_only_the_named_weights_and_carries_on_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tuned.toml");
    let tune = |rounds: &str| {
        small(&["tune", "lookahead.other", "--seats=2", rounds])
            .arg("-o")
            .arg(&file)
            .assert()
            .success();
        fs::read_to_string(&file).unwrap()
    };
    let first = tune("--rounds=3");
    assert_eq!(tune("--rounds=3"), first);
    assert!(tune("--rounds=4").starts_with("# tuned rounds: 4\n"));
    let tuned: toml::Table = first.parse().unwrap();
    let keys = |table: &toml::Table| Vec::from_iter(table.keys().cloned());
    assert_eq!(keys(&tuned), ["lookahead"]);
    assert_eq!(keys(tuned["lookahead"].as_table().unwrap()), ["other"]);
}

#[test]
fn tuning_moves_towards_the_version_that_places_higher() {
    let scratch = Scratch::new();
    let off = "['lookahead', 'food', 'chase', 'scary', 'equal', 'yummy']";
    // With nothing else to go by, a snake that seeks dead ends does worse than one that shuns them.
    let start = scratch.file("start.toml", format!("off = {off}\ninstinct = 1.0\ntunnel = 0.0"));
    for (rival, file) in [("self", "self.toml"), ("level2", "other.toml")] {
        let file = scratch.path(file);
        let flags = ["--rounds=8", "--against", rival, "--weights", &start, "-o", &file];
        small(&["tune", "tunnel"]).args(flags).assert().success();
        let tuned: toml::Table = fs::read_to_string(file).unwrap().parse().unwrap();
        assert!(tuned["tunnel"].as_float().unwrap() < 0.0, "{tuned}");
    }
}

#[test]
fn training_writes_networks_that_change_the_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trained.toml");
    small(&["train", "--games=4", "--generations=1", "--match-games=0"])
        .arg("-o")
        .arg(&file)
        .assert()
        .success();
    let explain = || kingsnake(&["explain", "-", "--nodes=500"]);
    // Between equal snakes the price of a draw could decide, whatever the evaluation.
    let board = "A: length 4\n> > A . .\n. . . . .\n. . * . .\n. . . . .\n. . B < <";
    let trained = printed_json(explain().write_stdin(board).arg("--weights").arg(&file));
    assert_ne!(
        trained["scores"]["lookahead"],
        printed_json(explain().write_stdin(board))["scores"]["lookahead"]
    );
}

#[test]
fn a_tournament_is_played_for_first_place_however_that_is_asked_for() {
    let crowd = "> > A . . . .\n. . . . B < <\n. . . . . . .\n> > C . . . .\n. . . . D < <";
    let best_chance = |file: String, flags: &[&str]| {
        let mut explain = kingsnake(&["explain", "-", "--nodes=500"]);
        let why = printed_json(explain.args(flags).write_stdin(file));
        why["chances"][why["move"].as_str().unwrap()].as_f64().unwrap()
    };
    let for_first = best_chance(crowd.into(), &["--tournament"]);
    assert!(for_first < best_chance(crowd.into(), &[]) - 0.1);
    assert_eq!(best_chance(format!("source: tournament\n{crowd}"), &[]), for_first);

    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("game.jsonl");
    let mut play =
        kingsnake(&["play", "classic", "--ladder=standard", "--tournament", "-r1", "-o"]);
    play.arg(&log).assert().success();
    let log = std::fs::read_to_string(log).unwrap();
    let as_logged = best_chance(log.clone(), &["--turn=0"]);
    let on_a_ladder = best_chance(log.replace("\"tournament\"", "\"arena\""), &["--turn=0"]);
    assert!(as_logged < 0.35 && on_a_ladder > 0.4, "{as_logged} {on_a_ladder}");
}

#[test]
fn hash_is_a_condition_of_a_match_and_refuses_what_is_no_size() {
    let folder = tempfile::tempdir().unwrap();
    let play = |hash: &str| {
        let mut command = small(&["match", "--games=2", hash]);
        command.arg("-o").arg(folder.path());
        command
    };
    play("--hash=1").assert().success();
    assert!(complaint(&mut play("--hash=2")).contains("hash"));
    let refusal = play("--hash=0").output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("whole megabytes"));
}
