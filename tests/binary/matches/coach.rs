//! Levels, `rate`, `test`, saved tests and tried moves.

use serde_json::{Value, json};

use crate::frames::*;
use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, all_output, utf16};
use crate::support::*;

/// Left is a pocket of two cells.
const POCKET: &str = "accept: right
    . . . . . . .
    . . . . . B <
    v . . . . . ^
    v . . . . . .
    v . . . . . .
    > > v . . . .
    . . A . . . .";

fn always(direction: &'static str) -> String {
    mock_snake(move |_, _| Some((200, json!({"move": direction}).to_string())))
}

fn failed_json(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().code(1).get_output().stdout).unwrap()
}

#[test]
fn kingsnake_passes_every_puzzle_and_a_careless_snake_gets_advice_by_theme() {
    let marks = printed_json(&mut kingsnake(&["test"]));
    assert!(marks["failed"] == 0 && marks["passed"].as_u64() >= Some(150));
    assert_eq!(marks["themes"].as_array().unwrap().len(), 9);
    let careless = failed_json(&mut kingsnake(&["test", "--snake=level3"]));
    assert_eq!(picked(&careless["themes"][0], "/theme /failed"), json!(["walls and bodies", 0]));
    let text = all_output(&mut kingsnake(&["test", "--snake", &always("up")]));
    assert!(
        text.contains("It played up; accepted: ") && text.contains("Flood-fill from each move")
    );
}

#[test]
fn test_takes_folders_and_any_kind_of_snake_and_names_each_file_that_it_leaves() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("more")).unwrap();
    scratch.file("more/POCKET.TXT", utf16(&POCKET.replace('\n', "\r\n")));
    scratch.file("README.md", "My tests.");
    scratch.file("plain.txt", POCKET.replace("accept: right", ""));
    let (folder, weights) =
        (scratch.path(""), scratch.file(".mine.toml", "[style]\nappetite = 0.1"));
    let test = |snake: &str| kingsnake(&["test", &folder, "--snake", snake]);
    for snake in [&*weights, &always("right"), "level8"] {
        assert_eq!(picked(&printed_json(&mut test(snake)), "/passed /failed"), json!([1, 0]));
    }
    let failure = &failed_json(&mut test(&always("up")))["positions"][0];
    assert_eq!(picked(failure, "/passed /move /accept"), json!([false, "up", ["right"]]));
    assert!(failure["why"].as_str().unwrap().starts_with("Up, which was played, runs into a body"));
    let silent = failed_json(&mut test(&always("nowhere")));
    assert!(silent["positions"][0]["why"].as_str().unwrap().contains("gave no move"));
    let warnings = all_output(&mut test("classic"));
    assert!(warnings.contains("README.md") && warnings.contains("plain.txt: no `accept:`"));
    scratch.file("typo.txt", POCKET.replace("right", "rihgt"));
    assert!(complaint(&mut test("level8")).contains("typo.txt: line 1"));
    assert!(complaint(&mut kingsnake(&["test", &scratch.path("absent")])).contains("absent"));
}

#[test]
fn a_loss_becomes_a_test_once_which_the_mended_snake_passes() {
    let scratch = Scratch::new();
    let (game, tests) = (
        scratch.file("game.json", Duel::into_the_wall().export().to_string()),
        scratch.path("tests"),
    );
    let save = || {
        all_output(&mut kingsnake(&[
            "replay",
            &game,
            "--you=Otter",
            "--nodes=500",
            "--save-tests",
            &tests,
        ]))
    };
    assert!(save().contains("Saved 1 tests") && save().contains("1 were there already"));
    assert_eq!(
        failed_json(&mut kingsnake(&["test", &tests, "--snake", &always("up")]))["failed"],
        1
    );
    assert_eq!(
        printed_json(&mut kingsnake(&["test", &tests, "--snake", &always("right")]))["passed"],
        1
    );
}

#[test]
fn a_level_plays_the_same_served_as_built_in_and_takes_styles_where_it_searches() {
    let (server, scratch) = (Running::server(&["--think-ms=60000"]), Scratch::new());
    let games = |seat: &str| {
        let report = printed_json(&mut kingsnake(&[
            "match",
            seat,
            "level4",
            "-W7",
            "-H7",
            "--games=2",
            "-t60000",
        ]));
        picked(&report, "/mean_turns /score")
    };
    for level in ["level1", "level2", "level7"] {
        assert_eq!(games(&format!("{}/{level}", server.url)), games(level), "{level}");
    }
    let styled = scratch.file("hungry.toml", "[style]\nappetite = 1.0");
    for level in ["level6", "level7", "level8"] {
        assert_ne!(games(&format!("{level}:{styled}")), games(level), "{level}");
    }
}

