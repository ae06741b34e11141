//! Who may use the dev routes: whoever has the token or, where there is none, this machine.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, AUTHORIZATION, COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::server::refusal::Refusal;

const COOKIE_PREFIX: &str = "kingsnake-dev=";

#[derive(Clone)]
pub(crate) enum Access {
    Local,
    Token(Arc<str>),
}

impl Access {
    /// For a server that listens on `host`.
    pub fn new(host: IpAddr, token: Option<&str>) -> Result<Self, &'static str> {
        // It travels in addresses and cookies as it stands.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.~".contains(c);
        match token {
            Some(token) if (8..=256).contains(&token.len()) && token.chars().all(is_plain) => {
                Ok(Self::Token(token.into()))
            }
            Some(_) => Err("--dev-token needs 8 to 256 letters, digits, '-', '_', '.' or '~'"),
            None if host.is_loopback() => Ok(Self::Local),
            None => Err("--dev on a public address needs --dev-token"),
        }
    }
}

/// `page` is the path of the page, with any prefix.
pub(super) async fn guard(
    State((access, page)): State<(Access, Arc<str>)>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let headers = request.headers();
    let Access::Token(token) = access else {
        return match is_from_here(headers) {
            true => Ok(next.run(request).await),
            false => Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "host",
                "without --dev-token, /dev is local",
            )),
        };
    };
    let query = request.uri().query().unwrap_or_default();
    let in_address = holds(query.split('&'), "token=", &token);
    let in_cookie =
        holds(texts(headers, COOKIE).flat_map(|list| list.split(';')), COOKIE_PREFIX, &token);
    if !(in_address || in_cookie || holds(texts(headers, AUTHORIZATION), "Bearer ", &token)) {
        if texts(headers, ACCEPT).any(|kinds| kinds.contains("text/html")) {
            return Ok(super::page::locked(&page));
        }
        let cause = format!("missing or wrong; open {page}?token=TOKEN");
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "token", &cause));
    }
    let mut response = next.run(request).await;
    // The page's own requests then carry the token, and no other site's do.
    let cookie =
        HeaderValue::try_from(format!("{COOKIE_PREFIX}{token}; HttpOnly; SameSite=Strict"));
    response.headers_mut().extend(cookie.ok().filter(|_| in_address).map(|it| (SET_COOKIE, it)));
    Ok(response)
}

fn texts(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default())
}

/// Whether one of `items` is `prefix` and then the token. The time taken does not tell how much of
/// a guess was right.
fn holds<'a>(items: impl Iterator<Item = &'a str>, prefix: &str, token: &str) -> bool {
    let mut guesses = items.filter_map(|item| item.trim().strip_prefix(prefix));
    guesses.any(|guess| guess.as_bytes().ct_eq(token.as_bytes()).into())
}

/// `Host` stops a hostile name that resolves to us, and `Origin` a hostile page that calls us.
fn is_from_here(headers: &HeaderMap) -> bool {
    let is_proxied =
        ["forwarded", "x-forwarded-for"].iter().any(|name| headers.contains_key(*name));
    !is_proxied
        && texts(headers, HOST).next().is_some_and(is_local_host)
        && texts(headers, ORIGIN).all(is_local_origin)
}

fn is_local_host(authority: &str) -> bool {
    authority.parse::<Authority>().is_ok_and(|authority| {
        let host = authority.host().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

fn is_local_origin(origin: &str) -> bool {
    origin.strip_prefix("http://").or(origin.strip_prefix("https://")).is_some_and(is_local_host)
}

/// Whether a page on this machine, such as a forked board, sent the request.
pub(in crate::server) fn sent_by_local_page(headers: &HeaderMap) -> bool {
    texts(headers, ORIGIN).any(is_local_origin)
}

/// Lets such a page post.
pub(in crate::server) fn local_cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(|_, request| sent_by_local_page(&request.headers)))
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_address_needs_a_token_and_a_token_must_be_plain() {
        let (local, public) = ("::1".parse().unwrap(), "0.0.0.0".parse().unwrap());
        assert!(
            Access::new(local, None).is_ok() && Access::new(public, Some("long-enough")).is_ok()
        );
        for token in [None, Some(""), Some("short"), Some("with; a=cookie")] {
            assert!(Access::new(public, token).is_err(), "{token:?}");
        }
    }

    #[test]
    fn only_this_machine_is_a_local_origin() {
        for origin in ["http://localhost:3000", "https://127.0.0.1", "http://[::1]:5173"] {
            assert!(is_local_origin(origin), "{origin}");
        }
        for origin in [
            "null",
            "http://localhost.x.test",
            "http://127.0.0.1.x.test",
            "http://localhost@x.test",
        ] {
            assert!(!is_local_origin(origin), "{origin}");
        }
    }
}
