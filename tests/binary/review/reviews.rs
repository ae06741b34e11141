//! What a review says of why a game was lost.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::frames::*;
use crate::mock_snake::mock_snake;
use crate::support::*;

fn review_of(duel: Duel) -> Value {
    printed_json(&mut replay_of(duel.export(), &["--you=Otter"]))
}

/// Otter's requests, with a header and a result: a log or, with `notes`, a recording.
fn logged(requests: &[Value], notes: Value) -> String {
    let header = json!({"id": "duel", "ruleset": {}, "kingsnake": notes});
    lines(&[&[header], requests, &[json!({"isDraw": false})]].concat())
}

#[test]
fn late_replies_come_first() {
    let duel = Duel { late: 4, ..Duel::into_the_wall() };
    let review = review_of(duel);
    assert_eq!(picked(&review, "/loss/late /late_turns"), json!([4, [6, 7, 8, 9]]));
    assert!(review["loss"]["summary"].as_str().unwrap().starts_with("Replies were late"));
    let text = printed(&mut replay_of(duel.export(), &["--you=Otter"]));
    let (before_the_death, _) = text.split_once("wall-collision").unwrap();
    assert!(
        before_the_death.contains("turns 6, 7, 8, 9") && text.contains("docs/reference/hosting.md")
    );

    // A log does not list the dead, so it lacks the last latency.
    let log = logged(&duel.requests(), json!({}));
    let review = printed_json(&mut replay_of(log, &["--you=Otter"]));
    assert_eq!(picked(&review, "/loss/late /late_turns"), json!([3, [6, 7, 8]]));
    assert_eq!(review_of(Duel::into_the_wall())["loss"]["late"], 0);
}

#[test]
fn only_the_last_ten_turns_count_towards_a_loss_and_an_error_is_not_late() {
    let moves = [CIRCLES, "rruuuuuuuuuu"];
    let mut export = Duel { moves, late: 12, ..Duel::into_the_wall() }.export();
    export["frames"][12]["Snakes"][1]["Latency"] = json!("3");
    export["frames"][12]["Snakes"][1]["Error"] = json!("status 500");
    let review = printed_json(&mut replay_of(export, &["--you=Otter"]));
    let counts = picked(&review, "/loss/late /loss/failed /failed_turns /late_turns/0");
    assert_eq!(counts, json!([9, 1, [11], 0]));
}

#[test]
fn a_recording_learns_of_its_late_and_fatal_move_from_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::server(&["--record", folder.path().to_str().unwrap()]);
    let requests = Duel { late: 1, ..Duel::into_the_wall() }.requests();
    server.post("/move", requests[9].to_string());
    server.call("POST", "/end", &[], requests[10].to_string().as_bytes());
    let read = || std::fs::read_to_string(folder.path().read_dir().ok()?.next()?.ok()?.path()).ok();
    let mut attempts = (0..6000).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        read().filter(|text| text.contains("isDraw") && text.ends_with('\n'))
    });
    let review = printed_json(&mut replay_of(attempts.find_map(|text| text).unwrap(), &[]));
    let loss = picked(&review, "/loss/cause /loss/inferred /late_turns");
    assert_eq!(loss, json!(["wall-collision", false, [9]]));
}

#[test]
fn a_recording_invents_no_deaths_for_the_turns_that_it_lacks() {
    let mut requests = Duel::into_the_wall().requests();
    for (turn, request) in requests[..10].iter_mut().enumerate() {
        let lynx = json!({"id": "seat-2", "name": "Lynx", "body": [{"x": 7, "y": turn}]});
        request["board"]["snakes"].as_array_mut().unwrap().push(lynx);
        request["kingsnake"] = json!({"move": "up"});
    }
    (requests[10]["turn"], requests[10]["kingsnake"]) = (json!(80), json!({"end": true}));
    let recording = logged(&requests, json!({"you": "seat-1"}));
    let ours = printed_json(&mut replay_of(&recording, &["--turn=9"]));
    assert_eq!(picked(&ours, "/loss/turn /loss/cause /place"), json!([10, "wall-collision", 3]));
    let theirs = printed_json(&mut replay_of(&recording, &["--turn=9", "--you=Lynx"]));
    assert_eq!(picked(&theirs, "/loss /place"), json!([null, null]));

    // The server stopped while its snake was in the open.
    requests.drain(4..10);
    let recording = logged(&requests, json!({"you": "seat-1"}));
    let ours = printed_json(&mut replay_of(recording, &["--turn=3"]));
    assert_eq!(picked(&ours, "/loss/cause /loss/rescue /late_turns"), json!([null, null, []]));
}

