//! `kingsnake weights`

use std::fmt::Write;

use anyhow::Result;
use toml::{Table, Value};

use super::output::show;
use crate::brain::{Presets, Range, Weights};

const OPENING: &str = "\
# Every weight, with its default. Save this file and give it to --weights.
# Delete the keys that you do not change, so that they follow the defaults of later releases.
";

pub fn run(presets: &Presets) -> Result<()> {
    let (mut table, mut file) = (presets.brain.weights().to_table(), OPENING.to_owned());
    table.remove("networks");
    write_table(&mut file, &table, &[])?;
    show(file)
}

/// TOML wants a table's own keys before the tables inside it.
fn write_table(file: &mut String, table: &Table, above: &[&str]) -> std::fmt::Result {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(_, value)| value.is_table());
    for (key, value) in entries {
        let path = [above, &[key]].concat();
        file.push('\n');
        Weights::meaning(&path).iter().try_for_each(|line| writeln!(file, "# {}", line.trim()))?;
        let Range { least, most, .. } = Range::of(&path.join("."), 0.0);
        match value {
            Value::Table(inner) => {
                writeln!(file, "[{}]", Vec::from_iter(path.iter().map(|it| quoted(it))).join("."))?;
                write_table(file, inner, &path)?;
            }
            Value::Float(_) | Value::Integer(_) => {
                writeln!(file, "{} = {value}  # from {least} to {most}", quoted(key))?;
            }
            _ => writeln!(file, "{} = {value}", quoted(key))?,
        }
    }
    Ok(())
}

/// A user's priority may have any name.
fn quoted(key: &str) -> String {
    let is_bare = key.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it));
    if is_bare && !key.is_empty() { key.into() } else { Value::from(key).to_string() }
}
