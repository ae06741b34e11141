//! Why the arena did not give what was asked for.

use crate::wire::MAX_GAME_BYTES;

/// The variable that holds the token for listing a snake's custom games.
pub(crate) const TOKEN_VARIABLE: &str = "KINGSNAKE_ARENA_TOKEN";

/// Each says the cause, and then the remedy.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FetchError {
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
    #[error("the page at {0} lacks the links that are expected there; the site may have changed")]
    Changed(String),
}