#[test]
fn a_starved_snakes_last_chance_is_the_last_turn_with_food_in_reach() {
    let starving = |health: usize| Duel {
        moves: [CIRCLES, &CIRCLES[..health]],
        deaths: [None, Some("out-of-health")],
        hunger: 100 - health,
        ..Duel::default()
    };
    // On turn 5 it is on (1, 2) with 7 health, and the food is 7 moves away.
    let review = review_of(starving(12));
    assert_eq!(picked(&review, "/loss/rescue/turn /loss/rescue/food_in"), json!([5, 7]));
    let points = review["turning_points"].as_array().unwrap();
    assert!(points.iter().all(|point| point["turn"].as_u64() <= Some(5)), "{points:?}");
    let review = review_of(starving(7));
    assert_eq!(picked(&review, "/loss/rescue /turning_points"), json!([null, []]));
    assert!(review["loss"]["summary"].as_str().unwrap().contains("No food was in reach"));
}

#[test]
fn turning_points_are_the_three_largest_drops_and_the_full_list_needs_a_flag() {
    let review = printed_json(&mut replay_of(lost_game(), &["--you=classic"]));
    let points = review["turning_points"].as_array().unwrap();
    let size = |point: &Value| point["before"].as_f64().unwrap() - point["after"].as_f64().unwrap();
    let sizes = Vec::from_iter(points.iter().map(size));
    assert!((1..=3).contains(&sizes.len()) && sizes.is_sorted_by(|a, b| a >= b), "{points:?}");
    assert!(points.iter().all(|point| size(point) > 0.04 && point["move"] != point["played"]));

    let differing = review["turns"].as_array().unwrap().iter().filter(|it| it["differs"] == true);
    let length = |flags| printed(&mut replay_of(lost_game(), flags)).lines().count();
    let (short, long) = (length(&["--you=classic"]), length(&["--you=classic", "--all"]));
    assert!(short < 16 && long == short + 1 + differing.count(), "{short} {long}");
}

#[test]
fn a_turning_point_says_whose_doing_it_was() {
    let kind_on_turn_9 = |duel: Duel, flags| {
        let review = printed_json(&mut replay_of(duel.export(), flags));
        let points = review["turning_points"].as_array().unwrap();
        picked(points.iter().find(|point| point["turn"] == 9).unwrap(), "/kind /played /after")
    };
    let (on_time, late) = (Duel::into_the_wall(), Duel { late: 1, ..Duel::into_the_wall() });
    assert_eq!(kind_on_turn_9(on_time, &["--you=Otter"]), json!(["mistake", "up", 0.0]));
    assert_eq!(
        kind_on_turn_9(late, &["--you=Otter", "--snake=classic"]),
        json!(["late", "up", 0.0])
    );

    // Heron is far longer, and is about to starve until food appears before it.
    let mut export = Duel { moves: ["u", "u"], ..Duel::default() }.export();
    for turn in 0..2 {
        let frame = &mut export["frames"][turn];
        let body = (0..9).map(|back| json!({"X": 9 - back, "Y": 5}));
        let head = [json!({"X": 9, "Y": 6})].into_iter().take(turn);
        frame["Snakes"][0]["Body"] = head.chain(body).take(9).collect();
        frame["Snakes"][0]["Health"] = json!(3 - turn);
        frame["Food"] = [json!({"X": 9, "Y": 8})].into_iter().take(turn).collect();
    }
    let mut replay = kingsnake(&["replay", "-", "--nodes=2000", "--you=Otter"]);
    let review = printed_json(replay.write_stdin(export.to_string()));
    assert_eq!(
        picked(&review, "/turning_points/0/turn /turning_points/0/kind"),
        json!([0, "food"])
    );
}

/// A request of Otter's, on 7x7 with no food. Otter's body comes first, and may be a dead one.
fn request_among(turn: u32, bodies: &[&[(i32, i32)]], is_dead: bool) -> Value {
    let snakes = Vec::from_iter(bodies.iter().enumerate().map(|(id, body)| {
        let body = Value::from_iter(body.iter().map(|(x, y)| json!({"x": x, "y": y})));
        json!({"id": id, "health": 90 - turn, "body": body})
    }));
    let board = json!({"width": 7, "height": 7, "snakes": snakes[usize::from(is_dead)..]});
    json!({"turn": turn, "board": board, "you": snakes[0]})
}

