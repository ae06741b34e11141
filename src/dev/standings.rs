//! The standings of the matches in the server's folders.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::Dev;
use crate::matches::Merged;
use crate::server::Refusal;

/// Read afresh each time, since a match may be running. A folder that holds none is left out.
pub(super) async fn list(State(dev): State<Arc<Dev>>) -> Result<Json<Value>, Refusal> {
    let read = dev.short_jobs.slot().await?.run(move |_| {
        let folders = dev.library.match_folders().into_iter();
        let matches = folders.flat_map(|(name, folder)| {
            let report =
                move |it: Merged| json!({"name": name, "report": it.results.summary(None)});
            Merged::gather(&[folder]).into_iter().flatten().map(report)
        });
        Ok(json!({"matches": Vec::from_iter(matches)}))
    });
    read.await.map(Json)
}
