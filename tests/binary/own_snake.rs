//! A user's program outside this crate, with a weighted priority: `examples/centre.rs`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Running, printed, printed_json};

const BOARD: &str = "> > A . . . .\n. . . . . . .\n. . . . . . .\n. . . . . . .\n. . . . B < <\n";

/// Compiled as a crate of its own, against the library that these tests were built with. A package
/// with its own manifest would build that library again, which takes minutes.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    // Cargo sets these for a test. A dependency's build script watches them, and would have all built again.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"]
            .iter()
            .any(|it| name.to_string_lossy().starts_with(it))
        {
            cargo.env_remove(name);
        }
    }
    cargo.args(["test", "--no-run", "--test=binary", "--message-format=json"]);
    let built = cargo.args((!cfg!(debug_assertions)).then_some("--release")).output().unwrap();
    let is_library = |it: &Value| it["target"]["name"] == "kingsnake" && it["executable"].is_null();
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let library = messages.flatten().find(is_library).expect("cargo names the library");
    let library = Path::new(library["filenames"][0].as_str().unwrap());
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("own-snake");
    assert_cmd::Command::new("rustc")
        .args(["--edition=2024", "--crate-name=own_snake", "examples/centre.rs", "-o"])
        .arg(&program)
        .arg(format!("--extern=kingsnake={}", library.display()))
        .arg(format!("-Ldependency={}", library.parent().unwrap().display()))
        .assert()
        .success();
    program
});

fn own_snake(folder: &Path, args: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(&*PROGRAM);
    command.env_clear().current_dir(folder).args(args);
    command
}

#[test]
fn its_priority_is_explained_weighted_and_switched_off() {
    let folder = tempfile::tempdir().unwrap();
    let centre = |toml: &str| {
        std::fs::write(folder.path().join("mine.toml"), toml).unwrap();
        let args = ["explain", "-", "--nodes=500", "--weights=mine.toml"];
        printed_json(own_snake(folder.path(), &args).write_stdin(BOARD))["scores"]["centre"].take()
    };
    assert_eq!(centre("")["down"], -0.5);
    assert_eq!(centre("[priorities.centre]\npull = 2")["down"], -4.0);
    assert_eq!(centre("off = ['centre']"), Value::Null);
}

#[test]
fn it_is_tuned_and_matched() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| {
        own_snake(folder.path(), &[args, &["--nodes=100", "-W=7", "-H=7"]].concat())
    };
    assert!(
        printed(&mut run(&["tune", "--rounds=3", "--seats=2"])).starts_with("Tuned priorities")
    );
    let tuned = std::fs::read_to_string(folder.path().join("tuned.toml")).unwrap();
    let tuned: toml::Table = tuned.parse().unwrap();
    assert_ne!(tuned["priorities"]["centre"]["pull"].as_float().unwrap(), 0.25);

    // With this weight it makes for the corners, and loses to the snake that it is built on.
    std::fs::write(folder.path().join("shy.toml"), "priorities.centre.pull = -50").unwrap();
    let report = printed_json(&mut run(&["match", "mine:shy.toml", "kingsnake", "--games=10"]));
    assert_eq!(report["standings"][1]["name"], "mine:shy.toml");
}

#[test]
fn the_page_keeps_its_priority_when_a_weight_is_edited() {
    let server = Running::of(&PROGRAM, &["serve", "--port=0", "--dev"]);
    let centre = |query: &str| {
        server.post(&format!("/dev/replay?nodes=500&{query}"), BOARD)["turns"][0]["scores"]["centre"]
            ["down"]
            .take()
    };
    assert_eq!(centre("weights=food%3D9"), -0.5);
    assert_eq!(centre("snake=mine&weights=priorities.centre.pull%3D2"), -4.0);
    assert_eq!(centre("snake=kingsnake"), Value::Null);
    assert_eq!(server.get("/mine").status(), 200);
}