#[test]
fn a_coin_toss_with_a_longer_head_is_a_lost_guess() {
    // Both of Otter's moves are beside the rival's head, and the board is its own mirror image.
    let mut before = request_among(0, &[&[(2, 2); 3], &[(3, 3); 4]], false);
    before["board"]["hazards"] = json!([{"x": 1, "y": 2}, {"x": 2, "y": 1}]);
    before["game"] = json!({"ruleset": {"settings": {"hazardDamagePerTurn": 100}}});
    let rival = [(2, 3), (3, 3), (3, 3), (3, 3)];
    let after = request_among(1, &[&[(2, 3), (2, 2), (2, 2)], &rival], true);
    let review = printed_json(&mut replay_of(lines(&[before, after]), &[]));
    let point = picked(&review["turning_points"][0], "/kind /played /move");
    assert_eq!(point, json!(["guess", "up", "right"]));
}

#[test]
fn in_a_crowd_a_rival_that_was_outlived_still_counts() {
    let otter = [(1, 7), (1, 6), (1, 5), (1, 4), (1, 3)];
    let rival = [(4, 4), (4, 3), (4, 2), (4, 1), (4, 0)];
    let trapped = [(6, 6), (5, 6), (5, 5), (6, 5), (6, 4), (6, 3)];
    let requests = [
        request_among(0, &[&otter[2..], &rival[2..], &trapped], false),
        request_among(1, &[&otter[1..4], &rival[1..4]], false),
        request_among(2, &[&otter[..3], &rival[..3]], true),
    ];
    let review = printed_json(&mut replay_of(lines(&requests), &[]));
    let points = review["turning_points"].as_array().unwrap();
    let fatal = points.iter().find(|point| point["turn"] == 1).unwrap();
    assert_eq!((&review["place"], &fatal["after"]), (&json!(2), &json!(0.5)));
}

#[test]
fn a_running_snake_is_asked_about_each_turn() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let seen = asked.clone();
    let url = mock_snake(move |path, body| {
        if let Ok(request) = serde_json::from_slice::<Value>(body) {
            seen.lock().unwrap().push(json!([path, request["turn"], request["you"]["name"]]));
        }
        Some((200, json!({"move": "right"}).to_string()))
    });
    let mut export = Duel::into_the_wall().export();
    export["game"]["SnakeTimeout"] = json!(60_000);
    let review = printed_json(&mut replay_of(&export, &["--you=Otter", "--snake", &url]));
    let answers = picked(&review, "/turns/3/move /turns/3/differs /loss/rescue/now");
    assert_eq!(answers, json!(["right", true, "right"]));
    let moves = (0..10).map(|turn| json!(["/move", turn, "Otter"]));
    let calls = [json!(["/start", 0, "Otter"])].into_iter().chain(moves);
    let calls = Vec::from_iter(calls.chain([json!(["/end", 9, "Otter"])]));
    assert_eq!(*asked.lock().unwrap(), calls);

    let server = Running::server(&["--dev"]);
    let refusal = server.post(&format!("/dev/replay?snake={url}"), export.to_string());
    assert_eq!((&refusal["field"], asked.lock().unwrap().len()), (&json!("snake"), calls.len()));
    let mut explain = kingsnake(&["explain", "-", "--snake", &url]);
    assert_eq!(printed_json(explain.write_stdin(export.to_string()))["move"], "right");
    let refusal = complaint(&mut replay_of(&export, &["--snake", &url, "--weights=any.toml"]));
    assert!(refusal.contains("--weights"), "{refusal}");
}

