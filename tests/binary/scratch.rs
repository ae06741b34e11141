//! Scratch folders, and quick games to fill them.

use std::fs;

use serde_json::Value;

use crate::support::kingsnake;

/// Quick games.
pub const SMALL: [&str; 3] = ["-W7", "-H7", "--nodes=300"];

pub fn small(args: &[&str]) -> assert_cmd::Command {
    kingsnake(&[args, &SMALL].concat())
}

pub fn json_lines(path: impl AsRef<std::path::Path>) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs `kingsnake` with nobody to read its output or its errors, and returns its exit code.
pub fn unheard(args: &[&str]) -> Option<i32> {
    let closed = || std::io::pipe().unwrap().1;
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_kingsnake"));
    command.env_clear().args(args).stdout(closed()).stderr(closed()).status().unwrap().code()
}

/// All that a command prints, whether it fails or not.
pub fn all_output(command: &mut assert_cmd::Command) -> String {
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// A folder that is deleted when this is dropped.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
