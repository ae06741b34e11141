//! Who may use the dev routes: whoever has the token. Behind a proxy, any caller can look local.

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

use crate::server::Secret;
use crate::server::refusal::Refusal;

/// `page` is the path of the page, with any prefix.
pub(super) async fn guard(
    State((token, page)): State<(Secret, Arc<str>)>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (headers, token) = (request.headers(), token.expose());
    let cookie_prefix = cookie_prefix(headers);
    let query = request.uri().query().unwrap_or_default();
    let in_address = holds(query.split('&'), "token=", token);
    let in_cookie =
        holds(texts(headers, COOKIE).flat_map(|list| list.split(';')), &cookie_prefix, token);
    if !(in_address || in_cookie || holds(texts(headers, AUTHORIZATION), "Bearer ", token)) {
        if texts(headers, ACCEPT).any(|kinds| kinds.contains("text/html")) {
            return Ok(super::page::locked(&page));
        }
        let cause = format!("missing or wrong; open {page}?token=TOKEN");
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "token", &cause));
    }
    let mut response = next.run(request).await;
    // The page's own requests then carry the token, and no other site's do. A browser sends a cookie
    // to all of a host's ports, so the path keeps it from the other servers there.
    let cookie = format!("{cookie_prefix}{token}; Path={page}; HttpOnly; SameSite=Strict");
    let cookie = HeaderValue::try_from(cookie).ok().filter(|_| in_address);
    response.headers_mut().extend(cookie.map(|it| (SET_COOKIE, it)));
    Ok(response)
}

/// It names the port, so that two servers on one host do not replace each other's cookie.
fn cookie_prefix(headers: &HeaderMap) -> String {
    let port = texts(headers, HOST).find_map(|host| host.parse::<Authority>().ok()?.port_u16());
    format!("kingsnake-dev-{}=", port.unwrap_or_default())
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
