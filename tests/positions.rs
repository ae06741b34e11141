//! Runs `kingsnake test` on `tests/positions/`, or on the folder that `KINGSNAKE_POSITIONS` names.

use std::process::Command;

#[test]
fn every_position_gets_a_move_that_it_accepts() {
    let folder = std::env::var_os("KINGSNAKE_POSITIONS").unwrap_or("tests/positions".into());
    let output =
        Command::new(env!("CARGO_BIN_EXE_kingsnake")).arg("test").arg(folder).output().unwrap();
    let [report, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success() && !errors.contains("no `accept:`"), "{report}{errors}");
}
