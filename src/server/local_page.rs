//! Requests from a page on this machine, such as a forked board.

use std::net::IpAddr;

use axum::http::header::ORIGIN;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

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
pub(super) fn sent_by_local_page(headers: &HeaderMap) -> bool {
    headers.get_all(ORIGIN).iter().any(|origin| origin.to_str().is_ok_and(is_local_origin))
}

/// Lets such a page post.
pub(super) fn local_cors() -> CorsLayer {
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
