//! What `match` prints at the end, and `match --report`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::arena::{LadderTable, Pool, Pooled, Sprt, Summary};
use crate::cli::output::{show, show_json, warn};
use crate::record::printable;

#[derive(Serialize)]
struct Several<'a, Report> {
    matches: &'a [Report],
    /// Only for the same snakes on several ladders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pooled: Option<Pooled>,
}

/// One of several reports whose conditions differ.
#[derive(Serialize)]
struct Labelled<'a> {
    folders: Vec<String>,
    conditions: &'a str,
    #[serde(flatten)]
    summary: &'a Summary,
}

/// `summaries` has one match or, `by_ladder`, one for each ladder that was reached.
pub fn print(summaries: &[Summary], by_ladder: bool, json: bool) -> Result<()> {
    let shown = match (by_ladder, json) {
        (true, true) => {
            show_json(&Several { matches: summaries, pooled: Some(Pooled::of(summaries)) })
        }
        (true, false) => show(LadderTable(summaries)),
        (false, true) => summaries.iter().try_for_each(show_json),
        (false, false) => summaries.iter().try_for_each(show),
    };
    check_rated(summaries).and(shown)
}

/// A script must not take a match in which a snake never moved for a result.
fn check_rated(summaries: &[Summary]) -> Result<()> {
    summaries.iter().find_map(|it| it.breakdown.clone()).map_or(Ok(()), |it| Err(it.into()))
}

pub fn on_folders(folders: &[PathBuf], sprt: Option<Sprt>, json: bool) -> Result<()> {
    let pools = Pool::gather(folders)?;
    for Pool { header, repeats, .. } in &pools {
        ensure!(sprt.is_none() || header.names().len() == 2, "--sprt needs a match of two sides");
        if *repeats > 0 {
            warn(format_args!("{repeats} games repeat a seed, and are counted once"));
        }
    }
    let summaries = Vec::from_iter(pools.iter().map(|pool| pool.summary(sprt)));
    let by_ladder = pools.windows(2).all(|pair| pair[0].header.precedes(&pair[1].header));
    if by_ladder {
        return print(&summaries, pools.len() > 1, json);
    }
    warn("the folders' conditions differ, so they are reported apart");
    let reports = Vec::from_iter(pools.iter().zip(&summaries).map(|(pool, summary)| Labelled {
        folders: pool.folders.iter().map(|folder| folder.display().to_string()).collect(),
        conditions: pool.header.conditions.as_str(),
        summary,
    }));
    if json {
        return check_rated(&summaries)
            .and(show_json(&Several { matches: &reports, pooled: None }));
    }
    let text = |Labelled { folders, conditions, summary }: &Labelled| {
        format!("{}\n{}\n{summary}", printable(&folders.join(", ")), printable(conditions))
    };
    check_rated(&summaries).and(show(Vec::from_iter(reports.iter().map(text)).join("\n")))
}
