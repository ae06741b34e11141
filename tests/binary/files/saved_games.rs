//! Games in the forms in which people save them.

use serde_json::{Value, json};

use crate::frames::*;
use crate::support::*;

const ENDING: &str = "/you/name /outcome /loss/turn /loss/cause /loss/inferred";

fn lost_at_the_wall() -> Value {
    json!(["Otter", "lost", 10, "wall-collision", false])
}

fn events(duel: Duel) -> String {
    let frames = duel.frames().into_iter().map(|frame| json!({"Type": "frame", "Data": frame}));
    lines(&Vec::from_iter(frames.chain([json!({"Type": "game_end", "Data": {}})])))
}

#[test]
fn an_export_of_the_arena_opens_however_it_is_nested() {
    let duel = Duel::into_the_wall();
    let (game, frames) = (duel.description("duel"), duel.frames());
    for export in [
        format!("{:#}", json!({"game": game, "last_frame": frames[10], "frames": frames})),
        json!({"Game": game, "Frames": frames}).to_string(),
        json!({"game": {"Game": game, "LastFrame": frames[10]}, "frames": frames}).to_string(),
        lines(&[json!({"Game": game}), json!({"Count": 11, "Frames": frames})]),
    ] {
        let review = printed_json(&mut replay_of(export, &["--you=Otter"]));
        assert_eq!(picked(&review, ENDING), lost_at_the_wall());
        assert_eq!(picked(&review, "/warnings /ladder /place"), json!([[], "duels", 2]));
    }
}

#[test]
fn a_dump_of_the_viewers_events_opens_and_says_what_was_assumed() {
    let review = printed_json(&mut replay_of(events(Duel::into_the_wall()), &["--you=Otter"]));
    assert_eq!(picked(&review, ENDING), lost_at_the_wall());
    let warnings = review["warnings"].to_string();
    assert!(warnings.contains("assumed 11x11") && warnings.contains("assumed standard"));

    let wrapped = Duel { moves: [CIRCLES, "lll"], wrapped: true, ..Duel::default() };
    let review = printed_json(&mut replay_of(events(wrapped), &[]));
    assert!(review["warnings"].to_string().contains("assumed wrapped"), "{review}");
}

#[test]
fn a_snakes_own_requests_are_reviewed_from_its_seat() {
    let requests = Duel::into_the_wall().requests();
    let wrapped = Vec::from_iter(requests.iter().map(|it| json!({"at": 1, "request": it})));
    let with_start = [&requests[..1], &requests].concat();
    let listed = json!({"turns": requests}).to_string();
    for file in [lines(&with_start), format!("{:#}", json!(requests)), lines(&wrapped), listed] {
        let review = printed_json(&mut replay_of(file, &[]));
        assert_eq!(picked(&review, ENDING), lost_at_the_wall());
        assert_eq!(review["warnings"], json!([]));
    }
}

#[test]
fn one_request_opens_under_a_key_and_with_the_engines_spellings() {
    let duel = Duel::into_the_wall();
    let (request, mut frame) = (duel.requests().remove(4), duel.frames().remove(4));
    (frame["Width"], frame["Height"]) = (json!(11), json!(11));
    let capital = json!({"Turn": 4, "Board": frame, "You": frame["Snakes"][1]});
    let explained = |json: &Value| {
        printed(kingsnake(&["explain", "-", "--snake=classic"]).write_stdin(json.to_string()))
    };
    let expected = explained(&request);
    assert!(expected.contains("you: B") && expected.contains("health 96"), "{expected}");
    for form in [json!({"game": "duel", "state": request}), json!([request]), capital] {
        assert_eq!(explained(&form), expected);
    }
}

#[test]
fn an_image_is_not_a_game() {
    for command in ["replay", "explain"] {
        let refusal = complaint(&mut kingsnake(&[command, "docs/replay.png"]));
        assert!(refusal.starts_with("error: docs/replay.png is not a game"), "{refusal}");
        assert!(refusal.is_ascii() && refusal.lines().count() == 1);
    }
}

#[test]
fn the_page_opens_an_export_and_finds_a_seat_by_id() {
    let export = Duel::into_the_wall().export().to_string();
    let (server, export) =
        (Running::server(&["--dev"]), export.replace("Heron", "B").replace("Otter", "A"));
    let review = server.post("/dev/replay?you=seat-1&nodes=50", &export);
    assert_eq!(picked(&review, "/you/name /outcome"), json!(["A", "lost"]));
    let named_as_an_id = export.replace("\"B\"", "\"seat-1\"");
    assert_eq!(server.post("/dev/replay?you=seat-1&nodes=50", named_as_an_id)["outcome"], "lost");
}

#[test]
fn every_command_refuses_an_archive_of_one_huge_turn() {
    let bomb = [gzipped(r#"{"a":["#), gzipped(&"0,".repeat(1 << 19)).repeat(250)].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("bomb.json.gz"), &bomb).unwrap();
    std::fs::write(path("game.moves.json.gz"), &bomb).unwrap();
    std::fs::write(path("game.log"), lost_game()).unwrap();
    for command in [
        ["explain", &path("bomb.json.gz")],
        ["explain", "-"],
        ["replay", &path("bomb.json.gz")],
        ["check-rules", &path("game.log")],
        ["play", &format!("--from={}", path("bomb.json.gz"))],
    ] {
        let refusal = complaint(kingsnake(&command).write_stdin(bomb.clone()));
        assert!(refusal.contains("more than 8 MB without a new turn"), "{command:?}: {refusal}");
    }
}
