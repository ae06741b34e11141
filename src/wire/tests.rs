use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::testing::{any_board, seeded, text};

fn duel() -> Value {
    json!(Frame::unnamed(text("> > A . .\n. . . . .\n. . B < <").board).request_json(0))
}

fn edited(pointer: &str, value: Value) -> Result<Request, WireError> {
    let mut request = duel();
    *request.pointer_mut(pointer).unwrap() = value;
    Request::parse(request.to_string().as_bytes())
}

#[test]
fn settings_are_found_at_any_level_and_as_strings() {
    let ruleset = json!({"name": "royale", "damagePerTurn": "15", "shrinkEveryNTurns": "20"});
    let mode = edited("/game/ruleset", ruleset).unwrap().frame.board.mode;
    assert_eq!((mode.royale, mode.hazard_damage, mode.shrink_every), (true, 15, 20));
    let board = edited("/game/ruleset/name", json!("wrapped-constrictor")).unwrap().frame.board;
    assert!(board.mode.constrictor && board.grid.is_wrapped());
}

#[test]
fn a_number_is_the_same_in_every_spelling() {
    let settings =
        ["foodSpawnChance", "minimumFood", "hazardDamagePerTurn", "royale/shrinkEveryNTurns"];
    let settings = settings.map(|key| format!("/game/ruleset/settings/{key}"));
    let others = "/you/health /board/snakes/1/health /you/latency /turn /game/timeout /board/height \
                  /you/body/2/x";
    for pointer in others.split(' ').chain(settings.iter().map(String::as_str)) {
        let plain = edited(pointer, json!(4)).unwrap();
        assert_ne!(Ok(&plain), edited(pointer, json!(3)).as_ref(), "{pointer}");
        for spelt in [json!(4.0), json!("4"), json!("4.0"), json!(" +4 "), json!("0.4e1")] {
            assert_eq!(edited(pointer, spelt).as_ref(), Ok(&plain), "{pointer}");
        }
    }
    let health = |value| edited("/you/health", value).unwrap().board().snakes[0].health();
    assert_eq!([json!("5.0"), json!(null), json!("")].map(health), [5, 100, 100]);
    let late = edited("/you/latency", json!("512.7")).unwrap();
    assert_eq!(late.frame.snakes[late.you].latency_ms, Some(512));
    assert_eq!(edited("/board/snakes/1/health", json!("0.0")).unwrap().board().snakes.len(), 1);
}

#[test]
fn an_id_that_is_a_number_keeps_its_digits() {
    for (id, text) in
        [(json!(u64::MAX), "18446744073709551615"), (json!(1.5), "1.5"), (json!(7.0), "7")]
    {
        assert_eq!(edited("/game/id", id).unwrap().frame.game.id, text);
    }
}

#[test]
fn the_trail_of_a_snail_that_fills_the_largest_ladder_board_is_read() {
    let trail = (0..361).flat_map(|cell| vec![json!({"x": cell % 19, "y": cell / 19}); cell + 1]);
    let board = json!({"width": 19, "height": 19, "hazards": Value::from_iter(trail)});
    let board = edited("/board", board).unwrap().frame.board;
    assert_eq!(board.hazards_at(board.grid.cell(18, 18).unwrap()), 361);
}

#[test]
fn dead_rivals_are_dropped() {
    for (pointer, value) in [("/board/snakes/1/health", 0), ("/board/snakes/1/body/0/x", -1)] {
        assert_eq!(edited(pointer, json!(value)).unwrap().board().snakes.len(), 1);
    }
}

/// The ids that are left on a board that lists `bodies` as A, B and so on, when B is to move.
fn living(bodies: &[&[(i32, i32)]]) -> String {
    let snakes = Vec::from_iter(bodies.iter().zip('A'..).map(|(body, id)| {
        let body = Value::from_iter(body.iter().map(|(x, y)| json!({"x": x, "y": y})));
        json!({"id": id, "health": 50, "body": body})
    }));
    let json = json!({"board": {"width": 7, "height": 7, "snakes": snakes}, "you": snakes[1]});
    let request = Request::parse(json.to_string().as_bytes()).unwrap();
    assert_eq!(request.frame.snakes[request.you].id, "B");
    request.frame.snakes.iter().map(|snake| &*snake.id).collect()
}

#[test]
fn a_listed_rival_whose_head_lies_inside_a_body_is_dead() {
    let (you, across) = (&[(3, 3), (3, 2), (3, 1)], &[(3, 2), (2, 2), (1, 2)]);
    assert_eq!(living(&[across, you]), "B");
    assert_eq!(living(&[&[(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)], you]), "B");
    assert_eq!(living(&[&[(3, 3), (4, 3), (5, 3), (6, 3)], you]), "B");
    assert_eq!(living(&[&[(5, 5), (5, 6), (6, 6)], you, &[(5, 6), (5, 5), (4, 5)]]), "B");
    assert_eq!(living(&[&[(1, 1); 3], &[(5, 5); 3], &[(1, 4), (1, 5), (1, 5)]]), "ABC");
    assert_eq!(living(&[you, across]), "AB", "you is never dropped");
    assert_eq!(living(&[across, you, &[(1, 2), (1, 3), (1, 4)]]), "BC", "C crosses a dead body");
}

