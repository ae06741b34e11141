use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};
use walkdir::WalkDir;

fn files_in(folder: &str, depth: usize) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).max_depth(depth).into_iter().flatten();
    entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path())
}

/// As GitHub makes them of the headings.
fn anchors(page: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = Parser::new(&text).into_offset_iter();
    let anchor = |line: &str| {
        let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    headings
        .filter(|(it, _)| matches!(it, Event::Start(Tag::Heading { .. })))
        .map(|(_, at)| anchor(&text[at]))
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_and_the_readme_to_every_page() {
    let pages = files_in(".", 1).chain(files_in("./docs", 2));
    let pages = Vec::from_iter(pages.filter(|it| it.extension().is_some_and(|it| it == "md")));
    let mut in_readme = BTreeSet::from([PathBuf::from("./README.md")]);
    for page in &pages {
        for event in Parser::new_ext(&fs::read_to_string(page).unwrap(), Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            if dest_url.starts_with("https://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target =
                if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            assert!(
                target.is_file() && (anchor.is_empty() || anchors(&target).contains(anchor)),
                "{page:?} links to {dest_url}"
            );
            in_readme.extend(page.ends_with("README.md").then_some(target));
        }
    }
    assert_eq!(
        Vec::from_iter(pages.iter().filter(|it| !in_readme.contains(*it))),
        [] as [&PathBuf; 0]
    );
}

#[test]
fn every_page_that_the_source_names_is_there() {
    let mut named = 0;
    for path in files_in("src", 9).chain(["fly.toml".into()]) {
        let text = fs::read_to_string(&path).unwrap_or_default();
        for page in text.split("docs/").skip(1).filter_map(|rest| Some(rest.split_once(".md")?.0)) {
            assert!(Path::new(&format!("docs/{page}.md")).is_file(), "{path:?} names {page}");
            named += 1;
        }
    }
    assert!(named > 20, "{named}");
}