#[test]
fn a_folder_asks_the_snake_and_weights_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let (path, weights) = (folder.path().to_str().unwrap(), folder.path().join("reckless.toml"));
    let mut export = Duel::into_the_wall().export();
    export["game"]["SnakeTimeout"] = json!(60_000);
    std::fs::write(folder.path().join("a.json"), export.to_string()).unwrap();
    std::fs::write(&weights, "off = [\"wall\", \"tunnel\", \"food\", \"chase\"]").unwrap();
    let replay = || kingsnake(&["replay", path, "--you=Otter", "--nodes=50", "--snake=classic"]);
    let usual = printed_json(&mut replay());
    let changed = printed_json(replay().arg("--weights").arg(&weights));
    assert_eq!(picked(&usual, "/snake /games/0/loss/rescue/now"), json!(["classic", "right"]));
    assert_ne!(usual["fingerprint"], changed["fingerprint"]);
    let url = mock_snake(|_, _| Some((200, json!({"move": "up"}).to_string())));
    let mut remote = kingsnake(&["replay", path, "--you=Otter", "--nodes=50", "--snake", &url]);
    assert!(printed(&mut remote).contains("0 of 1"));
    let url = mock_snake(|_, _| Some((200, json!({"move": "right"}).to_string())));
    let mut remote = kingsnake(&["replay", path, "--you=Otter", "--nodes=50", "--snake", &url]);
    assert_eq!(picked(&printed_json(&mut remote), "/asked /mended"), json!([1, 1]));
    std::fs::write(folder.path().join("b.json"), export.to_string().replace("duel", "b")).unwrap();
    for flag in ["--turn=3", "--all"] {
        assert!(complaint(replay().arg(flag)).contains("need one game"));
    }
}

#[cfg(unix)]
#[test]
fn a_folder_counts_each_game_once_and_names_every_other_file() {
    let (folder, elsewhere) =
        (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let link = |name: &str, target| std::os::unix::fs::symlink(target, folder.path().join(name));
    let duel = Duel::into_the_wall();
    let log = |id: &str| logged(&duel.requests(), json!({})).replace("duel", id);
    let cut = |id: &str| log(id)[..log(id).len() / 2].to_owned();
    write("a.jsonl", log("duel").as_bytes());
    write("a.jsonl.gz", &gzipped(&log("duel")));
    write("a cut.jsonl", cut("duel").as_bytes());
    write("as-export.json", duel.export().to_string().as_bytes());
    write("B.JSONL", log("b").as_bytes());
    write("cut.jsonl", cut("c").as_bytes());
    let rematch = Duel { moves: ["ruldruldruld", "uuuuuuuuuu"], ..duel };
    write("same-id.json", rematch.export().to_string().as_bytes());
    write("a.moves.json", b"[]");
    write("notes.txt", b"");
    std::fs::write(&elsewhere, log("d")).unwrap();
    link("link.jsonl", elsewhere.path()).unwrap();
    link("broken.jsonl", "nowhere".as_ref()).unwrap();
    std::fs::create_dir(folder.path().join("more")).unwrap();

    let replay =
        || kingsnake(&["replay", folder.path().to_str().unwrap(), "--you=Otter", "--nodes=50"]);
    let tally = printed_json(&mut replay());
    let counted = Vec::from_iter(tally["games"].as_array().unwrap().iter().map(|it| &it["file"]));
    assert_eq!(counted, ["B.JSONL", "a.jsonl", "cut.jsonl", "link.jsonl", "same-id.json"]);
    assert!(tally["games"][2]["warnings"][0].as_str().unwrap().contains("cut off"));
    let skipped = tally["skipped"].as_object().unwrap();
    assert_eq!(counted.len() + skipped.len(), folder.path().read_dir().unwrap().count());
    for copy in ["a.jsonl.gz", "a cut.jsonl", "as-export.json"] {
        assert_eq!(skipped[copy], "the same game as a.jsonl");
    }
    let output = replay().output().unwrap();
    let [text, warnings] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(
        text.contains("5 games: ") && warnings.contains("warning: cut.jsonl: line"),
        "{warnings}"
    );
    assert!(skipped.keys().all(|file| warnings.contains(&format!("skipped {file}: "))));
}

#[test]
#[cfg(target_os = "linux")]
fn json_is_written_as_it_goes() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let mut request = Duel::into_the_wall().requests().remove(4);
    let turns = Vec::from_iter((0..1500).map(|turn| {
        request["turn"] = json!(turn);
        request.clone()
    }));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines(&turns)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kingsnake"));
    command.env_clear();
    command.args(["replay", "--json", "--nodes=130"]).arg(file.path()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut peaks, mut json) = (Vec::new(), String::new());
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        json += &line.unwrap();
        peaks.extend(peak_kilobytes(child.id()));
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["turns"][1499]["turn"], 1499);
    let (first, most) = (peaks[0], *peaks.iter().max().unwrap());
    assert!(first < 40_000 && (most - first) * 1024 < json.len() / 2, "{first} kB, then {most}");
}
