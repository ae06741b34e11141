//! Files that other programs, and earlier releases, wrote.

use kingsnake::brain::{Brain, Effort, Weights};
use kingsnake::rules::{Ladder, Simulation};
use toml::Table;

use crate::support::{kingsnake, printed, printed_json};

#[test]
fn the_rules_reproduce_every_turn_of_the_official_engines_games() {
    for (mode, turns) in [
        ("standard", 85),
        ("royale", 28),
        ("constrictor", 21),
        ("wrapped", 136),
        ("snail-mode", 31),
        ("solo", 49),
    ] {
        let log = format!("tests/samples/official-cli/{mode}.jsonl.gz");
        let verdict = printed(&mut kingsnake(&["check-rules", &log]));
        assert_eq!(verdict, format!("The rules agree on all {turns} turns of 1 log.\n"), "{mode}");
    }
}

/// `serve --record` of 0.1.0 wrote it, in a royale of three that went on to turn 30.
#[test]
fn a_recording_of_the_first_release_opens_whole() {
    let recording = "tests/samples/recording-0.1.0.jsonl.gz";
    let review = printed_json(&mut kingsnake(&["replay", recording, "--nodes=50"]));
    assert_eq!([&review["you"]["name"], &review["outcome"]], ["kingsnake", "lost"]);
    assert_eq!(review["warnings"], serde_json::json!([]));
    assert_eq!(review["loss"]["turn"], 18);
    let answers = review["turns"].as_array().unwrap().iter();
    let initials: String = answers.map(|turn| &turn["answered"].as_str().unwrap()[..1]).collect();
    assert_eq!(initials, "lldruurdlurddddrdl");
}

/// `train` of 0.1.0 wrote it, so it sets every key of that release and has a network for duels.
#[test]
fn a_weights_file_of_the_first_release_opens_whole_and_takes_effect() {
    let file = std::fs::read_to_string("tests/samples/weights-0.1.0.toml").unwrap();
    let weights = Weights::from_toml(&file).unwrap();
    let (old, new): (Table, Table) = (file.parse().unwrap(), weights.to_toml().parse().unwrap());
    for key in ["food", "scary", "networks"] {
        assert_eq!(old[key], new[key], "{key}");
    }
    for key in ["learned", "horizon", "duel", "other"] {
        assert_eq!(old["lookahead"][key], new["lookahead"][key], "{key}");
    }
    let board = Simulation::on_ladder(Ladder::Duels, 1).board().clone();
    let chance = |weights: &Weights| {
        let decision = Brain::strongest(weights).decide(&board, 0, &mut Effort::nodes(500));
        decision.chance(decision.direction())
    };
    let without_network = Weights::from_toml(file.split("[networks").next().unwrap()).unwrap();
    assert_ne!(chance(&weights), chance(&without_network));
}

/// `tune` of release 0.2 wrote it, with every default pinned beside the two weights that it moved.
#[test]
fn a_tuned_file_of_the_second_release_keeps_its_change_and_takes_todays_defaults() {
    let path = "tests/samples/weights-a164073.toml";
    let file = std::fs::read_to_string(path).unwrap();
    let room = &file.parse::<Table>().unwrap()["lookahead"]["duel"]["room"];
    let changed = Weights::from_toml(&format!("lookahead.duel.room = {room}")).unwrap();
    assert_ne!(changed, Weights::default());
    assert_eq!(Weights::from_toml(&file).unwrap(), changed);

    let board = "tests/positions/food-in-a-pocket.txt";
    let output = kingsnake(&["explain", board, "--nodes=200", "--weights", path]).output().unwrap();
    let warning = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && warning.contains("dropped the retired keys"), "{warning}");
}

/// A `packed` network as release 0.2 wrote them, with no header and fewer inputs.
#[test]
fn a_network_of_the_second_release_opens_whole_and_takes_effect() {
    let packed = std::fs::File::open("tests/samples/network-a164073.toml.gz").unwrap();
    let file = std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("network.toml");
    std::fs::write(&path, &file).unwrap();
    let listed = printed(kingsnake(&["networks"]).arg(&path));
    assert_eq!(listed, "constrictor_duel: 128 units, checksum c674bf31\n");

    let board = Simulation::on_ladder(Ladder::Duels, 1).board().clone();
    let chance = |weights: &Weights| {
        let decision = Brain::strongest(weights).decide(&board, 0, &mut Effort::nodes(500));
        decision.chance(decision.direction())
    };
    let for_duels = Weights::from_toml(&file.replace("constrictor_duel", "duel")).unwrap();
    assert_ne!(chance(&for_duels), chance(&Weights::default()));
}
