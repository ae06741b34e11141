//! The flags of `tune`, and the files that it and `train` write.

use std::fs;

use super::train::TRAIN;
use crate::scratch::{Scratch, small};
use crate::support::{complaint, kingsnake, printed};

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
