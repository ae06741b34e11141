//! Levels, `rate` and tried moves.

use serde_json::json;

use crate::frames::picked;
use crate::mock_snake::{classic, mock_snake};
use crate::scratch::{Scratch, all_output};
use crate::support::*;

/// Left is a pocket of two cells.
pub(super) const POCKET: &str = "accept: right
    . . . . . . .
    . . . . . B <
    v . . . . . ^
    v . . . . . .
    v . . . . . .
    > > v . . . .
    . . A . . . .";

pub(super) fn always(direction: &'static str) -> String {
    mock_snake(move |_, _| Some((200, json!({"move": direction}).to_string())))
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

#[test]
fn rate_names_what_to_build_next_and_fails_below_a_level() {
    let scratch = Scratch::new();
    let rate = |least: &str| {
        kingsnake(&["rate", "level5", "--at-least", least, "-o", &scratch.path(least)])
    };
    assert_eq!(
        printed_json(&mut rate("4"))["next"]["technique"],
        "look-ahead over both snakes' moves"
    );
    assert!(complaint(&mut rate("6.5")).contains("--at-least asks for 6.5"));
    assert!(all_output(&mut rate("11")).contains("expected a level from 0 to 10"));
}

#[test]
fn a_match_of_two_sides_keeps_every_game_if_asked() {
    let scratch = Scratch::new();
    let play = ["match", "level3", "level2", "--games=6", "--keep-all"];
    let report = printed_json(kingsnake(&play).args(["-o", &scratch.path("")]));
    assert_eq!(std::fs::read_dir(scratch.path("games")).unwrap().count(), 6);
    let tally = printed_json(&mut kingsnake(&["replay", &scratch.path(""), "--nodes=0"]));
    assert_eq!(
        (tally["games"].as_array().unwrap().len(), &tally["outlasted"]),
        (6, &report["outlasted"])
    );
    assert!(all_output(&mut kingsnake(&play)).contains("--output"));
}
