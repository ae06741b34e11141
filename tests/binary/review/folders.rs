//! Which games of a folder count, and for whom; and the cache.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::frames::*;
use crate::mock_snake::{classic, mock_snake};
use crate::scratch::Scratch;
use crate::support::*;

fn replay(folder: &Scratch, flags: &[&str]) -> assert_cmd::Command {
    kingsnake(&[&["replay", &folder.path(""), "--nodes=20"], flags].concat())
}

fn files(tally: &Value) -> Vec<&str> {
    tally["games"].as_array().unwrap().iter().map(|it| it["file"].as_str().unwrap()).collect()
}

/// Plays a night, and holds the review of each snake to the standings.
fn night(seats: &[&str], flags: &[&str]) -> Scratch {
    let folder = Scratch::new();
    let report = printed_json(&mut kingsnake(
        &[&["match", "-t60000", "-o", &folder.path("")], seats, flags].concat(),
    ));
    for standing in report["standings"].as_array().unwrap() {
        let tally =
            printed_json(&mut replay(&folder, &["--you", standing["name"].as_str().unwrap()]));
        let count = |outcome| tally["outcomes"][outcome].as_u64().unwrap_or(0);
        let counts = json!([files(&tally).len(), count("won"), count("drawn")]);
        assert_eq!(counts, picked(standing, "/games /wins /draws"), "{standing}");
        let gap = tally["outlasted"].as_f64().unwrap() - standing["outlasted"].as_f64().unwrap();
        assert!(gap.abs() < 0.001, "{} {standing}", tally["outlasted"]);
    }
    folder
}

#[test]
fn a_forfeit_teaches_nothing_and_counts_as_in_the_standings() {
    let calls = AtomicUsize::new(0);
    let url = mock_snake(move |path, body| {
        classic(path, body).filter(|_| calls.fetch_add(1, Relaxed) < 12)
    });
    let folder =
        night(&["ana=level3", &format!("cy={url}"), "bo=level1"], &["--games=9", "-W7", "-H7"]);
    let tests = Scratch::new();
    let tally = printed_json(&mut replay(&folder, &["--you=cy", "--save-tests", &tests.path("")]));
    let forfeits = Vec::from_iter(
        tally["games"].as_array().unwrap().iter().filter(|it| it["forfeited"] == true),
    );
    assert!(forfeits.len() >= 5 && tally["why"]["forfeit"] == forfeits.len(), "{}", tally["why"]);
    for game in &forfeits {
        assert_eq!(
            picked(game, "/loss/rescue /loss/costliest /loss/lesson"),
            json!([null, null, null])
        );
    }
    assert!(fs::read_dir(tests.path("")).unwrap().count() <= files(&tally).len() - forfeits.len());
    assert_eq!(tally["patterns"], json!([]));
}

#[test]
fn a_name_with_two_seats_in_a_game_counts_as_in_the_standings() {
    night(&["ana=level3", "bo=level2", "cy=level1"], &["--games=6", "--ladder=constrictor"]);
}

#[test]
fn a_name_in_any_game_is_never_read_as_a_letter() {
    let folder =
        night(&["A=level1", "B=level1", "C=level2", "D=level2"], &["--games=6", "-W7", "-H7"]);
    let tally = printed_json(&mut replay(&folder, &["--you=A"]));
    assert!(tally["games"].as_array().unwrap().iter().all(|it| it["you"]["name"] == "A"));
    let (other, reason) =
        tally["skipped"].as_object().unwrap().iter().find(|it| it.0.starts_with("games/")).unwrap();
    assert!(reason.as_str().unwrap().contains("no snake is called \"A\""), "{reason}");
    let id =
        printed_json(&mut kingsnake(&["replay", &folder.path(other), "--nodes=0"]))["game"].take();
    for command in [&["replay"][..], &["explain"], &["play", "--from"]] {
        let flags = [&folder.path(""), "--you=A", "--game", id.as_str().unwrap()];
        let refusal = complaint(kingsnake(command).args(flags));
        assert!(refusal.contains("no snake is called \"A\""), "{refusal}");
    }
}

