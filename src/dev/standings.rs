//! The standings of the matches in the server's folders.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::Dev;
use crate::matches::Merged;
use crate::record::printable;
use crate::server::Refusal;

/// Read afresh each time, since a match may be running. A folder that holds none is left out.
pub(super) async fn list(State(dev): State<Arc<Dev>>) -> Result<Json<Value>, Refusal> {
    let read = dev.short_jobs.slot().await?.run(move |_| {
        let matches = dev.library.folders().iter().flat_map(|(folder, _)| {
            let name = printable(&folder.file_name().unwrap_or_default().to_string_lossy());
            let report = move |it: Merged| {
                json!({"name": name, "running": it.is_running(), "report": it.results.summary(None)})
            };
            Merged::gather(std::slice::from_ref(folder)).into_iter().flatten().map(report)
        });
        Ok(json!({"matches": Vec::from_iter(matches)}))
    });
    read.await.map(Json)
}
