//! The public arena's API, as far as a game or a ranking needs to know it.

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{MAX_GAME_BYTES, printable};

/// The variable that holds the token for listing a snake's games.
pub(crate) const TOKEN_VARIABLE: &str = "KINGSNAKE_ARENA_TOKEN";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Public,
    WithToken,
}

/// `client` speaks it over HTTP.
pub(crate) trait ArenaApi {
    /// The body at `path`.
    fn get(&self, path: &str, access: Access) -> Result<Vec<u8>, FetchError>;
}

/// Each says the cause, and then the remedy.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FetchError {
    #[error(
        "listing a snake's games needs a token; make one with the scope games.read on the arena, \
         and set {TOKEN_VARIABLE} to it"
    )]
    NoToken,
    #[error("{TOKEN_VARIABLE} has characters that no token has; copy the token again")]
    MalformedToken,
    #[error(
        "the arena refused the token (status {0}); set {TOKEN_VARIABLE} to a current one with the \
         scope games.read"
    )]
    WrongToken(u16),
    #[error("the arena redirects this request, and the token is not sent on; correct --base-url")]
    Redirected,
    #[error("the arena has nothing at {0} (status 404); check --base-url")]
    NotFound(String),
    #[error(
        "the arena has had too many requests (status 429); wait {}, and run this again",
        .wait_seconds.map_or("a minute".into(), |seconds| format!("{seconds} seconds"))
    )]
    RateLimited { wait_seconds: Option<u64> },
    #[error("the arena answered with status {0}; try again later")]
    Status(u16),
    #[error("timed out: no answer in time from the arena; try again, or raise --timeout-ms")]
    Timeout,
    #[error("the arena's reply was cut short; try again")]
    Cut,
    #[error("the arena's reply is larger than {} MB; check --base-url", MAX_GAME_BYTES >> 20)]
    TooLarge,
    #[error("cannot reach {url}: {cause}; check the network and --base-url")]
    Unreachable { url: String, cause: String },
    #[error("the reply from {path} is not the arena's: {cause}; check --base-url")]
    Unexpected { path: String, cause: String },
}

/// The body at `path`, unless its JSON stops in the middle. HTTP does not always show a cut.
pub(super) fn fetch(api: &dyn ArenaApi, path: &str, access: Access) -> Result<Vec<u8>, FetchError> {
    let body = api.get(path, access)?;
    let is_cut = serde_json::from_slice::<IgnoredAny>(&body).is_err_and(|error| error.is_eof());
    if is_cut { Err(FetchError::Cut) } else { Ok(body) }
}

pub(super) fn fetch_json<T: DeserializeOwned>(
    api: &dyn ArenaApi,
    path: &str,
    access: Access,
) -> Result<T, FetchError> {
    serde_json::from_slice(&fetch(api, path, access)?).map_err(|error| {
        let cause = match access {
            Access::Public => printable(&error.to_string()).chars().take(200).collect(),
            // The error may quote the reply, and the reply may quote the token.
            Access::WithToken => "it is not a list of games".into(),
        };
        FetchError::Unexpected { path: printable(path), cause }
    })
}

/// Whether `id` is safe in a URL and as a file's name.
pub(super) fn is_plain_id(id: &str) -> bool {
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain && (1..=128).contains(&id.len())
}
