//! Imports run one way, as `docs/brain.md` draws them.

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
    let manual = fs::read_to_string("docs/brain.md").unwrap();
    let drawing = manual.split("## Layout").nth(1).unwrap().split("```").nth(1).unwrap();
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
