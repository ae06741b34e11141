//! `label`

use serde_json::{Value, json};

use crate::frames::picked;
use crate::scratch::Scratch;
use crate::support::*;

fn labels(args: &[&str]) -> Vec<Value> {
    let lines = printed(kingsnake(&["label", "--nodes=300"]).args(args));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_turn_of_a_folder_is_labelled_as_explain_judges_it() {
    let scratch = Scratch::new();
    scratch.file("game.jsonl", lost_game());
    let own = labels(&[&scratch.path(""), "--you=classic"]);
    assert_eq!(own.len(), 76);
    assert_eq!(
        picked(&own[72], "/turn /you /played /outlasted"),
        json!([72, "classic", "left", 0.0])
    );
    let explained = printed_json(&mut kingsnake(&[
        "explain",
        LOST_GAME,
        "--you=classic",
        "--turn=72",
        "--nodes=300",
    ]));
    assert_eq!(picked(&own[72], "/move /chances"), picked(&explained, "/move /chances"));
    let position = labels(&[&scratch.file("request.txt", own[72]["request"].to_string())]);
    assert_eq!((position.len(), &position[0]["chances"]), (1, &own[72]["chances"]));
    assert_eq!(labels(&[LOST_GAME, "--everyone"]).len(), 2 * 76);
}
