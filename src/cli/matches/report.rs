//! What `match` prints at the end, and `match --report`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::cli::output::{show, show_json, warn};
use crate::matches::{LadderTable, Merged, Pooled, Sprt, Summary, Tries};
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

pub fn print_tries(tries: &Tries, summaries: &[Summary], json: bool) -> Result<()> {
    check_rated(summaries).and(if json { show_json(tries) } else { show(tries) })
}

/// A script must not take a match in which a snake never moved for a result.
fn check_rated(summaries: &[Summary]) -> Result<()> {
    Ok(summaries.iter().try_for_each(Summary::check)?)
}

pub fn on_folders(folders: &[PathBuf], sprt: Option<Sprt>, json: bool) -> Result<()> {
    let groups = Merged::gather(folders)?;
    for Merged { results, repeats, .. } in &groups {
        ensure!(
            sprt.is_none() || results.header.snakes.len() == 2,
            "--sprt needs a match of two entrants"
        );
        if *repeats > 0 {
            warn(format_args!("{repeats} games repeat a seed, and are counted once"));
        }
    }
    let summaries = Vec::from_iter(groups.iter().map(|group| group.results.summary(sprt)));
    let by_ladder =
        groups.windows(2).all(|pair| pair[0].results.header.precedes(&pair[1].results.header));
    if by_ladder {
        return print(&summaries, groups.len() > 1, json);
    }
    warn("the folders' conditions differ, so they are reported apart");
    let reports = Vec::from_iter(groups.iter().zip(&summaries).map(|(group, summary)| Labelled {
        folders: group.folders.iter().map(|folder| folder.display().to_string()).collect(),
        conditions: group.results.header.conditions.as_str(),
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
