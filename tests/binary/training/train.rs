//! `train`, `fit` and `networks`.

use std::fs;

use serde_json::Value;

use crate::scratch::{Scratch, all_output, small, unheard};
use crate::support::{complaint, kingsnake, printed};

pub const TRAIN: [&str; 4] = ["train", "--games=1", "--generations=1", "--match-games=0"];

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
    let train = [
        "train",
        "--games=1",
        "--generations=2",
        "--match-games=2",
        "-W5",
        "-H5",
        "--nodes=256",
        "-o",
    ];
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
        let tried = if flags.iter().any(|it| it.starts_with("--share")) {
            "-j2"
        } else {
            "--match-games=20"
        };
        kingsnake(&[&game[..], &["--games=201", "--nodes=16", tried], &flags].concat())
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

/// Two generations of three quick games.
fn tiny_training(scratch: &Scratch, flags: &[&str]) -> assert_cmd::Command {
    let game =
        ["train", "--from-nothing", "-gconstrictor", "-W5", "-H5", "--snakes=2", "--games=3"];
    let untried = flags.contains(&"-o").then_some("--match-games=0");
    kingsnake(
        &[&game[..], &["--nodes=16", "--data", &scratch.path("data")], untried.as_slice(), flags]
            .concat(),
    )
}

#[test]
fn damaged_training_data_is_named_and_what_is_deleted_comes_back_the_same() {
    let scratch = Scratch::new();
    let train =
        |generations| tiny_training(&scratch, &[generations, "-o", &scratch.path("out.toml")]);
    train("--generations=2").assert().success();
    let names = ["seeds-2000000-2000002.games", "seeds-2000003-2000005.games", "generation-2.toml"];
    let paths = names.map(|name| scratch.path(&format!("data/{name}")));
    let [first, second, checkpoint] = paths.clone().map(|path| fs::read(path).unwrap());
    let (mut flipped, mut zeroed) = (second.clone(), second.clone());
    flipped[second.len() / 2] ^= 1;
    zeroed[second.len() / 2..].fill(0);
    for damaged in [flipped, zeroed, vec![0; second.len()], first.clone()] {
        fs::write(&paths[1], damaged).unwrap();
        assert!(complaint(&mut train("--generations=3")).contains(names[1]));
    }
    fs::remove_file(scratch.path("out.toml")).unwrap();
    for damaged in [&[][..], &checkpoint[..checkpoint.len() / 2]] {
        fs::write(&paths[2], damaged).unwrap();
        assert!(complaint(&mut train("--generations=3")).contains("generation-2.toml\": damaged"));
    }
    fs::write(&paths[2], &checkpoint).unwrap();
    paths[..2].iter().for_each(|path| fs::remove_file(path).unwrap());
    train("--generations=3").assert().success();
    assert!(paths.map(|path| fs::read(path).unwrap()) == [first, second, checkpoint]);
}

#[test]
fn a_share_plays_the_next_generation_beside_a_draft_and_an_empty_one_says_so() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("data")).unwrap();
    scratch.file("data/training.txt.part", "3 ga");
    tiny_training(&scratch, &["--generations=1", "-o", &scratch.path("out.toml")])
        .assert()
        .success();
    tiny_training(&scratch, &["--generations=1", "--share=1/4"]).assert().success();
    assert!(fs::exists(scratch.path("data/seeds-2000003-2000005.games")).unwrap());
    assert!(
        complaint(&mut tiny_training(&scratch, &["--share=2/4"])).contains("this share has none")
    );
}

#[test]
fn stored_games_fit_a_wider_network_with_no_new_games() {
    let scratch = Scratch::new();
    let [data, trained, wide, other] =
        ["data", "trained.toml", "wide.toml", "other.toml"].map(|name| scratch.path(name));
    tiny_training(&scratch, &["--generations=1", "-o", &trained]).assert().success();
    let fit = |flags: &[&str]| kingsnake(&[&["fit", &data], flags].concat());
    let fitted =
        printed(&mut fit(&["--weights", &trained, "--units=256", "--passes=2", "-o", &wide]));
    assert!(fitted.starts_with("constrictor_duel: ") && fitted.lines().count() == 1, "{fitted}");
    assert!(
        printed(&mut kingsnake(&["networks", &wide])).starts_with("constrictor_duel: 256 units")
    );
    small(&["play", "-gconstrictor", &format!("kingsnake:{wide}"), "classic"]).assert().success();

    let before = fs::read(&wide).unwrap();
    assert!(complaint(&mut fit(&["-o", &wide])).contains("wide.toml"));
    assert_eq!(fs::read(&wide).unwrap(), before);
    let refusal = |flags: &[&str]| complaint(fit(flags).args(["-o", &other]));
    assert!(refusal(&["--weights", &wide, "--units=128"]).contains("has 256 units"));
    assert!(refusal(&["--only=royale"]).contains("never need that network"));
    assert!(refusal(&[&trained]).contains("no .games file"));
    scratch.file("data/seeds-2000000-2000002.games", [0; 64]);
    assert!(refusal(&[]).contains("seeds-2000000-2000002.games\": damaged"));
    assert!(!fs::exists(other).unwrap());
}

#[test]
fn a_new_network_is_written_only_if_it_is_not_worse_than_the_old_one() {
    let scratch = Scratch::new();
    let train = |name: &str, flags: &[&str]| {
        let game = [
            "train",
            "--ladder=constrictor",
            "--only=constrictor",
            "--generations=1",
            "--match-games=60",
        ];
        let said = printed(kingsnake(&game).args(flags).args(["-o", &scratch.path(name)]));
        (said, fs::read_to_string(scratch.path(name)).unwrap().contains("[networks.constrictor]"))
    };
    let (said, is_written) = train("ruined.toml", &["--games=10", "--learning-rate=0.03"]);
    assert!(
        said.ends_with("in 60 games against the old network, so the old one stays\n")
            && !is_written,
        "{said}"
    );
    let (said, is_written) = train("first.toml", &["--games=200", "--from-nothing"]);
    assert!(said.ends_with("so the new one is written\n") && is_written, "{said}");
}

