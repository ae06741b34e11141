//! What keeps going wrong in the server's folders, as `replay` finds it.

use std::path::PathBuf;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use rayon::ThreadPoolBuilder;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Dev;
use super::input::query;
use crate::matches::Merged;
use crate::record::collection::Collection;
use crate::record::selection::Selection;
use crate::review::{GLANCE_NODES, Reviewer};
use crate::server::Refusal;

#[derive(Deserialize)]
struct Question {
    you: Option<String>,
}

pub(super) async fn list(State(dev): State<Arc<Dev>>, uri: Uri) -> Result<Json<Value>, Refusal> {
    let Question { you } = query(&uri)?;
    let found = dev.reviews.slot().await?.run(move |watcher| {
        let reviewer = Reviewer {
            snake: dev.presets.first,
            is_named: false,
            brain: &dev.presets.brain,
            checksum: None,
            remote: None,
            nodes: GLANCE_NODES,
            every_turn: false,
            with_reasons: false,
            watcher,
            cache: &dev.cache,
        };
        let selection = Selection { you: you.as_deref(), ..Selection::default() };
        let in_folder = |(folder, prefix): &(PathBuf, String)| {
            // A club night's games are nobody's until a snake is named.
            let mut matches = Merged::gather(std::slice::from_ref(folder)).into_iter().flatten();
            if you.is_none() && matches.any(|it| it.results.header.is_night()) {
                return None;
            }
            let tally = reviewer.tally(&Collection::of_folder(folder).ok()?, &selection);
            Some(json!({"prefix": prefix, "patterns": tally.patterns}))
        };
        // A thread that starts here has this job's low priority, which those of the shared pool lack.
        let pool = ThreadPoolBuilder::new().num_threads(1).build();
        let pool = pool.map_err(|it| {
            Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "request", &it.to_string())
        })?;
        let folders =
            pool.install(|| Vec::from_iter(dev.library.folders().iter().filter_map(in_folder)));
        Ok(json!({"folders": folders}))
    });
    found.await.map(Json)
}
