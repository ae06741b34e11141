//! The page's files, which are part of the binary.

use axum::extract::{OriginalUri, Path};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};

use crate::server::refusal::Refusal;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "address.js",
    "analyst.js",
    "api.js",
    "board.js",
    "dom.js",
    "graph.js",
    "icon.svg",
    "main.js",
    "marks.js",
    "picker.js",
    "save.js",
    "scores.js",
    "session.js",
    "shelf.js",
    "snakes.js",
    "style.css",
    "transport.js",
    "weights.js",
];

pub(super) async fn index(OriginalUri(uri): OriginalUri) -> Response {
    // The page's addresses are relative, and would be wrong below `/dev/`.
    if uri.path().ends_with('/') {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::temporary(&format!("../dev{query}")).into_response();
    }
    served("text/html; charset=utf-8", include_str!("page/index.html"))
}

pub(super) async fn file(Path(name): Path<String>) -> Result<Response, Refusal> {
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "path", "no such file");
    let (_, text) = FILES.iter().find(|(known, _)| *known == name).ok_or_else(missing)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        _ => "image/svg+xml",
    };
    Ok(served(kind, text))
}

fn served(kind: &'static str, text: &'static str) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind),
        // A reload after a rebuild must bring the new page.
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, text).into_response()
}
