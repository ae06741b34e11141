//! `--hash`, for every command that takes it.

const MOST_MB: u64 = 1 << 16;

/// The bytes in so many megabytes.
pub fn bytes(megabytes: &str) -> Result<usize, String> {
    let megabytes = megabytes.parse::<u64>().ok().filter(|it| (1..=MOST_MB).contains(it));
    let bytes = megabytes.and_then(|megabytes| usize::try_from(megabytes << 20).ok());
    bytes.ok_or_else(|| format!("expected whole megabytes, from 1 to {MOST_MB}"))
}
