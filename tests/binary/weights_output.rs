//! The flags of `tune` and `train`, and the files that they write.

use std::fs;

use serde_json::Value;

use crate::arena_support::{Scratch, small, unheard};
use crate::support::{complaint, kingsnake, printed};

const TRAIN: [&str; 3] = ["train", "--games=1", "--generations=1"];

#[test]
fn a_users_file_and_a_missing_folder_are_refused() {
    for command in [&TRAIN[..], &["tune", "--rounds=1"]] {
        let scratch = Scratch::new();
        let write = |file: &str| small(&[command, &["-o", file]].concat());
        let mine = scratch.file("mine.toml", "food = 9.0\n");
        assert!(complaint(&mut write(&mine)).contains("did not write it"));
        assert_eq!(fs::read_to_string(mine).unwrap(), "food = 9.0\n");
        assert!(
            complaint(&mut write(&scratch.path("no/w.toml"))).contains("folder does not exist")
        );
        let ours = scratch.path("ours.toml");
        write(&ours).assert().success();
        scratch.file("ours.toml", fs::read_to_string(&ours).unwrap() + "# my note\n");
        assert!(complaint(&mut write(&ours)).contains("did not write it"));
    }
}

#[test]
fn tuning_does_not_resume_another_run() {
    let scratch = Scratch::new();
    let file = scratch.path("tuned.toml");
    let tune = |flags: &[&str]| small(&[&["tune", "-o", &file], flags].concat());
    tune(&["--rounds=2"]).assert().success();
    let (before, other) = (fs::read(&file).unwrap(), scratch.file("other.toml", "food = 1.0"));
    for (flags, cause) in [
        (&["-r5"][..], "seed 5"),
        (&["food"], "keys food"),
        (&["-gwrapped"], "wrapped"),
        (&["--seats=2"], "each side: 2"),
        (&["--weights", &other], "starting weights"),
        (&["--rounds=1"], "already has 2 rounds"),
    ] {
        let refusal = complaint(&mut tune(flags));
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn tuning_takes_the_weights_that_the_game_reads() {
    let scratch = Scratch::new();
    let tune = |file, flag| {
        kingsnake(&["tune", "--rounds=1", "--nodes=0", "-o", &scratch.path(file), flag])
    };
    assert!(printed(&mut tune("a.toml", "-groyale")).starts_with("Tuned lookahead.royale\n"));
    let rows = "Tuned lookahead.duel on duels\nTuned lookahead.standard on standard\n\
                Tuned lookahead.royale on royale\nTuned lookahead.constrictor on constrictor\n";
    let all = printed(&mut tune("b.toml", "--ladder=all"));
    assert!(all.starts_with(rows), "{all}");
    assert!(printed(&mut tune("d.toml", "-W7")).starts_with("Tuned lookahead.other\n"));
    let refusal = complaint(tune("c.toml", "-groyale").arg("lookahead.duel"));
    assert!(refusal.contains("never reads \"lookahead.duel\"; its terms are in lookahead.royale"));
}

#[test]
fn training_on_a_ladder_fits_that_ladders_networks() {
    let scratch = Scratch::new();
    let file = scratch.path("trained.toml");
    kingsnake(&TRAIN).args(["--nodes=256", "--ladder=constrictor", "-o", &file]).assert().success();
    let weights: Value = toml::from_str(&fs::read_to_string(file).unwrap()).unwrap();
    let networks = weights["networks"].as_object().unwrap();
    assert!(!networks.is_empty() && networks.keys().all(|name| name.starts_with("constrictor")));
    kingsnake(&["train", "--generations=0"]).assert().code(2);
    kingsnake(&["train", "--ladder=duels", "--snakes=4"]).assert().code(2);
}

#[test]
fn training_goes_on_when_nobody_reads_its_output() {
    let scratch = Scratch::new();
    let [heard, piped] = ["heard.toml", "piped.toml"].map(|name| scratch.path(name));
    let train = ["train", "--games=1", "--generations=2", "-W5", "-H5", "--nodes=256", "-o"];
    kingsnake(&train).arg(&heard).assert().success();
    assert_eq!(unheard(&[&train[..], &[&piped]].concat()), Some(0));
    assert_eq!(fs::read(heard).unwrap(), fs::read(piped).unwrap());
}

#[test]
fn training_that_is_resumed_or_shared_gives_the_same_networks() {
    let scratch = Scratch::new();
    let train = |data: &str, flags: &[&str]| {
        let flags = [&["--data", data], flags].concat();
        let game = ["train", "--from-nothing", "-gconstrictor", "-W5", "-H5", "--snakes=2"];
        kingsnake(&[&game[..], &["--games=201", "--nodes=16"], &flags].concat())
    };
    let [whole, parts, a, b] = ["whole", "parts", "a.toml", "b.toml"].map(|it| scratch.path(it));
    train(&whole, &["--generations=2", "-o", &a]).assert().success();
    train(&parts, &["--share=2/2"]).assert().success();
    let has = |name: &str| fs::exists(format!("{parts}/{name}")).unwrap();
    assert!(has("seeds-2000200-2000200.games") && !has("seeds-2000000-2000199.games"));
    train(&parts, &["--generations=1", "-o", &b]).assert().success();
    assert!(has("generation-1.toml"));
    let resumed = printed(&mut train(&parts, &["--generations=2", "-o", &b]));
    assert!(resumed.starts_with("generation 1 is in the folder already"), "{resumed}");
    assert_eq!(fs::read(a).unwrap(), fs::read(&b).unwrap());

    assert!(complaint(&mut train(&parts, &["-r7", "-o", &b])).contains("seed 7"));
    let new = scratch.path("new.toml");
    assert!(complaint(&mut train(&scratch.path(""), &["-o", &new])).contains("holds other files"));
    scratch.file("parts/seeds-2000200-2000200.games", "");
    let damaged = complaint(&mut train(&parts, &["--generations=3", "-o", &b]));
    assert!(damaged.contains("delete it to play it again"), "{damaged}");
    train(&parts, &["--share=3/2"]).assert().code(2);
}
