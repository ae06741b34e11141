//! The server's secrets. No message about one quotes it.

use std::sync::Arc;

/// It has neither `Display` nor `Debug`, so it gets into no log or error by accident.
#[derive(Clone)]
pub(crate) struct Secret(Arc<str>);

impl Secret {
    /// A path such as `/secret`, from one with any slashes around it.
    pub fn path_prefix(text: &str) -> Result<Self, &'static str> {
        let parts = text.split('/').filter(|part| !part.is_empty());
        let path: String = parts.map(|part| format!("/{part}")).collect();
        match path.as_str() {
            "" => Err("--path-prefix is empty, and would hide nothing"),
            "/health" => Err("--path-prefix is the health check's path"),
            _ if is_plain(&path, "-_~/") => Ok(Self(path.into())),
            _ => Err("--path-prefix needs letters, digits, '-', '_', '~' or '/'"),
        }
    }

    /// A token travels in addresses and cookies as it stands.
    pub fn token(text: &str) -> Result<Self, &'static str> {
        match (8..=256).contains(&text.len()) && is_plain(text, "-_.~") {
            true => Ok(Self(text.into())),
            false => Err("--dev-token needs 8 to 256 letters, digits, '-', '_', '.' or '~'"),
        }
    }

    pub fn random_token() -> Result<Self, getrandom::Error> {
        Ok(Self(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?).into()))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

fn is_plain(text: &str, marks: &str) -> bool {
    text.chars().all(|it| it.is_ascii_alphanumeric() || marks.contains(it))
}