#[test]
fn a_small_budget_holds() {
    for budget in [1, 10, 100] {
        let mut explain = kingsnake(&["explain", "-", &format!("--nodes={budget}")]);
        let reply = printed_json(explain.write_stdin(duel([(2, 5), (1, 5), (0, 5)]).to_string()));
        let nodes = reply["search"]["nodes"].as_u64().unwrap_or(0);
        assert!(
            nodes <= budget + budget / 32 + 4 && (budget < 100 || nodes >= budget),
            "{nodes} of {budget}"
        );
    }
}

#[test]
fn rate_finds_a_levels_own_number_and_keeps_a_game_to_open() {
    let scratch = Scratch::new();
    let rate = |snake: &str, folder| kingsnake(&["rate", snake, "-o", &scratch.path(folder)]);
    let rated = printed_json(&mut rate("level3", "three"));
    let [low, high] = [0, 1].map(|end| rated["level_interval"][end].as_f64().unwrap());
    assert!((low..=high).contains(&3.0) && high - low <= 1.5, "{rated}");
    let words = shlex::split(rated["command"].as_str().unwrap()).unwrap();
    let review = printed_json(&mut kingsnake(&[&words[1], &words[2], "--nodes=3000"]));
    assert_eq!(review["loss"]["why"], rated["commonest_loss"]["why"]);
    assert!(complaint(&mut rate("level3", "three")).contains("has files in it"));
    assert!(printed_json(&mut rate(&always("up"), "up"))["level"].as_f64() < Some(1.0));
    assert!(complaint(&mut rate(&always("nowhere"), "mute")).contains("every move"));
}

#[test]
fn a_level_rates_as_itself_among_four_and_is_vague_where_the_ladder_is() {
    let scratch = Scratch::new();
    let rate = |level: usize, ladder: &str| {
        let (snake, folder) = (format!("level{level}"), scratch.path(&format!("{ladder}{level}")));
        let rated =
            printed_json(&mut kingsnake(&["rate", &snake, "--ladder", ladder, "-o", &folder]));
        let [low, high] = [0, 1].map(|end| rated["level_interval"][end].as_f64().unwrap());
        assert!((low..=high).contains(&(level as f64)), "{rated}");
        (rated["level"].as_f64().unwrap(), high - low)
    };
    for (level, ladder) in [(1, "standard"), (3, "standard"), (5, "standard"), (2, "royale")] {
        let (found, _) = rate(level, ladder);
        assert!((found - level as f64).abs() < 0.8, "level{level} on {ladder}: {found}");
    }
    // With no food, the first three levels are the same snake.
    assert!(rate(1, "constrictor").1 >= 2.0);
}

#[test]
fn tried_moves_are_played_on_and_the_better_is_named() {
    let scratch = Scratch::new();
    let (board, folder) = (scratch.file("pocket.txt", POCKET), scratch.path("tries"));
    let tried = |moves| {
        kingsnake(&[
            "match",
            "--from",
            &board,
            "--try",
            moves,
            "--games=40",
            "classic",
            "level3",
            "-o",
            &folder,
        ])
    };
    let report = printed_json(&mut tried("up,right"));
    assert_eq!(
        picked(&report, "/best /tries/0/move /tries/0/outlasted /tries/1/games"),
        json!(["right", "up", 0.0, 40])
    );
    assert!(printed(&mut tried("up,right")).ends_with("right is better\n"));
    assert!(complaint(&mut tried("up,up")).contains("twice"));
}

#[test]
fn only_sides_that_must_repeat_count_once() {
    let scratch = Scratch::new();
    let board = scratch.file("board.txt", format!("ruleset: constrictor\nmap: empty\n{POCKET}"));
    let from = |seat: &str| kingsnake(&["match", "--from", &board, "--games=20", seat, "-t60000"]);
    let counts = |command: &mut _| picked(&printed_json(command), "/games /repeats");
    assert!(all_output(&mut from("classic")).contains("counted once"));
    let folder = scratch.path("match");
    assert_eq!(counts(from("classic").args(["-o", &folder])), json!([1, 0]));
    assert_eq!(counts(from("classic").args(["-o", &folder, "-r9"])), json!([1, 1]));
    // These games are all alike too, but that is a finding: they might have differed.
    for seat in [&*mock_snake(classic), "classic@ms=1"] {
        assert_eq!(counts(&mut from(seat)), json!([20, 0]));
    }
}

#[test]
fn a_match_that_played_nothing_says_so_and_why() {
    let (scratch, url) = (Scratch::new(), always("up"));
    let run = || {
        all_output(&mut kingsnake(&[
            "match",
            &url,
            "classic",
            "--games=2",
            "-o",
            &scratch.path(""),
        ]))
    };
    assert!(!run().contains("warning"));
    let again = run();
    assert!(
        again.contains("nothing was played") && again.contains("gives no `version`"),
        "{again}"
    );
}