#[test]
fn a_printed_command_is_quoted_and_opens_its_game() {
    let (folder, game) = (Scratch::new(), lines(&Duel::into_the_wall().requests()));
    let log = game.replace("duel", "a;touch x;b") + &game.replace("duel", "-$(b)");
    folder.file("it's a.log", log.replace("Otter", "Otter & co"));
    let text = printed(&mut replay(&folder, &[]));
    let commands = text.lines().map(str::trim).filter(|it| it.starts_with("kingsnake replay"));
    let mut opened = Vec::from_iter(commands.map(|command| {
        assert!(!command.replace("'a;touch x;b'", "").contains(';'), "{command}");
        let words = shlex::split(command).unwrap();
        printed_json(kingsnake(&[]).args(&words[1..]).arg("--nodes=20"))["game"].to_string()
    }));
    opened.sort();
    opened.dedup();
    assert_eq!(opened, [r#""-$(b)""#, r#""a;touch x;b""#]);
}

#[test]
fn a_folder_is_narrowed_by_date_ladder_and_rival() {
    let folder = Scratch::new();
    for (name, date, ladder, rival) in [
        ("a", "01", "duels", "Heron"),
        ("b", "02", "royale", "Heron"),
        ("c", "03", "duels", "Lynx"),
    ] {
        let notes =
            json!({"you": "seat-1", "date": format!("2020-12-{date}T10:00:00Z"), "ladder": ladder});
        let log = recording(Duel::into_the_wall(), notes);
        folder.file(
            &format!("{name}.jsonl"),
            log.replace("\"duel\"", &format!("{name:?}")).replace("Heron", rival),
        );
    }
    for (flags, chosen) in [
        (&["--since=2020-12-02"][..], &["b.jsonl", "c.jsonl"][..]),
        (&["--ladder=duels"], &["a.jsonl", "c.jsonl"]),
        (&["--rival=heron"], &["a.jsonl", "b.jsonl"]),
        (&["--rival=Heron", "--ladder=Royale"], &["b.jsonl"]),
    ] {
        assert_eq!(files(&printed_json(&mut replay(&folder, flags))), chosen);
    }
    assert!(complaint(&mut replay(&folder, &["--since=24h"])).contains("--since"));
    replay(&folder, &["--rival=Lynx", "--turn=3"]).assert().code(2);
}

#[test]
fn a_game_is_judged_once_and_losing_the_cache_loses_nothing() {
    let (folder, cache) = (Scratch::new(), Scratch::new());
    let game = recording(Duel::into_the_wall(), json!({"you": "seat-1"}));
    folder.file("a.jsonl", &game);
    let cached =
        |flags| printed_json(replay(&folder, flags).env("KINGSNAKE_CACHE", cache.path("")));
    let kept =
        || Vec::from_iter(fs::read_dir(cache.path("")).unwrap().map(|it| it.unwrap().path()));
    let (fresh, first) = (printed_json(&mut replay(&folder, &[])), cached(&[]));
    assert!(first == fresh && cached(&[]) == fresh);

    // What is kept is what a second run shows.
    for path in kept() {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("on turn", "on TURN")).unwrap();
    }
    assert!(cached(&[])["games"][0]["loss"]["summary"].as_str().unwrap().contains("on TURN"));
    assert!(!cached(&["--snake=classic"]).to_string().contains("on TURN"));
    kept().iter().for_each(|path| fs::write(path, "{\"cut").unwrap());
    assert_eq!(cached(&[]), fresh);

    folder.file("a.jsonl", game.replace("Heron", "Egret"));
    assert_eq!(cached(&[]), printed_json(&mut replay(&folder, &[])));
    let no_folder = folder.path("a.jsonl");
    replay(&folder, &[]).env("KINGSNAKE_CACHE", no_folder).assert().success();
}

#[test]
fn a_night_warns_of_no_copy_of_its_own_and_of_a_wrong_name_once() {
    let folder =
        night(&["ana=level1", "bo=level2", "cy=level3"], &["--games=4", "--ladder=standard"]);
    assert!(fs::read_dir(folder.path("lost")).unwrap().count() > 0);
    assert_eq!(printed_json(&mut replay(&folder, &["--you=bo"]))["skipped"], json!({}));
    let refusal = complaint(&mut replay(&folder, &["--you=Bob"]));
    assert_eq!(refusal.matches("no snake is called \"Bob\"; choose from").count(), 1, "{refusal}");
    assert!(refusal.ends_with("no game to review fits --you\n"), "{refusal}");
}
