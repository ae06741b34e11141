//! A review says only what its judge's figures bear out.

use serde_json::{Value, json};

use crate::frames::*;
use crate::scratch::Scratch;
use crate::support::*;

/// More than a scan has, so that only some turns get it.
const NODES: &str = "--nodes=1200";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

fn percent(share: &Value) -> String {
    match number(share) {
        low if low > 0.0 && low < 0.005 => "under 1%".into(),
        0.995..1.0 => "over 99%".into(),
        share => format!("{}%", (100.0 * share).round()),
    }
}

/// The tiles of the page are the `shares` of `explain`, and its graph is the `share` of each turn.
#[test]
fn on_every_ladder_the_story_turning_points_sentence_and_tiles_agree() {
    let (scratch, cache) = (Scratch::new(), Scratch::new());
    let sides =
        ["match", "kingsnake@nodes=40", "level8", "--one-seat", "--games=2", "--ladder=all"];
    printed(kingsnake(&sides).args(["-o", &scratch.path("")]));
    let replay = |path: &str| {
        printed_json(kingsnake(&["replay", path, NODES]).env("KINGSNAKE_CACHE", cache.path("")))
    };
    let tally = replay(&scratch.path(""));
    assert_eq!(tally["ladders"].as_object().unwrap().len(), 4);
    let (mut costs, mut mistakes, mut reasons) = (Vec::new(), 0, 0);
    for game in tally["games"].as_array().unwrap().iter().filter(|it| it["outcome"] == "lost") {
        let (file, loss) = (scratch.path(game["file"].as_str().unwrap()), &game["loss"]);
        let (review, story) = (replay(&file), loss["summary"].as_str().unwrap());
        assert_eq!(review["loss"], *loss);
        assert!(
            loss["why"].is_string() && !story.contains("probably") && !story.contains("points"),
            "{story}"
        );
        let explained = |turn: &Value| {
            let asked =
                printed_json(&mut kingsnake(&["explain", &file, NODES, &format!("--turn={turn}")]));
            let keys = "/move /shares /sentence";
            assert_eq!(
                picked(&asked, keys),
                picked(&review["turns"][turn.as_u64().unwrap() as usize], keys)
            );
            asked
        };
        for mistake in [&loss["rescue"], &loss["costliest"]].into_iter().filter(|it| it.is_object())
        {
            let asked = explained(&mistake["turn"]);
            let [better, played] = ["move", "played"].map(|key| mistake[key].as_str().unwrap());
            let sentence = asked["sentence"].as_str().unwrap().to_lowercase();
            assert!(
                asked["move"] == better
                    && sentence.starts_with(&format!("{played}, which was played"))
            );
            assert!(
                number(&asked["chances"][better]) - number(&asked["chances"][played]) > 0.049,
                "{story}"
            );
            assert!(
                story.contains(&format!("on turn {}: it played {played}", mistake["turn"])),
                "{story}"
            );
            for share in [better, played]
                .map(|way| &asked["shares"][way])
                .into_iter()
                .filter(|it| it.is_number())
            {
                assert!(story.contains(&percent(share)), "{story} {share}");
            }
            let best = percent(&asked["shares"][better]);
            assert!(
                sentence.contains(&best) || sentence.contains(" wins in "),
                "{sentence} {best}"
            );
            mistakes += 1;
        }
        let points = review["turning_points"].as_array().unwrap();
        for point in points {
            let (asked, turn) =
                (explained(&point["turn"]), point["turn"].as_u64().unwrap() as usize);
            assert_eq!(point["before"], asked["shares"][asked["move"].as_str().unwrap()]);
            let next = review["turns"].get(turn + 1).map(|next| picked(next, "/share /nodes"));
            assert!(next.is_none_or(|next| next == json!([point["after"], 1200])), "{point}");
        }
        // However long before the death, the story names where most was lost.
        let largest = points.iter().max_by(|a, b| fall(a).total_cmp(&fall(b)));
        let is_named =
            |turn: u64| [turn, turn + 1].iter().any(|it| story.contains(&format!(" {it}")));
        // A fall with no cause to show is in the story alone.
        let told = story
            .split_once("fall came after turn ")
            .and_then(|it| it.1.split(',').next()?.parse::<usize>().ok());
        let told = told.map(|turn| [turn, turn + 1].map(|it| &review["turns"][it]["share"]));
        assert!(
            told.is_none_or(|[a, b]| story.contains(&format!(
                "from {} to {}",
                percent(a),
                percent(b)
            ))),
            "{story}"
        );
        let is_outdone = |point| told.is_some_and(|[a, b]| number(a) - number(b) >= fall(point));
        assert!(
            largest.is_none_or(|it| is_named(it["turn"].as_u64().unwrap()) || is_outdone(it)),
            "{story} {points:?}"
        );
        let is_listed =
            |turn| points.iter().any(|it| it["turn"] == turn && it["kind"] == "mistake");
        assert!(loss["costliest"]["turn"].as_u64().is_none_or(is_listed), "{story} {points:?}");
        costs.push((
            number(&loss["costliest"]["share"]) - number(&loss["costliest"]["played_share"]),
            &game["file"],
        ));
        reasons += check_turns(&review, game["ladder"] == "constrictor");
    }
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));
    assert!(
        mistakes >= 8 && reasons >= 40 && tally["worth_opening"][0] == *costs[0].1,
        "{mistakes} {reasons}"
    );
}

fn fall(point: &Value) -> f64 {
    number(&point["before"]) - number(&point["after"])
}

