//! The page's files, which are part of the binary.

use axum::extract::{OriginalUri, Path};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use include_dir::{Dir, include_dir};

use crate::server::Refusal;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/dev/page");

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
    let file = FILES.get_file(&name).ok_or_else(missing)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css",
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(served(kind, file.contents()))
}

/// For a browser that came without the token. `page` is our own path, which needs no escaping.
pub(super) fn locked(page: &str, is_wrong: bool) -> Response {
    let policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
    let heading = if is_wrong { "That token is wrong" } else { "This page needs its token" };
    let html = Html(
        include_str!("page/locked.html").replace("{page}", page).replace("{heading}", heading),
    );
    (StatusCode::UNAUTHORIZED, [(header::CONTENT_SECURITY_POLICY, policy)], html).into_response()
}

fn served(kind: &str, bytes: &'static [u8]) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind),
        // A reload after a rebuild must bring the new page.
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, bytes).into_response()
}
