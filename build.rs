//! Gives the crate a checksum of the sources that play, so that any change to them is a new version.

use std::path::Path;
use std::{fs, io};

/// Under `src/`.
const SOURCES: [&str; 10] =
    ["board", "rules", "wire", "terrain", "eval", "search", "tour", "brain", "server", "simd.rs"];

fn main() -> io::Result<()> {
    let mut bytes = Vec::new();
    for source in SOURCES {
        println!("cargo::rerun-if-changed=src/{source}");
        gather(&Path::new("src").join(source), &mut bytes)?;
    }
    // FNV-1a. The standard library's hashers may change between compilers.
    let step = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    println!("cargo::rustc-env=PLAY_CHECKSUM={:08x}", bytes.iter().fold(0x811c_9dc5, step));
    Ok(())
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
