//! Gives the crate a checksum of the sources that play, so that any change to them is a new version.

use std::path::Path;
use std::{fs, io};

/// Under `src/`.
pub const SOURCES: [&str; 11] = [
    "board", "rules", "wire", "terrain", "eval", "search", "tour", "brain", "rivals", "server",
    "simd.rs",
];

fn main() -> io::Result<()> {
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed=src/{source}"));
    println!("cargo::rustc-env=PLAY_CHECKSUM={}", checksum(Path::new("src"))?);
    Ok(())
}

/// FNV-1a, since the standard library's hashers may change between compilers.
pub fn checksum(src: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    SOURCES.iter().try_for_each(|source| gather(&src.join(source), &mut bytes))?;
    let step = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    Ok(format!("{:08x}", bytes.iter().fold(0x811c_9dc5, step)))
}

fn gather(path: &Path, bytes: &mut Vec<u8>) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with('.') || name.contains("tests") {
        return Ok(());
    }
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        entries.iter().try_for_each(|entry| gather(entry, bytes))?;
    } else if name.ends_with(".rs") {
        // A checkout on Windows may have other line ends.
        bytes.extend(fs::read(path)?.into_iter().filter(|&byte| byte != b'\r'));
    } else if name.ends_with(".network") {
        bytes.extend(fs::read(path)?);
    }
    Ok(())
}