#[test]
fn only_the_turns_that_matter_get_the_full_budget_and_they_name_the_same_mistake() {
    let review = |flags: &[&str]| {
        printed_json(
            kingsnake(&["replay", LOST_GAME, "--you=classic", "--nodes=10000"]).args(flags),
        )
    };
    let (quick, full) = (review(&[]), review(&["--all"]));
    let deep = |review: &Value| {
        review["turns"].as_array().unwrap().iter().filter(|it| it["nodes"] == 10_000).count()
    };
    assert!(deep(&quick) < 30 && deep(&full) == 76, "{}", deep(&quick));
    assert_eq!(
        picked(&quick, "/loss/costliest /loss/rescue"),
        picked(&full, "/loss/costliest /loss/rescue")
    );
    assert_eq!(review(&["--turn=3"])["turns"][0], full["turns"][3]);
}

/// Returns how many sentences gave a reason.
fn check_turns(review: &Value, is_constrictor: bool) -> usize {
    let (turns, points) =
        (review["turns"].as_array().unwrap(), review["turning_points"].as_array().unwrap());
    let by_food = Vec::from_iter(points.iter().map(|point| point["kind"] == "food"));
    assert!(by_food.is_sorted() && !(is_constrictor && by_food.contains(&true)));
    for point in points {
        assert_eq!(point["chance"], turns[point["turn"].as_u64().unwrap() as usize]["chance"]);
    }
    for turn in turns {
        let tile = &turn["shares"][turn["move"].as_str().unwrap()];
        assert!(tile.is_null() || *tile == turn["share"], "{turn}");
    }
    let gives_a_reason = |turn: &&Value| {
        let sentence = turn["sentence"].as_str().unwrap();
        let words = Vec::from_iter(sentence.split(' '));
        let mut cells = words
            .windows(2)
            .filter(|pair| pair[1] == "cells")
            .map(|pair| pair[0].parse::<u32>().unwrap());
        assert!(!sentence.contains('`') && cells.all(|count| count < 121), "{sentence}");
        let named = words.iter().map(|word| word.trim_matches([',', '.', ':']).to_lowercase());
        let chances =
            Vec::from_iter(named.filter_map(|word| turn["chances"][word].as_f64()).take(2));
        let has_reason = [
            " it gets ",
            " it eats",
            " it keeps ",
            ", which gets ",
            ", which eats",
            ", which keeps ",
        ]
        .iter()
        .any(|it| sentence.contains(it));
        assert!(!has_reason || (chances[0] - chances[1]).abs() > 0.018, "{sentence}");
        has_reason
    };
    turns.iter().filter(gives_a_reason).count()
}

#[test]
fn a_late_reply_that_cost_nothing_is_a_side_note() {
    let mut export = Duel::into_the_wall().export();
    export["frames"][3]["Snakes"][1]["Latency"] = json!("500");
    let loss = &printed_json(&mut replay_of(&export, &["--you=Otter"]))["loss"];
    assert_eq!(picked(loss, "/why /late"), json!(["blunder", 1]));
    let story = loss["summary"].as_str().unwrap();
    assert!(
        story.starts_with("A blunder") && story.ends_with("Nothing shows that this lost the game.")
    );

    export["frames"][10]["Snakes"][1]["Error"] = json!("status 500");
    let review = printed_json(&mut replay_of(&export, &["--you=Otter"]));
    assert_eq!(picked(&review, "/loss/why /turning_points/0/kind"), json!(["late", "late"]));
}

#[test]
fn advice_on_starving_names_no_move_that_is_as_short_as_the_one_played() {
    // Each move is a step towards the food on (5, 5), which is eight away.
    for moves in ["urururu", "rururur"] {
        let starving = Duel {
            moves: [CIRCLES, moves],
            deaths: [None, Some("out-of-health")],
            hunger: 93,
            ..Duel::default()
        };
        let loss = &printed_json(&mut replay_of(starving.export(), &["--you=Otter"]))["loss"];
        assert_eq!(picked(loss, "/why /rescue"), json!(["starved", null]));
    }
}

#[test]
fn a_snake_keeps_its_letter_after_others_have_died() {
    let scratch = Scratch::new();
    let game = scratch.path("game.jsonl");
    printed(&mut kingsnake(&[
        "play",
        "--ladder=standard",
        "-r1",
        "level3",
        "level3",
        "classic",
        "classic",
        "-o",
        &game,
    ]));
    let review = printed_json(&mut kingsnake(&["replay", &game, "--you=D", "--nodes=20"]));
    let last = review["turns"].as_array().unwrap().last().unwrap();
    let board = last["board"].as_str().unwrap();
    assert!(board.contains("you: D") && !board.contains('A'), "{board}");
    let asked = printed_json(&mut kingsnake(&["explain", &game, "--you=D", "--nodes=20"]));
    let saved = printed_json(&mut kingsnake(&[
        "explain",
        &scratch.file("test.txt", board),
        "--you=D",
        "--nodes=20",
    ]));
    assert_eq!([&asked["move"], &saved["move"]], [&last["move"]; 2]);
}

#[test]
fn explain_the_page_and_a_test_share_one_budget() {
    let board = std::fs::read_to_string("tests/positions/contested-food-or-starve.txt").unwrap();
    let asked = printed_json(kingsnake(&["explain", "-"]).write_stdin(board.clone()));
    let page = Running::server(&["--dev"]).post("/dev/replay", &board)["turns"][0].take();
    assert_eq!(
        picked(&page, "/move /chances /sentence"),
        picked(&asked, "/move /chances /sentence")
    );
}

#[test]
fn alone_the_sentence_names_the_tour_and_no_points() {
    let alone = printed_json(
        kingsnake(&["explain", "-"]).write_stdin(". . . .\n. . . .\n> > A .\n. . . *"),
    );
    assert!(alone["sentence"].as_str().unwrap().ends_with("it follows the tour."), "{alone}");
}
