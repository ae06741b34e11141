//! Imports run one way, as `ARCHITECTURE.md` draws them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|it| *it == "rs").map(|_| path.into())),
    }
}

#[test]
fn a_module_uses_only_those_to_its_left() {
    let manual = fs::read_to_string("ARCHITECTURE.md").unwrap();
    let drawing = manual.split("```").nth(1).unwrap();
    let layers = Vec::from_iter(drawing.trim_start_matches("text").split("->"));
    let layer_of = |module: &str| {
        let has_it = |layer: &&str| layer.split(',').any(|name| name.trim() == module);
        layers.iter().position(has_it).unwrap_or_else(|| panic!("{module} is not in the layout"))
    };
    for path in sources(Path::new("src")) {
        let own = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "testing"].contains(&own) || path.to_string_lossy().contains("tests") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().lines();
        let code = String::from_iter(code.filter(|line| !line.trim().starts_with("//")));
        for rest in code.split("crate::").skip(1) {
            let end =
                rest.find(if rest.starts_with('{') { ['}'; 4] } else { [':', ';', ' ', ')'] });
            for used in rest[..end.unwrap()].trim_start_matches('{').split(',').map(str::trim) {
                assert!(used == own || layer_of(used) < layer_of(own), "{path:?} uses {used}");
            }
        }
    }
}

/// The types, traits, constants and free functions that a file defines, and the names that it imports.
fn defined_and_imported(path: &Path) -> [BTreeSet<String>; 2] {
    let text = fs::read_to_string(path).unwrap();
    let words = |text: &str| {
        Vec::from_iter(
            text.split(|it: char| !it.is_alphanumeric() && it != '_')
                .filter(|it| !it.is_empty())
                .map(String::from),
        )
    };
    let is_kind = |word: &str| ["struct", "enum", "trait", "type", "const", "fn"].contains(&word);
    let defined = text.lines().filter(|line| line.starts_with("pub")).filter_map(|line| {
        words(line).windows(2).find(|pair| is_kind(&pair[0])).map(|pair| pair[1].clone())
    });
    let imported =
        text.split("\nuse ").skip(1).flat_map(|rest| words(rest.split(';').next().unwrap()));
    [defined.collect(), imported.collect()]
}

#[test]
fn no_two_files_of_the_brain_or_the_search_import_each_other() {
    let paths = ["src/brain", "src/search"].into_iter().flat_map(|it| sources(Path::new(it)));
    let files = Vec::from_iter(paths.map(|path| (defined_and_imported(&path), path)));
    let mut imports = 0;
    for (at, ([defined, imported], path)) in files.iter().enumerate() {
        for ([theirs, they_import], other) in &files[..at] {
            let ways = [!imported.is_disjoint(theirs), !they_import.is_disjoint(defined)];
            assert_ne!(ways, [true; 2], "{path:?} and {other:?} import each other");
            imports += usize::from(ways.contains(&true));
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}
