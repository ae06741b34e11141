//! Measuring by the share of rivals outlasted: `match`, `--sprt` and `tune`.

use std::fs;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, json_lines, small};
use crate::support::{complaint, kingsnake, printed, printed_json};

/// A folder in which the first side, alone against three, always took `place`.
fn always(scratch: &Scratch, ladder: &str, place: usize, seeds: u64) -> String {
    let header = json!({"format": 1, "conditions": format!("a; b; {ladder}"), "ladder": ladder,
        "snakes": [{"name": "a"}, {"name": "b"}]});
    let others = Vec::from_iter((1..=4).filter(|&it| it != place));
    let game = |seed| {
        json!({"seed": seed, "swapped": false, "turns": 9, "score": f64::from(place == 1),
            "mean_place": [place, (10 - place) as f64 / 3.0], "late": [0, 0], "deaths": [[], []],
            "places": [[place], others]})
    };
    let lines = [header].into_iter().chain((1..=seeds).map(game)).map(|line| format!("{line}\n"));
    scratch.file(&format!("{ladder}.jsonl"), String::from_iter(lines))
}

fn report(args: &[&str]) -> Value {
    printed_json(kingsnake(&["match", "--report"]).args(args))
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 1e-9, "{value}");
}

#[test]
fn a_snake_that_is_always_second_of_four_passes_the_test_without_a_win() {
    let scratch = Scratch::new();
    let file = always(&scratch, "standard", 2, 100);
    let second = report(&[&file, "--sprt=0,50"]);
    assert_near(&second["outlasted"], 2.0 / 3.0);
    assert_near(&second["sides"][1]["outlasted"], 1.0 / 3.0);
    assert_eq!([&second["score"], &second["sprt"]["passed"]], [&json!(0.0), &json!(true)]);
    let text = printed(&mut kingsnake(&["match", "--report", &file]));
    assert!(text.contains("rivals outlasted 66.7% (95%: 64.9% to 67.8%), Elo +118"), "{text}");
}

#[test]
fn ladders_are_pooled_with_the_same_weight_into_one_verdict() {
    let scratch = Scratch::new();
    let (won, third) = (always(&scratch, "standard", 1, 20), always(&scratch, "royale", 3, 200));
    let all = report(&[&won, &third]);
    assert_eq!([&all["matches"][0]["verdict"], &all["matches"][1]["verdict"]], ["better", "worse"]);
    assert_near(&all["pooled"]["outlasted"], 2.0 / 3.0);
    assert!(all["pooled"]["games"] == 220 && all["pooled"]["verdict"] == "better");
    let text = printed(&mut kingsnake(&["match", "--report", &won, &third]));
    assert!(text.ends_with("of its rivals: better\n"), "{text}");
    let tested = report(&[&won, &third, "--sprt=0,20"]);
    let evidence = [0, 1].map(|at| tested["matches"][at]["sprt"]["llr"].as_f64().unwrap());
    assert_near(&tested["pooled"]["sprt"]["llr"], evidence[0] + evidence[1]);
}

#[test]
fn stored_results_give_the_share_from_their_mean_places() {
    assert_eq!(report(&["tests/samples/match-0.1.0"])["outlasted"], 0.0);
    // The first side's two snakes outlasted 3, 7, 1 and 7 eighths of their rivals.
    assert_near(&report(&["tests/samples/match-a164073"])["outlasted"], 18.0 / 32.0);
}

#[test]
fn one_seat_against_three_rotates_and_an_equal_comes_out_level() {
    let scratch = Scratch::new();
    let play = ["match", "classic", "classic", "--one-seat", "--games=8", "-o", &scratch.path("")];
    let level = printed_json(&mut small(&play));
    assert_near(&level["outlasted"], 0.5);
    let games = json_lines(scratch.path("results.jsonl"));
    let seats = |game: &Value| [0, 1].map(|at| game["places"][at].as_array().unwrap().len());
    assert!(games.len() == 1 + 8 && games[1..].iter().all(|game| seats(game) == [1, 3]));
    assert!(level["elo_interval"][0].as_f64() < Some(0.0) && level["elo"].as_f64() > Some(-1e-6));
    assert!(
        complaint(small(&["match", "classic"]).args(&play[1..])).contains("needs two entrants")
    );
}

#[test]
fn two_copies_that_often_die_together_are_level_from_one_seat() {
    let play = ["match", "level3", "level3", "--one-seat", "--ladder=standard", "--games=200"];
    let report = printed_json(&mut kingsnake(&play));
    let [low, high] = [0, 1].map(|end| report["elo_interval"][end].as_f64().unwrap());
    assert!(low < 0.0 && 0.0 < high && report["verdict"] == "unclear", "{report}");
    let [first, second] = [0, 1].map(|at| report["sides"][at]["rating"].as_f64().unwrap());
    assert_near(&report["elo"], first - second);
}

#[test]
fn a_tournament_replays_its_draws_and_goes_by_first_places() {
    let scratch = Scratch::new();
    let folder = scratch.path("cup");
    let duels = |flags: &[&str]| {
        printed_json(kingsnake(&["match", "level3", "level3", "--games=20"]).args(flags))
    };
    assert!(duels(&[])["sides"][0]["draws"].as_u64() > Some(0));
    let cup = duels(&["--tournament", "-o", &folder]);
    assert!(
        cup["games"] == 20 && cup["sides"][0]["draws"] == 0 && cup["replays"].as_u64() > Some(0)
    );
    assert_eq!(report(&[&folder]), cup);

    let second = always(&scratch, "standard", 2, 100);
    let text = fs::read_to_string(&second).unwrap().replace("; standard", "; it, as a tournament");
    let in_a_cup = report(&[&scratch.file("cup.jsonl", text), "--sprt=0,50"]);
    assert_eq!([&report(&[&second])["verdict"], &in_a_cup["verdict"]], ["better", "worse"]);
    assert_eq!(in_a_cup["sprt"]["passed"], false);
}

#[test]
fn tuning_plays_a_field_and_resumes_only_against_the_same() {
    let starts = Arc::<Mutex<Vec<Value>>>::default();
    let seen = starts.clone();
    let url = mock_snake(move |path, body| {
        seen.lock().unwrap().extend(serde_json::from_slice(body).ok().filter(|_| path == "/start"));
        classic(path, body)
    });
    let scratch = Scratch::new();
    let (file, hungry) = (scratch.path("tuned.toml"), scratch.file("hungry.toml", "food = 9.0"));
    let tune = |rivals: &[&str]| {
        let mut command = small(&["tune", "--rounds=1", "--seats=2", "-t60000", "-o", &file]);
        command.args(rivals.iter().map(|rival| format!("--against={rival}")));
        command
    };
    let field = ["self", &format!("classic:{hungry}"), "kingsnake@nodes=20", &url];
    tune(&field).assert().success();
    // Its seed is played by both versions, and it has three seats in each game.
    let starts = starts.lock().unwrap().clone();
    assert_eq!(starts.len(), 6);
    assert!(starts.iter().all(|it| it["board"] == starts[0]["board"]));
    tune(&field).assert().success();
    assert!(complaint(&mut tune(&field[..3])).contains("from another run: it has \"against http"));
    assert!(complaint(&mut tune(&["self"])).contains("--timeout needs a rival"));

    fs::remove_file(&file).unwrap();
    let broken = mock_snake(|_, _| Some((200, "{}".into())));
    assert!(complaint(&mut tune(&[&broken])).contains("a reply with no move: {}"));
    assert!(!fs::exists(&file).unwrap());
}