#[test]
fn the_engines_spellings_read_as_the_apis_do() {
    let mut plain = duel();
    plain["game"]["ruleset"]["settings"]["hazardDamagePerTurn"] = json!(9);
    plain["turn"] = json!(4);
    plain["board"]["snakes"][1]["health"] = json!(7);
    let expected = Request::parse(plain.to_string().as_bytes());
    let mut capital = plain.to_string().replace("\"id\"", "\"ID\"");
    let keys = "game turn board you ruleset settings hazardDamagePerTurn width height snakes name \
                health body x y";
    for key in keys.split(' ') {
        let spelt = format!("\"{}{}\"", key[..1].to_uppercase(), &key[1..]);
        capital = capital.replace(&format!("\"{key}\""), &spelt);
    }
    assert_eq!(Request::parse(capital.as_bytes()), expected);
    plain["board"]["snakes"][1]["Health"] = json!(99);
    assert_eq!(Request::parse(plain.to_string().as_bytes()), expected, "both spellings at once");
    let dead = capital.replace("\"Health\":7", "\"Death\":{\"Cause\":\"hazard\"}");
    assert_eq!(Request::parse(dead.as_bytes()).unwrap().board().snakes.len(), 1);
}

#[test]
fn you_is_added_where_the_list_lacks_it() {
    let request = edited("/board/snakes", json!([duel()["board"]["snakes"][1]])).unwrap();
    assert_eq!((request.you, request.board().snakes.len()), (1, 2));
}

#[test]
fn our_latency_is_read_from_the_list_where_you_has_none() {
    let request = edited("/board/snakes/0/latency", json!("275")).unwrap();
    assert_eq!(request.frame.snakes[request.you].latency_ms, Some(275));
}

#[test]
fn the_head_tells_apart_snakes_with_one_id() {
    let request = edited("/board/snakes/1/id", json!("A")).unwrap();
    assert_eq!((request.you, request.board().occupied().len()), (0, 6));
}

#[test]
fn the_forked_board_may_leave_out_you_and_keep_the_dead() {
    let snake =
        |id, x, dead| json!({"_id": id, "isDead": dead, "health": 9, "body": [{"x": x, "y": 0}]});
    let snakes = [snake("gone", 0, true), snake("here", 1, false)];
    let json = json!({"board": {"width": 3, "height": 3, "snakes": snakes}}).to_string();
    let request = Request::read(json.as_bytes(), Seating::NamedOrFirst).unwrap();
    assert_eq!(request.frame.snakes[request.you].id, "here");
    assert_eq!(Request::parse(json.as_bytes()).unwrap_err().field(), "you");
}

#[test]
fn refusals_name_the_field() {
    for (pointer, value, field) in [
        ("/board", json!(null), "board"),
        ("/board/width", json!(0), "board.width"),
        ("/board/height", json!(51), "board.height"),
        ("/you/body", json!([]), "you.body"),
        ("/you/body/1/x", json!("left"), "you.body[1].x"),
        ("/board/snakes", json!(vec![json!({}); 33]), "board.snakes"),
        ("/board/hazards", json!(vec![[0, 0]; 150_001]), "board.hazards"),
        ("/board/food", json!(vec![[0, 0]; 10_001]), "board.food"),
        ("/you/body", json!(vec![[0, 0]; 10_001]), "you.body"),
        ("/you/health", json!("five"), "you.health"),
        ("/you/health", json!(0.5), "you.health"),
        ("/you/health", json!([5]), "you.health"),
        ("/you/body/1/x", json!(1.5), "you.body[1].x"),
        ("/board/width", json!("5.5"), "board.width"),
        ("/turn", json!("NaN"), "turn"),
        ("/game/timeout", json!("200ms"), "game.timeout"),
        ("/game/ruleset", json!({"minimumFood": true}), "game.ruleset.minimumFood"),
        ("", json!("move please"), "request"),
    ] {
        assert_eq!(edited(pointer, value).unwrap_err().field(), field);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn writing_then_reading_changes_nothing(board in any_board()) {
        let you = board.snakes.len() - 1;
        let frame = Frame::unnamed(board);
        let request = Request::parse(frame.request_json(you).to_string().as_bytes());
        prop_assert_eq!(request, Ok(Request { frame, you, wants_thoughts: false }));
    }

    #[test]
    fn a_damaged_request_is_playable_or_refused(
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9\"{}a]"), 1..4)
    ) {
        let mut json = duel().to_string().into_bytes();
        for (at, byte) in edits {
            *at.get_mut(&mut json) = byte.as_bytes()[0];
        }
        match Request::parse(&json) {
            Ok(request) => prop_assert!(request.board().snakes[request.you].is_alive()),
            Err(error) => prop_assert!(!error.field().is_empty()),
        }
    }
}
