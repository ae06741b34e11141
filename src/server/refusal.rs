//! The reply to a request that cannot be used.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::wire::WireError;

/// Sent as `{"error": MESSAGE, "field": PATH}`.
#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    field: String,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, field: &str, cause: &str) -> Self {
        Self { status, field: field.into(), message: format!("{field}: {cause}") }
    }
}

impl From<WireError> for Refusal {
    fn from(error: WireError) -> Self {
        Self {
            status: StatusCode::BAD_REQUEST,
            field: error.field().into(),
            message: error.to_string(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"error": self.message, "field": self.field}))).into_response()
    }
}