#[test]
fn the_defaults_are_those_that_made_the_shipped_network() {
    let scratch = Scratch::new();
    let data = scratch.path("data");
    // The conditions are written before a share is found to be empty.
    complaint(&mut kingsnake(&["train", "--ladder=duels", "--data", &data, "--share=41/41"]));
    let conditions = fs::read_to_string(format!("{data}/training.txt")).unwrap();
    for setting in ["4000 games", "110 nodes", "6 random turns", "their own lambdas"] {
        assert!(conditions.contains(setting), "{conditions}");
    }
}

#[test]
fn the_games_of_release_0_3_are_fitted_and_count_once_however_often_they_are_named() {
    let (scratch, games) = (Scratch::new(), "tests/samples/self-play-0.3.games");
    let copy = scratch.file("copy.games", fs::read(games).unwrap());
    let fit = |name: &str, more: &[&str]| {
        let said = printed(kingsnake(&["fit", games, "-o", &scratch.path(name)]).args(more));
        (said, fs::read(scratch.path(name)).unwrap())
    };
    let once = fit("once.toml", &[]);
    assert!(
        once.0.starts_with("duel: 83 positions") && once.0.contains("standard: 224 positions"),
        "{}",
        once.0
    );
    assert!(once == fit("thrice.toml", &[games, &copy]));
    assert!(once.1 != fit("short.toml", &["--lambda=0.9"]).1, "a duel's default lambda is longer");
}

#[test]
fn another_lambda_fits_another_network_and_resumes_no_folder() {
    let scratch = Scratch::new();
    let [data, trained] = ["data", "trained.toml"].map(|name| scratch.path(name));
    tiny_training(&scratch, &["--generations=1", "-o", &trained]).assert().success();
    let fit = |flag: &str| kingsnake(&["fit", &data, flag, "-o", &scratch.path(flag)]);
    let [usual, own, most] = ["--passes=1", "--lambda=0.95", "--lambda=1"].map(|flag| {
        fit(flag).assert().success();
        fs::read(scratch.path(flag)).unwrap()
    });
    assert!(usual == own && usual != most);
    let too_small = fit("--lambda=0.5").assert().code(2).get_output().stderr.clone();
    assert!(String::from_utf8_lossy(&too_small).contains("expected 0.9 to 1"));
    let resumed = &mut tiny_training(&scratch, &["--lambda=1", "-o", &trained]);
    assert!(complaint(resumed).contains("their own lambdas"));
}

#[test]
fn only_the_networks_that_are_asked_for_change() {
    let scratch = Scratch::new();
    let file = scratch.path("trained.toml");
    let flags = ["--nodes=16", "--ladder=constrictor", "--only=constrictor", "-o", &file];
    kingsnake(&TRAIN).args(flags).assert().success();
    let [shipped, trained] =
        [&["networks"][..], &["networks", &file]].map(|args| printed(&mut kingsnake(args)));
    let changed = Vec::from_iter(trained.lines().filter(|line| !shipped.contains(line)));
    assert!(changed.len() == 1 && changed[0].starts_with("constrictor: "), "{trained}");
}

#[test]
fn a_weights_file_names_network_files_beside_it() {
    let scratch = Scratch::new();
    let [trained, folder, named] =
        ["trained.toml", "files", "files/weights.toml"].map(|name| scratch.path(name));
    let start = scratch.file("start.toml", "food = 9.0");
    tiny_training(&scratch, &["--generations=1", "--weights", &start, "-o", &trained])
        .assert()
        .success();
    let list = |file: &str| kingsnake(&["networks", file]);
    let listed = printed(list(&trained).args(["-o", &folder]));
    let text = fs::read_to_string(&named).unwrap();
    assert!(
        text.contains("food = 9.0") && text.contains("file = \"constrictor_duel.network\""),
        "{text}"
    );
    assert_eq!(printed(&mut list(&named)), listed);

    scratch.file("files/constrictor_duel.network", "my own");
    assert!(complaint(list(&trained).args(["-o", &folder])).contains("constrictor_duel.network"));
    let refusal = complaint(&mut list(&named));
    assert!(refusal.contains("\"constrictor_duel.network\" is no network"), "{refusal}");
    fs::remove_file(scratch.path("files/constrictor_duel.network")).unwrap();
    assert!(complaint(&mut list(&named)).contains("networks.constrictor_duel.file: "));
}

#[test]
fn games_start_at_the_turning_points_of_a_loss() {
    let scratch = Scratch::new();
    let train = |from: &str| {
        let mut command =
            kingsnake(&["train", "--games=4", "--generations=1", "--nodes=16", "--match-games=0"]);
        command.args(["-gconstrictor", "-W5", "-H5", "--snakes=2", "--from", from]);
        command.args(["-o", &scratch.path("trained.toml")]);
        command
    };
    assert!(
        complaint(&mut train("tests/samples/official-cli/solo.jsonl.gz")).contains("no lost game")
    );
    // That loss is not a game of constrictor, as the others are.
    let output = all_output(&mut train("tests/samples/recording-0.1.0.jsonl.gz"));
    assert!(
        output.contains(" turning point") && output.contains("generation 1, other_duel"),
        "{output}"
    );
    assert!(output.contains("generation 1, constrictor_duel: "), "{output}");
}
