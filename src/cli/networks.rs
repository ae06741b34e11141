//! `kingsnake networks`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::output::show;
use super::presets::load_brain;
use crate::brain::Presets;
use crate::eval::Networks;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// Only the networks of this weights file, and not the shipped ones
    #[arg(value_name = "WEIGHTS")]
    weights: Option<PathBuf>,
    /// Save each as NAME.network in this folder, with a weights.toml that names them
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let brain = load_brain(presets, None, args.weights.as_deref())?;
    let networks = &brain.weights().networks;
    let find = |name| if args.weights.is_some() { networks.own(name) } else { networks.get(name) };
    let found =
        Vec::from_iter(Networks::names().into_iter().filter_map(|name| Some((name, find(name)?))));
    anyhow::ensure!(
        !found.is_empty(),
        "that file has no network of its own, so it plays with the shipped ones. `train` saves only a network that holds its own in the match"
    );
    if let Some(folder) = &args.output {
        fs::create_dir_all(folder).with_context(|| format!("{folder:?}"))?;
        let mut table: toml::Table =
            brain.weights().changes_from(presets.brain.weights()).parse()?;
        let mut named: toml::Table =
            table.remove("networks").map_or(Ok(Default::default()), toml::Value::try_into)?;
        let mut contents = Vec::new();
        for (name, network) in &found {
            let file = format!("{name}.network");
            contents.push((folder.join(&file), network.to_bytes()));
            named.insert((*name).into(), toml::toml! { file = file }.into());
        }
        table.insert("networks".into(), named.into());
        contents.push((folder.join("weights.toml"), table.to_string().into_bytes()));
        contents.iter().try_for_each(|(path, _)| files::check_vacant(path))?;
        contents.iter().try_for_each(|(path, bytes)| files::create(path, bytes))?;
    }
    for (name, network) in found {
        let (width, checksum) = (network.width(), crc32fast::hash(&network.to_bytes()));
        show(format_args!("{name}: {width} units, checksum {checksum:08x}\n"))?;
    }
    Ok(())
}
