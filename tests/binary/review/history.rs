//! A folder of games by day, version and rival.

use serde_json::{Value, json};

use crate::frames::*;
use crate::scratch::Scratch;
use crate::support::*;

/// Otter's recordings: on the first day it wins `wins[0]` of 12 as "old", and on the second `wins[1]` as "new".
fn two_versions(wins: [usize; 2]) -> Scratch {
    let (scratch, lost) = (Scratch::new(), Duel::into_the_wall());
    let won =
        Duel { moves: [lost.moves[1], CIRCLES], deaths: [lost.deaths[1], None], late: 2, ..lost };
    for (day, game) in (0..2).flat_map(|day| (0..12).map(move |game| (day, game))) {
        let notes = json!({"you": "seat-1", "version": (["old", "new"][day]), "date": format!("2026-12-0{}T10:00:00Z", day + 1)});
        let log = recording(if game < wins[day] { won } else { lost }, notes);
        scratch.file(&format!("{day}-{game}.jsonl"), log.replace("duel", &format!("{day}-{game}")));
    }
    scratch
}

fn replay(scratch: &Scratch) -> assert_cmd::Command {
    kingsnake(&["replay", &scratch.path(""), "--nodes=50"])
}

#[test]
fn a_version_that_hurt_is_named_first_and_one_within_chance_is_not() {
    let hurt = two_versions([12, 3]);
    let tally = printed_json(&mut replay(&hurt));
    let shares =
        "/versions/old/outlasted /versions/new/outlasted /days/2026-12-02/outlasted /outlasted";
    assert_eq!(picked(&tally, shares), json!([1.0, 0.25, 0.25, 0.625]));
    assert_eq!(tally["differences"], json!([{"earlier": "old", "later": "new", "change": -0.75}]));
    let text = printed(&mut replay(&hurt));
    assert!(
        text.lines().next().is_some_and(|first| first.contains("new") && first.contains("old")),
        "{text}"
    );
    assert_eq!(printed_json(&mut replay(&two_versions([7, 5])))["differences"], json!([]));
}

#[test]
fn versions_are_compared_on_the_ladders_that_they_share() {
    let (scratch, lost) = (two_versions([6, 6]), Duel::into_the_wall());
    for game in 0..12 {
        let log = recording(lost, json!({"you": "seat-1", "version": "new", "ladder": "royale"}));
        scratch
            .file(&format!("royale-{game}.jsonl"), log.replace("duel", &format!("royale-{game}")));
    }
    let tally = printed_json(&mut replay(&scratch));
    let shares = "/old/outlasted /new/outlasted /new/games /new/ladders/royale/outlasted";
    assert_eq!(picked(&tally["versions"], shares), json!([0.5, 0.5, 24, 0.0]));
    assert!(printed(&mut replay(&scratch)).contains("on the ladders that all played"));
}

#[test]
fn a_rival_has_our_score_how_we_lost_and_its_habits_and_can_be_scouted() {
    let games = two_versions([12, 6]);
    let tally = printed_json(&mut replay(&games));
    let heron = picked(&tally["rivals"]["Heron"], "/score /why /habits/late/count /habits/hazards");
    assert_eq!(heron, json!([0.75, {"blunder": 6}, 0, {"count": 0, "total": 0}]));
    let scouted = printed_json(replay(&games).arg("--you=Heron"));
    assert_eq!(scouted["rivals"]["Otter"]["habits"], tally["habits"]);
    assert_eq!(tally["habits"]["late"], json!({"count": 36, "total": 240}));
}

#[test]
fn a_habit_counts_the_turns_with_the_choice_and_those_that_took_it() {
    // They come towards the food between them, along a row with a hazard on Otter's side.
    let mut export = Duel { moves: ["lllu", "rrrr"], ..Duel::default() }.export();
    for frame in export["frames"].as_array_mut().unwrap() {
        (frame["Food"], frame["Hazards"]) = (json!([{"X": 5, "Y": 1}]), json!([{"X": 2, "Y": 1}]));
    }
    let scratch = Scratch::new();
    scratch.file("game.json", export.to_string());
    let tally = printed_json(replay(&scratch).arg("--you=Otter"));
    let counts = |habits: &Value| {
        Vec::from_iter(
            ["equal_heads", "contested_food", "hazards"]
                .map(|it| picked(&habits[it], "/count /total")),
        )
    };
    assert_eq!(json!(counts(&tally["habits"])), json!([[1, 1], [4, 4], [1, 1]]));
    assert_eq!(json!(counts(&tally["rivals"]["Heron"]["habits"])), json!([[0, 1], [3, 4], [0, 0]]));
}

#[test]
fn games_with_no_mark_say_that_the_seat_is_a_guess() {
    let replay = || kingsnake(&["replay", "tests/samples/match-0.1.0/lost", "--nodes=50"]);
    let text = printed(&mut replay());
    assert!(text.contains("guess") && text.contains("--you"), "{text}");
    assert_eq!(printed_json(replay().arg("--you=A"))["games"][0]["seat_is_guess"], false);
}
