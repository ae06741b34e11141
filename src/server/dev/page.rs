//! The page's files, which are part of the binary.

use axum::extract::{OriginalUri, Path};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};

use crate::server::refusal::Refusal;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_bytes!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &[u8])] = embedded![
    "address.js",
    "analyst.js",
    "api.js",
    "banner.js",
    "base.css",
    "board.css",
    "board.js",
    "brain.js",
    "colors.js",
    "cursor.js",
    "dom.js",
    "geometry.js",
    "graph.js",
    "home.css",
    "home.js",
    "icon.svg",
    "input.js",
    "layout.css",
    "legend.js",
    "line.js",
    "main.js",
    "marks.js",
    "new-game.js",
    "overlay.js",
    "panels.css",
    "panels.js",
    "play.js",
    "sample.jsonl.gz",
    "save.js",
    "scores.js",
    "seats.js",
    "session.js",
    "storage.js",
    "story.js",
    "verdict.css",
    "verdict.js",
    "weights.js",
    "words.js",
];

pub(super) async fn index(OriginalUri(uri): OriginalUri) -> Response {
    // The page's addresses are relative, and would be wrong below `/dev/`.
    if uri.path().ends_with('/') {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::temporary(&format!("../dev{query}")).into_response();
    }
    served("text/html; charset=utf-8", include_bytes!("page/index.html"))
}

pub(super) async fn file(Path(name): Path<String>) -> Result<Response, Refusal> {
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "path", "no such file");
    let (_, bytes) = FILES.iter().find(|(known, _)| *known == name).ok_or_else(missing)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "application/gzip",
    };
    Ok(served(kind, bytes))
}

/// For a browser that came without the token. `page` is our own path, which needs no escaping.
pub(super) fn locked(page: &str) -> Response {
    let policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
    let html = Html(include_str!("page/locked.html").replace("{page}", page));
    (StatusCode::UNAUTHORIZED, [(header::CONTENT_SECURITY_POLICY, policy)], html).into_response()
}

fn served(kind: &'static str, bytes: &'static [u8]) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind),
        // A reload after a rebuild must bring the new page.
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, bytes).into_response()
}
