//! Who may use the dev routes: whoever has the token. Behind a proxy, any caller can look local.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, AUTHORIZATION, COOKIE, HOST, SET_COOKIE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use cookie::{Cookie, SameSite};
use subtle::ConstantTimeEq;

use crate::server::Refusal;
use crate::server::Secret;

/// `page` is the path of the page, with any prefix.
pub(super) async fn guard(
    State((token, page)): State<(Secret, Arc<str>)>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (headers, token) = (request.headers(), token.expose());
    let cookie_name = cookie_name(headers);
    let query = request.uri().query().unwrap_or_default();
    let in_address = holds(query.split('&'), "token=", token);
    let in_cookie = texts(headers, COOKIE)
        .flat_map(|list| Cookie::split_parse(list).flatten())
        .any(|cookie| cookie.name() == cookie_name && is_right(cookie.value(), token));
    if !(in_address || in_cookie || holds(texts(headers, AUTHORIZATION), "Bearer ", token)) {
        if texts(headers, ACCEPT).any(|kinds| kinds.contains("text/html")) {
            return Ok(super::page::locked(
                &page,
                query.split('&').any(|it| it.starts_with("token=")),
            ));
        }
        let cause = format!("missing or wrong; open {page}?token=TOKEN");
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "token", &cause));
    }
    let mut response = next.run(request).await;
    // The page's own requests then carry the token, and no other site's do. A browser sends a cookie
    // to all of a host's ports, so the path keeps it from the other servers there.
    let cookie = Cookie::build((cookie_name, token))
        .path(&*page)
        .http_only(true)
        .same_site(SameSite::Strict);
    let cookie = HeaderValue::try_from(cookie.to_string()).ok().filter(|_| in_address);
    response.headers_mut().extend(cookie.map(|it| (SET_COOKIE, it)));
    Ok(response)
}

/// It names the port, so that two servers on one host do not replace each other's cookie.
fn cookie_name(headers: &HeaderMap) -> String {
    let port = texts(headers, HOST).find_map(|host| host.parse::<Authority>().ok()?.port_u16());
    format!("kingsnake-dev-{}", port.unwrap_or_default())
}

fn texts(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default())
}

/// Whether one of `items` is `prefix` and then the token.
fn holds<'a>(items: impl Iterator<Item = &'a str>, prefix: &str, token: &str) -> bool {
    let mut guesses = items.filter_map(|item| item.trim().strip_prefix(prefix));
    guesses.any(|guess| is_right(guess, token))
}

/// The time taken does not tell how much of a guess was right.
fn is_right(guess: &str, token: &str) -> bool {
    guess.as_bytes().ct_eq(token.as_bytes()).into()
}
